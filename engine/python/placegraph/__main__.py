"""The `placegraph` command, which lies inside the package."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores these, and the program would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    os.execv(Path(__file__).with_name("bin") / "placegraph", ["placegraph", *sys.argv[1:]])


if __name__ == "__main__":
    main()
