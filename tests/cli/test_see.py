"""`see`: from pixels to a place."""

import pytest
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
    assert placegraph("see", "hall.png").stdout.startswith(
        "A men's toilet sign, seen at the right of the picture."
    )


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


def test_a_given_hazard_is_spoken(placegraph, walls):
    signs = [{"label": "exit", "direction": "left"}, {"label": "words", "words": "Danger"}]
    file = placegraph.write("signs.jsonl", [{"id": "a", "signs": signs}])
    said = placegraph("see", "a.png", "--objects", file, "--find", "exit").stdout
    assert said == "Caution: a sign reading Danger. Exit: go left.\n"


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
    assert (
        placegraph("see", "walk.gif").stdout.count(
            "A men's toilet sign, seen at the left of the picture."
        )
        == 1
    )
    frames = placegraph.lines("see", "walk.gif", "--fps", 5)
    assert [f["t"] for f in frames] == pytest.approx([0, 0.2, 0.4, 0.6, 0.8, 1])
    assert frames[-1]["scene"] in TOILETS


@pytest.mark.parametrize(
    "command",
    [
        "see --fast",
        "signs read --fast",
        "signs classify",
        "signs evaluate",
        "map teach --fast --map m.json --room hall",
    ],
)
def test_every_command_that_runs_a_network_takes_threads_and_a_device(
    placegraph, sign, tmp_path, command
):
    (tmp_path / "exit").mkdir()
    (tmp_path / "exit/a.jpg").symlink_to(sign("exit"))
    arguments = [*command.split(), "." if "evaluate" in command else "exit/a.jpg"]
    done = placegraph(*arguments, "--threads", 1, "--device", "coreml")
    assert done.stderr.count("Running on the CPU, since coreml cannot be used") == 1
    assert done.stdout == placegraph(*arguments).stdout
    assert "use cpu, cuda" in placegraph(*arguments, "--device", "gpu", status=2).stderr
    assert "--threads must" in placegraph(*arguments, "--threads", -1, status=2).stderr


def test_what_is_no_video_is_named(placegraph, walls, tmp_path):
    (tmp_path / "walk.mp4").write_text("no video")
    message = placegraph("see", "walk.mp4", status=1).stderr
    assert message == "placegraph: walk.mp4: not a video that can be decoded\n"
    placegraph("see", "walk.mp4", walls[0], status=2)
    placegraph("see", status=2)
