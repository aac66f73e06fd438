"""What the trainings share. Each goes on from its checkpoint if it is run again."""

import random
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import cv2
import numpy as np
import onnx
import timm
import torch
from look.distil import REPOSITORY, REVISION
from pictograms.lettering import Pixels
from pictograms.muon import Muon
from torch import nn

# Where the processor has it, it makes plain convolutions twice as fast, and depthwise ones slower.
HAS_BFLOAT = torch.cpu._is_avx512_bf16_supported()
MODELS = Path(__file__).parents[2] / "models"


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


@torch.no_grad()
def start_from(network: nn.Module, shipped: Path, batch: torch.Tensor) -> None:
    """Gives a network the weights of an exported one, whose layers may be narrower.

    The export has folded each batch normalisation into its layer. `batch` takes them apart again.
    """
    graph = onnx.load(shipped).graph
    stored = {each.name.removesuffix(".half"): each for each in graph.initializer}
    layers = (node.input[1:] for node in graph.node if node.op_type in ("Conv", "Gemm"))
    folded: list[tuple[torch.Tensor, torch.Tensor]] = []
    for name, weight in network.named_parameters(recurse=False):
        weight[:] = torch.tensor(onnx.numpy_helper.to_array(stored[name]))

    def load(layer: nn.Module, _: object) -> None:
        names = next(layers)
        weight, bias = (torch.tensor(onnx.numpy_helper.to_array(stored[n])).float() for n in names)
        outputs, scale = len(weight), torch.ones(len(weight))
        if layer.bias is None:
            scale = weight.flatten(1).norm(dim=1) / layer.weight[:outputs].flatten(1).norm(dim=1)
            scale = scale.nan_to_num(1).clamp(1e-6, 1e6)
            folded.append((scale, bias))
        else:
            layer.bias[:outputs] = bias
        layer.weight[:outputs] = 0
        layer.weight[:outputs, : weight.shape[1]] = (weight.flatten(1) / scale[:, None]).view_as(
            weight
        )

    def unfold(norm: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        scale, bias = folded.pop()
        norm.running_var[:], norm.running_mean[:] = torch.var_mean(inputs[0], (0, 2, 3))
        norm.weight[: len(scale)] = scale * (norm.running_var[: len(scale)] + norm.eps).sqrt()
        norm.bias[: len(scale)] = scale * norm.running_mean[: len(scale)] + bias

    hooks = [
        layer.register_forward_pre_hook(unfold if isinstance(layer, nn.BatchNorm2d) else load)
        for layer in network.modules()
        if isinstance(layer, nn.Conv2d | nn.Linear | nn.BatchNorm2d)
    ]
    network.eval()(batch)
    for hook in hooks:
        hook.remove()


def train(
    network: nn.Module,
    loss: Callable[[], torch.Tensor],
    report: Callable[[], str],
    steps: int,
    saved: Path,
    frozen: Iterable[nn.Module] = (),
    rate: float = 1e-3,
    muon_rate: float = 0.002,
) -> None:
    """`loss` draws a batch. The rate falls from a third of the way on."""
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    kept = nn.ModuleList(frozen).requires_grad_(False)
    network.to(memory_format=torch.channels_last)
    for layer in network.modules():
        # This changes nothing but PyTorch's choice of kernel, which on one thread is a slow one.
        if isinstance(layer, nn.Conv2d) and layer.kernel_size == (1, 1):
            layer.dilation = (2, 2)
        if isinstance(layer, nn.BatchNorm2d):
            layer.momentum = 0.01
    free = [weight for weight in network.parameters() if weight.requires_grad]
    muon = Muon([weight for weight in free if hasattr(weight, "is_own")])
    adam = torch.optim.AdamW(
        [w for w in free if not hasattr(w, "is_own")], weight_decay=0.02, fused=True
    )
    is_plain = all(getattr(layer, "groups", 1) == 1 for layer in network.modules())
    first, losses = 0, []
    if saved.exists():
        state = torch.load(saved)
        network.load_state_dict(state["network"])
        first = state["step"]
    with torch.no_grad():
        network.eval()
        print(f"step {first}: {report()}", flush=True)
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(first)
    for step in range(first + 1, steps + 1):
        share = min((step - first) / 60, 1.5 * (1 - step / steps) + 0.005, 1)
        adam.param_groups[0]["lr"] = rate * share
        # Batches differ much, so the last steps use the mean statistics, as the program will.
        network.train(step < 0.75 * steps).zero_grad()
        kept.eval()
        with torch.autocast("cpu", enabled=HAS_BFLOAT and is_plain):
            total = loss()
        total.backward()
        nn.utils.clip_grad_norm_(free, 5)
        with torch.autocast("cpu", enabled=HAS_BFLOAT):
            muon.step(muon_rate * share)
        adam.step()
        losses.append(total.detach())
        if step % 500 == 0 or step == steps:
            network.eval()
            with torch.no_grad():
                spent, mean = time.process_time(), torch.stack(losses[-500:]).mean()
                print(f"step {step}, {spent:.0f} s: loss {mean:.3f}; {report()}", flush=True)
            torch.save({"network": network.state_dict(), "step": step}, saved)
    network.eval()
