"""Trains the shipped network on photographs and rendered signs, and exports it."""

import argparse
import random
import time
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from torch import nn

from . import NONE, camera, networks, photos
from .lettering import Pixels
from .muon import Muon

# The images of each kind in a batch.
SIGNS, CLUTTER, HARD_CLUTTER = 86, 4, 6
# Taken off the score of `none`: the most that still rejected 0.99 of held-out clutter.
NONE_HANDICAP = 1.0
# A second head, dropped on export, names the word on a rendered sign. Without it the network is
# slow to start reading.
WORDS = 256


class Batches:
    def __init__(self, data: Path, part: str, rendered: Path) -> None:
        self.signs = [(camera.stored(image), label) for image, label in photos.signs(data, part)]
        self.signs += photos.exit_signs(data, part)
        arrays = np.load(rendered)
        texts = arrays["texts"].tolist()
        common = [text for text, _ in Counter(texts).most_common(WORDS - 1)]
        numbers = {text: number for number, text in enumerate(common)}
        words = [numbers.get(text, WORDS - 1) for text in texts]
        self.rendered = list(zip(arrays["images"], arrays["labels"].tolist(), words, strict=True))
        self.rooms = photos.rooms(data, part)
        self.clutter = [photos.patch(self.rooms) for _ in range(4000)]
        self.hard = self.clutter[:500]

    def mine(self, network: nn.Module) -> None:
        """Draws new clutter, and keeps the patches that look most like signs."""
        self.clutter = [photos.patch(self.rooms) for _ in range(4000)]
        pool = self.clutter + self.hard
        none = networks.logits(network, pool, networks.SIDE).softmax(1)[:, NONE]
        self.hard = [pool[i] for i in none.argsort()[:700]]

    def draw(self, photographed: int) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Images, their labels, and the words of the rendered ones, which come first."""

        def varied(image: Pixels, strength: float) -> Pixels:
            return camera.varied(image, random.choice(self.clutter), networks.SIDE, strength)

        rendered = random.sample(self.rendered, SIGNS - photographed)
        clutter = random.sample(self.clutter, CLUTTER) + random.sample(self.hard, HARD_CLUTTER)
        batch = [(varied(x, 0.35), y) for x, y, _ in rendered]
        batch += [(varied(x, 1), y) for x, y in random.sample(self.signs, photographed)]
        batch += [(varied(x, 0.7), NONE) for x in clutter]
        images, labels = zip(*batch, strict=True)
        words = [word for _, _, word in rendered]
        return networks.standardised(images), torch.tensor(labels), torch.tensor(words)


def report(network: nn.Module, examples: list[photos.Example]) -> str:
    scores = networks.logits(network, [image for image, _ in examples], networks.SIDE)
    truth = torch.tensor([label for _, label in examples])
    right, sign = (scores.argmax(1) == truth).float(), truth != NONE
    among_six = (scores[sign, :NONE].argmax(1) == truth[sign]).float().mean()
    loss = nn.functional.cross_entropy(scores[sign], truth[sign])
    return (
        f"signs {right[sign].mean():.3f} (without `none` {among_six:.3f}, loss {loss:.3f}), "
        f"clutter {right[~sign].mean():.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds isd/, houses/ and the rest")
    parser.add_argument("rendered", type=Path, help="what render.py wrote")
    parser.add_argument("output", type=Path, help="an .onnx file; a .pt file is put beside it")
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--rate", type=float, default=0.04)
    parser.add_argument("--photographed", type=int, default=16, help=f"of {SIGNS} signs a batch")
    parser.add_argument("--start", type=Path, help="a .pt file to go on from")
    parser.add_argument("--validate", action="store_true", help="hold out a quarter of the groups")
    args = parser.parse_args()
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(args.steps)

    batches = Batches(args.data, "fit" if args.validate else "train", args.rendered)
    held_out = photos.signs(args.data, "validation")
    rooms = photos.rooms(args.data, "validation")
    held_out += [(photos.patch(rooms), NONE) for _ in range(600)]
    network = networks.pictogram_network().to(memory_format=torch.channels_last)
    reader = nn.Linear(network[-1].in_features, WORDS)
    both = nn.ModuleList([network, reader])
    if args.start:
        both.load_state_dict(torch.load(args.start))
    muon = Muon([p for p in network.parameters() if p.ndim == 4])
    adam = torch.optim.AdamW([p for p in both.parameters() if p.ndim < 4], weight_decay=0.02)
    for step in range(1, args.steps + 1):
        rate = args.rate * min(step / 30, 1 - 0.99 * step / args.steps)
        adam.param_groups[0]["lr"] = rate / 8
        images, labels, words = batches.draw(args.photographed)
        both.train().zero_grad()
        features = network[:-1](images)
        loss = nn.functional.cross_entropy(network[-1](features), labels, label_smoothing=0.02)
        (loss + 0.5 * nn.functional.cross_entropy(reader(features[: len(words)]), words)).backward()
        muon.step(rate)
        adam.step()
        if step % 400 == 0 or step == args.steps:
            figures = report(network, held_out) if args.validate else ""
            print(f"step {step}, {time.process_time():.0f} s: {figures}", flush=True)
            torch.save(both.state_dict(), args.output.with_suffix(".pt"))
            batches.mine(network)
    network[-1].bias.data[NONE] -= NONE_HANDICAP
    networks.export(network, networks.SIDE, args.output)


if __name__ == "__main__":
    main()
