"""Runs clang-tidy on all that the files can affect: tidy.py BUILD FILE...

Each folder is checked as one text, as it is compiled. That takes a third of the time, and unlike
the build's list of #includes it keeps the checks that look only at the main file.
"""

import bisect
import functools
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE_FOLDERS = [ROOT, *ROOT.glob("*/include")]
# These can change what any source means.
SETTINGS = re.compile(r"(\.clang-tidy|CMakeLists\.txt|\.cmake|/tidy\.py|/packages\.txt)$")
# Only GCC knows these.
GCC_ONLY = re.compile(r" -include \S+cmake_pch\S+| --param=\S+| -Winvalid-pch")


@functools.cache
def includes(source: Path) -> frozenset[Path]:
    """The source, and every file of the project that it includes."""
    names = re.findall(r'^#include [<"](.*)[>"]', source.read_text(), re.MULTILINE)
    found = [folder / name for name in names for folder in INCLUDE_FOLDERS]
    return frozenset({source}.union(*(includes(path) for path in found if path.is_file())))


def sources_of(unit: Path) -> list[Path]:
    if unit.parent.name != "Unity":
        return [unit]
    return [Path(path) for path in re.findall(r'#include "(.*)"', unit.read_text())]


def check(command: str, sources: list[Path], joined: Path) -> str:
    """Returns the findings, with the lines of the sources."""
    texts = [source.read_text() for source in sources]
    joined.write_text("".join(texts))
    starts = [0, *itertools.accumulate(text.count("\n") for text in texts)]

    def place(match: re.Match[str]) -> str:
        number = bisect.bisect_left(starts, int(match[1]), hi=len(sources)) - 1
        return f"{sources[number]}:{int(match[1]) - starts[number]}"

    words = shlex.split(GCC_ONLY.sub("", command))
    tidy = ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(joined)]
    done = subprocess.run(
        [*tidy, "--", *words[1 : words.index("-o")]], capture_output=True, text=True
    )
    said = done.stdout + done.stderr + f"clang-tidy exited with {done.returncode}\n"
    return re.sub(rf"{re.escape(str(joined))}:(\d+)", place, said) if done.returncode else ""


def main(build: Path, changed: set[Path]) -> int:
    is_all = any(SETTINGS.search(str(path)) for path in changed)
    jobs: list[tuple[str, list[Path], Path]] = []
    unbuilt = {path for path in changed if path.suffix == ".cpp" and path.exists()}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        sources = [path for path in sources_of(Path(entry["file"])) if build not in path.parents]
        unbuilt -= set(sources)
        if any(is_all or includes(source) & changed for source in sources):
            jobs.append((entry["command"], sources, build / f"lint/unit{len(jobs)}.cpp"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        findings = "".join(pool.map(lambda job: check(*job), jobs))
    findings += "".join(
        f"{path}: no target compiles it, so it cannot be checked\n" for path in unbuilt
    )
    print(findings or f"clang-tidy: nothing found in {sum(len(job[1]) for job in jobs)} sources")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), {Path(path).resolve() for path in sys.argv[2:]}))
