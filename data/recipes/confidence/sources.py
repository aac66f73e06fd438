"""Questions with known answers, which the graph that is asked was not fitted on."""

import json
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from look.samples import crop

Record = dict[str, Any]
ROOT = Path(__file__).parents[3]
PROGRAM = ROOT / "build/bin/placegraph"
PHOTOGRAPHS = 400  # Of MiniPlaces.
UNSEEN_CAMERA = "xtion/"  # Of SUN RGB-D.
ROOMS = ["bathroom", "bedroom", "classroom", "dining_room", "kitchen", "living_room", "office"]
IN_ANY_ROOM = ["wall", "floor", "ceiling", "door", "window", "light", "person", "light switch"]


@dataclass
class Source:
    name: str
    records: list[Record]  # `accept` has the scenes that are right; a trap has none.
    graph: Path | str = ""
    sensor: str = ""
    scenes: list[str] = field(default_factory=list)


def read(path: Path) -> list[Record]:
    records = map(json.loads, path.read_text().splitlines())
    return [{"accept": [each["scene"]] if "scene" in each else []} | each for each in records]


def write(path: Path, records: list[Record]) -> Path:
    path.write_text("".join(json.dumps(each) + "\n" for each in records))
    return path


def held_out(records: list[Record], share: float) -> tuple[list[Record], list[Record]]:
    sides: tuple[list[Record], list[Record]] = [], []
    for each in records:
        sides[random.Random(each["id"]).random() < share].append(each)
    return sides


def ingested(graph: Path, records: list[Record], *options: str | Path) -> Path:
    if not graph.exists():
        plain = [{key: each[key] for key in ("id", "scene", "objects")} for each in records]
        file = write(graph.with_suffix(".jsonl"), plain)
        subprocess.run([PROGRAM, "ingest", "--graph", graph, *options, file], check=True)
    return graph


def indoor_scenes() -> set[str]:
    query = "query", "wall", "--json", "--top=9999", "--scenes=indoor"
    ranking = json.loads(subprocess.check_output([PROGRAM, *query]))["ranking"]
    return {each["scene"] for each in ranking}


def shortened(records: list[Record], rng: random.Random) -> list[Record]:
    """A few things of each, as one would type them."""
    return [
        each | {"objects": rng.sample([*each["objects"]], min(len(each["objects"]), size))}
        for each in records
        for size in [rng.randint(2, 6)]
    ]


def segmented(records: list[Record], rng: random.Random) -> list[Record]:
    """A segmenter knows 150 names, and those that it imagines belong together."""
    counts = Counter(name for each in records for name in each["objects"])
    labels = {name for name, _ in counts.most_common(150)}
    seen = []
    for each in records:
        share = rng.uniform(0, 0.6)
        names = [name for name in each["objects"] if rng.random() > share]
        names += [name for name in rng.choice(records)["objects"] if rng.random() < share]
        seen.append(each | {"objects": sorted(labels.intersection(names))})
    return seen


def traps(records: list[Record], streets: list[Record], rng: random.Random) -> Iterator[Record]:
    """What names no place: bare walls, faint detections, nonsense, and things from anywhere."""
    images = Counter(name for each in records for name in each["objects"])
    pairs = Counter((name, each["scene"]) for each in records for name in each["objects"])
    names = sorted(images)
    outdoors = sorted({name for each in streets for name in each["objects"]} - set(names))
    for each in rng.sample(records, 300):
        # Its most telling names come first, since only a high score can mislead.
        own = sorted(each["objects"], key=lambda n: -pairs[n, each["scene"]] / (images[n] + 20))
        nonsense = ["".join(rng.choices("bcdfgkmpqvxz", k=7)) for _ in range(rng.randint(3, 6))]
        yield {"objects": rng.sample(IN_ANY_ROOM, rng.randint(1, 6))}
        yield {"objects": [{"label": name, "score": 0.3} for name in own[:4]]}
        yield {"objects": nonsense + own[:2]}
        yield {"objects": rng.sample(names, rng.randint(3, 5))}
        yield {"objects": own[:2] + rng.sample(outdoors, rng.randint(3, 4))}
        yield {"objects": [f"{nonsense[0]} {rng.choice(own).split(',')[0]}"]}


def annotated(data: Path, work: Path) -> Iterator[Source]:
    rng, recipe = random.Random(0), ROOT / "data/recipes/builtin"
    fitted, asked = held_out(read(data / "scenes/ade20k.jsonl"), 0.1)
    frames = read(data / "scenes/sunrgbd_train.jsonl")
    strange = [each for each in frames if each["id"].startswith(UNSEEN_CAMERA)]
    others = write(work / "others.jsonl", [each for each in frames if each not in strange])
    common = subprocess.check_output([sys.executable, recipe / "common_names.py", others])
    fitted += map(json.loads, common.splitlines())
    tables = [f"--stated={table}" for table in sorted(recipe.glob("places/*.csv"))]
    options = "--min-images=3", "--effort=20", f"--priors={recipe / 'priors.txt'}", *tables
    graph = ingested(work / "like_builtin", fitted, *options)
    rooms = [each for each in asked if each["scene"] in ROOMS]
    streets = [each for each in asked if each["scene"] == "street"]
    sign = {"signs": [{"label": "women_toilet", "confidence": 0.95}]}
    yield Source("ade20k", asked + shortened(asked, rng), graph)
    yield Source("ade20k", [each | sign for each in shortened(rooms, rng)], graph)
    yield Source("segmenter", segmented(rooms * 3, rng), graph, "ade150", ROOMS)
    yield Source("sunrgbd", strange, graph)
    yield Source("typed", read(ROOT / "tests/bench/lists.jsonl"))
    yield Source("traps", list(traps(rooms, streets, rng)), graph)
    for name in ("indoor", "six_rooms"):
        fitted, asked = held_out(read(data / f"scenes/{name}_train.jsonl"), 0.25)
        yield Source(
            "own_graphs", asked + shortened(asked, rng)[::3], ingested(work / name, fitted)
        )


def seen(saved: Path, folder: Path, records: list[Record], how: str = "") -> list[Record]:
    """What `see` finds in the photographs. With `how`, they are cropped or given the detector."""
    if not saved.exists():
        images = [folder / each["image"] for each in records]
        for number, image in enumerate(images if how == "cropped" else []):
            images[number] = saved.with_name(f"crop{number}.png")
            pixels = np.asarray(cv2.imread(str(image)), np.uint8)
            cv2.imwrite(str(images[number]), crop(pixels, 0.55, np.random.default_rng(number)))
        options = ["--detect-objects"] if how == "detected" else []
        saved.write_bytes(subprocess.check_output([PROGRAM, "see", "--json", *options, *images]))
    return [
        {"accept": each["accept"], "objects": found.get("detections", []), "looks": found["looks"]}
        for each, found in zip(records, read(saved), strict=True)
    ]


def photographed(data: Path, work: Path) -> Iterator[Source]:
    robot, places = data / "photos/robot", data / "photos/miniplaces"
    frames = [each for each in read(robot / "labels.jsonl") if each["split"] == "train"]
    detected = seen(work / "robot.jsonl", robot, frames, "detected")
    yield Source("robot", [each | {"objects": []} for each in detected])
    yield Source("robot", detected[::2], sensor="coco")
    lists = [each | {"looks": {}} for each in detected if each["accept"][0] in ROOMS]
    yield Source("detector", lists, sensor="coco")
    yield Source("detector", lists, sensor="coco", scenes=ROOMS)
    yield Source("detector", lists, scenes=ROOMS)
    # A worn camera does not frame a room as a photographer does.
    yield Source("glimpses", seen(work / "glimpses.jsonl", robot, frames[::2], "cropped"))
    indoors = indoor_scenes()
    chosen = [each for each in read(places / "labels.jsonl") if each["scene"] in indoors]
    chosen = random.Random(0).sample(chosen, PHOTOGRAPHS)
    yield Source("miniplaces", seen(work / "miniplaces.jsonl", places, chosen))
