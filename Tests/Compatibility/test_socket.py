"""Today's clients understand a released service, and a released client today's service."""

import os
import signal
import socket
import subprocess
import sys
import time
import unittest
from contextlib import contextmanager

import compare
from harness import RELEASE, TIMEOUT, sandbox

DAEMON = "--config configs/no-devices.toml --sysfs sys --verbose"
SHOW_CALL = """#!/bin/sh
line=$(printf '[%s]' "${0##*/}" "$@" \
  "$GESTURED_GESTURE" "$GESTURED_PHASE" "$GESTURED_DEVICE" "$GESTURED_AMOUNT")
printf '%s\n' "$line" >>"$HOME/calls"
"""


def lines(name):
    return (RELEASE / "socket" / f"{name}.jsonl").read_text()


class SocketTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.box = self.enterContext(sandbox())

    def wait_for(self, name, text):
        deadline = time.monotonic() + TIMEOUT
        while text not in self.box.read(name) and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assertIn(text, self.box.read(name), self.box.read("stderr"))


class ReleasedService(SocketTest):
    @contextmanager
    def serve(self, command, topics, sample):
        """Runs `command` against a mock, which sends `sample` once it is asked for `topics`."""
        with socket.socket(socket.AF_UNIX) as server:
            server.settimeout(TIMEOUT)
            server.bind(str(self.box.socket))
            server.listen()
            with self.box.start(command) as process:
                request = ""
                # A client may first connect only to see whether a service runs.
                while not request:
                    connection = self.enterContext(server.accept()[0])
                    connection.settimeout(TIMEOUT)
                    with connection.makefile() as stream:
                        request = stream.readline()
                version, *asked = request.split()
                self.assertEqual(version, "1")
                self.assertLessEqual(set(topics.split()), set(asked))
                connection.sendall(lines(sample).encode())
                yield process

    def test_watch(self):
        with self.serve("watch", "level", "levels"):
            self.wait_for("stdout", "75\n")
        self.assertEqual(self.box.read("stdout").split(), ["51", "60", "75"])

    def test_watch_json(self):
        with self.serve("watch --json", "level gesture action decision status", "every-event"):
            self.wait_for("stdout", "the last line")
        self.assertEqual(*map(compare.events, (self.box.read("stdout"), lines("every-event"))))

    def test_dry_run(self):
        with self.serve("--dry-run", "level gesture action decision status", "every-event"):
            self.wait_for("stdout", "the last line")
        released = (RELEASE / "socket/dry-run.txt").read_text()
        self.assertEqual(list(compare.text_breaks(released, self.box.read("stdout"))), [])

    def test_describe(self):
        with self.serve("describe", "describe", "tree") as process:
            self.assertEqual(process.wait(TIMEOUT), 0)
        self.assertIn("brightness on intel_backlight over 60 mm", self.box.read("stdout"))

    def check_agent(self, command):
        for program in ("show-call", "swayosd-client"):
            self.box.write(f"bin/{program}", SHOW_CALL).chmod(0o755)
        with self.serve(command, "level command:launcher command:turn", "agent"):
            self.wait_for("calls", "[show-call][two words][$HOME][][launcher][ended][Pad][0.000]\n")
            self.wait_for("calls", '[show-call][turn][changed][Pad "é" \\ 2][-12.500]\n')
            self.wait_for("calls", "[swayosd-client][--custom-progress][0.75]")
        self.assertEqual(self.box.read("calls").count("[show-call]"), 2)

    def test_agent_with_a_named_config(self):
        self.check_agent("agent --config configs/agent.toml")

    def test_agent_with_the_config_at_home(self):
        self.box.write(".config/gestured/agent.toml", self.box.read("configs/agent.toml"))
        self.check_agent("agent")

    def test_agent_takes_every_indicator(self):
        # With --config, a refused file ends the agent before it connects.
        for indicator in ("auto", "plasma", "swayosd", "notification", "none", "None"):
            self.box.write("agent.toml", f'indicator = "{indicator}"\n')
            self.box.socket.unlink(missing_ok=True)
            with self.subTest(indicator), self.serve("agent --config agent.toml", "", "tree"):
                pass


class ReleasedClient(SocketTest):
    def setUp(self):
        super().setUp()
        self.daemon = self.enterContext(self.box.start(DAEMON))
        deadline = time.monotonic() + TIMEOUT
        with socket.socket(socket.AF_UNIX) as probe:
            while probe.connect_ex(str(self.box.socket)) != 0:
                self.assertIsNone(self.daemon.poll(), self.box.read("stderr"))
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.01)

    @unittest.skipUnless(os.getuid() == 0, "only root is sure to be served")
    def test_client(self):
        with open(self.box.folder / "heard", "w") as heard:
            client = subprocess.Popen(
                [sys.executable, RELEASE / "socket/client.py", self.box.socket], stdout=heard
            )
        self.addCleanup(client.wait)
        self.addCleanup(client.kill)
        self.wait_for("heard", "end\n")
        self.assertRegex(self.box.read("heard"), r"^hello 1\n(.*\n)*ok: backlight: .*acpi_video0")
        self.daemon.send_signal(signal.SIGHUP)
        self.wait_for("heard", "ok: config: ")
        self.box.write("configs/no-devices.toml", self.box.read("configs/bad.toml"))
        self.wait_for("heard", "problem: config: configs/no-devices.toml:2:11: ")
        self.daemon.terminate()
        self.assertEqual((self.daemon.wait(TIMEOUT), client.wait(TIMEOUT)), (0, 0))

    def test_a_second_daemon_exits_75(self):
        self.assertEqual(self.box.run(DAEMON).returncode, 75)
