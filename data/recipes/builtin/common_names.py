"""Keeps the names that are in three or more images: common_names.py OBSERVATIONS.jsonl

SUN RGB-D's other names are mostly slips, and would give single annotations away.
"""

import json
import sys
from collections import Counter
from pathlib import Path

# Not things, or slips that were made often.
NO_THINGS = {"unknown", "object", "item", "dark_place", "self", "chord", "atble", "glas", "draw"}
NO_THINGS |= {"cabin", "cartoon", "kitchen", "hallway", "reflection", "hole", "corner", "junk"}


def main(path: Path) -> None:
    records = [json.loads(line) for line in path.read_text().splitlines()]
    images = Counter(name for record in records for name in record["objects"])
    kept = {name for name, count in images.items() if count >= 3} - NO_THINGS
    for record in records:
        objects = {n.replace("_", " "): k for n, k in record["objects"].items() if n in kept}
        if objects:
            print(json.dumps(record | {"objects": objects}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
