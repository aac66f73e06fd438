"""What a release stored opens in every later one. Never regenerate tests/released."""

import json
import shutil

import pytest


@pytest.fixture
def graph(placegraph, root):
    return shutil.copytree(root / "tests/released/version1/graph", placegraph.folder / "graph")


def test_version_1_pack(placegraph, graph):
    pack = graph / "graph.pack"
    assert placegraph.json("query", "--graph", pack, "herd", "--method", "paper")["lambda"] == 1
    assert placegraph.json("query", "--graph", pack, "stove", "sink")["scene"] == "kitchen"
    assert placegraph.json("query", "--graph", pack, "sign:exit")["scene"] == "Büro"
    assert placegraph.json("info", "--graph", pack)["credit"] == "A test"


def test_version_1_store_keeps_its_observations_keys_and_settings(placegraph, graph, root):
    source = ("--source", "rooms", root / "tests/released/version1/rooms.jsonl")
    again = placegraph.json("ingest", "--graph", graph, *source)
    assert (again["already_stored"], again["images"]) == (4, 4)
    assert placegraph.json("forget", "--graph", graph, "--id", "k2")["images"] == 3
    assert placegraph.json("merge", "--graph", "copy", graph)["added"] == 3
    assert placegraph.json("query", "--graph", "copy", "herd")["scene"] == "kitchen"
    [row] = placegraph.json("where", "--graph", "copy", "chair")["scenes"]
    assert (row["scene"], row["instances"]) == ("Büro", 200)


def test_version_1_pack_is_a_base_and_knows_its_sensors(placegraph, graph, root):
    pack = graph / "graph.pack"
    assert placegraph.json("info", "--graph", pack)["format_version"] == 1
    for sensor in ("coco", "coco-panoptic", "ade150"):
        assert (
            placegraph.json("query", "--graph", pack, "--sensor", sensor, "stove")["scene"]
            == "kitchen"
        )
    placegraph(
        "ingest",
        "--graph",
        "new",
        "--base",
        pack,
        "--effort",
        "0.1",
        root / "data/samples/rooms.csv",
    )
    assert (
        placegraph.json("query", "--graph", "new", "--sensor", "coco", "herd")["scene"] == "kitchen"
    )


def test_version_1_observations_are_known_though_now_read_with_more(placegraph, graph, root):
    lines = (root / "tests/released/version1/rooms.jsonl").read_text().splitlines()
    timed = [json.loads(line) | {"t": t} for t, line in enumerate(lines)]
    for records in (timed, timed, [*timed, timed[0] | {"t": 9}]):
        command = (
            "ingest",
            "--graph",
            graph,
            "--source",
            "rooms",
            placegraph.write("a.jsonl", records),
        )
        summary = placegraph.json(*command)
        assert (summary["already_stored"], summary["images"]) == (4, len(records))


def test_version_2(placegraph, root):
    released = root / "tests/released/version2"
    graph = shutil.copytree(released / "graph", placegraph.folder / "graph")
    assert (
        placegraph.json("query", "--graph", graph, "--sensor", "coco", "herd")["scene"] == "kitchen"
    )
    for source, file, stored in [("rooms", "rooms.jsonl", 4), ("robot", "walk.jsonl", 2)]:
        again = placegraph.json("ingest", "--graph", graph, "--source", source, released / file)
        assert (again["already_stored"], again["images"]) == (stored, 6)
    summary = placegraph.json("forget", "--graph", graph, "--source", "robot")
    assert (summary["forgotten"], summary["kept"]) == (2, 1)


def test_version_3(placegraph, root):
    graph = shutil.copytree(root / "tests/released/version3/graph", placegraph.folder / "graph")
    photograph = root / "data/samples/corridor.jpg"

    def answers():
        asked = [("query", "herd"), ("query", "boiler", "valve"), ("see", "--fast", photograph)]
        return [placegraph.json(*each, "--graph", graph)["scene"] for each in asked]

    assert answers() == ["kitchen", "boiler room", "goods_in"]
    rooms = root / "tests/released/version2/rooms.jsonl"
    again = placegraph.json("ingest", "--graph", graph, "--source", "rooms", rooms)
    assert (again["already_stored"], again["images"]) == (4, 5)
    # That fits the model again, from the stored aliases, table and embeddings.
    assert placegraph.json("forget", "--graph", graph, "--id", "b1")["images"] == 4
    assert answers() == ["kitchen", "boiler room", "goods_in"]
