"""Usage: client.py SOCKET. A client of version 1, which follows the service's status."""

import json
import socket
import sys

with socket.socket(socket.AF_UNIX) as connection:
    connection.connect(sys.argv[1])
    connection.sendall(b"1 gesture level action decision status describe command:launcher future\n")
    for line in connection.makefile():
        match json.loads(line):
            case {"event": "hello", "version": int(version)}:
                print("hello", version, flush=True)
            case {"event": "status", "topic": str(topic), "text": str(text), "problem": bool(bad)}:
                print("problem" if bad else "ok", topic, text, sep=": ", flush=True)
            case {"event": "tree", "text": str(text)}:
                print(text, flush=True)
            case {"event": "end"}:
                print("end", flush=True)
            case {"event": "hello" | "status" | "tree"}:
                sys.exit(f"a field is missing or has another type: {line}")
