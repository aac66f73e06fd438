"""Runs a shipped network, and also gives the inner maps that a student copies."""

from collections.abc import Sequence

import numpy as np
import onnx
import onnxruntime
import torch
from signs.training import MODELS


class Teacher:
    def __init__(self, file: str, hints: Sequence[str] = ()) -> None:
        model, options = onnx.load(MODELS / file), onnxruntime.SessionOptions()
        model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in hints)
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(model.SerializeToString(), options)

    def __call__(self, batch: torch.Tensor) -> list[torch.Tensor]:
        runs = [self.session.run(None, {"image": x[None].contiguous().numpy()}) for x in batch]
        return [torch.from_numpy(np.concatenate(each)) for each in zip(*runs, strict=True)]
