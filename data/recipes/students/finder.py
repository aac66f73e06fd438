"""Teaches the small finder what the large one says: python -m students.finder DATA WORK"""

import random
import sys
from collections import deque
from pathlib import Path

import numpy as np
import torch
from pictograms.lettering import Pixels
from signs import finder
from signs.finder import CORE, IS_SIGN, IS_STRUCK, LOG_HEIGHT, LOG_WIDTH, SYMBOL, X, Y
from signs.training import MODELS, start_from, train
from torch.nn import functional

from .networks import Finder
from .teacher import Teacher
from .views import Views

STEPS, BATCH = 32000, 8
# The teacher is slow, so half of each batch is drawn from this many earlier tiles.
KEPT = 3000
HINTS = (
    "/wide/wide.3/Add_output_0",
    "/sides.1/sides.1.2/Relu_output_0",
    "/sides.2/sides.2.2/Relu_output_0",
    "/up.2/up.2.1/up.2.1.2/Relu_output_0",
    "/up.1/up.1.1/up.1.1.2/Relu_output_0",
)
AXES = [finder.BASE_SINE, finder.BASE_COSINE, finder.UPRIGHT_SINE, finder.UPRIGHT_COSINE]
Lesson = list[torch.Tensor]  # A tile, the teacher's outputs, and its hints.


def lessons(teacher: Teacher, tiles: list[Pixels]) -> list[Lesson]:
    images = torch.from_numpy(np.stack(tiles)).permute(0, 3, 1, 2)
    found, *hints = teacher(images.float())
    maps = [images, found, *(hint.bfloat16() for hint in hints)]
    return [list(each) for each in zip(*maps, strict=True)]


def output_losses(own: torch.Tensor, found: torch.Tensor) -> list[torch.Tensor]:
    """For cores, peaks, sizes, axes and flags. A small mark counts as much as a large one."""

    def divergence(outputs: slice | list[int]) -> torch.Tensor:
        chance, entropy = found[:, outputs].sigmoid(), functional.binary_cross_entropy_with_logits
        return entropy(own[:, outputs], chance, reduction="none") - entropy(
            found[:, outputs], chance, reduction="none"
        )

    def sparseness(plane: torch.Tensor) -> torch.Tensor:
        return 1 / (functional.avg_pool2d(plane, 9, 1, 4) * 81 + 1)

    text = found[:, CORE:SYMBOL].sigmoid().mean(1)
    shape = found[:, SYMBOL:IS_SIGN].sigmoid().amax(1)
    of_text, of_shape = text**2 * sparseness(text), shape**3 * sparseness(shape**2)
    of_core, of_mark = 1 + 12 * functional.max_pool2d(of_text, 3, 1, 1), of_text + 2 * of_shape
    errors, marks = (own - found).abs(), of_mark.sum() + 1
    sizes = errors[:, LOG_HEIGHT] * of_mark + errors[:, [LOG_WIDTH, X, Y]].sum(1) * 2 * of_shape
    return [
        2
        * (divergence(slice(CORE, SYMBOL)).mean(1) * of_core).sum()
        / ((text * of_core).sum() + 20),
        5 * divergence(slice(SYMBOL, IS_SIGN)).sum() / (shape.sum() + 20),
        1.5 * sizes.sum() / marks,
        0.6 * (errors[:, AXES].sum(1) * of_mark).sum() / marks,
        (divergence([IS_SIGN, IS_STRUCK]).sum(1) * of_mark).sum() / marks,
    ]


def losses(student: Finder, batch: list[Lesson]) -> torch.Tensor:
    """The last is for the hints, which pass on what the teacher learned from ImageNet."""
    images, found, *hints = map(torch.stack, zip(*batch, strict=True))
    own, *maps = student.maps(images.float().contiguous(memory_format=torch.channels_last))
    unlike = [
        functional.mse_loss(map_.float(), hint.float()) / hint.float().var()
        for map_, hint in zip(maps, hints, strict=False)
    ]
    return torch.stack([*output_losses(own.float().contiguous(), found), 0.25 * sum(unlike)])


def main(data: Path, work: Path) -> None:
    student, teacher, large = Finder(), Teacher("finder.onnx", HINTS), finder.Finder()
    random.seed(0)
    np.random.seed(0)
    views, unseen = Views(data, work, is_validation=False), Views(data, work, is_validation=True)
    held_out = [
        lessons(teacher, [make() for _ in range(80)])
        for make in (unseen.rendered, unseen.photographed)
    ]
    start_from(large, MODELS / "finder.onnx", torch.stack([x[0] for x in held_out[0][:30]]).float())
    student.up, student.head = large.up, large.head
    kept: deque[Lesson] = deque(maxlen=KEPT)

    def loss() -> torch.Tensor:
        kept.extend(fresh := lessons(teacher, [views.any() for _ in range(BATCH // 2)]))
        return losses(student, fresh + random.choices(kept, k=BATCH // 2)).sum()

    def report() -> str:
        return "rendered {}, photographed {}".format(
            *(losses(student, each).numpy().round(3) for each in held_out)
        )

    train(student, loss, report, STEPS, work / "small_finder.pt", rate=2e-3, muon_rate=0.005)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
