"""What the trainings share. Each goes on from its checkpoint if it is run again."""

import random
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import cv2
import numpy as np
import timm
import torch
from look.distil import REPOSITORY, REVISION
from pictograms.lettering import Pixels
from pictograms.muon import Muon
from torch import nn


def convolution(
    inputs: int, outputs: int, stride: int | tuple[int, int] = 1, size: int = 3
) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
    layer.weight.is_own = True
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(True))


class Residual(nn.Module):
    def __init__(self, branch: nn.Module) -> None:
        super().__init__()
        self.branch = branch

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return x + self.branch(x)


def doubled(x: torch.Tensor) -> torch.Tensor:
    return nn.functional.interpolate(x, scale_factor=2.0)


def mobilenet_stages() -> list[nn.Module]:
    """Pretrained. The first ends at a stride of 4, and the others at 8, 16, 16, 32 and 32."""
    whole = timm.create_model(f"hf-hub:{REPOSITORY}@{REVISION}", pretrained=True)
    return [nn.Sequential(whole.conv_stem, whole.bn1, *whole.blocks[:2]), *whole.blocks[2:]]


def standardised(images: Sequence[Pixels]) -> torch.Tensor:
    """BGR images as an RGB batch, each with its own brightness and contrast taken out."""
    batch = np.stack(images)[..., ::-1].astype(np.float32)
    for pixels, image in zip(batch, images, strict=True):
        mean, deviation = cv2.meanStdDev(image)
        pixels -= float(mean.mean())
        pixels /= float(deviation.mean()) + 8
    return torch.from_numpy(batch).permute(0, 3, 1, 2)


def train(
    network: nn.Module,
    loss: Callable[[float], torch.Tensor],
    report: Callable[[], str],
    steps: int,
    saved: Path,
    frozen: Iterable[nn.Module] = (),
    rate: float = 1e-3,
) -> None:
    """`loss` draws a batch, given the share of the steps that is done."""
    torch.set_flush_denormal(True)
    kept = nn.ModuleList(frozen).requires_grad_(False)
    network.to(memory_format=torch.channels_last)
    for layer in network.modules():
        # This changes nothing but PyTorch's choice of kernel, which on one thread is a slow one.
        if isinstance(layer, nn.Conv2d) and layer.kernel_size == (1, 1):
            layer.dilation = (2, 2)
    free = [weight for weight in network.parameters() if weight.requires_grad]
    muon = Muon([weight for weight in free if hasattr(weight, "is_own")])
    adam = torch.optim.AdamW(
        [w for w in free if not hasattr(w, "is_own")], weight_decay=0.02, fused=True
    )
    first, losses = 0, []
    if saved.exists():
        state = torch.load(saved)
        network.load_state_dict(state["network"])
        first = state["step"]
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(first)
    for step in range(first + 1, steps + 1):
        share = min((step - first) / 60, 1.5 * (1 - step / steps) + 0.005, 1)
        adam.param_groups[0]["lr"] = rate * share
        network.train().zero_grad()
        kept.eval()
        total = loss(step / steps)
        total.backward()
        nn.utils.clip_grad_norm_(free, 5)
        muon.step(0.006 * share)
        adam.step()
        losses.append(total.detach())
        if step % 500 == 0 or step == steps:
            network.eval()
            with torch.no_grad():
                spent, mean = time.process_time(), torch.stack(losses[-500:]).mean()
                print(f"step {step}, {spent:.0f} s: loss {mean:.3f}; {report()}", flush=True)
            torch.save({"network": network.state_dict(), "step": step}, saved)
    network.eval()
