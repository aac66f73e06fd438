"""ROS's recordings, as tests/ingest/bags/write.py has written them."""

import math
import shutil
import sqlite3
import subprocess

import pytest
from conftest import ROOT
from test_formats import LABELS, STAMPED

BAGS = ROOT / "tests/ingest/bags"
NAMES = sorted({path.name for path in BAGS.glob("*.*")} - {"write.py", "two_topics.bag"})


@pytest.mark.parametrize("name", NAMES)
def test_every_kind_of_bag_gives_what_was_recorded(placegraph, name):
    assert placegraph.lines("convert", BAGS / name, *LABELS) == STAMPED


def test_a_recording_that_was_split_is_read_in_order_and_left_as_it_is(placegraph):
    folder = placegraph.folder / "walk? #1"
    folder.mkdir()
    (folder / "metadata.yaml").write_text("rosbag2_bagfile_information:\n  version: 5\n")
    for name, kept in [("walk_2.db3", 8.5), ("walk_10.db3", 9)]:
        database = sqlite3.connect(shutil.copy(BAGS / "humble.db3", folder / name))
        database.executescript(
            f"DELETE FROM messages WHERE timestamp != {kept}e9;PRAGMA journal_mode = WAL"
        )
        database.close()
    assert placegraph.lines("convert", folder) == STAMPED
    assert [answer["t"] for answer in placegraph.lines("track", "--input", folder)] == [7.5, 8]
    assert "file" not in placegraph("convert", folder).stderr
    assert len(list(folder.iterdir())) == 3
    assert "name its folder" in placegraph("convert", folder / "metadata.yaml", status=1).stderr


def test_one_of_several_topics_must_be_chosen(placegraph):
    bag = ("convert", BAGS / "two_topics.bag", *LABELS)
    for wrong in [(), ("--topic", "/tick"), ("--topic", "/front")]:
        said = placegraph(*bag, *wrong, status=1).stderr
        assert "/detections (vision_msgs/Detection2DArray), /rear (" in said
    assert placegraph.lines(*bag, "--topic", "rear") == STAMPED[:1]


def test_a_recording_that_was_killed_gives_its_messages_and_then_fails(placegraph):
    whole = (BAGS / "big_endian.mcap").read_bytes()
    (placegraph.folder / "cut.mcap").write_bytes(whole[: whole.index("café".encode())])
    done = placegraph("convert", "cut.mcap", status=1)
    assert done.stdout.count("\n") == 1
    assert "cut.mcap:2: the bag is cut short" in done.stderr
    assert placegraph.lines("convert", "cut.mcap", "--skip-bad") == STAMPED[:1]


def test_a_folder_has_one_topic_and_each_recording_once(placegraph):
    folder = placegraph.folder / "walk"
    folder.mkdir()
    for name, topic in [("w_0.db3", "/front"), ("w_1.db3", "/rear")]:
        database = sqlite3.connect(shutil.copy(BAGS / "humble.db3", folder / name))
        database.executescript(f"UPDATE topics SET name = '{topic}' WHERE name = '/detections'")
        database.close()
    assert "choose a topic" in placegraph("convert", folder, status=1).stderr
    assert placegraph.lines("convert", folder, "--topic", "/rear") == STAMPED
    assert "only on /rear" in placegraph("convert", folder, "--topic", "/top", status=1).stderr
    shutil.copy(BAGS / "humble.db3", folder / "w_2.db3")
    shutil.copy(BAGS / "packed_file.db3.zstd", folder / "w_2.db3.zstd")
    assert placegraph.lines("convert", folder, "--topic", "/detections") == STAMPED


def test_a_changed_byte_is_found_by_the_checksum(placegraph):
    changed = (BAGS / "big_endian.mcap").read_bytes().replace(b"bed\0", b"bee\0")
    (placegraph.folder / "a.mcap").write_bytes(changed)
    assert "checksum" in placegraph("convert", "a.mcap", status=1).stderr


def test_graphs_and_maps_are_made_from_bags(placegraph):
    bag = BAGS / "zstd.mcap"
    said = placegraph("ingest", "--graph", "g", bag, "--scene", "flat", "--effort", 0.1).stdout
    assert "Added 2 observations" in said
    said = placegraph("map", "build", "--map", "m.json", bag, "--as", "rooms").stdout
    assert "2 new rooms" in said


@pytest.mark.parametrize("name", ["plain.bag", "zstd.mcap", "humble.db3"])
def test_a_bag_on_a_pipe_is_refused(placegraph, name):
    command = [placegraph.path, "convert", "-"]
    done = subprocess.run(command, input=(BAGS / name).read_bytes(), capture_output=True)
    assert b"name its file" in done.stderr


@pytest.mark.parametrize(
    ("name", "pose"),
    [
        ("tf.db3", lambda t: [10, 20 + t, 0.25, math.pi / 2]),
        ("odometry.bag", lambda t: [10, 20 + t, 0, math.pi / 2]),
        ("no_map.db3", lambda t: [t, 0, 0, 0]),
    ],
)
def test_detections_and_images_have_the_robots_pose_at_their_stamps(placegraph, name, pose):
    bag = BAGS / "robots" / name
    for lines in [
        placegraph.lines("convert", bag, *LABELS),
        placegraph.lines("see", "--fast", bag),
    ]:
        assert [line["t"] for line in lines] == [7.5, 8]
        for line in lines:
            assert list(line["pose"].values()) == pytest.approx(pose(line["t"]))
        printed = placegraph.write("printed.jsonl", lines)
        assert [each["pose"] for each in placegraph.lines("convert", printed)] == [
            line["pose"] for line in lines
        ]


def test_what_is_no_camera_is_named(placegraph):
    see = ("see", "--fast", BAGS / "robots/tf.db3", "--topic")
    assert 'tf.db3:1: the encoding "16UC1"' in placegraph(*see, "camera/depth", status=1).stderr
    assert "only on /camera/color" in placegraph(*see, "/tf", status=1).stderr
    assert "no topic of images" in placegraph("see", "--fast", BAGS / "plain.bag", status=1).stderr
