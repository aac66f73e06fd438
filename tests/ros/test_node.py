"""The node, as colcon has installed it, under a real rclpy that is confined to loopback."""

import json
import os
import signal
import subprocess

import pytest
from conftest import ROOT
from PIL import Image
from support.streams import announced, random_walk

ROS = ROOT / "build/ros"
NODE = [ROS / "bin/python", ROS / "install/lib/placegraph_ros/place", "--ros-args"]
NODE += ["--params-file", ROS / "install/share/placegraph_ros/config/place.yaml"]
KITCHEN = [[("oven", 0.9)], [("toilet", 0.3), ("refrigerator", 0.8)], [("bed", 0.1)], []]
BATHROOM = [[("61", 0.9)], [("71.0", 0.9)]]


@pytest.fixture
def environment(tmp_path):
    if not (ROS / "install/lib/placegraph_ros").exists() and not os.environ.get("CI"):
        pytest.skip("needs tests/ros/prepare")
    paths = [ROOT / "build/python", *ROS.glob("install/lib/python3*/site-packages")]
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(map(str, paths)),
        "LD_LIBRARY_PATH": str(ROS / "install/lib"),
        "AMENT_PREFIX_PATH": f"{ROS / 'install'}:{ROS}",
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_DOMAIN_ID": str(1 + os.getpid() % 100),
        "ROS_HOME": str(tmp_path),
    }


@pytest.fixture
def drive(environment, tmp_path):
    def run(frames, answers=None, calls=(), stop=signal.SIGINT, goals=(), **settings):
        settings = {"input": "detections"} | settings
        plan = {"input": settings["input"], "frames": frames, "calls": calls, "goals": goals}
        plan["answers"] = len(frames) if answers is None else answers
        (tmp_path / "own.yaml").write_text(json.dumps({"/**": {"ros__parameters": settings}}))
        command = [*NODE, "--params-file", tmp_path / "own.yaml"]
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as node:
            try:
                robot = [ROS / "bin/python", ROOT / "tests/ros/robot.py"]
                heard = subprocess.check_output(
                    robot, input=json.dumps(plan), env=environment, text=True
                )
            finally:
                node.send_signal(stop)
                try:
                    log = node.communicate(timeout=60)[1]
                finally:
                    node.kill()
        assert (node.returncode, "Traceback" in log) == (0, False), log
        return json.loads(heard) | {"log": log}

    return run


def stamps(messages):
    return [
        (each["header"]["stamp"]["sec"], each["header"]["stamp"]["nanosec"]) for each in messages
    ]


def test_every_message_of_a_best_effort_detector_is_answered(drive):
    frames = [
        {"t": 100 + i / 50, "detections": KITCHEN if i < 300 else BATHROOM} for i in range(600)
    ]
    calls = [("where", {"object": "towel"}), ("route", {"to": "kitchen"})]
    heard = drive(frames, calls=calls, labels="coco80")
    assert stamps(heard["place"]) == [(100 + i // 50, i % 50 * 20_000_000) for i in range(600)]
    assert [event["phrase"] for event in heard["events"]] == ["entered kitchen", "entered bathroom"]
    assert stamps(heard["events"]) == stamps([place for place in heard["place"] if place["speech"]])
    assert json.loads(heard["place"][-1]["json"])["t"] == pytest.approx(111.98)
    assert "bathroom" in heard["replies"][0]["places"]
    assert heard["replies"][0]["object"] == "towel"
    assert "`map`" in heard["replies"][1]["error"]


def test_a_map_gives_rooms_and_routes_and_bad_frames_are_dropped(drive, tmp_path):
    rooms = [
        {"name": "galley", "objects": ["oven", "refrigerator"]},
        {"name": "den", "objects": ["bed"]},
    ]
    link = {"from": "galley", "to": "den", "distance": 4, "via": "stairs"}
    (tmp_path / "m.json").write_text(
        json.dumps({"placegraph_map": 1, "rooms": rooms, "connections": [link]})
    )
    frames = [{"t": 100 + i / 10, "detections": KITCHEN} for i in range(40)]
    frames[20:20] = [{"t": 90, "detections": KITCHEN}, {"t": 102, "detections": BATHROOM}]
    calls = [("route", {"to": "bed"}), ("route", {"to": "den", "avoid": ["stairs"]})]
    calls += [("where", {"object": "bed"}), ("where", {"object": "bed", "start": "attic"})]
    heard = drive(
        frames, 40, calls, signal.SIGTERM, input="detections_3d", map=str(tmp_path / "m.json")
    )
    assert [second for second, _ in stamps(heard["place"])] == [100 + i // 10 for i in range(40)]
    assert heard["place"][-1]["room"] == "galley"
    assert "stale" in heard["log"]
    assert "`labels=coco80`" in heard["log"]
    way, none, where, slip = heard["replies"]
    assert (way["found"], way["rooms"], way["distance"], none["found"]) == (True, ["den"], 4, False)
    assert where["places"] == ["den", "galley"]
    assert 'no room "attic"' in slip["error"]


def test_tf_tells_twin_rooms_apart_and_a_route_gives_goals(drive, tmp_path):
    rooms = [
        {"name": name, "objects": ["oven", "refrigerator"], "poses": [{"x": x, "y": 0, "yaw": 1}]}
        for name, x in [("near", 0), ("far", 40)]
    ]
    (tmp_path / "m.json").write_text(
        json.dumps(
            {"placegraph_map": 2, "rooms": rooms, "connections": [{"from": "near", "to": "far"}]}
        )
    )
    frames = [{"t": 100 + i / 10, "detections": KITCHEN, "x": 40} for i in range(40)]
    heard = drive(
        frames, calls=[("route", {"start": "near", "to": "far"})], map=str(tmp_path / "m.json")
    )
    assert heard["place"][-1]["room"] == "far"
    (goal,) = heard["replies"][0]["poses"]
    assert (goal["position"]["x"], goal["orientation"]["z"]) == pytest.approx((40, 0.4794255))


@pytest.mark.parametrize("kind", ["image", "compressed_image"])
def test_a_camera_is_read(drive, kind):
    file = ROOT / "data/samples/signs/men_toilet.jpg"
    frame = {"format": "jpeg", "data": file.read_bytes().hex()}
    if kind == "image":
        picture = Image.open(file).convert("RGBA").resize((160, 160))
        frame = {"encoding": "bgra8", "width": 160, "height": 160, "step": 644}
        frame["data"] = picture.tobytes("raw", "BGRA", 644).hex()
    heard = drive(
        [frame | {"t": 5 + i / 2} for i in range(6)],
        input=kind,
        fast=True,
        max_age=5,
        threads=1,
        device="qnn",
    )
    assert "Running on the CPU" in heard["log"]
    assert len(heard["place"]) == 6
    assert heard["events"][0]["sign"]["sign"] == "men_toilet"
    assert "men's toilet sign" in "".join(place["speech"] for place in heard["place"])


def test_a_sign_with_an_arrow_is_published_as_a_direction(drive):
    frames = [{"detections": [[("sign:exit#3@left", 0.9)]], "t": 1 + i / 10} for i in range(20)]
    last = drive(frames)["directions"][-1]
    assert (last["phrase"], stamps([last])) == ("exit 3: go left", [(2, 900_000_000)])


def test_a_bad_parameter_is_one_line(environment):
    done = subprocess.run(
        [*NODE, "-p", "map:=none.json"], env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "none.json" in done.stderr


def test_the_node_announces_what_the_command_does(drive, placegraph):
    walk = random_walk(0)
    frames = [
        {"t": frame["t"], "detections": [[(o["name"], o["score"])] for o in frame["objects"]]}
        for frame in walk
    ]
    places = drive(frames)["place"]
    printed = placegraph.lines(
        "track", "--sensor", "coco", "--input", placegraph.write("walk.jsonl", walk)
    )
    assert announced([json.loads(place["json"]) for place in places]) == announced(printed)
    ways = [place["speech"] for place in places if place["speech"].startswith("Exit")]
    assert ways == ["Exit: go left.", "Exit: go right.", "Exit: go left."]


def test_a_robot_is_guided_from_pose_to_pose(drive, tmp_path):
    rooms = [
        {"name": name, "position": [x, 0, 0], "poses": [{"x": x, "y": 0}]}
        for name, x in [("dock", 0), ("hall", 6), ("lab", 12)]
    ]
    ways = [{"from": "dock", "to": "hall"}, {"from": "hall", "to": "lab", "kind": "door"}]
    (tmp_path / "map.json").write_text(
        json.dumps({"placegraph_map": 2, "rooms": rooms, "connections": ways})
    )
    frames = [{"t": 100 + i / 10, "detections": [], "x": i / 10} for i in range(121)]
    goals = [
        {"to": "hall", "cancel": True},
        {"to": "dock"},
        {"to": "lab"},
        {"to": "lab", "avoid": ["moat"]},
    ]
    heard = drive(frames, goals=goals, map=str(tmp_path / "map.json"), map_frame="site")
    # The statuses of action_msgs/GoalStatus: succeeded is 4, cancelled 5 and aborted 6.
    assert [(each["status"], each["result"]["arrived"]) for each in heard["results"]] == [
        (5, False),
        (6, False),
        (4, True),
        (6, False),
    ]
    assert "replaced" in heard["results"][1]["result"]["error"]
    assert "moat" in heard["results"][3]["result"]["error"]
    assert [
        (each["header"]["frame_id"], each["pose"]["position"]["x"]) for each in heard["goal"]
    ] == [("site", 6), ("site", 12)]
    assert [each["sentence"] for each in heard["feedback"] if each["sentence"]][
        -1
    ] == "You have arrived at the lab."
    [markers] = (each["markers"] for each in heard["markers"])
    assert [each["text"] for each in markers if each["ns"] == "names"] == ["dock", "hall", "lab"]
    [door] = (each for each in markers if each["ns"] == "door")
    assert [point["x"] for point in door["points"]] == [6, 12]
