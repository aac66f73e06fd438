"""Trains the small reader of lines: python -m signs.reader DATA WORK"""

import random
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from panels.walls import Walls
from pictograms.lettering import FONTS, Pixels
from torch import nn
from torch.nn import functional

from .lines import CHARACTERS, Line, any_line
from .training import MODELS, Residual, convolution, standardised, start_from, train

STEPS, COLUMNS, WIDTH = 12000, 8000, 256  # A batch has this many columns of pixels.
# Faces that no training sees.
HELD_OUT = {
    "latin": "NotoSans-Bold.ttf",
    "cyrillic": "NotoSans-Bold.ttf",
    "greek": "NotoSans-Bold.ttf",
    "hangul": "LexiSaebomR.ttf",
    "arabic": "Harmattan-Regular.ttf",
}


class Reader(nn.Module):
    """Gives the chance of each character for every four columns."""

    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            convolution(3, 32, 2),
            convolution(32, 64, 2),
            Residual(convolution(64, 64)),
            convolution(64, 112, (2, 1)),
            Residual(convolution(112, 112)),
        )
        self.words = nn.Sequential(
            convolution(448, WIDTH, size=1), *(Residual(self._along(step)) for step in (1, 2, 1))
        )
        # The whole line tells which of two like letters is meant, and which way up it is.
        self.overall = nn.Parameter(torch.zeros(WIDTH, WIDTH))
        self.head = nn.Conv2d(WIDTH, len(CHARACTERS) + 1, 1)

    @staticmethod
    def _along(step: int) -> nn.Module:
        layer = nn.Conv2d(WIDTH, WIDTH, (1, 3), padding=(0, step), dilation=step, bias=False)
        layer.weight.is_own = True
        return nn.Sequential(layer, nn.BatchNorm2d(WIDTH), nn.ReLU(True))

    def logits(self, image: torch.Tensor) -> torch.Tensor:
        columns = self.shapes(image).flatten(1, 2)[:, :, None]
        columns = self.words[:-1](columns)
        columns = columns + (columns.amax((2, 3)) @ self.overall / WIDTH**0.5)[:, :, None, None]
        return self.head(self.words[-1](columns))[:, :, 0].transpose(1, 2).float()

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        return self.logits(image).softmax(2)


def batches(walls: Walls) -> Iterator[list[Line]]:
    """Of lines of much the same width. Each is used in two, since drawing it takes long."""
    older: list[Line] = []
    while True:
        fresh = [any_line(walls) for _ in range(1500)]
        fresh = [(image, text) for image, text in fresh if 5 * len(text) <= image.shape[1] < 600]
        pool, older = fresh + [(255 - image[..., ::-1], text) for image, text in older], fresh
        pool.sort(key=lambda line: line[0].shape[1])
        parts: list[list[Line]] = [[]]
        for line in pool:
            if (len(parts[-1]) + 1) * line[0].shape[1] > COLUMNS:
                parts.append([])
            parts[-1].append(line)
        yield from random.sample(parts, len(parts))


def loss(reader: Reader, batch: list[Line]) -> torch.Tensor:
    images = [standardised([image]) for image, _ in batch]
    widest = -(-max(image.shape[3] for image in images) // 8) * 8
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


def held_out_lines(walls: Walls, script: str) -> list[Line]:
    random.seed(0)
    face = str(next(FONTS.rglob(HELD_OUT[script])))
    return [any_line(walls, face, script) for _ in range(250)]


def main(data: Path, work: Path) -> None:
    reader, walls = Reader(), Walls(data)
    held_out = {script: held_out_lines(walls, script) for script in HELD_OUT}
    drawn = batches(walls)
    sample = [standardised([image]) for image, _ in held_out["latin"]]
    start_from(reader, MODELS / "reader.onnx", torch.cat(sample, 3))

    def report() -> str:
        return "held out, exact: " + ", ".join(
            f"{script} {np.mean([read(reader, x) == y for x, y in lines]):.2f}"
            for script, lines in held_out.items()
        )

    train(reader, lambda: loss(reader, next(drawn)), report, STEPS, work / "reader.pt")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
