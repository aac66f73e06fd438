"""Fits the odds that a view is of a taught room: python fit.py DATA/photos/robot

It prints the lines for fitted.yaml, and needs the placegraph package, NumPy and SciPy. Ten rooms of
the training side are taught at a time, from every other frame, and ten others are strangers.
"""

import json
import random
import sys
from collections import defaultdict
from pathlib import Path
from typing import TypeAlias

import numpy as np
import placegraph
from numpy.typing import NDArray
from scipy.optimize import minimize

Floats: TypeAlias = NDArray[np.float64]
MODELS = {"large": "siglip2-base-224/room", "small": "builtin-1/room"}
ROOMS, TRIALS = 10, 60
CENTRING, SHRINK_ROOMS = 0.6, 1.5  # As in query/map/view_matcher.


def unit(rows: Floats) -> Floats:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def trials(rooms: list[Floats]) -> tuple[Floats, list[int]]:
    """For each frame that is asked about: its best cosine with each room, and its room or -1."""
    rng, cosines, truth = random.Random(0), [], []
    for _ in range(TRIALS):
        chosen, first = rng.sample(rooms, 2 * ROOMS), rng.randrange(2)
        taught = [room[first::2] for room in chosen[:ROOMS]]
        centre = CENTRING * sum(room.mean(0) for room in taught) / (ROOMS + SHRINK_ROOMS)
        for number, room in enumerate(chosen):
            asked = unit((room[1 - first :: 2] if number < ROOMS else room[1:2]) - centre)
            cosines.append(np.array([(asked @ unit(own - centre).T).max(1) for own in taught]).T)
            truth += [number if number < ROOMS else -1] * len(asked)
    return np.concatenate(cosines), truth


def fit(cosines: Floats, truth: list[int]) -> Floats:
    """The slope and the even cosine, with strangers as likely as taught rooms."""
    is_strange = np.array(truth) < 0
    weights = np.where(is_strange, (~is_strange).sum() / is_strange.sum(), 1)

    def loss(numbers: Floats) -> float:
        odds = np.pad(numbers[0] * (cosines - numbers[1]), ((0, 0), (0, 1)))
        own = odds[np.arange(len(truth)), truth]
        return float((weights * (np.logaddexp.reduce(odds, 1) - own)).mean())

    return np.asarray(minimize(loss, [20, 0.5], method="Nelder-Mead").x)


def main(folder: Path) -> None:
    engine = placegraph.ImageEngine(keep_views=True, download=True)
    views: dict[str, dict[str, list[list[float]]]] = defaultdict(lambda: defaultdict(list))
    for record in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        if record["split"] == "train":
            for view in engine.see(folder / record["image"]).frame.views:
                views[view.model][record["group"]].append(view.values)
    for name, model in MODELS.items():
        rooms = [np.array(own) for own in views[model].values() if len(own) >= 3]
        slope, even = fit(*trials(rooms))
        print(f"{name}_view_even_cosine: {even:.3f}\n{name}_view_slope: {slope:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
