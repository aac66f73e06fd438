"""Times each kind of work through each interface: interfaces.py PHOTOGRAPH

Times are by the clock on the wall, since a server's are spent in two processes. Run ./dev test and
./dev bench first. Images are read as with --fast, on one thread.
"""

import ctypes
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from measure import PROGRAM, ROOT
from PIL import Image

sys.path.insert(0, str(ROOT / "build/python"))
import placegraph

ROS, FRAME_SECONDS = ROOT / "build/ros", 0.25  # Frames so far apart are all read.
FAST = ["--fast", "--threads", "1"]


@dataclass
class Job:
    work: str
    size: str
    file: Path
    calls: int

    def names(self) -> list[str]:
        return self.file.read_text().splitlines()


def seconds_of(job: Job, call: Callable[[float], object], rest: float = 0) -> float:
    call(0)
    total = 0.0
    for number in range(1, job.calls + 1):
        if rest:
            time.sleep(rest)
        start = time.perf_counter()
        call(FRAME_SECONDS * number)
        total += time.perf_counter() - start
    return total / job.calls


@contextmanager
def running(command: list[Any], **options: Any) -> Iterator[subprocess.Popen[str]]:  # noqa: ANN401
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, **options
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def in_cpp(job: Job) -> float:
    command = [PROGRAM.with_name("interface_speed"), job.work, job.file, job.calls]
    return float(subprocess.check_output(list(map(str, command))))


def in_command(job: Job) -> float:
    """Start-up is taken out, except from a route, which is one to a process."""

    def run(*arguments: object, lines: str = "") -> float:
        command, start = list(map(str, [PROGRAM, *arguments, "--json"])), time.perf_counter()
        subprocess.run(command, input=lines.encode(), stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    def repeated(count: int) -> float:
        if job.work == "photograph":
            return run("see", *FAST, *[job.file] * count)
        if job.work == "frame":
            film = job.file.with_name(f"{job.file.stem}-{count}.mp4")
            still = ["-loop", "1", "-r", str(1 / FRAME_SECONDS), "-i", str(job.file)]
            encode = f"-frames:v {count} -pix_fmt yuv420p -preset veryfast".split()
            subprocess.run(["ffmpeg", "-v", "error", *still, *encode, film], check=True)
            return run("see", *FAST, film)
        verb = ["query", "--threads", "1"] if job.work == "list" else ["track", "--sensor", "coco"]
        return run(
            *verb, "--input", "-", lines=(json.dumps({"objects": job.names()}) + "\n") * count
        )

    if job.work == "route":
        return min(run("route", "start", "goal", "--map", job.file) for _ in range(5))
    return (repeated(2 + 2 * job.calls) - repeated(2)) / (2 * job.calls)


def in_python(job: Job) -> float:
    if job.work == "route":
        engine = placegraph.Engine(map=job.file)
        return seconds_of(job, lambda _: engine.route("start", "goal"))
    if job.work == "list":
        engine, names = placegraph.Engine(), job.names()
        return seconds_of(job, lambda _: engine.query(names))
    if job.work == "detections":
        tracker = placegraph.Tracker(placegraph.Engine(sensor="coco"))
        scored = [(name, 0.9) for name in job.names()]
        return seconds_of(job, lambda t: tracker.update(scored, t))
    seeing = placegraph.ImageEngine(fast=True, threads=1)
    if job.work == "photograph":
        return seconds_of(job, lambda _: seeing.see(job.file))
    follower, pixels = placegraph.ImageTracker(seeing, live=True), np.array(Image.open(job.file))
    return seconds_of(job, lambda t: follower.update(pixels, "rgb", t))


def in_c(job: Job) -> float | None:
    if job.work != "frame":
        return None
    library, image = ctypes.CDLL(str(ROOT / "build/lib/libplacegraph_c.so")), Image.open(job.file)
    library.placegraph_open.restype = ctypes.c_void_p
    library.placegraph_see.restype = ctypes.c_char_p
    session, pixels = ctypes.c_void_p(library.placegraph_open(b'{"threads": 1}')), image.tobytes()
    layout = [ctypes.c_size_t(len(pixels)), b"rgb8", *image.size, ctypes.c_size_t(3 * image.width)]

    def see(t: float) -> None:
        assert library.placegraph_see(session, pixels, *layout, ctypes.c_double(t))

    seconds = seconds_of(job, see)
    library.placegraph_close(session)
    return seconds


def over_http(job: Job) -> float | None:
    if job.work in ("detections", "route"):
        return None
    with running([PROGRAM, "serve", *FAST, "--port", "0"]) as server:
        assert server.stdout
        connection = HTTPConnection(urlsplit(server.stdout.readline().split()[1]).netloc)

        def post(path: str, body: bytes) -> dict[str, str]:
            connection.request("POST", f"/api/{path}", body)
            reply = dict(json.load(connection.getresponse()))
            assert "error" not in reply, reply
            return reply

        if job.work == "list":
            job = Job(job.work, job.size, job.file, 200)
            typed = ", ".join(job.names()).encode()
            return seconds_of(job, lambda _: post("query", typed))
        body = job.file.read_bytes()
        if job.work == "photograph":
            return seconds_of(job, lambda _: post("see", body))
        path = f"sessions/{post('sessions', b'')['session']}/frame"
        return seconds_of(job, lambda _: post(path, body), rest=FRAME_SECONDS)


def in_node(job: Job) -> float | None:
    if job.work in ("list", "photograph"):
        return None
    plan: dict[str, Any] = {"input": "detections", "frame": {}, "calls": min(job.calls, 200)}
    settings = ["max_age:=0", "fast:=true", "threads:=1"]
    if job.work == "route":
        settings.append(f"map:={job.file}")
    elif job.work == "detections":
        plan["frame"] = {"detections": [[(name, 0.9)] for name in job.names()]}
    else:
        plan |= {"input": "compressed_image", "frame": {"data": job.file.read_bytes().hex()}}
    paths = [ROOT / "build/python", ROOT / "tests/ros", *ROS.glob("install/lib/*/site-packages")]
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(map(str, paths)),
        "LD_LIBRARY_PATH": str(ROS / "install/lib"),
        "AMENT_PREFIX_PATH": f"{ROS / 'install'}:{ROS}",
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_HOME": str(job.file.parent),
    }
    node = [ROS / "bin/python", ROS / "install/lib/placegraph_ros/place", "--ros-args"]
    options = [word for each in [*settings, f"input:={plan['input']}"] for word in ("-p", each)]
    with running([*node, *options], env=environment):
        timer = [ROS / "bin/python", Path(__file__).with_name("node_speed.py")]
        return float(
            subprocess.check_output(timer, input=json.dumps(plan).encode(), env=environment)
        )


def jobs(photograph: Path, folder: Path) -> Iterator[Job]:
    chance = random.Random(1)
    known = sorted(edge.object for edge in placegraph.describe("office", top=400).typical)
    coco = ["chair", "person", "laptop", "cup", "book", "tv", "bottle", "dining table", "mouse"]
    for work, names, counts in (
        ("list", [x for x in known if "," not in x], (3, 200)),
        ("detections", coco, (5, 300)),
    ):
        for count in counts:
            (file := folder / f"{work}{count}").write_text(
                "\n".join(chance.choices(names, k=count))
            )
            yield Job(work, f"{count} objects", file, 200_000 // (count + 5))
    for work, sizes in (("photograph", (640, 4032)), ("frame", (640, 1920))):
        for width in sizes:
            size, file = (width, width * 3 // 4), folder / f"{work}{width}.jpg"
            Image.open(photograph).convert("RGB").resize(size).save(file, quality=85)
            yield Job(work, "{} x {}".format(*size), file, 15)
    for count in (10, 1000):
        names, building = (
            ["start", *(f"room {i}" for i in range(count - 2)), "goal"],
            placegraph.Map(),
        )
        for i, name in enumerate(names):
            building.teach(name, [chance.sample(coco, 5)])
            for other in {i - 1, i - 30} & set(range(i)):
                building.connect(names[other], name)
        building.save(file := folder / f"map{count}.json")
        yield Job("route", f"{count} rooms", file, 200)


def main(photograph: Path) -> None:
    ways = {"C++": in_cpp, "command": in_command, "Python": in_python, "C": in_c}
    ways |= {"node": in_node, "HTTP": over_http}
    print(f"{'Milliseconds a call':26}", *(f"{name:>9}" for name in ways))
    with tempfile.TemporaryDirectory() as folder:
        for job in jobs(photograph, Path(folder)):
            times = [way(job) for way in ways.values()]
            cells = (" " * 9 if each is None else f"{1000 * each:9.3g}" for each in times)
            print(f"{job.work:12}{job.size:14}", *cells, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
