"""Trains the small reader of Latin text: python -m signs.reader WORK"""

import random
import string
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from pictograms.figures import chance
from pictograms.lettering import Pixels
from torch import nn
from torch.nn import functional

from . import frames
from .frames import Frame, Patch
from .training import Residual, convolution, standardised, train

STEPS, HEIGHT, COLUMNS = 36_000, 32, 5000  # A batch has this many columns of pixels.
UNKNOWN = "\ufffd"  # Any letter of another script.
# After these comes nothing; before them, CTC's blank.
CHARACTERS = (
    string.digits
    + string.ascii_letters
    + " .,:-/&'()!?%$€©•àáâãäçèéêíîñóôõöùúüßÀÁÂÃÄÇÈÉÊÍÎÑÓÔÕÖÚÜ"
    + UNKNOWN
)
Line = tuple[Pixels, str]


class Reader(nn.Module):
    """Gives the chance of each character for every four columns."""

    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            convolution(3, 24, 2),
            convolution(24, 48, 2),
            Residual(convolution(48, 48)),
            convolution(48, 80, (2, 1)),
            Residual(convolution(80, 80)),
        )
        self.words = nn.Sequential(
            convolution(320, 160, size=1), *(Residual(self._along(step)) for step in (1, 2, 1))
        )
        self.head = nn.Conv2d(160, len(CHARACTERS) + 1, 1)

    @staticmethod
    def _along(step: int) -> nn.Module:
        layer = nn.Conv2d(160, 160, (1, 3), padding=(0, step), dilation=step, bias=False)
        layer.weight.is_own = True
        return nn.Sequential(layer, nn.BatchNorm2d(160), nn.ReLU(True))

    def logits(self, image: torch.Tensor) -> torch.Tensor:
        columns = self.shapes(image).flatten(1, 2)[:, :, None]
        return self.head(self.words(columns))[:, :, 0].transpose(1, 2)

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        return self.logits(image).softmax(2)


def cut(image: Pixels, line: Patch) -> Pixels:
    around = line.around_text()
    width = 4 * max(6, round(HEIGHT * around.width / around.height * 1.25 / 4))
    return around.cut(image, width, HEIGHT)


def lines(frame: Frame) -> Iterator[Line]:
    """Its legible lines, and as blanks some things that the finder may take for one."""
    image = frames.decoded(frame[0])
    clutter = Patch(
        random.uniform(0, 512),
        random.uniform(0, 384),
        random.uniform(8, 80),
        random.uniform(6, 30),
        0,
    )
    patches = (
        [(clutter, "")]
        if all(abs(e["corners"].mean(0) - (clutter.x, clutter.y)).max() > 70 for e in frame[1])
        else []
    )
    for element in frame[1]:
        patch, says = Patch.of(element["corners"]), element["says"].replace("–", "-")
        is_legible = patch.height > 6 and patch.width > 2.8 * len(says)
        if element["kind"] == "text" and is_legible and (len(says) < 18 or chance(0.3)):
            patches.append((patch, "".join(c if c in CHARACTERS else UNKNOWN for c in says)))
        elif element["kind"] in ("symbol", "arrow") and chance(0.12):
            patches.append((patch, ""))
    for patch, text in patches:
        if patch.is_within(512, 384):
            crop = cut(image, patch.shaken(0.06))
            if 6 * len(text) <= crop.shape[1] < 600:
                yield crop, text


def batches(fitted: list[Frame], blanks: list[Pixels]) -> Iterator[list[Line]]:
    """Of lines of much the same width."""
    while True:
        pool = [line for frame in random.sample(fitted, 150) for line in lines(frame)]
        pool += [(blank, "") for blank in random.sample(blanks, 150)]
        pool.sort(key=lambda line: line[0].shape[1])
        parts: list[list[Line]] = [[]]
        for line in pool:
            if (len(parts[-1]) + 1) * line[0].shape[1] > COLUMNS:
                parts.append([])
            parts[-1].append(line)
        yield from random.sample(parts, len(parts))


def loss(reader: Reader, batch: list[Line]) -> torch.Tensor:
    images = [standardised([255 - image if chance(0.3) else image]) for image, _ in batch]
    widest = max(image.shape[3] for image in images)
    padded = torch.cat([functional.pad(image, (0, widest - image.shape[3])) for image in images])
    logits = reader.logits(padded.contiguous(memory_format=torch.channels_last))
    targets = torch.tensor(
        [CHARACTERS.index(c) + 1 for _, text in batch for c in text], dtype=torch.long
    )
    lengths = [image.shape[3] // 4 for image in images], [len(text) for _, text in batch]
    total = functional.ctc_loss(
        logits.log_softmax(2).transpose(0, 1),
        targets,
        *lengths,
        reduction="sum",
        zero_infinity=True,
    )
    return total / (sum(lengths[1]) + len(batch))


def read(reader: Reader, image: Pixels) -> str:
    best = reader(standardised([image]))[0].argmax(1).tolist()
    return "".join(CHARACTERS[number - 1] for number, _ in groupby(best) if number)


def main(work: Path) -> None:
    reader = Reader()
    drawn = batches(frames.load(work, is_validation=False), frames.mistakes(work, "lines"))
    held_out = [
        line for frame in frames.load(work, is_validation=True)[:80] for line in lines(frame)
    ]
    train(
        reader,
        lambda _: loss(reader, next(drawn)),
        lambda: f"held out, exact {np.mean([read(reader, x) == y for x, y in held_out]):.3f}",
        STEPS,
        work / "reader.pt",
        rate=3e-3,
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
