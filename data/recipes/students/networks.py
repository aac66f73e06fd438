"""The students. They have only plain convolutions and ReLU, which are fast and exact in 8 bits."""

import torch
from pictograms import LABELS
from signs import finder
from signs.training import Residual, convolution, doubled
from torch import nn

CROP_SIDE = 64


def _stage(inputs: int, outputs: int, depth: int) -> nn.Module:
    layers = (Residual(convolution(outputs, outputs)) for _ in range(depth))
    return nn.Sequential(convolution(inputs, outputs, 2), *layers)


def _stem(outputs: int, stride: int) -> nn.Module:
    layer = nn.Conv2d(3, outputs, 2 * stride, stride, stride // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(True))


class Finder(nn.Module):
    """Has the inputs, the outputs and the decoder of signs.finder.Finder."""

    def __init__(self) -> None:
        super().__init__()
        first = [_stem(64, 4), convolution(64, 32, size=1), Residual(convolution(32, 32))]
        self.down = nn.ModuleList([nn.Sequential(*first), _stage(32, 64, 2), _stage(64, 96, 3)])
        self.wide = nn.Sequential(_stage(96, 128, 2), convolution(128, 64, size=1))
        self.sides = nn.ModuleList(
            convolution(*each, size=1) for each in ((32, 32), (64, 48), (96, 64))
        )
        self.up, self.head = finder.decoder(), nn.Conv2d(32, finder.OUTPUTS, 1)

    def maps(self, image: torch.Tensor) -> list[torch.Tensor]:
        """The outputs, and then those of students.finder.HINTS."""
        # Brighter pixels would use up the 8 bits.
        x, levels = ((image * finder.gain(image)).clamp(max=510) - 115) / 58, []
        for stage, side in zip(self.down, self.sides, strict=True):
            levels.append(side(x := stage(x)))
        hints = [x := self.wide(x), *levels[1:]]
        for level in (2, 1, 0):
            hints.append(x := self.up[level](doubled(x) + levels[level]))
        return [self.head(x), *hints]

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        return self.maps(image)[0]


class Classifier(nn.Module):
    """Has the outputs of signs.classifier's network, for a crop of CROP_SIDE pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _stem(32, 2),
            _stage(32, 48, 1),
            _stage(48, 96, 2),
            _stage(96, 160, 2),
            convolution(160, 320, size=1),
            nn.AdaptiveAvgPool2d(1),
        )
        self.head = nn.Conv2d(320, len(LABELS), 1)

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        return self.head(self.features(image)).flatten(1)
