"""Trains the network that names a pictogram or an arrow: python -m signs.classifier DATA WORK"""

import math
import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import torch
from panels import wording
from panels.style import ink_and_paper
from panels.walls import Walls
from pictograms import (
    DIRECTIONS,
    ISD_LABELS,
    LABELS,
    NONE,
    PICTOGRAMS,
    TURNS,
    arrows,
    camera,
    designs,
    lettering,
    photos,
)
from pictograms.figures import chance
from pictograms.lettering import Pixels
from pictograms.photos import Example
from pictograms.symbols import inked
from torch import nn
from torch.nn import functional

from . import frames
from .frames import Frame, Patch
from .training import MODELS, mobilenet_stages, standardised, start_from, train

STEPS, SIDE = 3500, camera.STORED
# The images of each kind in a batch.
ON_PANELS, DESIGNED, PHOTOGRAPHED, POINTERS, CLUTTER, MISTAKEN, WORDS = 26, 10, 10, 4, 4, 6, 3
# These look different on their heads.
UPRIGHT = [LABELS.index(label) for label in (*ISD_LABELS[:4], "toilet", "lift", "wet_floor")]
SHARES = {
    label: 6 if label in ("men_toilet", "women_toilet", "exit") else 2 if label in ISD_LABELS else 1
    for label in PICTOGRAMS
} | {"none": 9}


def classifier() -> nn.Sequential:
    stages = mobilenet_stages()
    return nn.Sequential(
        *stages, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Dropout(0.1), nn.Linear(960, len(LABELS))
    )


def on_panels(frame: Frame) -> Iterator[Example]:
    """Its symbols and arrows, and as `none` its badges, which the finder may take for one."""
    image = frames.decoded(frame[0])
    for element in frame[1]:
        patch, kind = Patch.of(element["corners"]), element["kind"]
        is_badge = kind == "text" and len(element["says"]) < 3 and not element["is_stacked"]
        if kind == "legend" or (element["is_mirrored"] and element["says"] != "exit"):
            continue
        is_small = patch.width * patch.height < (40 if kind == "arrow" else 130)
        if is_small or not (chance(0.3) if is_badge else kind != "text"):
            continue
        patch, zoom = (
            patch.shaken(0.06),
            math.exp(random.uniform(-0.08, 0.5 if chance(0.2) else 0.25)),
        )
        if patch.is_within(512, 384):
            patch = replace(patch, width=zoom * patch.width, height=zoom * patch.height)
            label = NONE if is_badge else LABELS.index(element["says"])
            yield patch.around_symbol().cut(image, SIDE, SIDE), label


def pointer() -> Example:
    """A triangle or a chevron. Panels have few, and much clutter is like one."""
    direction, (ink, paper) = random.choice(DIRECTIONS[::2]), ink_and_paper()
    mask, side = arrows.arrow(direction, may_have_shaft=False), random.randint(14, 60)
    share = cv2.resize(
        np.pad(mask, 100), None, fx=side / 96, fy=side / 96, interpolation=cv2.INTER_AREA
    )
    image = (paper + share[..., None] / 255 * np.subtract(ink, paper)).astype(np.uint8)
    height, width = np.multiply(mask.shape, side / 96)
    patch = Patch(share.shape[1] / 2, len(share) / 2, width, height, 0, 0).shaken(0.07)
    return patch.around_symbol().cut(image, SIDE, SIDE), LABELS.index(direction)


def turned(example: Example) -> Example:
    image, label = example
    if label in UPRIGHT and chance(0.25):
        return image[::-1, ::-1].copy(), LABELS.index("upside_down")
    return example


class Batches:
    def __init__(self, data: Path, work: Path, mistakes: list[Pixels]) -> None:
        self.frames, self.walls, signs = (
            frames.load(work, is_validation=False),
            Walls(data),
            data / "signs",
        )
        self.signs = [(camera.stored(x), y) for x, y in photos.signs(signs, "train")]
        self.signs += photos.exit_signs(signs, "train")
        self.rooms = self.walls.rooms + photos.rooms(signs, "fit")
        self.cut: list[Example] = []
        self.mistakes = mistakes
        self.hard = [self.clutter() for _ in range(200)]

    def clutter(self) -> Pixels:
        """A piece of a room, or a whole view, whose signs are too small to be its subject."""
        kind = random.random()
        if kind < 0.08:
            jpeg, elements = random.choice(self.frames)
            if all(np.ptp(element["corners"], axis=0).min() < 30 for element in elements):
                return camera.stored(frames.decoded(jpeg))
        if kind < 0.3:
            return camera.stored(self.walls.place())
        return photos.patch([self.walls.place()] if kind < 0.5 else self.rooms)

    def mine(self, network: nn.Module) -> None:
        pool = self.hard + [self.clutter() for _ in range(500)] + random.sample(self.mistakes, 1000)
        self.hard = [pool[i] for i in logits(network, pool).softmax(1)[:, NONE].argsort()[:400]]

    def _designed(self) -> Example:
        label = random.choices(list(SHARES), list(SHARES.values()))[0]
        image = camera.on_wall(designs.design(label), label, self.clutter())
        return camera.varied(image, image, SIDE, 0.35), LABELS.index(label)

    def _words(self) -> Example:
        """A notice in any script, which is no pictogram however it is coloured."""
        lines = [wording.name(wording.any_script(), 2) for _ in range(random.choice([1, 1, 2]))]
        design = inked(
            lettering.written("\n".join(lines)), random.uniform(20, 40) * len(lines), 130
        )
        image = camera.on_wall(design, random.choice(["exit", "none"]), self.clutter())
        return camera.varied(image, image, SIDE, 0.35), NONE

    def draw(self) -> list[Example]:
        while len(self.cut) < 2000:
            self.cut += on_panels(random.choice(self.frames))
        random.shuffle(self.cut)
        cut = [self.cut.pop() for _ in range(ON_PANELS)]
        batch = [(255 - x if chance(0.2) else x, y) for x, y in cut]
        batch += [self._designed() for _ in range(DESIGNED)] + [pointer() for _ in range(POINTERS)]
        batch += [
            (camera.varied(x, self.clutter(), SIDE, 1), y)
            for x, y in random.sample(self.signs, PHOTOGRAPHED)
        ]
        batch = [*map(turned, batch), *(self._words() for _ in range(WORDS))]
        batch += [
            (np.rot90(x, random.randrange(4)).copy(), NONE)
            for x in random.sample(self.mistakes, MISTAKEN)
        ]
        clutter = [
            random.choice(self.hard) if chance(0.55) else self.clutter() for _ in range(CLUTTER)
        ]
        return batch + [(camera.varied(x, x, SIDE, 0.5), NONE) for x in clutter]


def logits(network: nn.Module, images: list[Pixels]) -> torch.Tensor:
    return torch.cat([network(standardised(images[i : i + 64])) for i in range(0, len(images), 64)])


def main(data: Path, work: Path) -> None:
    network, batches = classifier(), Batches(data, work, frames.mistakes(work))
    rooms = photos.rooms(data / "signs", "validation")
    cut = [
        each for frame in frames.load(work, is_validation=True)[:250] for each in on_panels(frame)
    ]
    held_out = {
        "clutter": [(photos.patch(rooms), NONE) for _ in range(300)],
        "symbols": [each for each in cut if LABELS[each[1]] not in DIRECTIONS + TURNS],
        "arrows": [each for each in cut if LABELS[each[1]] in DIRECTIONS],
        "turns": [each for each in cut if LABELS[each[1]] in TURNS],
    }

    def loss() -> torch.Tensor:
        images, labels = zip(*batches.draw(), strict=True)
        return functional.cross_entropy(
            network(standardised(images)), torch.tensor(labels), label_smoothing=0.005
        )

    def report() -> str:
        batches.mine(network)
        figures = []
        for name, examples in held_out.items():
            sure, said = logits(network, [x for x, _ in examples]).softmax(1).max(1)
            right = (said == torch.tensor([y for _, y in examples])).float()
            figures.append(f"{name} {right.mean():.3f} at a confidence of {sure.mean():.3f}")
        return ", ".join(figures)

    sample = [image for _ in range(3) for image, _ in batches.draw()]
    start_from(network, MODELS / "pictograms.onnx", standardised(sample))
    train(network, loss, report, STEPS, work / "classifier.pt", frozen=[network[0]], rate=4e-4)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
