"""Seeded observations that are about as long and as varied as ADE20K's indoor scenes."""

import json
import random
from pathlib import Path

SCENES, OBJECTS, LIST_LENGTH = 48, 1500, 15


def write_observations(path: Path, count: int, seed: int) -> Path:
    world = random.Random(0)
    common = [f"object {i}" for i in range(30)]
    usual = [
        common + [f"object {world.randrange(OBJECTS)}" for _ in range(90)] for _ in range(SCENES)
    ]
    chance = random.Random(seed)
    with path.open("w") as file:
        for i in range(count):
            scene = int(SCENES * chance.random() ** 2)
            objects = {name: 1 + i % 3 for name in chance.choices(usual[scene], k=LIST_LENGTH)}
            record = {"id": f"{seed}-{i}", "scene": f"scene {scene}", "objects": objects}
            file.write(json.dumps(record) + "\n")
    return path
