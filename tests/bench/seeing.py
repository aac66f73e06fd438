"""The rows for images and video. Times are for one frame, decoding included, start-up not."""

import json
import math
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from measure import ONE_THREAD, PROGRAM, ROOT, cost, report

HERE = Path(__file__).parent
MODELS = ["--models", ROOT / "build/models"]
FFMPEG = ["ffmpeg", "-v", "error"]
SECONDS_A_SHOT, MAX_DELAY = 4, 0.6
LEAD = 0.7  # Seconds before a sign. It then comes into view between two readings.


def ours(frames: list[Path], *command: object) -> tuple[float, float]:
    """Seconds and megabytes."""
    first, whole = (cost(PROGRAM, *command, *MODELS, frames[0], *more) for more in ([], frames))
    return (whole.seconds - first.seconds) / len(frames), whole.megabytes


def peer(python: Path, name: str, frames: list[Path]) -> float:
    command: list[str | Path] = [python, HERE / "peers.py", name, *frames]
    return float(subprocess.check_output(command, env=os.environ | ONE_THREAD).split()[-1])


def within(what: str, figure: float, limit: float, unit: str) -> bool:
    verdict = "ok" if figure <= limit else "SHORT"
    print(f"{verdict:5} {what:24} {figure:9.3g} {unit} (at most {limit})", flush=True)
    return figure <= limit


def signs(frames: list[Path], python: Path, folder: Path) -> list[bool]:
    paper, crop = folder / "paper.onnx", ROOT / "data/samples/signs/exit.jpg"
    subprocess.run([sys.executable, HERE / "paper_cnn.py", paper], check=True)
    times = json.loads(subprocess.check_output([PROGRAM.with_name("pictogram_speed"), paper, crop]))
    fast, megabytes = ours(frames, "see", "--fast")
    rapidocr = peer(python, "rapidocr", frames)
    return [
        report("one pictogram", times["ours"], "the paper's CNN", times["paper"], 20),
        report("signs read", ours(frames, "signs", "read")[0], "RapidOCR", rapidocr, 4),
        report("see --fast", fast, "RapidOCR", rapidocr, 12),
        within("see --fast, memory", megabytes, 150, "MB"),
    ]


def rooms(frames: list[Path], python: Path) -> list[bool]:
    seconds, megabytes = ours(frames, "see")
    return [
        report("see, on a room", seconds, "Transformers' DETR", peer(python, "detr", frames), 8),
        within("see, memory", megabytes, 900, "MB"),
    ]


def pan(frame: Path, seconds: float) -> bytes:
    """A camera pans over a photograph, at 640 x 480 and 30 frames a second."""
    moving = "scale=704:528,crop=640:480:x=16*t,format=yuv420p"
    encode = f"-t {seconds} -vf {moving} -c:v libx264 -preset veryfast -f mpegts -".split()
    return subprocess.check_output([*FFMPEG, "-loop", "1", "-r", "30", "-i", frame, *encode])


def video(frames: list[Path], folder: Path) -> list[bool]:
    start, film = folder / "start.ts", folder / "film.ts"
    start.write_bytes(pan(frames[0], 0.1))
    film.write_bytes(b"".join(pan(frame, SECONDS_A_SHOT) for frame in frames))

    def share(*options: str) -> float:
        guide = [PROGRAM, "guide", "--to", "exit", *MODELS, *options]
        seconds = cost(*guide, film).seconds - cost(*guide, start).seconds
        return seconds / (SECONDS_A_SHOT * len(frames))

    return [
        within("guide, a second of video", share(), 0.7, "s"),
        within("the same with --fast", share("--fast"), 0.3, "s"),
    ]


def delay(frames: list[Path], room: Path, folder: Path) -> bool:
    """Each sign follows a room. It is readable if its shot's first frame alone gives a way."""

    def answers(*files: Path) -> list[dict[str, Any]]:
        command = list(map(str, [PROGRAM, "see", "--json", *MODELS, *files]))
        return [json.loads(line) for line in subprocess.check_output(command).splitlines()]

    before, film, still, delays = pan(room, LEAD), folder / "shot.ts", folder / "shot.png", []
    for frame in frames:
        shot = pan(frame, 1.5)
        subprocess.run([*FFMPEG, "-y", "-i", "-", "-frames:v", "1", still], input=shot, check=True)
        if answers(still)[0]["directions"]:
            film.write_bytes(before + shot)
            told = (a["t"] for a in answers(film) if any("sign" in e for e in a["events"]))
            delays.append(next((t - LEAD for t in told if t >= LEAD), math.inf))
    late = sum(each > MAX_DELAY for each in delays)
    print(f"{len(delays)} of {len(frames)} shots are readable, and {late} are late or missed.")
    return within(f"signs later than {MAX_DELAY} s", late / max(1, len(delays)), 0.05, " ")
