"""Teaches the students what the finder and the classifier say: python -m signs.distil DATA WORK"""

import random
import sys
from collections import deque
from pathlib import Path
from typing import NamedTuple

import torch
from torch import nn
from torch.nn import functional

from . import classifier, finder, students, views
from .finder import ARROW, CORE, IS_SIGN, LOG_HEIGHT, LOG_WIDTH, SYMBOL
from .training import train

STEPS, BATCH, CROPS_A_TILE = 8500, 12, 3
# The teachers are slower than the students, so each lesson is learned several times.
REPEATS, KEPT_BATCHES = 4, 250
# From here on, the weights are rounded as they will be in the program.
ROUNDED = 0.85
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def crops(tiles: torch.Tensor, found: torch.Tensor) -> torch.Tensor:
    """Round the highest peaks, as the program cuts them, and at each of its zooms."""
    heat = found[:, SYMBOL : ARROW + 1].amax(1, keepdim=True)
    is_peak = heat == functional.max_pool2d(heat, 3, 1, 1)
    rank = (heat.clamp(max=-1) + torch.rand_like(heat)).where(is_peak, -99)
    cells = rank.flatten(1).topk(CROPS_A_TILE).indices
    at = found.flatten(2).gather(2, cells[:, None].expand(-1, found.shape[1], -1)).mT.flatten(0, 1)
    size = torch.stack([at[:, LOG_WIDTH], at[:, LOG_HEIGHT]], 1).clamp(2, 5.5).exp()
    cell = torch.stack([cells % found.shape[3], cells // found.shape[3]], -1).flatten(0, 1)
    shift = at[:, finder.X :] + 0.03 * torch.randn_like(size)
    middle = (cell + 0.5) * finder.STRIDE + shift * size
    zoom = (views.uniform(at, 0, 1, 1) ** 3 + 0.05 * torch.randn_like(size)).exp()
    size = 1.3 * zoom * size.maximum(size.amax(1, keepdim=True) / 1.3)
    angle = at[:, finder.ANGLE].clamp(-1, 1)
    axes = torch.stack([angle.cos(), -(angle / 2).tan(), angle.sin(), torch.ones_like(angle)], 1)
    tile = torch.tensor(views.TILE[::-1]).to(tiles.device, non_blocking=True)
    matrix = torch.cat([axes.view(-1, 2, 2) * size[:, None], (2 * middle - tile)[..., None]], 2)
    side = classifier.SIDE
    grid = functional.affine_grid(matrix / tile[:, None], [len(at), 3, side, side], False)
    cut = functional.grid_sample(
        tiles, grid.view(len(tiles), -1, side, 2), padding_mode="border", align_corners=False
    )
    return cut.unflatten(2, (CROPS_A_TILE, side)).transpose(1, 2).flatten(0, 1)


def standardised(images: torch.Tensor) -> torch.Tensor:
    deviation = images.std((2, 3), keepdim=True).mean(1, keepdim=True)
    images = (images.flip(1) - images.mean((1, 2, 3), keepdim=True)) / (deviation + 8)
    return images.contiguous(memory_format=torch.channels_last)


def small(cut: torch.Tensor) -> torch.Tensor:
    return standardised(functional.interpolate(cut, students.SIDE, mode="bilinear", antialias=True))


def finder_losses(own: torch.Tensor, found: torch.Tensor) -> torch.Tensor:
    """Each is the student's excess over the teacher. A small mark counts as much as a large one."""
    chance = found[:, : IS_SIGN + 1].sigmoid()
    excess = functional.binary_cross_entropy_with_logits(
        own[:, : IS_SIGN + 1], chance, reduction="none"
    ) - functional.binary_cross_entropy_with_logits(
        found[:, : IS_SIGN + 1], chance, reduction="none"
    )
    text, shape = chance[:, CORE:SYMBOL].mean(1), chance[:, SYMBOL:IS_SIGN].amax(1)

    def sparseness(plane: torch.Tensor) -> torch.Tensor:
        return 1 / (functional.avg_pool2d(plane, 9, 1, 4) * 81 + 1)

    text_weight, shape_weight = text**2 * sparseness(text), shape**3 * sparseness(shape**2)
    core_weight = 1 + 12 * functional.max_pool2d(text_weight, 3, 1, 1)
    errors = (own - found).abs()
    of_line = 1.5 * errors[:, LOG_HEIGHT] + 2.5 * errors[:, finder.ANGLE] + excess[:, IS_SIGN]
    return torch.stack(
        [
            (excess[:, CORE:SYMBOL].mean(1) * core_weight).sum() / (text * core_weight).sum() * 2,
            excess[:, SYMBOL:IS_SIGN].sum() / shape.sum() * 5,
            (of_line * text_weight).sum() / text_weight.sum(),
            (1.5 * errors[:, LOG_HEIGHT:].sum(1) * shape_weight).sum() / shape_weight.sum(),
        ]
    )


def ran(network: nn.Module, images: torch.Tensor) -> torch.Tensor:
    with torch.autocast(DEVICE, torch.bfloat16):
        return network(images).float()


class Lesson(NamedTuple):
    tiles: torch.Tensor
    found: torch.Tensor
    crops: torch.Tensor
    named: torch.Tensor


def lesson(teachers: nn.ModuleDict, tiles: torch.Tensor) -> Lesson:
    found = ran(teachers.finder, tiles)
    cut = crops(tiles, found)
    named = ran(teachers.classifier, standardised(cut)).log_softmax(1)
    return Lesson(tiles.byte(), found.half(), small(cut).bfloat16(), named)


def losses(pupils: nn.ModuleDict, lessons: list[Lesson]) -> torch.Tensor:
    tiles, found, cut, named = map(torch.cat, zip(*lessons, strict=True))
    own = ran(pupils.classifier, cut).log_softmax(1)
    naming = functional.kl_div(own, named, reduction="batchmean", log_target=True)
    finding = finder_losses(ran(pupils.finder, students.in_fours(tiles.float())), found.float())
    return torch.cat([finding, naming[None]])


def main(data: Path, work: Path) -> None:
    torch.backends.cudnn.benchmark = True
    teachers = nn.ModuleDict({"finder": finder.Finder(), "classifier": classifier.classifier()})
    for name, teacher in teachers.items():
        teacher.load_state_dict(torch.load(work / f"{name}.pt")["network"])
    teachers.eval().requires_grad_(False).to(DEVICE, memory_format=torch.channels_last)
    pupils = students.both().to(DEVICE)
    pupils.finder.head.bias.data[:IS_SIGN] = -5
    pupils.finder.head.bias.data[[LOG_HEIGHT, LOG_WIDTH]] = 2.7
    fitted, held_out = (views.load(data, work, each, DEVICE) for each in (False, True))
    fixed = [lesson(teachers, views.tiles(held_out, 16)) for _ in range(6)]
    kept: deque[Lesson] = deque(maxlen=KEPT_BATCHES * REPEATS)

    def loss(done: float) -> torch.Tensor:
        students.RoundedConvolution.is_rounded = done > ROUNDED
        kept.append(lesson(teachers, views.tiles(fitted, BATCH // REPEATS)))
        return losses(pupils, [kept[-1], *random.choices(kept, k=REPEATS - 1)]).sum()

    def report() -> str:
        means = torch.stack([losses(pupils, [each]) for each in fixed]).mean(0).cpu().numpy()
        return f"held-out cores, peaks, lines, shapes, names {means.round(3)}"

    train(pupils, loss, report, STEPS, work / "students.pt", rate=3e-3)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
