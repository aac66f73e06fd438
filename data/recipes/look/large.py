"""Writes the graphs of the default look: python -m look.large MODELS

It prints the entries of downloads.yaml.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import onnx

from . import towers
from .encoders import blob, session
from .samples import Image

# The model's own is 113. On the robot's frames and MiniPlaces this one is better calibrated.
LOGIT_SCALE = 105
# Two in three of our frames with no scene reach this, and one in a hundred of the others.
NO_SCENE_THRESHOLD = 0.3
# Greg Zaal's panoramas (CC0) in Debian's blender-data, and how many views of each are taken.
PANORAMAS = Path("/usr/share/blender/datafiles/studiolights/world")
VIEWS = {"courtyard": 20, "studio": 20, "city": 12, "night": 8}


def usual_views() -> Iterator[Image]:
    for name, count in VIEWS.items():
        decode = [
            "ffmpeg",
            "-v",
            "error",
            "-apply_trc",
            "iec61966_2_1",
            "-i",
            f"{PANORAMAS}/{name}.exr",
        ]
        png = subprocess.check_output([*decode, "-f", "image2pipe", "-c:v", "png", "-"])
        image = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR_RGB)
        height, width = image.shape[:2]
        for turn in range(count):
            turned = np.roll(image, -turn * width // count, 1)
            yield np.ascontiguousarray(turned[height // 3 : height * 72 // 100, : width // 5])


def main(models: Path) -> None:
    add, embeddings, parts = towers.vision_tower()
    probe = session(add.model({f"part{i}": part for i, part in enumerate(parts)}), "vision")
    usual = zip(
        *(probe.run(None, {"image": blob(view, towers.SIDE)}) for view in usual_views()),
        strict=True,
    )
    units = []
    for number, (part, values) in enumerate(zip(parts, map(np.vstack, usual), strict=True)):
        centred = add.node("Sub", part, values.mean(0))
        if number < len(towers.ROOM_LAYERS):  # A few of a layer's channels would drown the rest.
            centred = add.node("Div", centred, values.std(0) + np.float32(1e-3))
        units.append(add.node("LpNormalization", centred))
    view = add.node("Concat", *units, axis=1)
    model = add.model({"embeddings": embeddings, "view": view})
    facts = {"logit_scale": str(LOGIT_SCALE), "no_scene_threshold": str(NO_SCENE_THRESHOLD)}
    onnx.helper.set_model_props(model, facts)
    onnx.save(model, models / "vision_graph.onnx")
    onnx.save(towers.text_tower(), models / "text_graph.onnx")
    for name in towers.RUNS:
        print(towers.Run(name).entry())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
