"""Accuracy of `ingest --base builtin` with a few examples a room, on the other records.

usage: adaptation.py LABELLED.jsonl [QUERY OPTION...]
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean
from typing import Any

from measure import PROGRAM

DRAWS = 5
Record = dict[str, Any]


def run(records: list[Record], *arguments: object) -> dict[str, float]:
    lines = "".join(json.dumps(record) + "\n" for record in records)
    command = [str(argument) for argument in (PROGRAM, *arguments, "--json", "-")]
    return json.loads(subprocess.check_output(command, input=lines.encode()))


def main() -> None:
    lines = Path(sys.argv[1]).read_text().splitlines()
    records = [record for record in map(json.loads, lines) if record["objects"]]
    scenes = sorted({record["scene"] for record in records})
    evaluate = ["evaluate", "--scenes", ",".join(scenes), *sys.argv[2:]]
    print(f" 0 a room: {run(records, *evaluate)['accuracy']:.3f}")
    for examples in (1, 5, 20):
        accuracies = []
        for seed in range(DRAWS):
            random.Random(seed).shuffle(records)
            rooms = [[record for record in records if record["scene"] == s] for s in scenes]
            taught = [record for room in rooms for record in room[:examples]]
            others = [record for room in rooms for record in room[examples:]]
            with tempfile.TemporaryDirectory() as graph:
                run(taught, "ingest", "--graph", graph, "--base", "builtin")
                accuracies.append(run(others, *evaluate, "--graph", graph)["accuracy"])
        spread = f"{min(accuracies):.3f} to {max(accuracies):.3f}"
        print(f"{examples:2} a room: {mean(accuracies):.3f} ({spread})", flush=True)


if __name__ == "__main__":
    main()
