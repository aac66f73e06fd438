"""Trains the network that spares the classifier most clutter: python -m signs.screen WORK MODELS"""

import sys
from pathlib import Path

import numpy as np
import torch
from look.export import halve
from pictograms import DIRECTIONS, LABELS, PICTOGRAMS
from torch import nn
from torch.nn import functional

from .export import exported, write
from .lessons import FILES, SIDE
from .training import Residual, convolution, standardised, train

STEPS, BATCH = 12_000, 128
# Where each label goes in a mirror.
MIRRORED = [
    LABELS.index(DIRECTIONS[-DIRECTIONS.index(label)] if label in DIRECTIONS else label)
    for label in LABELS
]
THRESHOLD = 0.05  # The README says how it was chosen.


def screen() -> nn.Sequential:
    layers = [convolution(3, 32, 2)]
    for inputs, outputs, depth in [(32, 48, 1), (48, 80, 2), (80, 128, 1)]:
        layers.append(convolution(inputs, outputs, 2))
        layers += [Residual(convolution(outputs, outputs)) for _ in range(depth)]
    return nn.Sequential(
        *layers, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(128, len(LABELS))
    )


class Lessons:
    def __init__(self, work: Path, numbers: range) -> None:
        files = [np.load(work / f"{number}.lessons.npz") for number in numbers]
        self.crops = np.concatenate([file["crops"] for file in files])
        self.chances = torch.cat([torch.from_numpy(file["logits"]) for file in files]).softmax(1)

    def draw(self) -> tuple[torch.Tensor, torch.Tensor]:
        chosen = np.random.randint(len(self.crops), size=BATCH)
        crops, chances, half = self.crops[chosen], self.chances[chosen], BATCH // 2
        crops[:half], chances[:half] = crops[:half, :, ::-1], chances[:half, MIRRORED]
        crops[::4] = crops[::4, ..., np.random.permutation(3)]
        return standardised(list(crops)), chances


def trade(network: nn.Module, lessons: Lessons) -> str:
    """For each bar on the screen's chance: the shares of clutter and of signs that it stops."""
    batches = np.array_split(lessons.crops, len(lessons.crops) // BATCH)
    chances = torch.cat([network(standardised(list(each))) for each in batches]).softmax(1)
    figures = []
    for kind, labels in {"pictograms": PICTOGRAMS, "arrows": DIRECTIONS}.items():
        columns = [LABELS.index(label) for label in labels]
        own, taught = chances[:, columns].sum(1), lessons.chances[:, columns].sum(1)
        for bar in (0.02, 0.05, 0.1, 0.2):
            clutter, signs = ((own[x] < bar).float().mean() for x in (taught < 0.5, taught > 0.9))
            figures.append(f"{kind} below {bar}: {clutter:.3f} {signs:.4f}")
    return ", ".join(figures)


def main(work: Path, models: Path) -> None:
    network, fitted, held_out = screen(), Lessons(work, range(1, FILES)), Lessons(work, range(1))

    def loss(_: float) -> torch.Tensor:
        crops, chances = fitted.draw()
        return functional.cross_entropy(network(crops), chances)

    train(network, loss, lambda: trade(network, held_out), STEPS, work / "screen.pt", rate=3e-3)
    model = exported(network, (3, SIDE, SIDE), [])
    halve(model)
    write(model, models / "screen.onnx", labels=",".join(LABELS), threshold=str(THRESHOLD))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
