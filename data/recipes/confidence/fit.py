"""Fits the model of whether an answer is right: python -m confidence.fit DATA WORK

It prints how each source fares when the fit has left it out, and then the lines for fitted.yaml.
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .sources import ROOT, Source, annotated, photographed, write

Floats: TypeAlias = NDArray[np.float64]
CONFIDENT = 0.8
# What a trap's answer is worth at most. It may be a fair guess, but nobody should act on it.
TRAP_CHANCE = 0.35
RIDGE = 1e-4  # It holds the model to the graph's own probability where the sources are silent.


def general_names() -> dict[str, str]:
    lines = (ROOT / "data/vocabulary/scene_families.txt").read_text().splitlines()[1:]
    families = (line.split(" > ") for line in lines)
    return {kind: general for general, kinds in families for kind in kinds.split(" | ")}


def answered(source: Source, work: Path) -> list[dict[str, float]]:
    """The terms of each answer, and last whether it is right."""
    keys = "objects", "signs", "looks"
    blind = [
        {"id": str(number)} | {key: each[key] for key in keys if key in each}
        for number, each in enumerate(source.records)
    ]
    file = write(work / "asked.jsonl", blind)
    tool = ROOT / "build/bin/confidence_terms"
    lines = subprocess.check_output([tool, file, source.graph, source.sensor, *source.scenes])
    # Labellers do not tell a family apart, unless they chose the graph's scenes.
    general = {} if source.name == "own_graphs" else general_names()
    rows = []
    for answer in map(json.loads, lines.splitlines()):
        accept = source.records[int(answer["id"])].get("accept", [])
        said, *right = (general.get(scene, scene) for scene in [answer["scene"], *accept])
        guess = min(TRAP_CHANCE, 1 / (1 + np.exp(-answer["terms"]["odds"])))
        rows.append(answer["terms"] | {"right": float(said in right) if right else guess})
    return rows


def chances(table: Floats, weights: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-table[:, :-1] @ weights)))


def fit(tables: list[Floats]) -> Floats:
    """By Newton's method. Each source counts the same."""
    rows = np.vstack(tables)
    shares = np.concatenate([np.full(len(each), 1 / len(each) / len(tables)) for each in tables])
    terms, right = rows[:, :-1], rows[:, -1]
    unit = np.eye(terms.shape[1])
    weights = np.zeros(len(unit))
    for _ in range(25):
        said = chances(rows, weights)
        slope = terms.T @ (shares * (said - right)) + RIDGE * (weights - unit[0])
        curve = terms.T * (shares * said * (1 - said)) @ terms + RIDGE * unit
        weights -= np.linalg.solve(curve, slope)
    return weights


def main(data: Path, work: Path) -> None:
    rows: dict[str, list[dict[str, float]]] = defaultdict(list)
    for source in (*annotated(data, work), *photographed(data, work)):
        rows[source.name] += answered(source, work)
    tables = {name: np.array([[*row.values()] for row in each]) for name, each in rows.items()}
    for name, table in tables.items():
        said = chances(table, fit([each for other, each in tables.items() if other != name]))
        right, sure = table[:, -1], said >= CONFIDENT
        precision = right[sure].sum() / max(1, sure.sum())
        print(
            f"{name:11}{len(table):5}: {right.mean():.3f} right, {said.mean():.3f} expected;",
            end="",
        )
        print(f" {sure.mean():.3f} confident, {precision:.3f} of them right")
    for term, weight in zip(rows["typed"][0], fit([*tables.values()]), strict=False):
        print(f"confidence_{term}: {weight:.2f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
