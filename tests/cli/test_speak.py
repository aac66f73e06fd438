"""Live speech, and help with aiming."""

import ctypes
import io
import json
import os
import random
import shutil
import subprocess
import wave

import pytest
from PIL import Image, ImageChops, ImageFilter
from support.sign_frames import SIZE, bare_wall, drawn, write_walk


@pytest.fixture
def corridor(root):
    return Image.open(root / "data/samples/corridor.jpg").convert("RGB").resize(SIZE)


def aims(placegraph, shots):
    write_walk(placegraph.folder / "walk.mp4", shots)
    return [each.get("aim") for each in placegraph.lines("see", "walk.mp4", "--fast")]


@pytest.mark.parametrize(
    ("problem", "spoil"),
    [
        (None, lambda image: image),
        ("covered", lambda image: Image.new("RGB", SIZE, (120, 10, 5))),
        ("dark", lambda image: bare_wall().point(lambda level: level // 8)),
        ("blurred", lambda image: image.filter(ImageFilter.GaussianBlur(14))),
        (
            "cut_right",
            lambda image: ImageChops.offset(drawn([("Airport and Harbour", "left")]), 250, 100)
            .crop((250, 0, 640, 480))
            .resize(SIZE),
        ),
    ],
)
def test_what_keeps_the_camera_from_seeing_is_named_once_it_lasts(
    placegraph, corridor, problem, spoil
):
    found = aims(placegraph, [(spoil(corridor), 3)])
    assert set(found[:7]) == {None} and found[-1] == problem


def test_blindness_is_said_sparingly_and_so_is_its_end(placegraph):
    black = Image.new("RGB", SIZE)
    write_walk(
        placegraph.folder / "walk.mp4",
        [(black, 1), (bare_wall(), 1), (black, 20), (bare_wall(), 1)],
    )
    lines = placegraph("see", "walk.mp4", "--fast").stdout.splitlines()
    said = [line[:18] for line in lines if "see" in line]
    assert said == ["3.6 s: The lens is", "18.6 s: The lens i", "22.6 s: I can see "]


def test_one_fault_after_another_is_still_an_unusable_picture(placegraph, corridor):
    shots = [(Image.new("RGB", SIZE), 1), (corridor.filter(ImageFilter.GaussianBlur(14)), 1)]
    assert aims(placegraph, shots * 2)[-1] == "blurred"


def voice(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    return os.environ | {"PATH": str(folder)}


@pytest.mark.parametrize("name", ["espeak-ng", "spd-say"])
def test_a_hazard_cuts_off_the_voice(placegraph, name):
    script = f'echo "start $*" >>log; {shutil.which("sleep")} 4; echo "end $*" >>log'
    shots = [(drawn([("Airport", "left")]), 2), (drawn([("Mind the step", None)]), 2)]
    write_walk(placegraph.folder / "walk.mp4", shots)
    placegraph("see", "walk.mp4", "--fast", "--speak", env=voice(placegraph.folder, name, script))
    log = (placegraph.folder / "log").read_text().splitlines()
    assert log[0].endswith("-- Airport: go left.") and "-- Caution" in log[1]
    assert log[2] == log[1].replace("start", "end")


def test_a_voice_that_fails_or_is_missing_is_an_error(placegraph, root):
    command = ["see", root / "data/samples/corridor.jpg", "--fast", "--speak"]
    assert "install one" in placegraph(*command, status=1, env=os.environ | {"PATH": "."}).stderr
    broken = voice(placegraph.folder, "espeak-ng", "exit 1")
    assert "every kanji alike" in placegraph(*command, "--language", "ja", status=2).stderr
    assert "nothing can be heard" in placegraph(*command, status=1, env=broken).stderr


def seconds_to_say(text):
    sound = subprocess.run(
        ["espeak-ng", "--stdout", "--", text], capture_output=True, check=True
    ).stdout
    with wave.open(io.BytesIO(sound)) as header:
        return len(sound) / header.getframerate() / header.getsampwidth()


class Session:
    """Through the C interface."""

    def __init__(self, root, **options):
        self.c = c = ctypes.CDLL(root / "build/lib/libplacegraph_c.so")
        c.placegraph_open.restype = ctypes.c_void_p
        c.placegraph_see.restype = c.placegraph_ask.restype = c.placegraph_error.restype = (
            ctypes.c_char_p
        )
        self.handle = ctypes.c_void_p(c.placegraph_open(json.dumps(options).encode()))

    def see(self, image, t):
        pixels, size = image.tobytes(), ctypes.c_size_t
        shape = *image.size, size(3 * image.width), ctypes.c_double(t)
        return self.parsed(
            self.c.placegraph_see(self.handle, pixels, size(len(pixels)), b"rgb8", *shape)
        )

    def ask(self, t, **request):
        reply = self.c.placegraph_ask(self.handle, json.dumps(request).encode(), ctypes.c_double(t))
        return self.parsed(reply)

    def parsed(self, reply):
        return json.loads(reply) if reply else {"error": self.c.placegraph_error().decode()}


def test_on_a_walk_dense_with_signs_all_that_is_said_is_timely(root):
    """The voice takes as long as espeak-ng does, which is far longer than the walk allows."""
    chance, session = random.Random(3), Session(root, live=False)
    names = [
        f"{a} {b}"
        for a in ("North", "South", "East", "West")
        for b in ("Library", "Pharmacy", "Chapel", "Theatre", "Canteen", "Laundry", "Garden")
    ]
    chance.shuffle(names)
    hazards = {1: "Mind the step", 4: "Caution wet floor", 6: "Mind the gap"}
    seen, confirmed, started, ends, last = {}, {}, [], 0, None
    for step in range(90):
        shot, t = step // 10, step / 5
        if step % 10 == 0:
            panels = [
                (name, way)
                for name, way in zip(
                    names[3 * shot :], chance.sample(["left", "right", "up"], 3), strict=False
                )
            ]
            frame = drawn([*panels, (hazards[shot], None)] if shot in hazards else panels)
        seen |= {name: t for name, _ in panels}
        reply = session.see(frame, t)
        if shot in hazards and "hazard" in json.dumps(reply["sight"]["events"]):
            confirmed.setdefault(shot, t)
        say = reply["say"] or (last and t >= ends and session.ask(t, spoken=last["id"])["say"])
        if say:
            last, ends = say, t + seconds_to_say(say["text"])
            started.append((t, say))
            for name in names:
                assert name not in say["text"] or t - seen[name] <= 2
    warned = [t for t, say in started if say["urgency"] == "hazard"]
    assert len(confirmed) == 3 and all(
        any(0 <= t - at <= 1 for t in warned) for at in confirmed.values()
    )
    assert sum(say["urgency"] == "direction" for _, say in started) >= 4


def test_the_floor_a_repeat_more_and_bad_requests_through_c(root, corridor):
    session = Session(root, live=False)
    session.ask(0, pitch=-1.2)
    said = [session.see(bare_wall(), step / 5)["say"] for step in range(10)]
    [first] = [say for say in said if say and "floor" in say["text"]]
    session.ask(2, spoken=first["id"])
    again = session.ask(2, repeat=True)["say"]
    assert again["text"] == first["text"] == "The camera points at the floor. Raise it."
    session.ask(9, spoken=again["id"])
    assert session.ask(9, more=True)["say"]["text"] == "I have nothing more to tell."
    assert 'no key "avoids"' in session.ask(9, to="exit", avoids=["stairs"])["error"]
    assert "cannot be that string" in session.ask(9, to="exit", avoid="stairs")["error"]
    assert not Session(root, map="absent.json").handle


def test_a_second_hazard_is_said_and_so_is_a_sign_that_is_asked_for_late(root):
    session, said = Session(root, live=False), []
    session.ask(0, find="toilet")
    hazard, way = drawn([("Mind the step", None)]), drawn([("Airport", "right")])
    for step, frame in enumerate([hazard] * 5 + [bare_wall()] * 25 + [hazard] * 5 + [way] * 5):
        if say := session.see(frame, step / 5)["say"]:
            said.append(say["urgency"])
            session.ask(step / 5, spoken=say["id"])
    assert said == ["hazard", "hazard"]
    assert session.ask(8, find="Airport")["say"]["text"] == "Airport: go right."


def test_mistakes_in_c_that_would_bring_silence_are_errors(root):
    session = Session(root, live=False)
    assert 'send "to"' in session.ask(0, avoid=["stairs"])["error"]
    assert "does not match" in session.see(bare_wall().convert("RGBA"), 0)["error"]
    assert "in seconds" in [session.see(bare_wall(), 200 * i) for i in range(5)][-1]["error"]


def test_the_c_example_reads_a_sign_with_few_libraries(root, tmp_path, corridor):
    library = root / "build/lib"
    flags = [
        "-std=c99",
        "-Wall",
        "-Werror",
        f"-I{root}/engine/include",
        f"-L{library}",
        f"-Wl,-rpath,{library}",
    ]
    subprocess.run(
        [
            "cc",
            root / "docs/examples/c/guide.c",
            *flags,
            "-lplacegraph_c",
            "-o",
            tmp_path / "guide",
        ],
        check=True,
    )
    command = [tmp_path / "guide", '{"to": "toilet"}', *map(str, SIZE)]
    printed = subprocess.run(
        command, input=corridor.tobytes() * 8, capture_output=True, check=True
    ).stdout
    assert "Toilet: go right." in [
        (json.loads(line)["say"] or {}).get("text") for line in printed.splitlines()
    ]
    linked = subprocess.check_output(["objdump", "-p", library / "libplacegraph_c.so"], text=True)
    needed = {line.split()[1].split(".so")[0] for line in linked.splitlines() if "NEEDED" in line}
    own = {
        "libopencv_core",
        "libopencv_imgproc",
        "libonnxruntime",
        "libfmt",
        "libutf8proc",
        "libyaml-0",
    }
    assert {name for name in needed if not name.startswith("ld-")} - {
        "libstdc++",
        "libm",
        "libgcc_s",
        "libc",
    } == own
