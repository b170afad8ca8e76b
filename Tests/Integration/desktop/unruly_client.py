"""Says what no agent would to the service's socket, and prints each outcome."""

import random
import socket
import sys
from contextlib import suppress


def file_of(gesture: str, **values: str) -> bytes:
    """The lines that hand over one gesture's table."""
    nodes = ["1 1 1 1 1 gesture table ", f"2 1 1 1 1 {gesture} table "]
    nodes += [f"3 2 1 2 1 {key} text {value}" for key, value in values.items()]
    return "".join(f"setting {node}\n" for node in nodes).encode() + b"apply 1\n"


SPEECHES = {
    "garbage": random.Random(0).randbytes(20_000) + b"\nsetting \xff\napply 1\n",
    "huge": (b"setting " + b"x" * 4000 + b"\n") * 250 + b"apply 1\n",
    "flood": b"focus window a\nfocus window b\n" * 150,
    "keys": file_of("brightness", action="keys", keys="KEY_POWER"),
}

for name, speech in SPEECHES.items():
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(sys.argv[1])
        answer = "dropped"
        with suppress(ConnectionError):
            connection.sendall(b"1 agent\n" + speech)
            refusals = (line for line in connection.makefile() if '"accepted":false' in line)
            answer = next(refusals, answer).strip()
        print(name, answer, flush=True)
