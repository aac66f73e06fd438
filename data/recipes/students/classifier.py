"""Teaches the small classifier what the large one says: python -m students.classifier DATA WORK"""

import random
import sys
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import torch
from pictograms.figures import chance
from pictograms.lettering import Pixels
from signs import classifier, mistakes
from signs.training import standardised, train
from torch import nn
from torch.nn import functional

from .networks import CROP_SIDE, Classifier
from .teacher import Teacher
from .views import Views

STEPS, BATCH, KEPT, TEMPERATURE = 24000, 64, 100_000, 2
# The teacher is slow, so most of a batch is drawn from the KEPT earlier crops.
FRESH = 20
WIDER = 1.6  # As in engine/perception/signs/shapes.cpp.
Lesson = tuple[Pixels, torch.Tensor, torch.Tensor]  # A crop, and the teacher's logits and features.


def marks(finder: Teacher, tile: Pixels) -> list[Pixels]:
    """The crops that the program would classify."""
    found = finder(torch.from_numpy(tile[None]).permute(0, 3, 1, 2).float())[0][0].numpy()
    crops = []
    for patch in mistakes.shapes(found):
        for zoom in (1, WIDER) if chance(0.5) else (1,):
            zoomed = replace(patch, width=zoom * patch.width, height=zoom * patch.height)
            crops.append(
                zoomed.shaken(0.03).around_symbol().cut(tile, classifier.SIDE, classifier.SIDE)
            )
    return crops


def shrunk(crop: Pixels) -> Pixels:
    return cv2.resize(crop, (CROP_SIDE, CROP_SIDE), interpolation=cv2.INTER_AREA)


def lessons(teacher: Teacher, crops: list[Pixels]) -> list[Lesson]:
    return list(zip(map(shrunk, crops), *teacher(standardised(crops)), strict=True))


def losses(student: nn.ModuleDict, batch: list[Lesson]) -> torch.Tensor:
    """Of the names, and of the features. The last is the share of names that differ."""
    crops, *answers = zip(*batch, strict=True)
    named, hints = map(torch.stack, answers)
    features = student.network.features(standardised(crops))
    own = student.network.head(features).flatten(1).float()
    softened = [(each / TEMPERATURE).log_softmax(1) for each in (own, named)]
    naming = functional.kl_div(*softened, reduction="batchmean", log_target=True) * TEMPERATURE
    unlike = functional.mse_loss(student.adapter(features.flatten(1)).float(), hints) / hints.var()
    return torch.stack([naming, unlike, (own.argmax(1) != named.argmax(1)).float().mean()])


def main(data: Path, work: Path) -> None:
    student = nn.ModuleDict({"network": Classifier(), "adapter": nn.Linear(320, 960)})
    finder, teacher = Teacher("finder.onnx"), Teacher("pictograms.onnx", ["/7/Flatten_output_0"])

    def found(count: int, make: Callable[[], Pixels]) -> list[Pixels]:
        return [crop for _ in range(count) for crop in marks(finder, make())]

    random.seed(0)
    np.random.seed(0)
    views, unseen = Views(data, work, is_validation=False), Views(data, work, is_validation=True)
    held_out = [
        lessons(teacher, found(250, unseen.rendered)),
        lessons(teacher, found(400, unseen.photographed)),
    ]
    batches = classifier.Batches(data, work, found(300, views.any))
    kept: deque[Lesson] = deque(maxlen=KEPT)
    waiting: list[Pixels] = []

    def loss() -> torch.Tensor:
        while len(waiting) < FRESH:
            waiting.extend([image for image, _ in batches.draw()] + found(15, views.any))
            random.shuffle(waiting)
        kept.extend(fresh := lessons(teacher, [waiting.pop() for _ in range(FRESH)]))
        return losses(student, fresh + random.choices(kept, k=BATCH - FRESH))[:2].sum()

    def report() -> str:
        figures = (losses(student, each).numpy().round(3) for each in held_out)
        return "rendered {}, buildings {}".format(*figures)

    train(student, loss, report, STEPS, work / "small_classifier.pt", rate=2e-3, muon_rate=0.005)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
