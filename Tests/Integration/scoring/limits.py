"""Tries each stated limit from just beyond, and measures a long replay."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

# 256 MiB of address space and 60 s of CPU.
CAPPED = ["prlimit", f"--as={256 << 20}", "--cpu=60"]
# Kilobytes by which a replay ten times as long may be larger: the allocator's noise.
MEMORY_SLACK = 1024

GESTURE = '[gesture.{}]\ntype = "tap"\nfingers = 3\naction = "keys"\nenabled = false\nkeys = {}\n'
# The command, its input, and what its refusal must say.
BEYOND = [
    ("check", "#" * 1_000_001, "limit of 1 MB"),
    ("check", "a = " + "[" * 257, "256"),
    ("check", "a." * 4097 + "a = 1", "4096 dots"),
    (
        "check",
        "".join(GESTURE.format(f"g{index}", ["KEY_A"]) for index in range(65)),
        "more than 64",
    ),
    ("check", "".join(f"[device.d{index}]\n" for index in range(65)), "more than 64"),
    ("check", f"input.ignore = {['x'] * 65}", "at most 64"),
    ("check", GESTURE.format("g", [f"KEY_{digit}" for digit in range(9)]), "at most 8"),
    ("check", GESTURE.format("g" * 49, ["KEY_A"]), "1 to 48"),
    ("replay", "#" * 65_537, "limit of 65536"),
    ("replay", "devices:\n- " + "[" * 15, "limit of 16"),
]


def is_refused(program: str, file: Path, command: str, text: str, cause: str) -> bool:
    file.write_text(text)
    words = [*CAPPED, program, command, *["--config"] * (command == "check"), str(file)]
    result = subprocess.run(words, capture_output=True, text=True, check=False)
    print(result.stderr.removeprefix(str(file)).strip()[:110])
    return result.returncode in (65, 78) and cause in result.stderr


def sweeps(count: int) -> str:
    """So many three-finger drags of one second each."""
    lines = [
        "N: Pad",
        "P: 02",
        "A: 2f 0 4 0 0 0",
        "A: 35 0 2000 0 0 20",
        "A: 36 0 2000 0 0 20",
        "A: 39 0 99 0 0 0",
    ]
    drag = []
    for frame in range(141):
        for slot in range(3):
            axes = (
                ("2f", slot),
                ("39", slot if frame < 140 else -1),
                ("35", 300 * slot),
                ("36", abs(frame - 70) * 9),
            )
            drag += [f"E: 0.{frame * 7000:06} 3 {code} {value}" for code, value in axes]
        drag.append(f"E: 0.{frame * 7000:06} 0 0 0")
    return "\n".join(lines + drag * count) + "\n"


def measure(program: str, count: int) -> int:
    """Prints a replay's cost, and returns its peak memory in kilobytes."""
    recording = sweeps(count).encode()
    words = [
        *CAPPED,
        program,
        "replay",
        "-",
        "--json",
        "--config",
        os.devnull,
        "--forwarded",
        os.devnull,
    ]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.stdin
        process.stdin.write(recording)
        process.stdin.flush()
        # Read while it still waits for the end of its input; the peak that wait4 gives includes this script's.
        status = Path(f"/proc/{process.pid}/status").read_text().split()
        process.stdin.close()
        _, code, usage = os.wait4(process.pid, 0)
    peak = int(status[status.index("VmHWM:") + 1])
    print(
        f"{count} drags, {len(recording) / 1e6:.1f} MB: {usage.ru_utime + usage.ru_stime:.2f} s, {peak} kB"
    )
    if code:
        sys.exit("The replay failed.")
    return peak


def main(program: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "input"
        results = [is_refused(program, file, *case) for case in BEYOND]
    results.append(measure(program, 60) + MEMORY_SLACK >= measure(program, 600))
    print(f"limits: {sum(results)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
