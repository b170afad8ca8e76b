"""What the commands make of a service that stalls, hangs up or sends nonsense."""

import json
import os
import socket
import threading
from contextlib import suppress

import pytest

from harness import GESTURED, run


@pytest.fixture
def beside(tmp_path):
    """Runs a shell line beside a mock service. Returns its result and the number of connections."""
    server, clients = socket.socket(socket.AF_UNIX), []
    server.bind(str(tmp_path / "socket"))
    server.listen()

    def serve(events, hangs_up):
        lines = "".join(json.dumps(x) + "\n" for x in [{"event": "hello", "version": 1}, *events])
        with suppress(OSError):
            while True:
                clients.append(server.accept()[0])
                clients[-1].recv(4096)
                clients[-1].sendall(lines.encode())
                if hangs_up:
                    clients[-1].close()

    def start(line, events, hangs_up=False):
        threading.Thread(target=serve, args=(events, hangs_up), daemon=True).start()
        names = {"GESTURED_RUNTIME_DIR": tmp_path, "HOME": tmp_path, "PATH": os.environ["PATH"]}
        return run("sh", "-c", line, check=False, env=names), len(clients)

    yield start
    server.shutdown(socket.SHUT_RDWR)


@pytest.mark.parametrize("hangs_up", [False, True])
def test_part_of_an_answer_is_a_failure(beside, hangs_up):
    result, _ = beside(f"{GESTURED} describe", [{"event": "tree", "text": "part"}], hangs_up)
    assert result.stderr.startswith("gestured: cannot get a whole answer from the service")
    assert (result.returncode, result.stdout) == (71, "")


def test_an_agent_that_is_always_dropped_says_so_once_and_backs_off(beside):
    result, connections = beside(f"timeout 6 {GESTURED} agent", [], hangs_up=True)
    assert result.stderr.count("drops each") == 1 and result.stderr.count("connected to the") == 3
    assert connections <= 8


LEVELS = [
    {"event": "level", "light": "backlight", "value": 4, "max": 10, "percent": percent}
    for percent in ("\x1b[2J", 101, -1, 40)
]


def test_watch_prints_only_percentages(beside):
    result, connections = beside(f"timeout 3 {GESTURED} watch", LEVELS)
    assert (result.stdout, connections) == ("40\n", 1)


def test_watch_ends_when_its_disk_is_full(beside):
    result, _ = beside(f"timeout 20 {GESTURED} watch >/dev/full", LEVELS)
    assert result.returncode == 73
