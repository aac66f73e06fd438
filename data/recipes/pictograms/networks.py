"""The paper's CNN."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from torch import nn

from . import ISD_LABELS
from .lettering import Pixels

PAPER_SIDE = 64


def paper_network() -> nn.Module:
    """Table 3 of Almeida et al. 2019, with its dropout and initialisation. It has no `none`."""
    layers: list[nn.Module] = []
    for inputs, outputs in ((3, 64), (64, 128), (128, 256)):
        layers += [nn.Conv2d(inputs, outputs, 3, padding=1), nn.LeakyReLU(0.01, True)]
        layers += [nn.Conv2d(outputs, outputs, 3, padding=1), nn.LeakyReLU(0.01, True)]
        layers += [nn.MaxPool2d(2)]
    layers += [nn.Flatten()]
    for inputs, outputs in ((16_384, 256), (256, 128)):
        layers += [nn.Linear(inputs, outputs), nn.LeakyReLU(0.01, True), nn.Dropout(0.5)]
    layers += [nn.Linear(128, len(ISD_LABELS))]
    for layer in layers:
        if isinstance(layer, nn.Conv2d | nn.Linear):
            he = isinstance(layer, nn.Conv2d)
            (nn.init.kaiming_normal_ if he else nn.init.xavier_uniform_)(layer.weight)
            nn.init.zeros_(layer.bias)
    return nn.Sequential(*layers)


def resized(image: Pixels, side: int) -> Pixels:
    """As Resize in engine/image/image.cpp does it."""
    shrunk = (min(image.shape[1], side), min(image.shape[0], side))
    return cv2.resize(cv2.resize(image, shrunk, interpolation=cv2.INTER_AREA), (side, side))


def standardised(images: Sequence[Pixels]) -> torch.Tensor:
    """BGR images as a batch, each with its own brightness and contrast taken out."""
    batch = np.stack(images).astype(np.float32)
    for pixels, image in zip(batch, images, strict=True):
        mean, deviation = cv2.meanStdDev(image)
        pixels -= float(mean.mean())
        pixels /= float(deviation.mean()) + 8
    return torch.from_numpy(batch).permute(0, 3, 1, 2)


@torch.no_grad()
def logits(network: nn.Module, images: Sequence[Pixels], side: int) -> torch.Tensor:
    network.eval()
    chunks = (images[i : i + 64] for i in range(0, len(images), 64))
    return torch.cat([network(standardised([resized(x, side) for x in c])) for c in chunks])
