"""What the built program knows, as tensors with a column for each scene of the built-in graph."""

import csv
import json
import subprocess
from pathlib import Path
from typing import Any

import torch

Record = dict[str, Any]


class Program:
    def __init__(self, path: str) -> None:
        self.path = path
        # A sign that is barely believed leaves the prior as it is.
        [plain] = self._query([{"signs": [{"label": "exit", "confidence": 1e-4}]}])
        self.scenes = {entry["scene"]: number for number, entry in enumerate(plain["ranking"])}
        self.log_prior = self._log_chances(plain)
        self.cosines = self._cosines()

    def _run(self, *arguments: str | Path, lines: str = "") -> str:
        return subprocess.check_output([self.path, *arguments], input=lines, text=True)

    def _query(self, records: list[Record]) -> list[Record]:
        options = ["--input=-", "--json", "--top=9999", "--min-score=0", "--sensor=coco"]
        answers = self._run("query", *options, lines="\n".join(map(json.dumps, records)))
        return [json.loads(line) for line in answers.splitlines()]

    def _log_chances(self, answer: Record) -> torch.Tensor:
        scores = {entry["scene"]: entry["score"] for entry in answer["ranking"]}
        return torch.tensor([scores[scene] for scene in self.scenes]).log_softmax(0)

    def _cosines(self) -> torch.Tensor:
        edges = list(csv.DictReader(self._run("export", "--format=csv").splitlines()))
        objects = {name: i for i, name in enumerate(sorted({edge["object"] for edge in edges}))}
        counts, images = torch.zeros(len(self.scenes), len(objects)), torch.ones(len(self.scenes))
        for edge in edges:
            scene = self.scenes[edge["scene"]]
            counts[scene, objects[edge["object"]]] = int(edge["images"])
            images[scene] = int(edge["scene_images"])
        rarity = ((images.sum() + 2) / (counts.sum(0) + 1)).log()
        rows = torch.nn.functional.normalize(counts / images[:, None] * rarity)
        return rows @ rows.T

    def number_of(self, scene: str) -> int:
        """-1 if the graph lacks it under every name."""
        if scene not in self.scenes:
            scene = self._query([{"looks": {scene: 1}}])[0]["scene"]
        return self.scenes.get(scene, -1)

    def objects_in(self, images: list[Path], cache: Path) -> torch.Tensor:
        """The log-ratios of what the default detector finds in each image."""
        if not cache.exists():
            cache.write_text(self._run("see", "--json", *images))
        sights = map(json.loads, cache.read_text().splitlines())
        answers = self._query([{"objects": sight["detections"]} for sight in sights])
        rows = [self._log_chances(a) if a["scene"] else self.log_prior for a in answers]
        return torch.stack(rows) - self.log_prior
