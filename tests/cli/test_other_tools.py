"""The output of detectors and labelling tools, where it could be misread."""

import json

import pytest
from test_formats import SAMPLES, convert, objects


def refusal(placegraph, text, *args):
    return placegraph("convert", "-", *args, stdin=text, status=1).stderr


def results(*ids, **more):
    return json.dumps([{"image_id": 1, "category_id": i, "score": 0.9} | more for i in ids])


@pytest.fixture
def data_yaml(placegraph):
    (placegraph.folder / "data.yaml").write_text("names: [bed, lamp, toilet]")
    return "--labels", "data.yaml"


def test_results_count_from_1_only_where_they_show_it(placegraph, data_yaml):
    bedroom = [{"bed": 1, "lamp": 1}]
    assert objects(placegraph, results(1, 2, file_name="1.jpg"), *data_yaml) == bedroom
    assert objects(placegraph, results(0, 1), *data_yaml) == bedroom
    assert objects(placegraph, results(1, 3), *data_yaml) == [{"bed": 1, "toilet": 1}]
    assert "first line N/A" in refusal(placegraph, results(1, 2), *data_yaml)
    (placegraph.folder / "names.txt").write_text("N/A\nbed\nlamp\ntoilet\n")
    for text in (results(1, 2), results(1, 2, file_name="1.jpg")):
        assert objects(placegraph, text, "--labels", "names.txt") == bedroom
    assert "coco91" in refusal(placegraph, results(60, file_name="1.jpg"), "--labels", "coco80")


@pytest.mark.parametrize("polygon", ["0 0 .5 0 1 .5 1 1 .5 1", "0 1 0 .5 .2 0 1 .3 1 1 .5 1 0 1"])
def test_a_polygon_on_the_edge_is_no_pose(placegraph, data_yaml, polygon):
    polygon = f".5 .5 .6 .5 .6 .6 {polygon}"
    assert objects(placegraph, f"0 {polygon}\n1 {polygon} 0.1", *data_yaml) == [{"bed": 1}]
    assert objects(placegraph, "0 0 0 1 0 1 1 1 1 0 1", *data_yaml) == [{"bed": 1}]


def test_a_track_counts_once(placegraph, data_yaml):
    rows = [f"0 .5 .5 .1 .1 {end}" for end in ("0.1 2", "0.9 2", "0.8 2", "0.9 1", "0.7 1")]
    assert objects(placegraph, "\n".join(rows), *data_yaml) == [{"bed": 2}]
    for shape in (".5 .5 .1 .1", ".1 .1 .5 .1 .5 .5 0.9"):
        rows = f"0 {shape} 1\n1 {shape} 2\n" * 5
        assert objects(placegraph, rows, *data_yaml) == [{"bed": 1, "lamp": 1}]
    assert objects(
        placegraph, "0 .5 .5 .1 .1 1\n0 .5 .5 .2 .2 0.9\n0 .1 .1 .1 .1 1", *data_yaml
    ) == [{"bed": 3}]


def test_advice_names_only_tables_that_may_fit(placegraph):
    graph = json.loads((SAMPLES / "spark_dsg.json").read_text()) | {"metadata": {}}
    assert "coco" not in refusal(placegraph, json.dumps(graph))
    assert "coco91" not in refusal(placegraph, "0 .5 .5 .1 .1")
    assert "save it as .json" in refusal(placegraph, "\x01\t\0\0\0SPARK_DSG")


def test_a_rooms_label_is_its_scene(placegraph):
    nodes = [
        {"id": i, "layer": 4, "attributes": {"name": f"R({i})", "semantic_label": i}}
        for i in (0, 1, 2)
    ]
    spaces = {"_l4p0": [[0, "unknown"], [1, "bedroom"]]}
    graph = {"nodes": nodes, "edges": [], "metadata": {"labelspaces": spaces}}
    rooms = convert(placegraph, json.dumps(graph))
    assert [room.get("scene") for room in rooms] == [None, "bedroom", None]


def test_label_studio_guesses_at_nothing(placegraph):
    guess = {"score": 0.1, "result": [{"value": {"x": 1, "rectanglelabels": ["toilet"]}}]}
    regions = [{"id": "a", "value": {"x": 1, "taxonomy": [["furniture", "bed"]]}}]
    regions += [
        {"id": "b", "value": {"x": 1}},
        {"from_name": "quality", "value": {"choices": ["dim"]}},
    ]
    annotations = [[{"was_cancelled": True, "result": []}], [], [{"result": regions}]]
    tasks = [
        {"id": i, "data": {}, "annotations": each, "predictions": [guess]}
        for i, each in enumerate(annotations)
    ]
    text = json.dumps(tasks)
    assert convert(placegraph, text) == [
        {"id": "1", "objects": {}},
        {"id": "2", "objects": {"bed": 1}},
    ]
    said = placegraph("convert", "-", stdin=text).stderr
    assert ("not annotated" in said, "no label" in said) == (True, True)


def test_darknet_and_its_ros_node(placegraph):
    frame = {"frame_id": 1, "filename": "a.jpg", "objects": [{"class_id": 59, "name": "bed"}]}
    assert convert(placegraph, json.dumps([frame])) == [{"id": "a.jpg", "objects": {"bed": 1}}]
    boxes = "[{probability: 0.9, id: 59, Class: bed}, {probability: 0.1, id: 61, Class: toilet}]"
    echo = f"header: {{stamp: {{secs: 3}}}}\nbounding_boxes: {boxes}\n---\n"
    assert convert(placegraph, echo) == [{"t": 3, "objects": {"bed": 1}}]
    assert "left out" in refusal(placegraph, echo.replace("bed", "'<string length: <3>>'"))
