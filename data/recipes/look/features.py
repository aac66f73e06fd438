"""Computes DINOv2's features of every sample: python -m look.features DATA WORK"""

import sys
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel

from .samples import Image, list_samples, render, resize

REPOSITORY = "facebook/dinov2-small"
REVISION = "ed25f3a31f01632728cabb09d1542f84ab7b0056"
WIDTH, HEIGHT = 224, 168
MEAN, DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


def standardise(images: list[Image]) -> torch.Tensor:
    pixels = torch.from_numpy(np.stack(images)).float() / 255
    return ((pixels - torch.tensor(MEAN)) / torch.tensor(DEVIATION)).permute(0, 3, 1, 2)


class Features(torch.nn.Module):
    """The class token, and the mean of the others."""

    def __init__(self) -> None:
        super().__init__()
        self.backbone = AutoModel.from_pretrained(REPOSITORY, revision=REVISION).eval()

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        tokens = self.backbone(pixel_values=image).last_hidden_state
        return torch.cat([tokens[:, 0], tokens[:, 1:].mean(1)], 1)


def main(data: Path, work: Path) -> None:
    samples, model, batch = list_samples(data), Features(), 16
    features = []
    with torch.inference_mode():
        for first in range(0, len(samples), batch):
            images = [resize(render(s), WIDTH, HEIGHT) for s in samples[first : first + batch]]
            features.append(model(standardise(images)).numpy())
            if first % (50 * batch) == 0:
                print(f"{first} of {len(samples)}", flush=True)
    np.save(work / "features.npy", np.concatenate(features))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
