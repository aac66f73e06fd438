"""`see`: from pixels to a place."""

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper
from PIL import Image

TOILETS = ("restroom/indoor", "bathroom")
KITCHEN = {"stove": 1, "refrigerator": 1, "sink": 1, "microwave": 1}
BEDROOM = {"bed": 1, "pillow": 2, "wardrobe": 1}


@pytest.fixture
def sign(root):
    return lambda label: root / f"data/samples/signs/{label}.jpg"


@pytest.fixture
def walls(tmp_path):
    for name in ("a.png", "b.png"):
        Image.new("RGB", (200, 100), "tan").save(tmp_path / name)
    return ["a.png", "b.png"]


def frame_with(sign, x):
    frame = Image.new("RGB", (640, 480), "linen")
    frame.paste(Image.open(sign).resize((110, 110)), (x, 150))
    return frame


def test_a_close_up_of_a_toilet_sign_leads_to_the_restroom(placegraph, sign):
    women, way_out = placegraph.lines("see", sign("women_toilet"), sign("exit"))
    assert women["scene"] in TOILETS
    assert [s["label"] for s in women["signs"]] == ["women_toilet"]
    assert way_out["scene"] not in TOILETS and not way_out["confident"]


def test_a_sign_in_a_frame_is_spoken_with_its_bearing(placegraph, sign, tmp_path):
    frame_with(sign("men_toilet"), 490).save(tmp_path / "hall.png")
    assert placegraph("see", "hall.png").stdout.startswith("Men's toilet, on your right.")


def test_a_bare_wall_is_no_place(placegraph, walls):
    answer = placegraph.json("see", walls[0])
    assert (answer["image"], answer["scene"], answer["signs"]) == ("a.png", None, [])


@pytest.mark.parametrize(
    ("records", "scenes"),
    [
        ([("photos/b.png", KITCHEN), ("a", BEDROOM)], ["bedroom", "kitchen"]),
        ([("b.png", KITCHEN)], [None, "kitchen"]),
        ([("1", KITCHEN), ("2", BEDROOM)], ["kitchen", "bedroom"]),
        ([(None, KITCHEN), (None, BEDROOM)], ["kitchen", "bedroom"]),
        ([(None, KITCHEN)], ["kitchen", "kitchen"]),
    ],
)
def test_given_objects_go_to_their_own_images(placegraph, walls, records, scenes):
    file = placegraph.write("objects.jsonl", [{"id": i, "objects": o} for i, o in records])
    assert [a["scene"] for a in placegraph.lines("see", *walls, "--objects", file)] == scenes


@pytest.mark.parametrize(
    "ids", [["1", "2", "3"], ["1"], ["x/a.png", "y/a.png"], ["other.jpg"], ["c", "d"]]
)
def test_objects_of_unclear_images_are_refused(placegraph, walls, ids):
    file = placegraph.write("objects.jsonl", [{"id": i, "objects": KITCHEN} for i in ids])
    done = placegraph("see", *walls, "--objects", file, status=1)
    assert "objects.jsonl: " in done.stderr and not done.stdout


def test_an_image_with_no_label_file_has_no_objects(placegraph, walls, tmp_path):
    (tmp_path / "labels").mkdir()
    (tmp_path / "labels/b.txt").write_text("59 0.5 0.5 0.2 0.2\n")
    options = ("--objects", "labels", "--labels", "coco80")
    assert [a["scene"] for a in placegraph.lines("see", *walls, *options)] == [None, "bedroom"]
    assert placegraph.json("see", "a.png", *options)["scene"] is None
    (tmp_path / "labels/b.txt").rename(tmp_path / "labels/c.txt")
    done = placegraph("see", *walls, *options, status=1)
    assert "labels: its observations are of other images" in done.stderr and not done.stdout


def test_a_table_for_each_image_goes_by_its_name(placegraph, tmp_path):
    (tmp_path / "found").mkdir()
    for name, thing in [("img_2", "bed"), ("img_10", "toilet")]:
        Image.new("RGB", (64, 64), "tan").save(tmp_path / f"{name}.png")
        (tmp_path / f"found/{name}.csv").write_text(f"name,confidence\n{thing},0.9\n")
    answers = placegraph.lines("see", "img_10.png", "img_2.png", "--objects", "found")
    assert [a["scene"] for a in answers] == ["bathroom", "bedroom"]


def test_a_video_is_tracked_and_its_sign_announced_once(placegraph, sign, tmp_path):
    first, *rest = [frame_with(sign("men_toilet"), 30 + x) for x in range(12)]
    first.save(tmp_path / "walk.gif", save_all=True, append_images=rest, duration=100)
    assert placegraph("see", "walk.gif").stdout.count("Men's toilet, on your left.") == 1
    frames = placegraph.lines("see", "walk.gif", "--fps", 5)
    assert [f["t"] for f in frames] == pytest.approx([0, 0.2, 0.4, 0.6, 0.8, 1])
    assert frames[-1]["scene"] in TOILETS


def test_what_is_no_video_is_named(placegraph, walls, tmp_path):
    (tmp_path / "walk.mp4").write_text("no video")
    message = placegraph("see", "walk.mp4", status=1).stderr
    assert message == "placegraph: walk.mp4: not a video that can be decoded\n"
    placegraph("see", "walk.mp4", walls[0], status=2)
    placegraph("see", status=2)


@pytest.fixture
def detect(placegraph, walls, tmp_path):
    """Runs `see` with a detector that always gives the same outputs."""
    (tmp_path / "cut.onnx").write_bytes(b"\x08\x07\x12")
    message = placegraph("see", walls[0], "--detector", "cut.onnx", status=1).stderr
    assert "cut.onnx: ONNX Runtime cannot load it" in message

    def run(outputs, *options, names=None, mask=False, status=0, opset=22):
        inputs = [helper.make_tensor_value_info("images", onnx.TensorProto.FLOAT, [1, 3, 64, 64])]
        if mask:
            inputs += [
                helper.make_tensor_value_info("pixel_mask", onnx.TensorProto.INT64, [1, 8, 8])
            ]
        tensors = [numpy_helper.from_array(np.float32(x), f"out{i}") for i, x in enumerate(outputs)]
        graph = helper.make_graph(
            [helper.make_node("Constant", [], [t.name], value=t) for t in tensors],
            "detector",
            inputs,
            [helper.make_tensor_value_info(t.name, t.data_type, t.dims) for t in tensors],
        )
        model = helper.make_model(
            graph, ir_version=10, opset_imports=[helper.make_opsetid("", opset)]
        )
        helper.set_model_props(model, {"names": repr(names)} if names else {})
        onnx.save(model, str(tmp_path / "model.onnx"))
        args = ("see", walls[0], "--detector", "model.onnx", *options)
        return placegraph(*args, status=status).stderr if status else placegraph.json(*args)

    return run


def yolov8(classes, found):
    output = np.zeros((1, 4 + classes, 21))
    output[0, :4, 0], output[0, 4 + found, 0] = (32, 32, 32, 16), 0.75
    return [output]


def test_a_coco_yolo_needs_no_labels_and_becomes_the_sensor(placegraph, detect):
    answer = detect(yolov8(80, 59))
    assert answer["detections"] == [{"name": "bed", "score": 0.75, "box": [50, 25, 100, 50]}]
    file = placegraph.write("bed.jsonl", [{"objects": [{"name": "bed", "score": 0.75}]}])
    assert (
        answer["ranking"]
        == placegraph.json("query", "--input", file, "--sensor", "coco")["ranking"]
    )
    assert detect(yolov8(80, 59), "--min-score", 0.8)["detections"] == []


def test_class_62_is_a_chair_for_detr_and_a_tv_for_yolo(detect):
    logits = np.zeros((1, 3, 92))
    logits[0, :, 91], logits[0, 0, 62] = 9, 20
    [chair] = detect([logits, np.full((1, 3, 4), 0.5)], mask=True)["detections"]
    assert (chair["name"], chair["box"]) == ("chair", [50, 25, 100, 50])
    assert detect(yolov8(80, 62))["detections"][0]["name"] == "tv"


def test_other_classes_are_named_by_the_model_or_the_user(detect, tmp_path):
    assert "--labels" in detect(yolov8(3, 1), status=1)
    assert "--labels" in detect([np.zeros((1, 300, 6))], status=1)
    assert detect(yolov8(3, 1), names={0: "bed", 1: "stove", 2: "chef's hat"})["scene"] == "kitchen"
    (tmp_path / "names.txt").write_text("stove\nbed\nsofa\n")
    assert detect(yolov8(3, 1), "--labels", "names.txt")["scene"] == "bedroom"


def test_an_opset_of_the_future_is_refused_briefly(detect):
    message = detect([np.zeros((1, 84, 9))], opset=99, status=1)
    assert "opset is too new" in message
    assert len(message) < 200
