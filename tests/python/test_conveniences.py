"""What the package takes as it comes, and that it does all that the command does."""

import json
import pickle
import subprocess
from types import SimpleNamespace

import numpy as np
import placegraph as pg
import pytest
from conftest import ROOT
from PIL import Image

SIGN = ROOT / "data/samples/signs/no_smoking.jpg"
SCORES = np.array([0.75, 0.125, 0.5], np.float32)
NAMES = ["bed", "toilet", "lamp"]
BOXES = SimpleNamespace(cls=np.array([7.0, 1.0, 2.0]), conf=SCORES)
RESULTS = SimpleNamespace(names={1: "toilet", 2: "lamp", 7: "bed"}, boxes=BOXES)


@pytest.mark.parametrize(
    "given",
    [
        RESULTS,
        [RESULTS],
        [{"name": name, "conf": score} for name, score in zip(NAMES, SCORES, strict=True)],
        SimpleNamespace(names=RESULTS.names, boxes=None, obb=BOXES),
        SimpleNamespace(
            xyxy=np.zeros((3, 4)), confidence=SCORES, data={"class_name": np.array(NAMES)}
        ),
        [
            {"label": name, "score": score, "box": {}}
            for name, score in zip(NAMES, SCORES, strict=True)
        ],
    ],
)
def test_other_libraries_results_are_taken_as_they_are(given):
    assert pg.query(given).to_dict() == pg.query([("bed", 0.75), ("lamp", 0.5)]).to_dict()
    assert pg.query(given, min_score=0.6).to_dict() == pg.query([("bed", 0.75)]).to_dict()


def test_results_that_would_be_misread_are_refused():
    for given in (
        [RESULTS, RESULTS],
        [{"label": "LABEL_59"}],
        SimpleNamespace(xyxy=np.zeros((1, 4)), data={}),
    ):
        with pytest.raises(TypeError):
            pg.query(given)
    assert pg.query(SimpleNamespace(xyxy=np.zeros((0, 4)), confidence=None, data={})).scene is None


@pytest.mark.parametrize("aliases", [{"unit, 7": "bed"}, {"bed": ["säng", "unit, 7"]}])
def test_aliases_may_be_a_dict_and_engines_pickle(aliases):
    home = pg.Map()
    home.teach("den", [["bed", "guitar"]])
    engine = pg.Engine(
        aliases=aliases, scenes=iter(["bedroom", "kitchen"]), map=home, min_score=0.5
    )
    for each in (engine, pickle.loads(pickle.dumps(engine))):
        answer = each.query(["unit, 7", "guitar", ("oven", 0.4)])
        assert (answer.scene, answer.room, answer.ignored) == ("bedroom", "den", [])
        assert answer.to_dict() == engine.query(["bed", "guitar"]).to_dict()
        assert each.where("guitar")[0].room == "den"
    assert pickle.loads(pickle.dumps(home)).to_dict() == home.to_dict()


def test_answers_pickle_whole():
    tracker = pg.Tracker()
    answers = [tracker.update(["oven", "sink", "sign:exit#3@left"], t / 10) for t in range(30)]
    answers.append(pg.query(["red bed", "zzyzx"], explain=True))
    assert answers[29].to_dict()["t"] == 2.9
    for answer, copy in zip(answers, pickle.loads(pickle.dumps(answers)), strict=True):
        assert (copy.to_json(), copy.confidence) == (answer.to_json(), answer.confidence)


def test_an_image_is_a_path_its_bytes_an_array_or_pillows():
    picture = Image.open(SIGN)
    sights = [pg.see(given, fast=True) for given in (SIGN, str(SIGN), SIGN.read_bytes(), picture)]
    sights.append(pg.see(np.asarray(picture), "rgb", fast=True))
    sights.append(pickle.loads(pickle.dumps(pg.ImageEngine(fast=True))).see(SIGN))
    assert sights[0].signs[0].label == "no_smoking"
    for sight in sights:
        assert pickle.loads(pickle.dumps(sight)).to_dict() == sights[0].to_dict()
        assert sight.scene == sight.answer.scene
    assert pg.see(SIGN, fast=True, find="lift").speech == "I read no sign for lift."
    with pytest.raises(pg.Error, match=r"none\.jpg"):
        pg.see("none.jpg", fast=True)


def test_a_video_is_followed(tmp_path):
    film = [
        "ffmpeg",
        "-v",
        "error",
        "-loop",
        "1",
        "-i",
        SIGN,
        "-t",
        "2",
        "-r",
        "4",
        "-s",
        "160x160",
    ]
    subprocess.run([*film, tmp_path / "a.mp4"], check=True)
    sights = list(pg.ImageTracker(pg.ImageEngine(fast=True)).follow(tmp_path / "a.mp4", 2))
    assert [sight.answer.t for sight in sights] == [0, 0.5, 1, 1.5]
    assert [e.sign.sign for sight in sights for e in sight.answer.events if e.sign] == [
        "no_smoking"
    ]


def test_a_graph_is_explored_as_by_the_command(placegraph):
    scenes = "kitchen,bathroom"
    rows = placegraph.lines("matrix", "C", "--scenes", scenes, "--top", 3)
    assert pg.matrix("C", scenes=scenes, top=3) == {row["object"]: row["scenes"] for row in rows}
    dot = placegraph("export", "--format", "dot", "--scenes", scenes, "--top", 3).stdout
    assert pg.export("dot", scenes=scenes, top=3).decode() == dot
    assert [edge.scene for edge in pg.where("toilet", scenes=scenes)][:1] == ["bathroom"]
    kitchen = pg.describe("Kitchen")
    assert kitchen.images == pg.Explorer().info().scenes["kitchen"]
    assert f'"{kitchen.telling[0].object}"' in json.dumps(placegraph.json("describe", "kitchen"))
    with pytest.warns(UserWarning, match="nearest it has is towel"):
        pg.where("mauve towel")
    with pytest.raises(pg.Error, match="none of B"):
        pg.matrix("D")
