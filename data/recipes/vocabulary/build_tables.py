"""Rebuilds synonyms.txt and levels_sun.txt. Needs Debian's wordnet-base.

usage: build_tables.py ADE20K.jsonl SUN397.csv
"""

import csv
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

TABLES = Path(__file__).parents[2] / "vocabulary"
WORDNET = Path("/usr/share/wordnet")


def key(name: str) -> str:
    return "".join(c for c in name.lower() if c not in " _-'")


def noun_senses() -> dict[str, list[str]]:
    """Each noun's senses, commonest first."""
    senses = {}
    for line in (WORDNET / "index.noun").read_text().splitlines():
        if not line.startswith(" "):
            fields = line.split()
            senses[key(fields[0])] = fields[-int(fields[2]) :]
    return senses


def table_names() -> set[str]:
    """The names that the model-labelled tables already give a meaning."""
    names = set()
    for table in ("aliases.txt", "kinds.txt"):
        for line in (TABLES / table).read_text().splitlines():
            if not line.startswith("#"):
                names |= {key(name) for name in line.replace("=", "|").replace(">", "|").split("|")}
    return names


def synonyms(annotations: Path) -> str:
    """ADE20K names objects by WordNet lists. Each list stands for its first name, and so do those
    of its other names that have no commoner sense: `couch` for a sofa, but not `lounge`."""
    records = map(json.loads, annotations.read_text().splitlines())
    images = Counter(name for record in records for name in record["objects"])
    senses, settled = noun_senses(), table_names()
    taken = settled | {key(name.split(",")[0]) for name in images}
    lines = ["# Written by build_tables.py from ADE20K's class names and WordNet 3.0."]
    for name, _ in images.most_common():
        first, *others = (term.strip() for term in name.split(","))
        if not others or key(name) in settled:
            continue
        shared = set(senses.get(key(first), []))
        for other in others:
            shared &= set(senses.get(key(other), shared))
        everyday = [
            o for o in others if key(o) not in taken and senses.get(key(o), [""])[0] in shared
        ]
        taken |= set(map(key, everyday))
        lines.append(f"{first} = {' | '.join([name, *everyday])}")
    return "\n".join([lines[0], *sorted(lines[1:])]) + "\n"


def levels(sheet: Path) -> str:
    _, header, *rows = csv.reader(sheet.read_text().splitlines())
    tops = [header[1]] * 6 + [header[2]] * 4 + [header[3]] * 6
    scenes = defaultdict(list)
    for row in rows:
        for top, name, mark in zip(tops, header[4:], row[4:], strict=True):
            if mark == "1":
                scenes[f"{top}: {name.split(' (')[0]}"].append(row[0].strip("'")[3:])
    # A scene's first branch is its main one: a dining room is first of all in a home.
    first = ["indoor: home or hotel", "indoor: workplace"]
    order = first + sorted(set(scenes) - set(first))
    lines = [f"{branch} > {' | '.join(scenes[branch])}\n" for branch in order]
    return "# Written by build_tables.py from the SUN397 hierarchy (Xiao et al. 2010).\n" + "".join(
        lines
    )


if __name__ == "__main__":
    (TABLES / "synonyms.txt").write_text(synonyms(Path(sys.argv[1])))
    (TABLES / "levels_sun.txt").write_text(levels(Path(sys.argv[2])))
