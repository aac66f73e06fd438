"""Writes a COCO file of train2017's size and shape, and a table of its scenes, into a folder."""

import json
import random
import sys
from pathlib import Path

IMAGES = 118_287
ANNOTATIONS = 860_001
CATEGORIES = 80
SCENES = 10


def main(folder: Path) -> None:
    chance = random.Random(1)
    outlines = [
        json.dumps([round(chance.uniform(0, 640), 2) for _ in range(56)], separators=(",", ":"))
        for _ in range(1000)
    ]
    images = [
        {"file_name": f"{i:012}.jpg", "height": 480, "width": 640, "id": i} for i in range(IMAGES)
    ]
    categories = [{"id": i, "name": f"thing {i}"} for i in range(CATEGORIES)]
    with (folder / "coco.json").open("w") as out:
        out.write(f'{{"images": {json.dumps(images)}, "annotations": [')
        for number in range(ANNOTATIONS):
            image = chance.randrange(IMAGES)
            category = (image % SCENES * 8 + chance.randrange(16)) % CATEGORIES
            out.write(
                f'{"," if number else ""}{{"segmentation": [{chance.choice(outlines)}],'
                f'"area": 702.1,"iscrowd": 0,"image_id": {image},'
                f'"bbox": [473.07,395.93,38.65,28.67],"category_id": {category},"id": {number}}}'
            )
        out.write(f'], "categories": {json.dumps(categories)}}}')
    rows = (f"{i:012}.jpg,room {i % SCENES}\n" for i in range(IMAGES))
    (folder / "scenes.csv").write_text("".join(rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
