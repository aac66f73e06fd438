"""From ROS's messages to what placegraph takes."""

from typing import Any, Literal, TypeAlias

import numpy as np
import placegraph

Message: TypeAlias = Any
CHANNELS = {"mono8": 1, "rgb8": 3, "bgr8": 3, "rgba8": 4, "bgra8": 4}


def seconds(header: Message) -> float:
    return float(header.stamp.sec + header.stamp.nanosec / 1e9)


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
