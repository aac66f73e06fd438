"""Trains the glyph network on arrays from samples.py.

python -m glyphs.train OUT.onnx SAMPLES.npz... [--steps N] [--start WEIGHTS.pt]
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from pictograms.muon import Muon
from torch import nn

from .render import LABELS
from .samples import NO_GLYPH, SIDE, STEPS

TEXT, NONE = LABELS.index("text"), LABELS.index("none")
HELD_OUT = 6000


def block(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def network() -> nn.Module:
    return nn.Sequential(
        block(1, 16, 2, 5),
        block(16, 32, 2),
        block(32, 48),
        block(48, 64, 2),
        nn.Conv2d(64, 128, 4, bias=False),
        nn.BatchNorm2d(128),
        nn.ReLU(inplace=True),
        nn.Conv2d(128, len(LABELS), 1),
    )


class Optimiser:
    """Muon for the sliding filters and AdamW for the rest, at a rate that falls to nothing."""

    def __init__(self, model: nn.Module, steps: int, rate: float) -> None:
        self.model, self.steps, self.rate = model, steps, rate
        filters = [p for p in model.parameters() if p.ndim == 4 and p.shape[2] in (3, 5)]
        rest = [p for p in model.parameters() if p.ndim < 4 or p.shape[2] not in (3, 5)]
        self.muon = Muon(filters)
        self.adam = torch.optim.AdamW(rest, weight_decay=0.03, fused=True)

    def step(self, step: int, loss: torch.Tensor) -> None:
        rate = self.rate * min(step / 50, 1 - 0.99 * step / self.steps)
        self.adam.param_groups[0]["lr"] = rate / 8
        self.model.zero_grad()
        loss.backward()
        self.muon.step(rate)
        self.adam.step()


def export(model: nn.Module, example: torch.Tensor, path: Path) -> None:
    """For any number of images, of any size."""
    open_sizes = {0: "images", 2: "height", 3: "width"}
    torch.onnx.export(
        model.eval(),
        (example,),
        path,
        input_names=["image"],
        dynamic_axes={"image": open_sizes},
        dynamo=False,
    )
    model.train()


def as_input(images: torch.Tensor) -> torch.Tensor:
    return ((images[:, None].float() - 128) / STEPS).contiguous(memory_format=torch.channels_last)


def losses(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    logs = logits.flatten(1).log_softmax(1)
    either = [logs[:, labels].logsumexp(1) for labels in ([TEXT, NONE], [TEXT, NONE, 0, 1])]
    logs = torch.cat([logs, torch.stack(either, 1)], 1)
    return -logs.gather(1, targets[:, None])[:, 0]


def report(model: nn.Module, images: torch.Tensor, targets: torch.Tensor) -> str:
    with torch.no_grad():
        said = torch.cat(
            [model.eval()(as_input(part)).argmax(1) for part in images.split(256)]
        ).flatten()
    model.train()
    right = (said == targets) | ((targets >= NO_GLYPH) & (said >= TEXT))
    kinds = {
        "digits": targets < 10,
        "arrows": (targets >= 10) & (targets < TEXT),
        "text": targets == TEXT,
        "none": targets >= NONE,
    }
    return " ".join(f"{name} {right[kind].float().mean():.4f}" for name, kind in kinds.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("samples", type=Path, nargs="+")
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--rate", type=float, default=0.025)
    parser.add_argument("--start", type=Path)
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    files = [np.load(file) for file in args.samples]
    images = torch.from_numpy(np.concatenate([file["images"] for file in files]))
    targets = torch.from_numpy(np.concatenate([file["targets"] for file in files]))
    held = torch.randperm(len(targets))[:HELD_OUT]
    # Most clutter is easy. A sample is drawn more often while its last loss was high.
    floor = torch.where(targets >= NONE, 0.04, 0.25)
    weights = floor + 0.2
    weights[held] = 0

    model = network().to(memory_format=torch.channels_last)
    if args.start:
        model.load_state_dict(torch.load(args.start))
    optimiser = Optimiser(model, args.steps, args.rate)
    batches: list[torch.Tensor] = []
    for step in range(1, args.steps + 1):
        batches = batches or list(torch.multinomial(weights, 128 * 200).split(128))
        batch = batches.pop()
        jittered = as_input(images[batch]) * torch.empty(len(batch), 1, 1, 1).uniform_(0.85, 1.15)
        loss = losses(model(jittered), targets[batch])
        optimiser.step(step, loss.mean())
        weights[batch] = floor[batch] + loss.detach().clamp(max=0.6)
        if step % 2000 == 0 or step == args.steps:
            print(step, report(model, images[held], targets[held]), flush=True)
            export(model, torch.zeros(1, 1, SIDE, SIDE), args.out)


if __name__ == "__main__":
    main()
