"""The public API of the library, as swift-api-digester sees it."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

# Newer compilers add this to every protocol that is Sendable.
COMPILER_NOISE = "has added inherited protocol SendableMetatype"


def dump(sources: Path) -> str:
    """The API of the module whose files are under `sources`."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            ["swiftc", "-module-name", "Gestures", "-package-name", "gestured"]
            + [
                "-swift-version",
                "6",
                "-wmo",
                "-Xfrontend",
                "-experimental-skip-all-function-bodies",
            ]
            + ["-emit-module", "-emit-module-path", f"{folder}/Gestures.swiftmodule"]
            + sorted(map(str, sources.rglob("*.swift"))),
            check=True,
        )
        output = Path(folder, "api.json")
        digester(
            *("-dump-sdk", "-module", "Gestures", "-I", folder, "-o", str(output)),
            *("-avoid-location", "-avoid-tool-args", "-abort-on-module-fail"),
        )
        return json.dumps({"ABIRoot": public(json.loads(output.read_text())["ABIRoot"])})


def breaks(released: str, present: str) -> list[str]:
    """What would stop a client of one dump from compiling against the other."""
    with tempfile.TemporaryDirectory() as folder:
        old, new, report = (Path(folder, name) for name in ("old.json", "new.json", "report"))
        old.write_text(released)
        new.write_text(present)
        digester(
            *("-diagnose-sdk", "-input-paths", str(old), "-input-paths", str(new)),
            *("-o", str(report)),
        )
        lines = report.read_text().splitlines()
    return [line for line in lines if line and line[:2] != "/*" and COMPILER_NOISE not in line]


def public(node: dict[str, Any]) -> dict[str, Any]:
    """The node without imports and `package` declarations, which the digester lists too."""
    for key in node.keys() & {"children", "accessors"}:
        node[key] = [
            public(child)
            for child in node[key]
            if not child.get("isInternal") and child["kind"] != "Import"
        ]
    return node


def digester(*arguments: str) -> None:
    # Debian keeps it off the PATH, beside the real compiler.
    beside = Path(shutil.which("swiftc") or "swiftc").resolve().with_name("swift-api-digester")
    subprocess.run([shutil.which(beside.name) or beside, *arguments], check=True)
