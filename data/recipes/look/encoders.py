"""Runs the two towers as the program does."""

import tempfile
from pathlib import Path
from typing import TypeAlias

import numpy as np
import onnx
import onnxruntime
import sentencepiece
from numpy.typing import NDArray

from .features import DEVIATION, MEAN
from .samples import Image, resize
from .towers import TOKENS, WIDTH, Run, published, text_tower

Floats: TypeAlias = NDArray[np.float32]
END_TOKEN = 1
ROW = np.dtype([("step", "<f4"), ("values", "i1", WIDTH)])


def session(model: onnx.ModelProto, run: str | None = None) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    with tempfile.TemporaryDirectory() as folder:
        if run:
            Run(run).bytes.tofile(Path(folder, Run(run).file))
        Path(folder, "graph.onnx").write_bytes(model.SerializeToString())
        return onnxruntime.InferenceSession(Path(folder, "graph.onnx"), options)


def blob(image: Image, side: int) -> Floats:
    pixels = (resize(image, side, side) / 255 - MEAN) / DEVIATION
    return np.ascontiguousarray(pixels.transpose(2, 0, 1)[None], np.float32)


class TextEncoder:
    def __init__(self) -> None:
        self.tower, table = session(text_tower(), "text"), Run("tokens")
        self.pieces = sentencepiece.SentencePieceProcessor(str(published("tokenizer.model")))
        self.tokens, self.positions = (
            table.values(f"text_model.embeddings.{each}_embedding.weight")
            for each in ("token", "position")
        )

    def __call__(self, text: str) -> Floats:
        tokens = [*self.pieces.encode(text.lower())[: TOKENS - 1], END_TOKEN]
        rows = self.tokens[tokens + [0] * (TOKENS - len(tokens))] + self.positions
        return np.asarray(self.tower.run(None, {"input": np.array(rows)[None, None]})[0][0])


def write_names(path: Path, names: list[str], rows: Floats) -> None:
    """As graph/names/name_embeddings.cpp reads them."""
    table = np.zeros(len(names), ROW)
    table["step"] = np.abs(rows).max(1) / 127
    table["values"] = np.round(rows / table["step"][:, None])
    path.write_bytes("\n".join(names).encode() + b"\0" + table.tobytes())


def read_names(path: Path) -> tuple[list[str], Floats]:
    names, _, rows = path.read_bytes().partition(b"\0")
    table = np.frombuffer(rows, ROW)
    return names.decode().split("\n"), table["values"] * table["step"][:, None]
