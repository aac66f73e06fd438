"""`see` on photographs, with the built-in models and the downloaded ones."""

from importlib.resources import files

import numpy as np
import pytest
from PIL import Image, ImageFilter
from support.panoramas import view

TEMPLE = files("sklearn.datasets.images") / "china.jpg"
EAST_ASIAN_TEMPLES = {"temple/east_asia", "pagoda", "joss_house"}
MOTORCYCLE = files("skimage.data") / "motorcycle_left.png"


@pytest.fixture(params=["fast", "large"])
def tier(request):
    return (
        ["--fast"] if request.param == "fast" else ["--models", request.getfixturevalue("models")]
    )


def test_a_photograph_is_named_by_its_look_either_way_up(placegraph, tier, tmp_path):
    Image.open(TEMPLE).crop((0, 0, 340, 427)).save(tmp_path / "tall.png")
    for answer in placegraph.lines("see", TEMPLE, "tall.png", "--explain", *tier):
        assert {answer["scene"], next(iter(answer["looks"]))} <= EAST_ASIAN_TEMPLES
        assert answer["evidence"][0]["object"] == "look"


def test_a_real_room_is_named_when_its_bed_is_in_view_and_never_surely_misnamed(
    placegraph, tier, tmp_path
):
    yaws = (-155, -110, -65, -20, 25, 95, 115, 135)
    for yaw in yaws:
        (tmp_path / f"at{yaw}.png").write_bytes(view("interior", yaw))
    answers = placegraph.lines("see", *(f"at{yaw}.png" for yaw in yaws), *tier)
    for yaw, answer in zip(yaws, answers, strict=True):
        is_right = answer["scene"] in ("bedroom", "hotel_room")
        assert (
            (is_right and answer["confidence"] > 0.5)
            if yaw >= 95
            else (is_right or not answer["confident"])
        )


def test_dark_blurred_and_blank_frames_say_nothing(placegraph, tier, tmp_path):
    photo, noise = Image.open(MOTORCYCLE), np.random.default_rng(1).normal(0, 2, (500, 741, 3))
    frames = {
        "dark": np.asarray(photo) * 0.03 + 3,
        "blurred": np.asarray(photo.filter(ImageFilter.GaussianBlur(25))),
        "wall": np.linspace(150, 210, 741)[:, None] * [1, 0.95, 0.85],
    }
    for name, pixels in frames.items():
        Image.fromarray(np.uint8((pixels + noise).clip(0, 255))).save(tmp_path / f"{name}.png")
    answers = placegraph.lines("see", *(f"{name}.png" for name in frames), *tier)
    assert [(answer["scene"], answer["looks"]) for answer in answers] == [(None, {})] * len(frames)


def test_detr_finds_says_and_draws_an_object(placegraph, models, tmp_path):
    options = ("see", MOTORCYCLE, "--models", models, "--detect-objects")
    answer = placegraph.json(*options, "--explain", "--draw", "out")
    first = answer["detections"][0]
    assert first["name"] == "motorcycle"
    assert first["box"] == pytest.approx([110, 70, 580, 385], abs=25)
    assert "look" in [part["object"] for part in answer["evidence"]] and len(answer["evidence"]) > 1
    assert "Seen: motorcycle" in placegraph(*options).stdout
    assert Image.open(tmp_path / "out/motorcycle_left.seen.jpg").width == 741
    assert placegraph.json(*options, "--min-score", 1)["detections"] == []


def test_given_looks_replace_the_models(placegraph):
    given = placegraph.write("given.jsonl", [{"looks": {"/a/airport_terminal": 0.9}}])
    assert (
        placegraph.json("see", TEMPLE, "--fast", "--objects", given)["scene"] == "airport_terminal"
    )


def test_a_video_gives_the_same_answers_on_every_run_and_one_thread(placegraph, tier, tmp_path):
    first, *rest = [
        Image.open(photo).crop((8 * step, 0, 480 + 8 * step, 400))
        for photo in (MOTORCYCLE, TEMPLE)
        for step in range(14)
    ]
    first.save(tmp_path / "walk.gif", save_all=True, append_images=rest, duration=250)
    tier += ["--detect-objects"] * ("--fast" not in tier)
    frames = placegraph.lines("see", "walk.gif", *tier)
    assert frames == placegraph.lines("see", "walk.gif", *tier, "--threads", 1)
    assert frames[13]["scene"] != frames[-1]["scene"]
    assert frames[-1]["levels"][0]["name"].startswith("outdoor")
    if "--fast" not in tier:
        assert frames[0]["detections_age"] == 0 < frames[1]["detections_age"]
