"""Trains the CNN of Almeida et al. 2019: python -m pictograms.train_paper DATA WORK

The paper takes 32 epochs over 64 variants of each photograph, in batches of 256. Here every variant
is drawn afresh, and small batches learn more from each. A run that is stopped goes on from WORK.
"""

import copy
import random
import sys
import time
from pathlib import Path
from random import uniform

import numpy as np
import torch
from PIL import Image, ImageEnhance
from torch import nn

from . import networks, photos
from .lettering import Pixels
from .photos import Example

SIDE, BATCH, RATE = networks.PAPER_SIDE, 32, 4e-4
STEPS_A_ROUND, WARM_STEPS = 100, 100
# After so many rounds with no better validation figure the rate is quartered, and at last it stops.
PATIENCE, CUTS = 6, 2


def augmented(pixels: Pixels) -> Pixels:
    """The paper's changes; it does not give their ranges. Sharpness below 1 is blur."""
    image = Image.fromarray(pixels[..., ::-1])
    for enhancer in (ImageEnhance.Brightness, ImageEnhance.Contrast, ImageEnhance.Color):
        image = enhancer(image).enhance(uniform(0.7, 1.3))
    image = ImageEnhance.Sharpness(image).enhance(uniform(0, 2))
    shift = (random.randint(-5, 5), random.randint(-5, 5))
    image = image.rotate(uniform(-12, 12), Image.Resampling.BILINEAR, translate=shift)
    return np.ascontiguousarray(np.asarray(image)[..., ::-1])


def accuracy(network: nn.Module, examples: list[Example]) -> float:
    said = networks.logits(network, [x for x, _ in examples], SIDE).argmax(1)
    return float((said == torch.tensor([y for _, y in examples])).float().mean())


def step(network: nn.Module, adam: torch.optim.Adam, drawn: list[Example]) -> float:
    # Where the processor has no 16-bit arithmetic, emulating it is slower than 32 bits.
    with torch.autocast("cpu", enabled="avx512_bf16" in Path("/proc/cpuinfo").read_text()):
        scores = network.train()(networks.standardised([augmented(x) for x, _ in drawn]))
    loss = nn.functional.cross_entropy(scores.float(), torch.tensor([y for _, y in drawn]))
    adam.zero_grad()
    loss.backward()
    adam.step()
    return loss.item()


def main(data: Path, work: Path) -> None:
    fit, validation, test = (
        [(networks.resized(x, SIDE), y) for x, y in photos.signs(data, part)]
        for part in ("fit", "validation", "test")
    )
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    network = networks.paper_network().to(memory_format=torch.channels_last)
    adam, saved = torch.optim.Adam(network.parameters(), fused=True), work / "paper.pt"
    steps, cuts, idle, best, kept = 0, 0, 0, 0.0, network.state_dict()
    if saved.exists():
        steps, cuts, idle, best, kept, weights, moments = torch.load(saved)
        network.load_state_dict(weights)
        adam.load_state_dict(moments)
    random.seed(steps)
    while cuts <= CUTS:
        losses = []
        for _ in range(STEPS_A_ROUND):
            steps += 1
            adam.param_groups[0]["lr"] = RATE * min(1, steps / WARM_STEPS) / 4**cuts
            losses.append(step(network, adam, random.sample(fit, BATCH)))
        figure, idle = accuracy(network, validation), idle + 1
        if figure > best:
            best, idle, kept = figure, 0, copy.deepcopy(network.state_dict())
        if idle == PATIENCE:
            cuts, idle = cuts + 1, 0
        torch.save((steps, cuts, idle, best, kept, network.state_dict(), adam.state_dict()), saved)
        print(
            f"step {steps}, {time.process_time():.0f} s: loss {np.mean(losses):.3f},",
            f"validation {figure:.3f}",
            flush=True,
        )
    network.load_state_dict(kept)
    print(f"validation {best:.3f}, test {accuracy(network, test):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
