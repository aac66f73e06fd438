"""Teaches MobileNetV3 what DINOv2 and its head see: python -m look.distil DATA WORK

Run it again after an interruption, and it goes on from the last pass.
"""

import math
import sys
from pathlib import Path

import numpy as np
import timm
import torch
from torch.nn import functional

from .features import DEVIATION, MEAN
from .head import label
from .samples import list_samples, render, resize

REPOSITORY = "timm/mobilenetv3_large_100.ra_in1k"
REVISION = "96f46a1c52932f27492dff66c72378eb99b443a7"
# MiniPlaces has no more pixels. If a robot's frames did, sharpness would give the room away.
SIDE = 128
# The network sees the image enlarged, since its features were learned on larger things.
ENLARGED = 192
# Early passes go without that, at half the cost. The last ones add the held-out samples.
PASSES, CHEAP_PASSES, WHOLE_PASSES = 16, 10, 2
BATCH, RATE, SOFTENING = 64, 8e-4, 2.0


class Student(torch.nn.Module):
    def __init__(self, scenes: int, features: int) -> None:
        super().__init__()
        self.backbone = timm.create_model(
            f"hf-hub:{REPOSITORY}@{REVISION}", pretrained=True, num_classes=0
        )
        self.scenes = torch.nn.Linear(1280, scenes)
        self.features = torch.nn.Linear(1280, features)
        self.early().requires_grad_(False)

    def early(self) -> torch.nn.Module:
        """The layers that find edges and textures. They take half the time, and need no tuning."""
        layers = self.backbone
        return torch.nn.ModuleList([layers.conv_stem, layers.bn1, *layers.blocks[:3]])

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        enlarged = functional.interpolate(image, (ENLARGED, ENLARGED), mode="bilinear")
        return self.scenes(self.backbone(enlarged))


def standardise(pixels: torch.Tensor) -> torch.Tensor:
    return (pixels - torch.tensor(MEAN)[:, None, None]) / torch.tensor(DEVIATION)[:, None, None]


def vary(pixels: torch.Tensor, side: int) -> torch.Tensor:
    """Another framing, tilt, light and white balance for each image."""

    def between(low: float, high: float, *shape: int) -> torch.Tensor:
        return torch.empty(len(pixels), *shape).uniform_(low, high)

    scale, tilt, mirror = between(0.7, 1, 2), between(-0.09, 0.09), between(-1, 1).sign()
    turn = torch.stack([tilt.cos() * mirror, -tilt.sin(), tilt.sin() * mirror, tilt.cos()], 1)
    shift = (1 - scale) * between(-1, 1, 2)
    moves = torch.cat([turn.view(-1, 2, 2) * scale[:, :, None], shift[:, :, None]], 2)
    grid = functional.affine_grid(moves, [len(pixels), 3, side, side], align_corners=False)
    pixels = functional.grid_sample(pixels, grid, padding_mode="reflection", align_corners=False)
    grey = pixels.mean(1, keepdim=True)
    pixels = (grey + (pixels - grey) * between(0.5, 1.2, 1, 1, 1)).clamp(0, 1)
    light = (1.25 - between(0, 0.97, 1, 1, 1) ** 2) * between(0.9, 1.1, 3, 1, 1)
    return (pixels ** between(0.75, 1.35, 1, 1, 1) * light).clamp(0, 1)


class Lessons:
    def __init__(self, data: Path, work: Path) -> None:
        samples = list_samples(data)
        self.labels = label(samples)
        images = np.stack([resize(render(sample), SIDE, SIDE) for sample in samples])
        self.images = torch.from_numpy(images).permute(0, 3, 1, 2)
        features, head = (
            torch.from_numpy(np.load(work / "features.npy")),
            torch.load(work / "head.pt"),
        )
        self.taught = functional.linear(features, head["weight"], head["bias"])
        self.features = (features - features.mean(0)) / features.std(0)
        self.targets = torch.from_numpy(self.labels.targets)
        self.log_shares = self.targets[self.targets >= 0].bincount().log()
        self.is_held_out = torch.from_numpy(self.labels.folds == 0)

    def loss(self, student: Student, batch: torch.Tensor, side: int) -> torch.Tensor:
        images = standardise(vary(self.images[batch] / 255, side))
        seen = student.backbone(images.contiguous(memory_format=torch.channels_last))
        logits = student.scenes(functional.dropout(seen, 0.15))
        # With the shares added here, the logits are left a likelihood, as the teacher's are.
        labelled = functional.cross_entropy(
            logits + self.log_shares, self.targets[batch], ignore_index=-1
        )
        taught = functional.cross_entropy(
            logits / SOFTENING, (self.taught[batch] / SOFTENING).softmax(1)
        )
        copied = functional.mse_loss(student.features(seen), self.features[batch])
        return 0.3 * labelled + 0.7 * SOFTENING**2 * taught + 6 * copied

    def held_out_logits(self, student: Student) -> torch.Tensor:
        """NaN for the samples that it has learned from."""
        logits = torch.full_like(self.taught, math.nan)
        with torch.inference_mode():
            for batch in self.is_held_out.nonzero()[:, 0].split(BATCH):
                logits[batch] = student.eval()(standardise(self.images[batch] / 255))
        return logits


def main(data: Path, work: Path) -> None:
    lessons, saved = Lessons(data, work), work / "student.pt"
    student = Student(lessons.taught.shape[1], lessons.features.shape[1])
    student.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(student.parameters(), weight_decay=0.02)
    first = 0
    if saved.exists():
        state = torch.load(saved)
        student.load_state_dict(state["student"])
        optimiser.load_state_dict(state["optimiser"])
        first = state["passes"]
    for number in range(first, PASSES):
        torch.manual_seed(number)
        chosen = (~lessons.is_held_out | (number >= PASSES - WHOLE_PASSES)).nonzero()[:, 0]
        batches = chosen[torch.randperm(len(chosen))].split(BATCH)[:-1]
        side, total = SIDE if number < CHEAP_PASSES else ENLARGED, 0.0
        student.train().early().eval()
        for step, batch in enumerate(batches):
            done = (number + step / len(batches)) / PASSES
            optimiser.param_groups[0]["lr"] = RATE * min(30 * done + 0.01, 1 - done)
            optimiser.zero_grad()
            loss = lessons.loss(student, batch, side)
            loss.backward()
            optimiser.step()
            total += loss.item()
        if number == PASSES - WHOLE_PASSES - 1:
            np.save(work / "held_out_small.npy", lessons.held_out_logits(student).numpy())
        state = {"student": student.state_dict(), "optimiser": optimiser.state_dict()}
        torch.save(state | {"passes": number + 1}, saved)
        print(f"pass {number + 1} of {PASSES}: loss {total / len(batches):.3f}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
