"""Embeds the built-in graph's names: python -m look.names PROGRAM MODELS

No image is used.
"""

import csv
import json
import math
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np

from .encoders import Floats, TextEncoder, write_names

NO_SCENE = "-"
NO_SCENE_CAPTIONS = [
    "a black image.",
    "a very dark photo.",
    "a blurry photo.",
    "a motion blurred photo.",
    "a blank wall.",
    "a close-up of a surface.",
    "a close-up of an object.",
    "a page of text.",
    "a repeating pattern.",
    "a texture.",
    "a close-up of a sign.",
    "a pictogram.",
]
# Photographs mostly show steps from below, and a walker falls from above.
OTHER_VIEWS = {
    "staircase": "looking down a flight of stairs from the top step.",
    "escalator/indoor": "looking down an escalator from the top.",
}
# The weights of a scene's captions. Its objects name other scenes too, so they count for less.
WEIGHTS = (1, 1, 0.4, 0.5, 1)
# Taking away some of what all captions share makes common and rare names more alike in strength.
CENTRING = 0.5
USUAL_THINGS = 200
# In "elevator/door" the second part comes last, and in "desert/sand" first.
NOUNS = (
    "platform|corridor|door|interior|exterior|shop|kitchen|room|entrance|\\w+seat|\\w+ (deck|room)"
)
OWNERS = (
    r"\b(child|doctor|dentist|veterinarian|butcher|optician|nurse|janitor|artist|widow|batter)s\b"
)
LINES = Path(__file__).with_name("phrases.txt").read_text().splitlines()
PHRASES = dict(line.split(" = ") for line in LINES[1:])


def with_article(name: str) -> str:
    return ("an " if name[0] in "aeiou" else "a ") + name


def phrase(scene: str) -> str:
    name, _, kind = re.sub(OWNERS, r"\1's", scene.replace("_", " ")).partition("/")
    words = f"{name} {kind}" if re.fullmatch(NOUNS, kind) else f"{kind} {name}"
    return PHRASES.get(scene, words.strip())


class Graph:
    def __init__(self, program: str) -> None:
        def run(*arguments: str) -> str:
            return subprocess.check_output([program, *arguments], text=True)

        self.chances: dict[str, dict[str, float]] = defaultdict(dict)
        self.in_any = defaultdict[str, float](float)
        counts = defaultdict[str, float](float)
        for edge in csv.DictReader(run("export", "--format=csv").splitlines()):
            images, stated, name = int(edge["images"]), float(edge["stated"]), edge["object"]
            chance = max(images / (int(edge["scene_images"]) + 3), stated)
            self.chances[edge["scene"]][name] = chance
            self.in_any[name] += chance
            counts[name] += images + 2 * stated
        self.things = [
            n for n in sorted(counts, key=lambda n: -counts[n]) if not n.startswith("sign:")
        ]
        indoors = run("query", "wall", "--json", "--scenes=indoor", "--top=9999")
        self.indoors = {place["scene"] for place in json.loads(indoors)["ranking"]}

    def captions(self, scene: str) -> list[str]:
        chances, name = self.chances[scene], phrase(scene)

        def telling(thing: str) -> float:
            usual = (self.in_any[thing] + 2) / len(self.chances)
            return chances[thing] * math.log((chances[thing] + 1e-9) / usual)

        *first, last = sorted(chances, key=telling, reverse=True)[:4]
        one, is_indoors = with_article(name), scene in self.indoors
        return [
            f"a photo of {one}.",
            f"a view {'inside' if is_indoors else 'of'} {one}.",
            f"{one}, with {', '.join(first)} and {last}.",
            name,
            f"a corner of {one}, seen through a phone camera."
            if is_indoors
            else f"a snapshot taken at {one}.",
        ]


def write_scenes(graph: Graph, embed: Callable[[str], Floats], models: Path) -> None:
    scenes = sorted(graph.chances)
    rows = np.array([np.dot(WEIGHTS, [*map(embed, graph.captions(s))]) for s in scenes])
    rows = np.vstack([rows, [*map(embed, [*OTHER_VIEWS.values(), *NO_SCENE_CAPTIONS])]])
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    rows -= CENTRING * rows[: len(scenes)].mean(0)
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    rows *= lengths.mean() / lengths
    # A shift changes no softmax, and without their common part the rows fit 8 bits well.
    names = scenes + [*OTHER_VIEWS] + [NO_SCENE] * len(NO_SCENE_CAPTIONS)
    write_names(models / "scenes.embeddings", names, rows - rows.mean(0))


def write_things(graph: Graph, embed: Callable[[str], Floats], models: Path) -> None:
    rows = np.array([embed(f"a photo of {with_article(name)}.") for name in graph.things])
    usual = rows[:USUAL_THINGS].mean(0)
    write_names(
        models / "things.embeddings", ["-", *graph.things], np.vstack([usual, rows - usual])
    )


if __name__ == "__main__":
    graph, encoder = Graph(sys.argv[1]), TextEncoder()
    write_scenes(graph, encoder, Path(sys.argv[2]))
    write_things(graph, encoder, Path(sys.argv[2]))
