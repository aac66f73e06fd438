"""Accuracy of `ingest --base builtin` with a few examples a room, on the other records;
and the recall of the rooms that are not taught, when only three are.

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


def run(records: list[Record], *arguments: object) -> Record:
    lines = "".join(json.dumps(record) + "\n" for record in records)
    command = [str(argument) for argument in (PROGRAM, *arguments, "--json", "-")]
    return json.loads(subprocess.check_output(command, input=lines.encode()))


def adapted(records: list[Record], scenes: list[str], examples: int, evaluate: list[str]) -> Record:
    """Teaches the first examples of the scenes, and evaluates on all other records."""
    taught = [r for s in scenes for r in [r for r in records if r["scene"] == s][:examples]]
    ids = set(map(id, taught))
    with tempfile.TemporaryDirectory() as graph:
        run(taught, "ingest", "--graph", graph, "--base", "builtin")
        return run([r for r in records if id(r) not in ids], *evaluate, "--graph", graph)


def recalls(evaluation: Record) -> dict[str, float]:
    return {label["label"]: label["recall"] for label in evaluation["labels"]}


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
            accuracies.append(adapted(records, scenes, examples, evaluate)["accuracy"])
        spread = f"{min(accuracies):.3f} to {max(accuracies):.3f}"
        print(f"{examples:2} a room: {mean(accuracies):.3f} ({spread})", flush=True)
    evaluate = ["evaluate", *sys.argv[2:]]
    before = recalls(run(records, *evaluate))
    for seed in range(DRAWS):
        three = random.Random(seed).sample(scenes, 3)
        after = recalls(adapted(records, three, 20, evaluate))
        changes = (f"{s}{'*' * (s in three)} {after[s] - before[s]:+.2f}" for s in scenes)
        print("recall, * taught:", ", ".join(changes), flush=True)


if __name__ == "__main__":
    main()
