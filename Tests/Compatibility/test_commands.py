"""Each released command line still has its exit code and its output."""

import re
import unittest
from pathlib import Path
from xml.etree import ElementTree

import compare
from harness import cases, sandbox

HAS_DEVICES = any(Path("/dev/input").glob("event*"))


class Commands(unittest.TestCase):
    maxDiff = None

    def test_cases(self):
        for case in cases():
            with self.subTest(case.name, run=case.run), sandbox() as box:
                if case.without_devices and HAS_DEVICES:
                    self.skipTest("the answer depends on this machine's input devices")
                self.check(case, box)

    def check(self, case, box):
        result = box.run(case.run, case.stdin)
        self.assertEqual(result.returncode, case.status, result.stderr)
        texts = [(result.stdout, case.stdout), (result.stderr, case.stderr)]
        texts += [(box.read(name), pattern) for name, pattern in case.files.items()]
        for text, pattern in texts:
            if pattern:
                self.assertRegex(text, re.compile(pattern, re.MULTILINE))
        if case.printed == "json":
            released, present = map(compare.events, (case.sample.read_text(), result.stdout))
            self.assertEqual(list(compare.json_breaks(released, present)), [])
        elif case.printed:
            self.assertEqual(list(compare.text_breaks(case.sample.read_text(), result.stdout)), [])

    def test_forwarded_holds_the_pointing_but_not_the_drag(self):
        with sandbox() as box:
            replay = "replay --config configs/empty.toml --json"
            box.run(f"{replay} recordings/drag.evemu --forwarded out.evemu").check_returncode()
            self.assertRegex(box.read("out.evemu"), r"(?m)^E: \S+ 0003 0035 2100\b")
            summary = compare.events(box.run(f"{replay} out.evemu").stdout)[-1]
            self.assertEqual(summary["claimed"], 0)

    def test_pictures_are_svg(self):
        for command in ("demo", "replay --config configs/empty.toml recordings/drag.evemu"):
            with self.subTest(command), sandbox() as box:
                box.run(f"{command} --svg out.svg").check_returncode()
                picture = ElementTree.fromstring(box.read("out.svg"))
                self.assertEqual(picture.tag, "{http://www.w3.org/2000/svg}svg")
                self.assertIn("brightness", "".join(picture.itertext()))
