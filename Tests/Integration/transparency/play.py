"""Plays the touches that scoring.transparency prepared, on one uinput device for each folder.

Run it in the guest as `python3 -m transparency.play FOLDER`. libinput's events go to /share/out.
"""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from harness import Description, Device, run


def main(folder: Path) -> None:
    with ExitStack() as stack, open("/share/out/libinput-events", "wb") as events:
        pads = {
            path.parent: stack.enter_context(Device(Description.load(path), settle=False))
            for path in sorted(folder.glob("*/description"))
        }
        run("udevadm", "settle")
        for touches, pad in pads.items():
            names = sorted(path.name for path in touches.glob("*.events"))
            command = [str(folder / "stepped_libinput"), pad.node, "reset", *names]
            events.write(subprocess.check_output(command, cwd=touches))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
