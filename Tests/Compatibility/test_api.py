"""A program that compiled against the released library still does."""

import gzip
import tempfile
import unittest
from pathlib import Path

import api
from harness import CHECKOUT, RELEASE


def dump_of(source):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Sample.swift").write_text(source)
        return api.dump(Path(folder))


class API(unittest.TestCase):
    maxDiff = None

    def test_the_released_api_is_whole(self):
        released = gzip.decompress((RELEASE / "api.json.gz").read_bytes()).decode()
        self.assertEqual(api.breaks(released, api.dump(CHECKOUT / "Sources/Gestures")), [])

    def test_this_toolchain_tells_a_break_from_growth(self):
        before = """
            public enum Phase { case began }
            public protocol Recognizer {}
            public func removed() {}
            public func hidden() {}
            package func unreleased() {}
        """
        after = """
            public enum Phase { case began, paused }
            public protocol Recognizer { func demanded() }
            package func hidden() {}
            public func added(count: Int) {}
        """
        breaks = api.breaks(dump_of(before), dump_of(after))
        self.assertEqual(len(breaks), 4, breaks)
        for name in ("paused", "demanded", "removed()", "hidden()"):
            self.assertIn(name, "\n".join(breaks))
