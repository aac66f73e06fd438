"""Fits how a look, objects and the prior are joined: python -m look.weigh DATA WORK PROGRAM

It prints the numbers for data/models/fitted.yaml, each model's temperature,
and the loss for each weight of the small model beside the large one.
The looks come from models that have not seen the frame's room.
"""

import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch

from .head import label
from .program import Program
from .samples import NOTHING, Sample, list_samples

PHOTOGRAPHS_OF_SCENE = 8
BLUNDERS = 0.01
# The weights in the loss of a robot's frames, of photographs of any place, and of the same as if
# the look had not learned their scene.
ROBOT, ANYWHERE, UNTAUGHT = 0.5, 0.4, 0.1
START = {"temperature": 1, "objects": 0.3, "prior": 0.5, "power": 3, "unsure": 0.4, "sure": 0.2}


def choose(samples: list[Sample]) -> list[int]:
    """Every robot's frame, and as many photographs of each scene."""
    taken: Counter[str] = Counter()
    chosen = []
    for number, sample in enumerate(samples):
        if sample.change == "none" and sample.scene != NOTHING:
            taken[sample.scene] += not sample.group
            if sample.group or taken[sample.scene] <= PHOTOGRAPHS_OF_SCENE:
                chosen.append(number)
    return chosen


@dataclass
class Fusion:
    """The program's score for each frame and scene, in a form that can be fitted."""

    logits: torch.Tensor  # For each frame and each of the look's classes.
    classes: torch.Tensor  # Their numbers among the graph's scenes.
    objects: torch.Tensor
    truth: torch.Tensor
    program: Program
    weights: dict[str, torch.Tensor] = field(
        default_factory=lambda: {
            k: torch.tensor(v * 1.0, requires_grad=True) for k, v in START.items()
        }
    )

    def log_chances(self, is_taught: bool) -> torch.Tensor:
        weights, logits = self.weights, self.logits / self.weights["temperature"]
        is_unnamed = torch.ones_like(self.objects).index_fill(1, self.classes, 0)
        if not is_taught:
            logits = logits.masked_fill(self.classes == self.truth[:, None], -1e9)
            is_unnamed = is_unnamed.scatter(1, self.truth[:, None], 1)
        own = logits.softmax(1)
        given = own * torch.lerp(weights["unsure"], weights["sure"], own).clamp(0, 1)
        likeness = (self.program.cosines[self.classes] + 1e-9) ** weights["power"]
        shared = (given / (is_unnamed @ likeness.T).clamp(min=1)) @ likeness * is_unnamed
        look = shared.index_add(1, self.classes, own - given) * shared.shape[1] + BLUNDERS
        prior = weights["prior"] * self.program.log_prior
        return (look.log() + weights["objects"] * self.objects + prior).log_softmax(1)

    def fit(self, is_robots: torch.Tensor, worth: torch.Tensor) -> float:
        optimiser = torch.optim.LBFGS(
            self.weights.values(), max_iter=40, line_search_fn="strong_wolfe"
        )
        robots, others = (part / part.sum() for part in (is_robots, worth * ~is_robots))

        def loss() -> torch.Tensor:
            optimiser.zero_grad()
            taught, untaught = (
                -self.log_chances(is_taught).gather(1, self.truth[:, None])[:, 0]
                for is_taught in (True, False)
            )
            total = taught @ (ROBOT * robots + ANYWHERE * others) + UNTAUGHT * untaught @ others
            total.backward()
            return total

        optimiser.step(loss)
        return loss().item()


def main(data: Path, work: Path, program: Program) -> None:
    samples = list_samples(data)
    labels, chosen = label(samples), choose(samples)
    seen = program.objects_in([samples[number].path for number in chosen], work / "seen.jsonl")
    classes = torch.tensor([program.number_of(scene) for scene in labels.scenes[:-1]])
    truth = torch.tensor([program.number_of(samples[number].scene) for number in chosen])
    is_robots = torch.tensor([bool(samples[number].group) for number in chosen])
    # MiniPlaces' small classes are the outdoor ones.
    sizes = Counter(labels.targets)
    worth = torch.tensor([1 if sizes[labels.targets[number]] > 100 else 0.25 for number in chosen])
    large, small = (
        torch.from_numpy(np.load(work / f"held_out_{model}.npy"))[chosen, :-1]
        for model in ("large", "small")
    )
    mixes = {f"{share} of small": torch.lerp(large, small, share) for share in (0, 0.15, 0.3, 0.5)}
    for name, logits in ({"large": large, "small": small} | mixes).items():
        rows = (truth >= 0) & logits[:, 0].isfinite()
        known = classes >= 0
        fusion = Fusion(logits[rows][:, known], classes[known], seen[rows], truth[rows], program)
        loss = fusion.fit(is_robots[rows], worth[rows])
        weights = {key: round(value.item(), 2) for key, value in fusion.weights.items()}
        print(f"{name}: loss {loss:.3f} with {weights}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), Program(sys.argv[3]))
