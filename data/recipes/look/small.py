"""Teaches the small network SigLIP's embedding: python -m look.small DATA WORK MODELS [IMAGES]

Only a new head is trained, since stored maps hold views from the layers below it. The teacher sees
the robot's frames and so many others; the rest teach by their labels. Its answers are kept in WORK.
"""

import pickle
import random
import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn
from torch.nn import functional

from . import distil, towers
from .encoders import blob, read_names, session
from .large import LOGIT_SCALE
from .names import NO_SCENE
from .samples import NOTHING, Sample, list_samples, render

FEATURES = "features"  # The network's last layer before its head.
STEPS, BATCH, HIDDEN = 3000, 128, 1024
# On held-out frames this silences most of those with no scene, and few others.
NO_SCENE_THRESHOLD = 0.1
# In other buildings it is too sure at the teacher's scale, and agrees with it best near this one.
SMALL_LOGIT_SCALE = 75


def headless(path: Path) -> onnx.ModelProto:
    """It gives FEATURES and the view."""
    model = onnx.shape_inference.infer_shapes(onnx.load(path))
    if not any(FEATURES in node.output for node in model.graph.node):
        last = next(node for node in model.graph.node if "logits" in node.output)
        model.graph.node.append(helper.make_node("Identity", last.input[:1], [FEATURES]))
    model.graph.value_info.append(
        helper.make_tensor_value_info(FEATURES, onnx.TensorProto.FLOAT, [1, 1280])
    )
    return onnx.utils.Extractor(model).extract_model(["image"], [FEATURES, "view"])


def teacher_answers(
    samples: list[Sample], saved: Path, models: Path, most: int
) -> dict[Sample, np.ndarray]:
    answers = pickle.loads(saved.read_bytes()) if saved.exists() else {}
    others = [each for each in samples if not each.group]
    random.Random(0).shuffle(others)
    wanted = [each for each in samples if each.group and each.change == "none"] + others[:most]
    tower = None
    for number, sample in enumerate(each for each in wanted if each not in answers):
        tower = tower or session(
            onnx.load(models / "vision_graph.onnx", load_external_data=False), "vision"
        )
        answers[sample] = tower.run(None, {"image": blob(render(sample), towers.SIDE)})[0][0]
        if number % 200 == 0:
            saved.write_bytes(pickle.dumps(answers))
    saved.write_bytes(pickle.dumps(answers))
    return dict(answers)


class Head(nn.Module):
    def __init__(self, features: torch.Tensor, usual: torch.Tensor) -> None:
        super().__init__()
        self.mean, self.gain, self.usual = features.mean(0), 1 / features.std(), usual
        self.layers = nn.Sequential(
            nn.Dropout(0.2),
            nn.Linear(1280, HIDDEN),
            nn.ReLU(),
            nn.Dropout(0.2),
            nn.Linear(HIDDEN, towers.WIDTH),
        )

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return self.usual + self.layers((features - self.mean) * self.gain) / 50


class Lessons:
    def __init__(
        self,
        samples: list[Sample],
        features: torch.Tensor,
        answers: dict[Sample, np.ndarray],
        models: Path,
    ) -> None:
        names, rows = read_names(models / "scenes.embeddings")
        self.words, self.features = LOGIT_SCALE * torch.tensor(rows).T, features
        self.is_none = torch.tensor([name == NO_SCENE for name in names])
        numbers = {name: names.index(name) for name in names}
        numbers[NOTHING] = numbers[NO_SCENE]
        self.labels = torch.tensor([numbers.get(each.scene, -1) for each in samples])
        self.is_taught = torch.tensor(
            [each in answers and each.scene != NOTHING for each in samples]
        )
        blank = np.zeros(towers.WIDTH)
        self.answers = torch.tensor(
            np.array([answers.get(each, blank) for each in samples])
        ).float()
        self.is_held_out = torch.tensor(
            [random.Random(each.group or str(each.path)).random() < 0.15 for each in samples]
        )
        self.shares = self.labels[self.labels >= 0].bincount(minlength=len(names)).float()

    def losses(self, head: Head, taught: torch.Tensor, labelled: torch.Tensor) -> torch.Tensor:
        """Of the embedding, of the teacher's scenes, of the labels, and of there being a scene."""
        said, truth = head(self.features[taught]), self.answers[taught]
        scenes = self.words[:, ~self.is_none]
        logits, labels = head(self.features[labelled]) @ self.words, self.labels[labelled]
        is_nothing = self.is_none[labels]
        none = logits[:, self.is_none].logsumexp(1) - logits[:, ~self.is_none].logsumexp(1)
        # Labels tell only the labelled scenes apart. With their shares added, a likelihood is left.
        among_labelled = logits + (self.shares * ~self.is_none + 1e-9).log()
        return torch.stack(
            [
                (said - truth).square().sum(1).mean(),
                functional.cross_entropy(said @ scenes, (truth @ scenes).softmax(1)),
                functional.cross_entropy(among_labelled[~is_nothing], labels[~is_nothing]),
                functional.binary_cross_entropy_with_logits(none, is_nothing.float()),
            ]
        )


def train(lessons: Lessons, is_fitted: torch.Tensor) -> Head:
    torch.manual_seed(0)
    head = Head(lessons.features, lessons.answers[lessons.is_taught].mean(0))
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.3, fused=True)
    kinds = lessons.is_taught, lessons.labels >= 0
    pools = [(kind & is_fitted).nonzero()[:, 0] for kind in kinds]
    for step in range(STEPS):
        optimiser.param_groups[0]["lr"] = 1.5e-3 * min(step / 100, 1 - step / STEPS)
        optimiser.zero_grad()
        drawn = (pool[torch.randint(len(pool), (BATCH,))] for pool in pools)
        (lessons.losses(head, *drawn) @ torch.tensor([15, 1, 0.4, 3])).backward()
        optimiser.step()
    held_out = ((kind & lessons.is_held_out).nonzero()[:, 0] for kind in kinds)
    print("held out:", lessons.losses(head.eval(), *held_out).detach().numpy().round(3))
    return head


@torch.no_grad()
def with_head(model: onnx.ModelProto, head: Head) -> onnx.ModelProto:
    first, second = head.layers[1], head.layers[4]
    layers = [
        (first.weight * head.gain, first.bias - first.weight @ head.mean * head.gain),
        (second.weight / 50, second.bias / 50 + head.usual),
    ]
    ends = [(FEATURES, "head.hidden"), ("head.active", "embeddings")]
    for (start, end), (weight, bias) in zip(ends, layers, strict=True):
        names = f"{end}.half", f"{end}.weight", f"{end}.bias"
        model.graph.initializer.append(numpy_helper.from_array(weight.half().numpy(), names[0]))
        model.graph.initializer.append(numpy_helper.from_array(bias.numpy(), names[2]))
        model.graph.node.append(
            helper.make_node("Cast", names[:1], names[1:2], to=onnx.TensorProto.FLOAT)
        )
        model.graph.node.append(helper.make_node("Gemm", [start, *names[1:]], [end], transB=1))
        if start == FEATURES:
            model.graph.node.append(helper.make_node("Relu", [end], ["head.active"]))
    del model.graph.output[:], model.graph.value_info[:]
    for name, length in (("embeddings", towers.WIDTH), ("view", 256)):
        model.graph.output.append(
            helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, length])
        )
    helper.set_model_props(
        model,
        {"logit_scale": str(SMALL_LOGIT_SCALE), "no_scene_threshold": str(NO_SCENE_THRESHOLD)},
    )
    return model


def main(data: Path, work: Path, models: Path, most: int) -> None:
    samples, model = list_samples(data), headless(models / "look_small.onnx")
    answers = teacher_answers(samples, work / "teacher.pickle", models, most)
    saved = work / "small_features.npy"
    if not saved.exists():
        network = session(model)
        rows = [
            network.run([FEATURES], {"image": blob(render(s), distil.SIDE)})[0] for s in samples
        ]
        np.save(saved, np.vstack(rows))
    lessons = Lessons(samples, torch.from_numpy(np.load(saved)), answers, models)
    onnx.save(with_head(model, train(lessons, ~lessons.is_held_out)), models / "look_small.onnx")


if __name__ == "__main__":
    data, work, models = map(Path, sys.argv[1:4])
    main(data, work, models, int(sys.argv[4]) if sys.argv[4:] else sys.maxsize)
