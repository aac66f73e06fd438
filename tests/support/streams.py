"""Generated streams of detections, for the tests of each front end."""

import random
from typing import Any

Json = dict[str, Any]
ROOMS = [["oven", "refrigerator"], ["toilet", "sink"], ["bed"]]


def random_walk(seed: int) -> list[Json]:
    """Three rooms with an exit sign in each, some faint detections, and one stray stamp."""
    chance, frames = random.Random(seed), []
    rate = chance.choice([5, 6, 10, 24])
    for stay, names in enumerate(chance.sample(ROOMS, 3)):
        for frame in range(4 * rate):
            objects = [(name, chance.uniform(0.7, 1)) for name in names] + [("couch", 0.1)]
            if rate <= frame < 2 * rate:
                objects.append((f"sign:exit@{'right' if stay == 1 else 'left'}", 0.9))
            listed = [{"name": name, "score": round(score, 2)} for name, score in objects]
            frames.append({"t": round(100 + 4 * stay + frame / rate, 3), "objects": listed})
    chance.choice(frames[1:])["t"] = 500
    return frames


def announced(answers: list[Json]) -> list[tuple[int, Json]]:
    """Each event, with the number of its frame."""
    return [(number, event) for number, answer in enumerate(answers) for event in answer["events"]]
