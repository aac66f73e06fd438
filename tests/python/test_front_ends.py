"""One stream gives the same announcements, whichever front end drives it."""

import ast
import graphlib
import json
import subprocess

import placegraph as package
import pytest
from conftest import ROOT
from PIL import Image, ImageOps
from support.streams import announced, random_walk


@pytest.mark.parametrize("seed", range(5))
def test_the_command_and_python_announce_alike(placegraph, seed):
    frames = random_walk(seed)
    tracker = package.Tracker(package.Engine(sensor="coco"))
    answers = [tracker.update(frame["objects"], frame["t"]).to_dict() for frame in frames]
    assert len(announced(answers)) >= 4
    printed = placegraph.lines(
        "track", "--sensor", "coco", "--input", placegraph.write("walk.jsonl", frames)
    )
    assert announced(printed) == announced(answers)


@pytest.mark.parametrize("rate", [6, 25])
def test_a_video_announces_alike_when_seen_tracked_again_or_followed(placegraph, tmp_path, rate):
    corridor = Image.open(ROOT / "data/samples/corridor.jpg")
    shots = [corridor, ImageOps.colorize(corridor.convert("L"), "grey", "grey")]
    for number, shot in enumerate(shots):
        shot.save(tmp_path / f"{number}.png")
    subprocess.run(
        f"ffmpeg -v error -r 1 -i %d.png -vf fps={rate} -q 2 walk.avi".split(),
        cwd=tmp_path,
        check=True,
    )
    seen = placegraph.lines("see", "walk.avi", "--fast")
    again = placegraph.write("again.jsonl", [{"t": f["t"], "signs": f["signs"]} for f in seen])
    tracker = package.ImageTracker(package.ImageEngine(fast=True))
    followed = [sight.to_dict() for sight in tracker.follow(tmp_path / "walk.avi")]

    def signs(answers):
        return [
            (i, json.dumps(e["sign"]))
            for i, a in enumerate(answers)
            for e in a["events"]
            if "sign" in e
        ]

    assert len(signs(seen)) == 3
    assert signs(seen) == signs(followed) == signs(placegraph.lines("track", "--input", again))


def test_a_device_that_cannot_be_used_is_a_warning():
    for make in (package.SignReader, lambda **options: package.ImageEngine(fast=True, **options)):
        with pytest.warns(UserWarning, match="Running on the CPU, since coreml"):
            make(device="coreml")
        with pytest.raises(package.Error, match="no device"):
            make(device="gpu")


def test_the_packages_modules_import_each_other_in_no_circle():
    imports = {
        path.stem: {
            node.module
            for node in ast.walk(ast.parse(path.read_text()))
            if isinstance(node, ast.ImportFrom) and node.level == 1 and node.module
        }
        for path in (ROOT / "engine/python/placegraph").glob("*.py")
    }
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("_records") < order.index("_engine") < order.index("_map")


@pytest.mark.parametrize("threads", ["2", 1.5, 2**40, -1])
def test_a_bad_count_of_threads_is_named(threads):
    with pytest.raises(package.Error, match="threads"):
        package.SignReader(threads=threads)
