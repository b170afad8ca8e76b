"""Usage: flooder.py SOCKET KIND. Floods the service's socket as fast as it can, until it is ended."""

import socket
import sys
from contextlib import suppress

FILE = b"setting 1 1 1 1 1 backlight table \nsetting 2 1 1 1 1 min number %d\napply 1\n"
LINES = {
    "lines": b"nonsense\ndone 1 1\n",
    "changes": b"lock locked\nlock unlocked\n",
    "files": FILE % 10 + FILE % 20,
}
path, kind = sys.argv[1:]
print("flooding", flush=True)
while True:
    with socket.socket(socket.AF_UNIX) as connection, suppress(OSError):
        connection.connect(path)
        connection.sendall(b"1 agent status describe\n")
        while kind in LINES:
            connection.sendall(LINES[kind] * 200)
        if kind == "greetings":
            connection.recv(1)
