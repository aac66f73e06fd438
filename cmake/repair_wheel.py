"""Runs auditwheel, but has it take in the desktop's libraries too, which a robot may lack.

usage: repair_wheel.py FOLDER WHEEL, with the Python that has auditwheel
"""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

DESKTOP = ("libg", "libGL", "libX", "libICE", "libSM", "libatomic", "libnsl")


def main(folder: str, wheel: str) -> None:
    # It has no option for this, and the copy is the build's own.
    spec = find_spec("auditwheel")
    assert spec and spec.origin
    file = Path(spec.origin).parent / "policy/manylinux-policy.json"
    policies = json.loads(file.read_text())
    for policy in policies:
        assumed = policy["lib_whitelist"]
        assumed[:] = [name for name in assumed if not name.startswith(DESKTOP) or "gcc" in name]
    file.write_text(json.dumps(policies))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # For patchelf.
    command = [sys.executable, "-m", "auditwheel", "repair", "--wheel-dir", folder, wheel]
    subprocess.run(command, env=os.environ | {"PATH": path}, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
