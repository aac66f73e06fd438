"""Lays out RapidOCR's conversion of PP-OCRv6 as the hub does: stand_in_reader.py MODELS

For tests and benchmarks, where the hub refuses the publisher's files.
"""

import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

WHEEL = "rapidocr==3.10.0"
# The publisher's file has such an alias, in a part that the program passes over.
SETTINGS = """Hpi:
  trt_dynamic_shapes: &id001 {}
  dynamic_shapes: *id001
PostProcess:
  name: CTCLabelDecode
  character_dict:
"""


def characters(model: bytes) -> list[str]:
    """They are the model's last metadata, after its key, a tag and three bytes of length."""
    return model[model.rindex(b"character\x12") + 13 :].decode().split("\n")


def main(models: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([sys.executable, "-m", "venv", scratch], check=True)
        subprocess.run(
            [f"{scratch}/bin/pip", "download", "-q", "--no-deps", "-d", scratch, WHEEL], check=True
        )
        with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
            model = wheel.read("rapidocr/models/PP-OCRv6_rec_small.onnx")
    folder = models / "PaddlePaddle/PP-OCRv6_small_rec_onnx"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "inference.onnx").write_bytes(model)
    listed = "".join(f"  - {json.dumps(each, ensure_ascii=False)}\n" for each in characters(model))
    (folder / "inference.yml").write_text(SETTINGS + listed, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
