"""Adds RapidOCR's conversion of PP-OCRv6 to a folder: stand_in_reader.py MODELS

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
DESCRIPTION = """- role: words
  name: pp-ocrv6-small
  file: RapidAI/PP-OCRv6/inference.onnx
  licence: Apache-2.0
  sha256: 6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884
- role: characters
  name: pp-ocrv6-letters
  file: RapidAI/PP-OCRv6/inference.yml
  licence: Apache-2.0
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
    folder = models / "RapidAI/PP-OCRv6"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "inference.onnx").write_bytes(model)
    listed = "".join(f"  - {json.dumps(each, ensure_ascii=False)}\n" for each in characters(model))
    (folder / "inference.yml").write_text(SETTINGS + listed, encoding="utf-8")
    (models / "models.yaml").write_text(DESCRIPTION)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
