"""Quick stand-ins for the finder and the classifier: plain convolutions, which suit 8 bits."""

import torch
from pictograms import LABELS
from torch import nn
from torch.nn import functional

from .finder import OUTPUTS
from .training import Residual, doubled

SIDE = 64
# Without VNNI, x86 sums two products in 16 bits, which weights of 8 bits would overflow.
LARGEST_WEIGHT = 64
Size = int | tuple[int, int]


class RoundedConvolution(nn.Conv2d):
    is_rounded = False

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        weight = self.weight
        if self.is_rounded:
            step = weight.abs().amax((1, 2, 3), keepdim=True) / LARGEST_WEIGHT
            weight = weight + ((weight / step).round() * step - weight).detach()
        return functional.conv2d(x, weight, None, self.stride, self.padding, self.dilation)


def _layer(inputs: int, outputs: int, stride: Size = 1, size: Size = 3) -> nn.Module:
    layer = RoundedConvolution(inputs, outputs, size, stride, int(size == 3), bias=False)
    layer.weight.is_own = True
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU6())


def _stage(inputs: int, outputs: int, depth: int) -> nn.Module:
    rest = (Residual(_layer(outputs, outputs)) for _ in range(depth))
    return nn.Sequential(_layer(inputs, outputs, 2), *rest)


def in_fours(images: torch.Tensor) -> torch.Tensor:
    """Finder's input: a row's pixels in fours, as they lie in memory, each four as 12 channels."""
    count, _, height, width = images.shape
    fours = images.permute(0, 2, 3, 1).reshape(count, height, width // 4, 12)
    return (fours.permute(0, 3, 1, 2) - 128) / 64


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        first = nn.Sequential(_layer(12, 48, (4, 1), (4, 1)), _layer(48, 32))
        self.down = nn.ModuleList([first, _stage(32, 64, 2), _stage(64, 96, 2), _stage(96, 128, 3)])
        self.narrow = nn.ModuleList(_layer(*n, size=1) for n in [(64, 32), (96, 64), (128, 96)])
        self.up = nn.ModuleList(_layer(n, n) for n in (32, 64, 96))
        self.head = nn.Conv2d(32, OUTPUTS, 1)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        levels = []
        for stage in self.down:
            levels.append(x := stage(x))
        for level in (2, 1, 0):
            x = self.up[level](doubled(self.narrow[level](x)) + levels[level])
        return self.head(x)


def classifier() -> nn.Sequential:
    return nn.Sequential(
        _layer(3, 32, 2),
        _stage(32, 64, 1),
        _stage(64, 96, 3),
        _stage(96, 160, 2),
        _layer(160, 320, size=1),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
        nn.Linear(320, len(LABELS)),
    )


def both() -> nn.ModuleDict:
    return nn.ModuleDict({"finder": Finder(), "classifier": classifier()})
