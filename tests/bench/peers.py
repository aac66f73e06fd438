"""Prints a peer's processor time for one frame, on one thread: peers.py rapidocr|detr IMAGE..."""

import sys
import time
from collections.abc import Callable

Reader = Callable[[str], object]


def rapidocr() -> Reader:
    """Its defaults are PP-OCRv6's small pair, whose recogniser is ours."""
    from rapidocr import RapidOCR

    threads = {f"EngineConfig.onnxruntime.{kind}_op_num_threads": 1 for kind in ("intra", "inter")}
    return RapidOCR(params=threads)


def detr() -> Reader:
    from transformers import pipeline

    return pipeline("object-detection", "facebook/detr-resnet-50", device="cpu")


def main(name: str, frames: list[str]) -> None:
    read = {"rapidocr": rapidocr, "detr": detr}[name]()
    read(frames[0])
    start = time.process_time()
    for frame in frames:
        read(frame)
    print((time.process_time() - start) / len(frames))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
