"""`see` on video files, and the objects that are given for their frames."""

import json
import struct
import subprocess

import pytest
from PIL import Image

BED = "59 0.5 0.5 0.2 0.2\n"


@pytest.fixture
def ffmpeg(tmp_path):
    def run(options):
        command = ["ffmpeg", "-nostdin", "-v", "error", *options.split()]
        subprocess.run(command, cwd=tmp_path, check=True)
        return tmp_path / command[-1]

    return run


@pytest.fixture
def walk(ffmpeg):
    """Twelve frames of a bare wall, at 10 a second."""
    return ffmpeg(
        "-f lavfi -i color=tan:s=64x48:r=10:d=1.2 -c:v mjpeg -movflags faststart walk.mp4"
    )


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return ("--objects", name.split("/")[0], "--labels", "coco80")


@pytest.mark.parametrize(
    ("stored", "matrix"),
    [
        ("transpose=cclock", (0, 1, -1, 0)),
        ("transpose=clock", (0, -1, 1, 0)),
        ("hflip", (-1, 0, 0, 1)),
    ],
)
def test_a_sign_on_the_left_stays_there_however_it_is_stored(
    placegraph, ffmpeg, root, stored, matrix
):
    frame = Image.new("RGB", (480, 640), "linen")
    frame.paste(
        Image.open(root / "data/samples/signs/men_toilet.jpg").resize((110, 110)), (20, 150)
    )
    frame.save(placegraph.folder / "hall.png")
    video = ffmpeg(f"-loop 1 -r 10 -i hall.png -frames:v 2 -vf {stored} -qp 0 hall.mp4")
    data = bytearray(video.read_bytes())
    a, b, c, d = (65536 * value for value in matrix)
    struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44, a, b, 0, c, d)
    video.write_bytes(data)
    [sign] = placegraph.lines("see", video)[0]["signs"]
    assert sign["bearing"] == "left" and sign["box"][1] < 320


def test_a_video_that_is_cut_short_is_answered_and_then_reported(placegraph, walk, tmp_path):
    data = walk.read_bytes()
    walk.write_bytes(data[: data.rindex(b"\xff\xd8")])
    message = "placegraph: walk.mp4: the video is cut short, at 1.0 s\n"
    for options in [(), write(tmp_path, {"labels/walk_3.txt": BED})]:
        done = placegraph("see", "walk.mp4", "--fast", "--json", *options, status=1)
        assert (len(done.stdout.splitlines()), done.stderr) == (11, message)
    done = placegraph("see", "walk.mp4", *write(tmp_path, {"labels/walk_12.txt": BED}), status=1)
    assert (done.stdout, done.stderr) == ("", message)


@pytest.mark.parametrize(
    "files",
    [
        {"labels/walk_10.txt": BED},
        {"labels/walk_10.txt": BED, "labels/run_2.txt": BED, "labels/walk_2_3.txt": BED},
        {"walk_10.txt": BED},
        {"found.csv": "frame,name\n0,\n9,bed\n"},
        {"found.csv": "frame,name\n12,bed\n10,bed\n"},
        {"found.csv": "t,name\n0.9,bed\n"},
        {"found/run.csv": "frame,name\n0,bed\n", "found/walk.csv": "frame,name\n0,\n9,bed\n"},
        {"found.jsonl": '{"objects": []}\n' * 9 + '{"objects": ["bed"]}\n' * 3},
    ],
)
def test_a_bed_in_the_tenth_frame_shows_there(placegraph, walk, tmp_path, files):
    options = write(tmp_path, files)
    frames = placegraph.lines("see", walk, *options)
    assert [frame["scene"] for frame in frames[:10]] == [None] * 9 + ["bedroom"]
    some = placegraph.lines("see", walk, "--fps", 10 / 3, *options)
    assert [(f["id"], f["scene"]) for f in some] == [
        ("0", None),
        ("3", None),
        ("6", None),
        ("9", "bedroom"),
    ]


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"labels/run_1.txt": BED}, "labels/run_1.txt is not known to be of walk.mp4"),
        ({"labels/walk_1.txt": BED, "labels/walk_13.txt": BED}, "walk.mp4 has 12 frames"),
        ({"found.csv": "frame,name\n3,bed\n4,bed\n"}, "from 0 or from 1"),
        ({"found.jsonl": '{"objects": ["bed"]}\n' * 11}, "11 observations for the 12 frames"),
        ({"found.jsonl": '{"objects": ["bed"]}\n' * 13}, "13 observations for the 12 frames"),
    ],
)
def test_what_cannot_be_matched_is_refused_before_any_answer(placegraph, walk, files, why):
    done = placegraph("see", walk.name, "--json", *write(walk.parent, files), status=1)
    assert why in done.stderr and not done.stdout


def test_the_ids_and_times_that_see_prints_name_the_same_frames(placegraph, walk):
    [chosen] = [f for f in placegraph.lines("see", walk, "--fps", 2) if f["t"] == 0.5]
    record = json.dumps({"id": chosen["id"], "t": chosen["t"], "objects": ["bed"]})
    frames = placegraph.lines("see", walk, "--objects", "-", stdin=record)
    assert [frame["scene"] for frame in frames[:6]] == [None] * 5 + ["bedroom"]


@pytest.mark.parametrize("name", ["pi.h264", "camcorder.m2ts", "raw.y4m"])
def test_what_cameras_write_is_taken_for_a_video(placegraph, ffmpeg, name):
    video = ffmpeg(f"-f lavfi -i color=tan:s=64x48:r=25:d=0.2 -pix_fmt yuv420p {name}")
    assert len(placegraph.lines("see", video, "--fast")) == 5
