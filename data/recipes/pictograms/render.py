"""Renders the synthetic signs once, so that training spends its time on the network."""

import argparse
import random
from pathlib import Path

import numpy as np

from . import LABELS, camera, designs, photos

SHARES = (20, 20, 6, 16, 5, 8, 25)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds isd/, houses/ and the rest")
    parser.add_argument("output", type=Path, help="an .npz file")
    parser.add_argument("--count", type=int, default=90_000)
    args = parser.parse_args()
    random.seed(0)
    np.random.seed(0)

    rooms = photos.rooms(args.data, "fit")
    walls = [photos.patch(rooms) for _ in range(3000)]
    labels = random.choices(range(len(LABELS)), SHARES, k=args.count)
    images = np.empty((args.count, camera.STORED, camera.STORED, 3), np.uint8)
    texts = []
    for i, label in enumerate(LABELS[index] for index in labels):
        design, words = designs.design(label)
        images[i] = camera.on_wall(design, label, random.choice(walls))
        texts.append(words.lower().replace("\n", " "))
    np.savez(args.output, images=images, labels=labels, texts=texts)


if __name__ == "__main__":
    main()
