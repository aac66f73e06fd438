"""The built-in graph on lists.jsonl: model-labelled lists, written without sight of its tables.

usage: lists.py [QUERY OPTION...]
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from measure import PROGRAM


def main() -> None:
    lists = list(map(json.loads, Path(__file__).with_suffix(".jsonl").read_text().splitlines()))
    lines = "".join(json.dumps({"objects": each["objects"]}) + "\n" for each in lists)
    command = [str(PROGRAM), "query", "--json", "--input", "-", *sys.argv[1:]]
    answers = subprocess.check_output(command, input=lines.encode(), stderr=subprocess.DEVNULL)
    outcomes = defaultdict(list)
    for each, answer in zip(lists, map(json.loads, answers.splitlines()), strict=True):
        # A trap has no right scene, and deserves no confident answer.
        holds = answer["scene"] in each["accept"] if "accept" in each else not answer["confident"]
        outcomes[each["kind"]].append((holds, answer["confident"]))
    for kind, pairs in outcomes.items():
        wrong = sum(confident and not holds for holds, confident in pairs)
        print(
            f"{kind:10} {len(pairs):4} lists: {mean(holds for holds, _ in pairs):.3f} right, "
            f"{mean(confident for _, confident in pairs):.2f} confident, {wrong} of them wrong"
        )


if __name__ == "__main__":
    main()
