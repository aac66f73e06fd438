"""Times `placegraph signs read` against `tesseract --psm 11` on the same frames, one thread each.

    python3 tests/bench/frame_speed.py FRAME...

Each program reads all the frames in one process, decoding included. Its start-up, which is timed
on a blank image, is taken off. Times are CPU time. Exits 1 if the ratio is under 5.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

TARGET = 5
ONE_THREAD = {"OMP_THREAD_LIMIT": "1", "OPENCV_FOR_THREADS_NUM": "1"}


def seconds(command: list[str], stdin: str = "") -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = os.environ | ONE_THREAD
    subprocess.run(command, input=stdin.encode(), capture_output=True, env=environment, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def per_frame(run: Callable[[list[str]], float], frames: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        blank = Path(folder, "blank.pgm")
        blank.write_bytes(b"P5 32 32 255 " + b"\xff" * 1024)
        return (run([str(blank), *frames]) - run([str(blank)])) / len(frames)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frames", nargs="+", metavar="FRAME")
    parser.add_argument("--program", default="build/bin/placegraph")
    args = parser.parse_args()
    ours = per_frame(lambda files: seconds([args.program, "signs", "read", *files]), args.frames)
    tesseract = ["tesseract", "-", "-", "--psm", "11"]
    theirs = per_frame(lambda files: seconds(tesseract, "\n".join(files) + "\n"), args.frames)
    print(
        f"{len(args.frames)} frames: placegraph {1000 * ours:.1f} ms a frame, "
        f"tesseract {1000 * theirs:.1f} ms, {theirs / ours:.1f} times faster"
    )
    return 0 if theirs >= TARGET * ours else 1


if __name__ == "__main__":
    sys.exit(main())
