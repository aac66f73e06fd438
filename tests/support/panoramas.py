"""Views of real places: Greg Zaal's panoramas (CC0), from Debian's blender-data."""

import functools
import subprocess

import numpy as np

FOLDER = "/usr/share/blender/datafiles/studiolights/world"


@functools.cache
def _pixels(name: str) -> bytes:
    decode = f"ffmpeg -v error -i {FOLDER}/{name}.exr -f rawvideo -pix_fmt gbrpf32le -"
    light = np.frombuffer(subprocess.check_output(decode.split()), np.float32)
    rgb = light.reshape(3, 512, 1024)[[2, 0, 1]].transpose(1, 2, 0)
    return np.uint8(255 * rgb.clip(0, 1) ** (1 / 2.2)).tobytes()


def view(name: str, yaw: int) -> bytes:
    """A PNG of what a camera sees that is turned by so many degrees.

    "interior" is a hotel room with its bed at 115. No model here has learned from it.
    """
    camera = f"v360=e:flat:yaw={yaw}:pitch=-15:h_fov=80:v_fov=64:w=480:h=360"
    turn = f"ffmpeg -v error -f rawvideo -pix_fmt rgb24 -s 1024x512 -i - -vf {camera} -f apng -"
    return subprocess.check_output(turn.split(), input=_pixels(name))
