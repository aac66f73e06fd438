"""Trains the CNN of Almeida et al. 2019 as the baseline, and exports it.

The paper takes 32 epochs over 64 variants of each photograph, in batches of 256. Here every variant
is drawn afresh, and --steps and --batch shorten the schedule. With --steps 0 it needs no data.
"""

import argparse
import random
import time
from pathlib import Path
from random import uniform

import numpy as np
import torch
from PIL import Image, ImageEnhance
from torch import nn

from . import networks, photos
from .lettering import Pixels

SIDE = networks.PAPER_SIDE


def augmented(pixels: Pixels) -> Pixels:
    """The paper's changes; it does not give their ranges. Sharpness below 1 is blur."""
    image = Image.fromarray(pixels[..., ::-1])
    for enhancer in (ImageEnhance.Brightness, ImageEnhance.Contrast, ImageEnhance.Color):
        image = enhancer(image).enhance(uniform(0.7, 1.3))
    image = ImageEnhance.Sharpness(image).enhance(uniform(0, 2))
    shift = (random.randint(-5, 5), random.randint(-5, 5))
    image = image.rotate(uniform(-12, 12), Image.Resampling.BILINEAR, translate=shift)
    return np.ascontiguousarray(np.asarray(image)[..., ::-1])


def train(network: nn.Module, data: Path, steps: int, batch: int, rate: float) -> None:
    examples = [(networks.resized(x, SIDE), y) for x, y in photos.signs(data, "train")]
    adam = torch.optim.Adam(network.parameters(), rate, fused=True)
    losses = []
    for step in range(1, steps + 1):
        drawn = random.sample(examples, batch)
        scores = network(networks.standardised([augmented(x) for x, _ in drawn]))
        loss = nn.functional.cross_entropy(scores, torch.tensor([y for _, y in drawn]))
        adam.zero_grad()
        loss.backward()
        adam.step()
        losses.append(loss.item())
        if step % 50 == 0:
            print(
                f"step {step}, {time.process_time():.0f} s: loss {np.mean(losses[-50:]):.3f}",
                flush=True,
            )
    test = photos.signs(data, "test")
    said = networks.logits(network, [x for x, _ in test], SIDE).argmax(1).tolist()
    print(f"test accuracy {np.mean([s == y for s, (_, y) in zip(said, test, strict=True)]):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="an .onnx file")
    parser.add_argument("--data", type=Path, help="the folder that holds isd/")
    parser.add_argument("--steps", type=int, default=6720, help="the default is the paper's")
    parser.add_argument("--batch", type=int, default=256)
    parser.add_argument("--rate", type=float, default=1e-3)
    args = parser.parse_args()
    if args.steps and not args.data:
        parser.error("training needs --data")
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(0)
    torch.set_flush_denormal(True)
    network = networks.paper_network().to(memory_format=torch.channels_last)
    if args.steps:
        train(network, args.data, args.steps, args.batch, args.rate)
    networks.export(network, SIDE, args.output)


if __name__ == "__main__":
    main()
