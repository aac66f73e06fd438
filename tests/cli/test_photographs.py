"""Teaching and evaluating with photographs, and finding things in them."""

import json
import shutil

import numpy as np
import pytest
from support.panoramas import view

PLACES = {"zone a": "interior", "zone b": "forest"}


@pytest.fixture(params=["fast", "large"])
def tier(request):
    is_fast = request.param == "fast"
    return ["--fast"] if is_fast else ["--models", request.getfixturevalue("models")]


def photograph(path, name, yaw):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(view(name, yaw))


@pytest.fixture
def photos(tmp_path):
    for scene, name in PLACES.items():
        for yaw in (85, 115, 145):
            photograph(tmp_path / f"taught/{scene}/{yaw}.png", name, yaw)
        photograph(tmp_path / f"asked/{scene}/new.png", name, 100)


def teach(placegraph, *options):
    command = ("ingest", "--graph", "g", "--base", "builtin", "--effort", 0.1)
    return placegraph.json(*command, "--scene-from-folder", "taught", *options)


def test_a_kind_of_room_is_taught_by_photographs_and_forgotten(placegraph, photos, tier):
    assert teach(placegraph, *tier)["added"] == 6
    asked = [f"asked/{scene}/new.png" for scene in PLACES]
    for options in (tier, ["--fast"]):
        seen = placegraph.lines("see", "--graph", "g/graph.pack", *asked, *options)
        assert [sight["scene"] for sight in seen] == list(PLACES)
    again = placegraph.lines("query", "--graph", "g", "--input", placegraph.write("s.jsonl", seen))
    assert [answer["scene"] for answer in again] == list(PLACES)
    assert teach(placegraph, *tier)["already_stored"] == 6
    placegraph("merge", "--graph", "copy", "g")
    placegraph("forget", "--graph", "copy", "--scene", "zone a")
    seen = placegraph.lines("see", "--graph", "copy", *asked, *tier)
    assert seen[0]["scene"] in ("bedroom", "hotel_room") and seen[1]["scene"] == "zone b"


def test_what_the_small_look_taught_serves_the_large_one(placegraph, photos, models):
    teach(placegraph, "--fast")
    seen = placegraph.json("see", "--graph", "g", "asked/zone a/new.png", "--models", models)
    assert seen["scene"] == "zone a"


def test_two_cameras_photographs_of_one_name_are_two(placegraph, tmp_path):
    for camera, yaw in (("one", 90), ("two", 130)):
        photograph(tmp_path / f"taught/{camera}/ward/IMG_0001.png", "interior", yaw)
    assert teach(placegraph, "--fast")["added"] == 2


def test_photographs_are_evaluated_and_set_beside_another_models_answers(placegraph, photos):
    folds = placegraph.json("evaluate", "--scene-from-folder", "taught", "--folds", 3, "--fast")
    assert (folds["records"], folds["correct"]) == (6, 6)
    teach(placegraph, "--fast")
    command = ("evaluate", "--graph", "g", "--scene-from-folder", "asked", "--fast")
    scores = placegraph.json(*command, "--report", "report.html")
    assert [(row["label"], row["recall"]) for row in scores["labels"]] == [(s, 1) for s in PLACES]
    table = placegraph.folder / "theirs.csv"
    table.write_text("image,scene\nzone a/new.png,Zone B\nzone b/new.png,zone_b\n")
    both = placegraph.json(*command, "--predictions", table)
    assert (both["first"]["correct"], both["second"]["correct"], both["only_first"]) == (2, 1, 1)
    table.write_text("image,scene\nother.png,zone a\n")
    assert "names none" in placegraph(*command, "--predictions", table, status=1).stderr


def test_a_damaged_photograph_is_named_and_nothing_is_written(placegraph, photos, tmp_path):
    (tmp_path / "taught/zone b/cut.png").write_bytes(view("forest", 0)[:500])
    command = ("ingest", "--graph", "g", "--scene-from-folder", "taught", "--fast")
    assert "cut.png" in placegraph(*command, status=1).stderr and not (tmp_path / "g").exists()
    assert placegraph.json(*command, "--skip-bad")["added"] == 6


def test_what_see_prints_is_read_back_whole_and_is_no_label(placegraph, photos, tier, root):
    shutil.copy(root / "data/samples/corridor.jpg", placegraph.folder / "asked/zone b")
    detects = ["--detect-objects"] * ("--fast" not in tier)
    seen = placegraph.lines(
        "see", "asked/zone a/new.png", "asked/zone b/corridor.jpg", *tier, *detects
    )
    saved = placegraph.write("seen.jsonl", seen)
    again = placegraph.lines("query", "--input", saved, *["--sensor", "coco"] * len(detects))
    for first, second in zip(seen, again, strict=True):
        assert all(first[key] == second[key] for key in ("id", "scene", "directions"))
        assert first["confidence"] == pytest.approx(second["confidence"], abs=0.002)
    assert "whose scene is a guess" in placegraph("evaluate", saved, status=1).stderr
    said = placegraph("ingest", "--graph", "g", "--scene-from-folder", saved).stdout
    assert "learns nothing from looks" in said


@pytest.mark.parametrize("words", ["bed", "Where is the cama?", "neatly made bed"])
def test_a_thing_is_found_in_its_third_and_only_where_it_is(placegraph, models, tmp_path, words):
    for yaw in (165, 40, -65):
        photograph(tmp_path / f"at{yaw}.png", "interior", yaw)
    command = ("see", "at165.png", "at40.png", "at-65.png", "--find", words, "--models", models)
    assert [sight["sought"]["bearing"] for sight in placegraph.lines(*command)] == [
        "left",
        "right",
        None,
    ]
    left, _, none = placegraph(*command).stdout.splitlines()
    assert left.endswith(", seen at the left of the picture.") and "may have missed it" in none


@pytest.mark.parametrize(
    "words",
    ["green bed", "red bed", "cama roja", "no bed", "room without a bed", "clear way past the bed"],
)
def test_a_wrong_colour_a_denial_and_a_way_are_never_seen(placegraph, models, tmp_path, words):
    """The bed is white, with a green cover."""
    photograph(tmp_path / "bed.png", "interior", 165)
    said = placegraph("see", "bed.png", "--find", words, "--models", models).stdout
    assert ("seen" in said) == (words == "green bed") == said.startswith("Something like")


def test_a_map_finds_what_no_detector_has_a_class_for(placegraph, photos, models, tmp_path):
    for room in PLACES:
        files = sorted((tmp_path / "taught" / room).iterdir())
        placegraph("map", "teach", "--map", "m.json", "--room", room, *files, "--models", models)
    for words, room in [("white double bed", "zone a"), ("tall pine trees", "zone b")]:
        best = placegraph.json("where", words, "--map", "m.json", "--models", models)["rooms"][0]
        assert best["room"] == room
    placegraph("map", "connect", "--map", "m.json", *PLACES)
    way = placegraph.json(
        "route", "zone b", "white double bed", "--map", "m.json", "--models", models
    )
    assert (way["found"], way["room"]) == (True, "zone a")
    # A built-in name needs no model.
    best = placegraph.json("where", "bed", "--map", "m.json")["rooms"][0]
    assert (best["room"], best["reason"]) == ("zone a", "seen there just now")
    assert "not searched" in placegraph("where", "tall pine trees", "--map", "m.json").stderr
    for tier in (["--fast"], ["--models", models]):
        seen = placegraph.json("see", "asked/zone a/new.png", "--map", "m.json", *tier)
        assert seen["room"] == "zone a"
    views = json.loads((tmp_path / "m.json").read_text())["rooms"][0]["views"]
    assert {each["model"].split("/")[0] for each in views} == {"siglip2-base-224", "builtin-1"}


def test_python_teaches_from_photographs(photos, tmp_path):
    import placegraph as pg

    options = pg.ReadOptions(scene_from_folder=True, photographs=pg.ImageEngine(fast=True))
    assert pg.ingest(tmp_path / "g", tmp_path / "taught", options=options).added == 6
    assert pg.evaluate(tmp_path / "asked", pg.Engine(tmp_path / "g"), options=options).correct == 2


def test_python_finds_a_thing_in_its_own_words(photos, models, tmp_path):
    import placegraph as pg

    sight = pg.ImageEngine(models=models).see(
        tmp_path / "asked/zone a/new.png", find="white double bed"
    )
    assert sight.sought.bearing
    home = pg.Map()
    home.teach("shed", [["spade"]])
    home.teach("suite", [sight.frame])
    engine = pg.Engine(map=home, embed=lambda words: pg.embed_thing(words, models))
    assert engine.where("white double bed")[0].reason.startswith("seen there")


def test_the_text_tower_gives_what_the_recipe_stored(models, root):
    """The recipe tokenises with SentencePiece itself."""
    import placegraph as pg

    names, _, rows = (root / "data/models/things.embeddings").read_bytes().partition(b"\0")
    table = np.frombuffer(rows, [("step", "<f4"), ("values", "i1", 768)])
    for name in ("defibrillator", "anesthesia machine"):
        step, values = table[names.decode().split("\n").index(name)]
        assert pg.embed_thing(name, models) == pytest.approx(
            list(step * values), abs=step + table[0]["step"]
        )
