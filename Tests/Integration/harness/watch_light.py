"""Usage: watch_light.py FOLDER. Prints the time and the level after each write to a backlight."""

import os
import select
import sys
import time


def main(folder: str) -> None:
    # Ahead of the writer, on whose CPU this runs, so that it sees each level at once.
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(80))
    actual = os.open(f"{folder}/actual_brightness", os.O_RDONLY)
    poller = select.poll()
    poller.register(actual, select.POLLPRI)
    while True:
        now = time.monotonic()
        os.write(1, f"{now} {int(os.pread(actual, 16, 0))}\n".encode())
        poller.poll()


if __name__ == "__main__":
    main(sys.argv[1])
