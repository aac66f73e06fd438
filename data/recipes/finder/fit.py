"""Trains the network that proposes where pictograms are.

    python data/recipes/finder/fit.py SIGNS OUT.onnx [--steps N] [--start WEIGHTS.pt]

SIGNS holds houses/, isd/ and exit_frames/. Only their train splits are read.
PYTHONPATH must hold data/recipes/glyphs and data/recipes.
"""

import argparse
import math
import random
from pathlib import Path

import cv2
import numpy as np
import torch
from shapes import Pixels
from tiles import LABELS, TILE, Box, load, tile
from torch import nn
from torch.nn import functional
from train import Optimiser, block, export

STRIDE = 16
CELLS = TILE // STRIDE
BATCH = 16


class Finder(nn.Module):
    """(BGR - 128) / 64 in. For each cell: is it a sign's middle, the sign's box, and its label."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(block(3, 16, 2), block(16, 24, 2), block(24, 32, 2))
        self.middle = block(32, 32)
        self.coarse = block(32, 64, 2)
        self.wide = nn.Sequential(block(64, 64), block(64, 64))
        self.head = nn.Conv2d(64, 5 + len(LABELS), 1)
        self.head.bias.data[0] = -4

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        features = self.fine(images)
        features = self.coarse(features + self.middle(features))
        return self.head(features + self.wide(features))


def targets(signs: list[tuple[str, Box]]) -> Pixels:
    """For each cell: 1 at a middle, -1 near one, else 0; then the box and the label."""
    wanted = np.zeros((6, CELLS, CELLS), np.float32)
    rows, columns = (np.mgrid[:CELLS, :CELLS] + 0.5) * STRIDE
    for label, (x, y, width, height) in signs:
        across, down = abs(columns - x), abs(rows - y)
        near = (across < max(0.4 * width, 14)) & (down < max(0.4 * height, 14))
        middle = (across <= max(0.2 * width, 9)) & (down <= max(0.2 * height, 9))
        wanted[0, near & (wanted[0] == 0)] = -1
        wanted[0, middle] = 1
        mine = middle | (near & (wanted[0] < 0))
        wanted[1, mine], wanted[2, mine] = (x - columns[mine]) / STRIDE, (y - rows[mine]) / STRIDE
        sizes = [math.log(extent / STRIDE) for extent in (width, height)]
        wanted[3:, mine] = np.array([*sizes, LABELS.index(label)])[:, None]
    return wanted


def losses(said: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    said, wanted = said.permute(0, 2, 3, 1), wanted.permute(0, 2, 3, 1)
    scored, on_sign = wanted[..., 0] >= 0, wanted[..., 0] != 0
    logits, truth = said[..., 0][scored], wanted[..., 0][scored]
    entropy = functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")
    found = (entropy * (logits.sigmoid() - truth).abs()).sum() / truth.sum().clamp(min=8)
    said, wanted = said[on_sign], wanted[on_sign]
    box = functional.smooth_l1_loss(said[:, 1:5], wanted[:, 1:5], beta=0.2)
    label = functional.cross_entropy(said[:, 5:], wanted[:, 5].long(), label_smoothing=0.05)
    return torch.stack([1.5 * found, box, 0.7 * label])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("signs", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--rate", type=float, default=0.025)
    parser.add_argument("--part", choices=["fit", "train"], default="fit")
    parser.add_argument("--start", type=Path)
    args = parser.parse_args()
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(args.steps)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    material = load(args.signs, args.part)
    model = Finder().to(memory_format=torch.channels_last)
    if args.start:
        model.load_state_dict(torch.load(args.start))
    optimiser = Optimiser(model, args.steps, args.rate)
    recent = torch.zeros(3)
    for step in range(1, args.steps + 1):
        scenes, signs = zip(*(tile(material) for _ in range(BATCH)), strict=True)
        images = (torch.from_numpy(np.stack(scenes)).permute(0, 3, 1, 2).float() - 128) / 64
        loss = losses(model(images), torch.from_numpy(np.stack([targets(s) for s in signs])))
        optimiser.step(step, loss.sum())
        recent += (loss.detach() - recent) / min(step, 200)
        if step % 500 == 0 or step == args.steps:
            print(step, "found, box, label:", recent.numpy().round(3), flush=True)
            export(model, torch.zeros(1, 3, TILE, TILE), args.out)


if __name__ == "__main__":
    main()
