"""Scores the numbers that `signs read` gives: read_numbers.py LABELS.jsonl GROUP [OPTION...]

The test frames whose group starts with GROUP are read. A number is right if it is written on a sign
of the frame that points the same way.
"""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from measure import PROGRAM


def numbers(signs: list[dict[str, Any]]) -> set[tuple[str, str | None]]:
    return {
        (number, sign["direction"])
        for sign in signs
        for number in re.findall(r"\b\d+\b", sign["text"] or "")
    }


def main(labels: Path, group: str, options: list[str]) -> None:
    lines = map(json.loads, labels.read_text().splitlines())
    frames = [line for line in lines if line["split"] == "test" and line["group"].startswith(group)]
    images = [labels.parent / frame["image"] for frame in frames]
    output = subprocess.check_output([PROGRAM, "signs", "read", "--json", *options, *images])
    counts: Counter[str] = Counter()
    for frame, line in zip(frames, output.splitlines(), strict=True):
        truth, read = numbers(frame["signs"]), numbers(json.loads(line)["signs"])
        counts["written"] += len(truth)
        for number, direction in read:
            if (number, direction) in truth:
                counts["right"] += 1
            elif number not in dict(truth):
                counts["not labelled"] += 1
            else:
                counts["wrong arrow" if direction else "arrow missed"] += 1
    print(f"{len(frames)} frames: {dict(counts)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3:])
