"""The training images: photographs of scenes, and frames that show no scene at all."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Image: TypeAlias = NDArray[np.uint8]

NOTHING = "nothing"
# A robot's frames are few, so each is seen whole and in this many crops.
CROPS_OF_FRAME = 5


@dataclass(frozen=True)
class Sample:
    path: Path
    scene: str
    group: str  # A robot's frames of one room share one. Empty for other images.
    change: str = "none"
    seed: int = 0


def _training_side(folder: Path) -> list[dict[str, str]]:
    records = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    return [record for record in records if record["split"] == "train"]


def list_samples(data: Path) -> list[Sample]:
    """`data` holds photos/miniplaces, photos/robot and signs/isd."""
    samples = []
    robot, places, signs = data / "photos/robot", data / "photos/miniplaces", data / "signs/isd"
    for number, record in enumerate(_training_side(robot)):
        path, scene, group = robot / record["image"], record["scene"], record["group"]
        samples.append(Sample(path, scene, group))
        for crop in range(CROPS_OF_FRAME):
            samples.append(Sample(path, scene, group, "crop", 10 * number + crop))
        samples.append(Sample(path, NOTHING, group, "close_up", number))
        samples.append(Sample(path, NOTHING, group, ("dark", "blur", "wall")[number % 3], number))
    for number, record in enumerate(_training_side(signs)):
        if number % 2 == 0:
            samples.append(Sample(signs / record["image"], NOTHING, ""))
    for number, record in enumerate(_training_side(places)):
        path = places / record["image"]
        samples.append(Sample(path, record["scene"], ""))
        if number % 40 == 0:
            change = ("dark", "blur", "wall")[number // 40 % 3]
            samples.append(Sample(path, NOTHING, "", change, number))
    # The close-ups above are soft, and a real one is not.
    for number, record in enumerate(_training_side(robot)):
        change = "page" if number % 4 == 0 else "pattern"
        samples.append(Sample(robot / record["image"], NOTHING, record["group"], change, number))
    return samples


def crop(image: Image, share: float, random: np.random.Generator) -> Image:
    height, width = (max(2, round(side * share)) for side in image.shape[:2])
    top = random.integers(image.shape[0] - height + 1)
    left = random.integers(image.shape[1] - width + 1)
    return image[top : top + height, left : left + width]


def _spoil(image: Image, change: str, random: np.random.Generator) -> Image:
    pixels = image.astype(np.float32)
    side = max(image.shape[:2])
    if change == "dark":
        pixels = pixels * random.uniform(0.01, 0.05)
    elif change == "wall":
        corners = pixels.mean((0, 1)) + random.uniform(-40, 90) + random.normal(0, 12, (2, 2, 1))
        pixels = np.asarray(cv2.resize(corners.astype(np.float32), image.shape[1::-1]))
    elif random.random() < 0.5:
        pixels = np.asarray(cv2.GaussianBlur(pixels, (0, 0), side * random.uniform(0.025, 0.07)))
    else:
        pixels = np.asarray(cv2.blur(pixels, (round(side * random.uniform(0.18, 0.35)), 3)))
    noisy = pixels + random.normal(0, random.uniform(0, 3), pixels.shape)
    return np.clip(noisy, 0, 255).astype(np.uint8)


def _pattern(image: Image, random: np.random.Generator) -> Image:
    """A patch repeated, as on a carpet or a tiled wall, seen at a slant."""
    patch = crop(image, random.uniform(0.03, 0.15), random)
    corners = np.array([[0, 0], [320, 0], [320, 240], [0, 240]], np.float32)
    moved = (corners + random.normal(0, 25, (4, 2))).astype(np.float32)
    slant = cv2.getPerspectiveTransform(corners, moved)
    border = (cv2.BORDER_WRAP, cv2.BORDER_REFLECT)[random.integers(2)]
    return np.asarray(cv2.warpPerspective(patch, slant, (320, 240), borderMode=border), np.uint8)


def _page(image: Image, random: np.random.Generator) -> Image:
    page = _spoil(np.maximum(image, 170), "wall", random)
    step = int(random.integers(18, 70))
    font, letters = int(random.integers(5)), list("eeettaaoinshrdlucmfwypgb     ,.14TA")
    for y in range(step, page.shape[0], step):
        line = "".join(random.choice(letters, int(random.uniform(0.5, 1) * 1300 / step)))
        cv2.putText(
            page, line, (step, y), font, step / 45, (30, 30, 40), 1 + step // 35, cv2.LINE_AA
        )
    return page


def render(sample: Sample) -> Image:
    """The sample as RGB, the same on every call."""
    read = cv2.imread(str(sample.path))
    if read is None:
        raise OSError(f"cannot read {sample.path}")
    image = np.asarray(cv2.cvtColor(read, cv2.COLOR_BGR2RGB), np.uint8)
    random = np.random.default_rng(sample.seed)
    if sample.change == "crop":
        image = crop(image, random.uniform(0.65, 0.95), random)
        return np.ascontiguousarray(image[:, ::-1]) if sample.seed % 2 == 0 else image
    if sample.change == "pattern":
        return _pattern(image, random)
    if sample.change == "page":
        return _page(image, random)
    if sample.change == "close_up":
        return crop(image, random.uniform(0.08, 0.2), random)
    return image if sample.change == "none" else _spoil(image, sample.change, random)


def resize(image: Image, width: int, height: int) -> Image:
    """As the program does it: by averaging where it shrinks."""
    shrinks = width <= image.shape[1] and height <= image.shape[0]
    method = cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(image, (width, height), interpolation=method), np.uint8)
