"""`see --detector`, with small models in each exporter's layout."""

import json

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper
from PIL import Image

FLOAT = onnx.TensorProto.FLOAT
TWO = {0: "stove", 1: "bed"}
ONE_BED = [{"name": "bed", "score": 0.75, "box": [50, 25, 100, 50]}]


def constant(name, values, kind=np.float32):
    return helper.make_node("Constant", [], [name], value=numpy_helper.from_array(kind(values)))


@pytest.fixture
def detect(placegraph, tmp_path):
    """Runs `see` on a picture of 200 x 100. The outputs are constant, unless `nodes` make them."""
    Image.new("RGB", (200, 100), (204, 102, 51)).save(tmp_path / "a.png")

    def run(outputs, *options, nodes=None, mask=False, status=0, opset=22, half=False, **metadata):
        kind = onnx.TensorProto.FLOAT16 if half else FLOAT
        if not isinstance(outputs, dict):
            outputs = {f"out{i}": values for i, values in enumerate(outputs)}
        inputs = [helper.make_tensor_value_info("images", kind, [1, 3, 64, 64])]
        if mask:
            inputs += [
                helper.make_tensor_value_info("pixel_mask", onnx.TensorProto.INT64, [1, 8, 8])
            ]
        graph = helper.make_graph(
            nodes or [constant(*output) for output in outputs.items()],
            "detector",
            inputs,
            [helper.make_tensor_value_info(name, kind, x.shape) for name, x in outputs.items()],
        )
        model = helper.make_model(
            graph, ir_version=10, opset_imports=[helper.make_opsetid("", opset)]
        )
        helper.set_model_props(model, {key: str(value) for key, value in metadata.items()})
        onnx.save(model, str(tmp_path / "model.onnx"))
        args = ("see", "a.png", "--fast", "--detector", "model.onnx", *options)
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


def test_a_model_of_16_bits_gets_the_image_and_is_read(detect):
    """Its score is the mean of the input, in which the picture fills half and grey the rest."""
    [output], mask = yolov8(2, 1), np.zeros((1, 6, 21))
    output[0, 5, 0], mask[0, 5, 0] = 0, 1
    nodes = [constant("box", output, np.float16), constant("mask", mask, np.float16)]
    nodes += [
        helper.make_node("ReduceMean", ["images"], ["mean"], keepdims=0),
        helper.make_node("Mul", ["mean", "mask"], ["score"]),
        helper.make_node("Add", ["box", "score"], ["out0"]),
    ]
    [bed] = detect([output], nodes=nodes, half=True, names=TWO)["detections"]
    assert bed == ONE_BED[0] | {"score": pytest.approx((119 + 114) / 2 / 255, abs=0.002)}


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


def test_a_cut_model_is_named(placegraph, detect, tmp_path):
    (tmp_path / "cut.onnx").write_bytes(b"\x08\x07\x12")
    message = placegraph("see", "a.png", "--detector", "cut.onnx", status=1).stderr
    assert "cut.onnx: ONNX Runtime cannot load it" in message


def rows(first, count=300):
    table = np.zeros((1, count, len(first)))
    table[0, 0] = first
    return table


@pytest.mark.parametrize("first", [(0.5, 0.5, 0.5, 0.5, 0.75, 1), (0.5, 0.5, 0.5, 0.5, 0.1, 0.75)])
@pytest.mark.parametrize(
    "metadata",
    [
        {"head": "RTDETRDecoder"},
        {"description": "Ultralytics rt-detr-l model trained on coco.yaml"},
    ],
)
def test_rt_detr_is_read_with_a_class_or_a_score_for_each(detect, first, metadata):
    assert detect([rows(first)], names=TWO, **metadata)["detections"] == ONE_BED


@pytest.mark.parametrize("metadata", [{"end2end": True}, {"args": {"nms": True}}, {}])
def test_end_to_end_yolo_with_two_classes_is_no_grid(detect, metadata):
    assert detect([rows((16, 24, 48, 40, 0.75, 1))], names=TWO, **metadata)["detections"] == ONE_BED


def test_rf_detr_has_sigmoids_and_its_boxes_first(detect):
    logits = np.full((1, 300, 3), -6.0)
    logits[0, 0, 1] = np.log(3)
    outputs = {"dets": np.full((1, 300, 4), 0.5), "labels": logits}
    stored = json.dumps({"class_id_to_name": TWO})
    assert detect(outputs, rfdetr_inference=stored)["detections"] == ONE_BED


def test_what_cannot_be_told_is_refused(detect):
    assert "obb" in detect(yolov8(3, 1), names=TWO, task="obb", status=1)
    assert "not in pixels" in detect([rows((0.5, 0.5, 0.5, 0.5, 0.75, 1))], names=TWO, status=1)
    unnamed = [np.full((1, 300, 92), -6.0), np.full((1, 300, 4), 0.5)]
    assert "RF-DETR" in detect(unnamed, status=1)


def probe(output, base, slots, x, y):
    """Nodes that add the red, green and blue of one input pixel to three places of `base`."""
    spread = np.zeros((3, base.size))
    for channel, slot in enumerate(slots):
        spread[channel, np.ravel_multi_index(slot, base.shape)] = 1
    return [
        constant("at", [[0, channel, y, x] for channel in range(3)], np.int64),
        helper.make_node("GatherND", ["images", "at"], ["pixel"]),
        constant("spread", spread),
        helper.make_node("MatMul", ["pixel", "spread"], ["flat"]),
        constant("shape", base.shape, np.int64),
        helper.make_node("Reshape", ["flat", "shape"], ["shaped"]),
        constant("base", base),
        helper.make_node("Add", ["shaped", "base"], [output]),
    ]


COLOURS = {0: "stove", 1: "bed", 2: "sofa"}  # For red, green and blue.


def scores(answer):
    found = {each["name"]: each["score"] for each in answer["detections"]}
    return pytest.approx([found[name] for name in COLOURS.values()], abs=1e-3)


@pytest.mark.parametrize(("y", "expected"), [(32, [0.8, 0.4, 0.2]), (15, [114 / 255] * 3)])
def test_yolo_gets_rgb_from_0_to_1_between_grey_bars(detect, y, expected):
    base = np.zeros((1, 7, 21))
    base[0, :4] = 32
    nodes = probe("out0", base, [(0, 4 + i, i) for i in range(3)], 32, y)
    assert expected == scores(detect([base], "--min-score", 0.1, nodes=nodes, names=COLOURS))


def test_rt_detr_gets_rgb_from_0_to_1_stretched(detect):
    base = np.zeros((1, 300, 7))
    base[..., :4] = 0.5
    nodes = probe("out0", base, [(0, i, 4 + i) for i in range(3)], 0, 0)
    answer = detect([base], "--min-score", 0.1, nodes=nodes, names=COLOURS, head="RTDETRDecoder")
    assert scores(answer) == [0.8, 0.4, 0.2]


def test_detr_gets_imagenets_scaling_stretched(detect):
    base, boxes = np.full((1, 3, 4), -30.0), np.full((1, 3, 4), 0.5)
    base[0, :, 3] = base[0, [0, 1, 2], [0, 1, 2]] = 0
    nodes = [*probe("out0", base, [(0, i, i) for i in range(3)], 0, 0), constant("out1", boxes)]
    scaled = (np.array([0.8, 0.4, 0.2]) - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
    answer = detect([base, boxes], "--min-score", 0.1, nodes=nodes, names=COLOURS)
    assert list(1 / (1 + np.exp(-scaled))) == scores(answer)
