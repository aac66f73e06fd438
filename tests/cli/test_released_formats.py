"""What a release stored opens in every later one. Never regenerate tests/released."""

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
