"""The output of detectors and labelling tools, where it could be misread."""

import json
import math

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


@pytest.mark.parametrize(
    "cell",
    [
        "['bed' 'dining table']",
        "('bed', 'dining table')",
        "[np.str_('bed'), np.str_('dining table')]",
        "array(['bed', 'dining table'], dtype=object)",
        "[59 60]",
        "[59. 60.]",
        "[tensor(59.), tensor(60.)]",
        "tensor([59., 60.], device='cuda:0')",
    ],
)
def test_lists_as_numpy_and_pytorch_print_them(placegraph, cell):
    table = f'image,objects,scores\na.jpg,"{cell}",[0.9 0.8]\nb.jpg,"{cell}",[0.9 0.1]\n'
    read = objects(placegraph, table, "--labels", "coco80")
    assert read == [{"bed": 1, "dining table": 1}, {"bed": 1}]


@pytest.mark.parametrize("total", ["Grand Total", "All"])
def test_the_margins_of_a_pivot_table_are_no_data(placegraph, total):
    table = f"image,bed,sink,{total}\na,1,0,1\nb,0,2,2\n{total},1,2,3\n"
    assert objects(placegraph, table) == [{"bed": 1}, {"sink": 2}]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_lone_task_gives_its_annotation_and_not_its_prediction(placegraph, indent):
    def regions(name):
        return [{"result": [{"value": {"x": 1, "rectanglelabels": [name]}}]}]

    task = {"annotations": regions("bed"), "data": {"image": "/data/upload/3/a.jpg"}}
    path = placegraph.folder / "bedroom/export.json"
    path.parent.mkdir()
    path.write_text(json.dumps(task | {"predictions": regions("sofa")}, indent=indent))
    read = placegraph.json("convert", path, "--scene-from-folder")
    assert (read["scene"], read["objects"]) == ("bedroom", {"bed": 1})


def test_a_predicted_pose_is_not_taken_for_a_polygon_with_a_score(placegraph):
    points = " ".join(
        f"{0.3 + i % 2 / 9:.2f} {0.2 + i / 30:.2f} {0.95 - i / 18:.2f}" for i in range(17)
    )
    assert "kpt_shape" in refusal(placegraph, f"0 0.35 0.5 0.2 0.6 {points}", "--labels", "coco80")
    for x, y in [(0.5, 0.5), (0.2, 0.7)]:
        ring = (
            f"{x + math.cos(i / 4.3) / 9:.3f} {y + math.sin(i / 4.3) / 9:.3f}" for i in range(28)
        )
        assert objects(placegraph, f"59 {' '.join(ring)}", "--labels", "coco80") == [{"bed": 1}]


def test_a_long_track_hides_nothing_after_it(placegraph):
    rows = "56 0.5 0.5 0.2 0.2 0.9 7\n" * 100_010 + "59 0.5 0.5 0.2 0.2 0.9 8\n"
    assert objects(placegraph, rows, "--labels", "coco80") == [{"bed": 1, "chair": 1}]


@pytest.mark.parametrize(
    "text",
    [
        '{"shapes": [{"label": "bed", "score": null}, {"label": "sink", "score": 0.05}]}',
        "<annotation><object><name>bed</name></object>"
        "<object><name>sink</name><confidence>0.05</confidence></object></annotation>",
    ],
)
def test_a_weak_label_from_a_model_is_dropped(placegraph, text):
    assert objects(placegraph, text) == [{"bed": 1}]


def test_keys_mean_what_columns_do(placegraph):
    record = '{"timestamp": "noon", "objects": [{"name": "chair", "amount": 4}]}'
    done = placegraph("convert", "-", stdin=record)
    assert json.loads(done.stdout)["objects"] == {"chair": 4} and "noon" in done.stderr
    rows = '[{"id": "a", "object": "bed"}, {"id": null, "object": "sink"}]'
    assert "which image" in refusal(placegraph, rows)


def test_a_list_of_classes_in_a_folder_is_no_image(placegraph):
    placegraph.write("set/classes.json", [["bed", "toilet", "stove"]])
    placegraph.write("set/a.json", [{"objects": ["bed"]}])
    assert placegraph.json("convert", "set")["objects"] == {"bed": 1}


def test_an_image_does_not_take_the_scene_of_its_namesake_in_another_split(placegraph):
    (placegraph.folder / "scenes.csv").write_text("images/train/1.jpg,kitchen\n")
    for split in ("train", "val"):
        placegraph.write(f"set/{split}/labels/1.json", [{"shapes": [{"label": "bed"}]}])
    read = placegraph.lines("convert", "set", "--scene-table", "scenes.csv")
    assert [each.get("scene") for each in read] == ["kitchen", None]
