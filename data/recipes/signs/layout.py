"""Trains the network that scores a frame's items and joins them: python -m signs.layout WORK"""

import pickle
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from pictograms.figures import chance
from torch import nn
from torch.nn import functional

from .examples import EXISTS, Example
from .training import MODELS, train

STEPS, PAIRS = 4000, 7000  # A batch has this many pairs of items.
# The features of engine/perception/signs/layout_features.cpp.
OWN, PAIRED, FINDER_ON_SIGN = 36, 18, 3
WIDE, NARROW, HEADS = 64, 32, 4


def _mixer(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


class Round(nn.Module):
    """Each pair hears from its two items and through any third, and each item from its pairs."""

    def __init__(self) -> None:
        super().__init__()
        self.item_norm, self.pair_norm = nn.LayerNorm(WIDE), nn.LayerNorm(NARROW)
        self.ends = nn.Linear(WIDE, 2 * NARROW)
        self.gates = nn.Linear(NARROW, 3 * HEADS)
        self.through = nn.Linear(HEADS, NARROW)
        self.pair = _mixer(NARROW, 2 * NARROW, NARROW)
        self.item = _mixer(WIDE + HEADS * NARROW, 2 * WIDE, WIDE)

    def forward(
        self, items: torch.Tensor, pairs: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        own, normal = self.item_norm(items), self.pair_norm(pairs)
        first, second = self.ends(own).chunk(2, 2)
        into, out_of, attention = self.gates(normal).permute(0, 3, 1, 2).chunk(3, 1)
        paths = (into.softmax(3) @ out_of).permute(0, 2, 3, 1)
        pairs = pairs + self.pair(
            normal + first[:, :, None] + second[:, None] + self.through(paths)
        )
        heard = attention.softmax(3).transpose(1, 2) @ pairs
        return items + self.item(torch.cat([own, heard.flatten(2)], 2)), pairs


class Member(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.item, self.pair = _mixer(OWN, 2 * WIDE, WIDE), _mixer(PAIRED + 5, 2 * NARROW, NARROW)
        self.rounds = nn.ModuleList(Round() for _ in range(5))
        self.scores = nn.Sequential(nn.LayerNorm(WIDE), nn.Linear(WIDE, 5))
        self.relations = nn.Sequential(nn.LayerNorm(NARROW), nn.Linear(NARROW, 3))
        for layer in (*self.rounds.modules(), self.item[2], self.pair[2]):
            if isinstance(layer, nn.Linear) and min(layer.weight.shape) >= NARROW:
                layer.weight.is_own = True

    def forward(self, rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        pairs = rows[..., OWN:].reshape(rows.shape[0], rows.shape[1], -1, PAIRED)
        # How much the other lies inside this one, and what is crossed on the way back.
        back = pairs.transpose(1, 2)
        pairs = self.pair(torch.cat([pairs, back[..., 9:10], back[..., -4:]], 3))
        items = self.item(rows[..., :OWN])
        for each in self.rounds:
            items, pairs = each(items, pairs)
        relations = self.relations(pairs).float()
        mutual = (relations + relations.transpose(1, 2))[..., 1:] / 2
        return self.scores(items).float(), torch.cat([relations[..., :1], mutual], 3)


class Layout(nn.Module):
    """Two networks that learn apart. They differ on what neither saw, and that is doubt."""

    def __init__(self) -> None:
        super().__init__()
        self.members = nn.ModuleList([Member(), Member()])

    def forward(self, rows: torch.Tensor) -> tuple[torch.Tensor, ...]:
        first, second = (member(rows[0]) for member in self.members)
        return tuple((a.sigmoid() + b.sigmoid()) / 2 for a, b in zip(first, second, strict=True))


def _some(example: Example, count: int) -> Example:
    """As if the finder had missed the other items."""
    rows, own, pairs = example
    kept = np.random.permutation(len(rows))[:count]
    paired = rows[kept, OWN:].reshape(count, -1, PAIRED)[:, kept].reshape(count, -1)
    return np.hstack([rows[kept, :OWN], paired]), own[kept], pairs[kept][:, kept]


def batches(fitted: list[Example]) -> Iterator[list[Example]]:
    """Each of frames that are cut down to one number of items."""
    while True:
        counts = [
            max(1, round(len(e[0]) * (random.uniform(0.6, 1) if chance(0.3) else 1)))
            for e in fitted
        ]
        parts: list[list[int]] = [[]]
        for i in np.argsort(counts + np.random.random(len(counts))):
            if len(parts[-1]) * (counts[i] ** 2 + 100) > PAIRS:
                parts.append([])
            parts[-1].append(i)
        for part in random.sample(parts, len(parts)):
            yield [_some(fitted[i], counts[part[0]]) for i in part]


def loss(network: Member, batch: list[Example]) -> torch.Tensor:
    rows, own, pairs = (
        torch.from_numpy(np.stack(each)).float() for each in zip(*batch, strict=True)
    )
    # Real signs are read more or less surely than drawn ones.
    rows[..., :OWN] += 0.08 * torch.randn_like(rows[..., :OWN])
    # The finder sees one mark at a time, and may be far out on whether that is on a sign.
    on_sign = rows[..., FINDER_ON_SIGN]
    is_wrong = torch.rand_like(on_sign) < 0.12
    on_sign[is_wrong] = torch.empty_like(on_sign).uniform_(-1.2, 1.2)[is_wrong]
    losses = [
        functional.binary_cross_entropy_with_logits(
            said, truth.clamp(0), truth >= 0, reduction="sum"
        )
        for said, truth in zip(network(rows), (own, pairs), strict=True)
    ]
    return (
        losses[0] + losses[1] * 2 / (3 + (own[..., EXISTS] == 1).sum(1).float().mean()) ** 0.75
    ) / 300


def report(network: Layout, held_out: list[Example]) -> str:
    """For each output, the precision and the recall of chances over 0.8."""
    said = [network(torch.from_numpy(rows).float()[None, None]) for rows, *_ in held_out]
    figures = []
    for part, names in enumerate(
        ["exists right on_sign crossed_out has_arrow", "governs entry block"]
    ):
        for output, name in enumerate(names.split()):
            truth = np.concatenate([example[1 + part][..., output].ravel() for example in held_out])
            sure = np.concatenate([each[part][..., output].ravel() for each in said]) > 0.8
            right = (sure & (truth == 1)).sum()
            precision = right / max(1, (sure & (truth >= 0)).sum())
            figures.append(f"{name} {precision:.3f} {right / (truth == 1).sum():.3f}")
    return "held out: " + ", ".join(figures)


def start_from_shipped(network: Layout) -> None:
    """The export keeps the name of each bias, but not that of the weight before it."""
    graph = onnx.load(MODELS / "layout.onnx").graph
    state = {
        each.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(each))
        for each in graph.initializer
    }
    weights = {node.output[0]: node.input[1] for node in graph.node if node.op_type == "MatMul"}
    for node in graph.node:
        if node.op_type == "Add" and node.input[0].endswith(".bias"):
            state[node.input[0].replace(".bias", ".weight")] = state[weights[node.input[1]]].T
    network.load_state_dict({name: state[name] for name in network.state_dict()})


def main(work: Path) -> None:
    files = {file.stem: pickle.loads(file.read_bytes()) for file in work.glob("*.examples")}
    network, held_out = Layout(), files.pop("0")
    start_from_shipped(network)
    drawn = batches([example for examples in files.values() for example in examples])
    train(
        network,
        lambda: torch.stack([loss(each, next(drawn)) for each in network.members]).sum(),
        lambda: report(network, held_out),
        STEPS,
        work / "layout.pt",
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
