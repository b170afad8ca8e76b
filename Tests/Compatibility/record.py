#!/usr/bin/env python3
"""Writes what GESTURED_BINARY prints for each case of commands.toml that has no sample yet."""

from harness import cases, sandbox

for case in cases():
    if case.printed and not case.sample.exists():
        with sandbox() as box:
            case.sample.write_text(box.run(case.run, case.stdin).stdout)
        print(case.sample.name)
