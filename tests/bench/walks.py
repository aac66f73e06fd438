"""How steadily `track` follows recorded walks at 30 frames a second.

usage: walks.py WALK.jsonl... [-- TRACK OPTION...]
"""

import json
import subprocess
import sys
from itertools import groupby
from pathlib import Path
from statistics import median
from typing import Any

from measure import PROGRAM

RATE = 30
Record = dict[str, Any]


def track(frames: list[Record], options: list[str]) -> list[Record]:
    lines = "".join(json.dumps({"objects": frame["objects"]}) + "\n" for frame in frames)
    command = [str(PROGRAM), "track", "--json", "--input", "-", *options]
    return list(
        map(json.loads, subprocess.check_output(command, input=lines.encode()).splitlines())
    )


def main() -> None:
    end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    walks = [list(map(json.loads, Path(p).read_text().splitlines())) for p in sys.argv[1:end]]
    scenes = ",".join(sorted({frame["scene"] for walk in walks for frame in walk}))
    stays, events, wrong, delays = 0, 0, 0, []
    for walk in walks:
        answers = track(walk, ["--scenes", scenes, *sys.argv[end + 1 :]])
        for scene, stay in groupby(zip(walk, answers, strict=True), lambda pair: pair[0]["scene"]):
            entered = [
                (number / RATE, event["entered"])
                for number, (_, answer) in enumerate(stay)
                for event in answer.get("events", [])
                if event.get("entered")
            ]
            stays, events = stays + 1, events + len(entered)
            wrong += sum(said != scene for _, said in entered)
            delays += [delay for delay, said in entered if said == scene][:1]
    print(f"{wrong} of {events} events are wrong")
    print(f"{stays - len(delays)} of {stays} stays are never announced")
    print(f"the median delay of the others is {median(delays):.2f} s")


if __name__ == "__main__":
    main()
