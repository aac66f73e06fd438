"""From ROS's messages to what placegraph takes."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
import placegraph

Message: TypeAlias = Any
CHANNELS = {"mono8": 1, "rgb8": 3, "bgr8": 3, "rgba8": 4, "bgra8": 4}


def seconds(header: Message) -> float | None:
    """A stamp of zero was never set."""
    return header.stamp.sec + header.stamp.nanosec / 1e9 or None


def _name(class_id: str, labels: Mapping[int, str]) -> str:
    digits = class_id.removesuffix(".0")
    if not digits.isdecimal():
        return class_id
    if int(digits) not in labels:
        advice = "set `labels` to coco80, coco91 or a file of the detector's classes"
        raise placegraph.Error(f"class {digits} has no name; {advice}", "bad_input")
    return labels[int(digits)]


def objects(array: Message, labels: Mapping[int, str]) -> Iterator[tuple[str, float]]:
    """A detection's results are rival classes for one object."""
    for detection in array.detections:
        if detection.results:
            best = max((result.hypothesis for result in detection.results), key=lambda h: h.score)
            yield _name(best.class_id, labels), best.score


def pixels(image: Message) -> tuple[Any, Literal["rgb", "bgr"]]:
    channels = CHANNELS.get(image.encoding)
    if channels is None:
        known = ", ".join(CHANNELS)
        raise placegraph.Error(f"the encoding {image.encoding!r} is none of {known}", "bad_input")
    if image.step < image.width * channels or len(image.data) != image.height * image.step:
        raise placegraph.Error("the image's size does not match its data", "bad_input")
    rows = np.frombuffer(image.data, np.uint8).reshape(image.height, image.step)
    array = rows[:, : image.width * channels].reshape(image.height, image.width, channels)
    return array[..., :3], "bgr" if image.encoding.startswith("bgr") else "rgb"
