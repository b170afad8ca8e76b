"""Usage: binding_client.py SOCKET KEYS. Poses as an agent, and binds a four-finger swipe to KEYS."""

import socket
import sys

values = {
    "type": "text swipe",
    "fingers": "number 4",
    "direction": "text left",
    "action": "text keys",
    "keys": f"text {sys.argv[2]}",
}
nodes = ["1 1 1 1 1 gesture table ", "2 1 1 1 1 mine table "]
nodes += [f"3 2 1 2 1 {key} {value}" for key, value in values.items()]
lines = ["1 agent", *(f"setting {node}" for node in nodes), "lock unlocked", "apply 1", ""]
with socket.socket(socket.AF_UNIX) as connection:
    connection.connect(sys.argv[1])
    connection.sendall("\n".join(lines).encode())
    for line in connection.makefile():
        print(line, end="", flush=True)
