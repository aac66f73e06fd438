"""Fits the linear head on DINOv2's features: python -m look.head DATA WORK

Each scene weighs the same, so the output is a likelihood, to which the graph adds its own prior.
"""

import sys
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from .samples import NOTHING, Sample, list_samples

FOLDS = 4
# The robot's rooms that MiniPlaces has under a wider name. Its other kinds are too few to learn.
WIDER = {
    "home_office": "office",
    "computer_room": "office",
    "dinette/home": "dining_room",
    "kitchenette": "kitchen",
}
# A robot's frame, with its crops, counts as this many photographs.
WORTH_OF_FRAME = 8.0
DECAY = 0.003


@dataclass(frozen=True)
class Labels:
    scenes: list[str]  # NOTHING is last.
    targets: NDArray[np.int64]  # -1 for a scene that is not among them.
    weights: NDArray[np.float32]
    folds: NDArray[np.int64]  # A room's frames, and an image's changed copies, share one.


def label(samples: list[Sample], worth_of_frame: float = WORTH_OF_FRAME) -> Labels:
    scenes = [*sorted({s.scene for s in samples if not s.group} - {NOTHING}), NOTHING]
    numbers = {scene: number for number, scene in enumerate(scenes)}
    targets = np.array([numbers.get(WIDER.get(s.scene, s.scene), -1) for s in samples])
    worth = np.array(
        [worth_of_frame / 6 if s.group and s.scene != NOTHING else 1.0 for s in samples]
    )
    totals = np.bincount(targets[targets >= 0], worth[targets >= 0])
    weights = np.where(targets >= 0, worth / totals[targets], 0)
    folds = [zlib.crc32((s.group or s.path.name).encode()) % FOLDS for s in samples]
    return Labels(scenes, targets, (weights / weights.mean()).astype(np.float32), np.array(folds))


def fit(
    features: NDArray[np.float32], labels: Labels, chosen: NDArray[np.bool_], decay: float = DECAY
) -> torch.nn.Linear:
    chosen = chosen & (labels.targets >= 0)
    inputs = torch.from_numpy(features[chosen])
    mean, spread = inputs.mean(0), inputs.std(0)
    inputs = (inputs - mean) / spread
    targets, weights = map(torch.from_numpy, (labels.targets[chosen], labels.weights[chosen]))
    head = torch.nn.Linear(inputs.shape[1], len(labels.scenes))
    torch.nn.init.zeros_(head.weight)
    torch.nn.init.zeros_(head.bias)
    optimiser = torch.optim.LBFGS(
        head.parameters(), max_iter=80, history_size=10, line_search_fn="strong_wolfe"
    )

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        losses = torch.nn.functional.cross_entropy(head(inputs), targets, reduction="none")
        total = (losses * weights).sum() / weights.sum() + decay / 2 * head.weight.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    with torch.no_grad():
        head.weight /= spread
        head.bias -= head.weight @ mean
    return head.requires_grad_(False)


def held_out_logits(
    features: NDArray[np.float32], labels: Labels, decay: float = DECAY
) -> NDArray[np.float32]:
    """Each sample's, from a head that has not seen its fold."""
    logits = np.zeros((len(features), len(labels.scenes)), np.float32)
    for fold in range(FOLDS):
        unseen = labels.folds == fold
        head = fit(features, labels, ~unseen, decay)
        logits[unseen] = head(torch.from_numpy(features[unseen])).numpy()
    return logits


def main(data: Path, work: Path) -> None:
    features, labels = np.load(work / "features.npy"), label(list_samples(data))
    np.save(work / "held_out_large.npy", held_out_logits(features, labels))
    head = fit(features, labels, np.ones(len(features), bool))
    torch.save(head.state_dict(), work / "head.pt")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
