"""The rows for images and video. Times are for one frame, decoding included, start-up not."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from measure import ONE_THREAD, PROGRAM, ROOT, cost, report

HERE = Path(__file__).parent
MODELS = ["--models", ROOT / "build/models"]
SECONDS_A_SHOT = 4


def ours(frames: list[Path], *command: object) -> tuple[float, float]:
    """Seconds and megabytes."""
    first, whole = (cost(PROGRAM, *command, *MODELS, frames[0], *more) for more in ([], frames))
    return (whole.seconds - first.seconds) / len(frames), whole.megabytes


def peer(python: Path, name: str, frames: list[Path]) -> float:
    command: list[str | Path] = [python, HERE / "peers.py", name, *frames]
    return float(subprocess.check_output(command, env=os.environ | ONE_THREAD).split()[-1])


def tesseract(frames: list[Path], folder: Path) -> float:
    def seconds(files: list[Path]) -> float:
        (folder / "frames.txt").write_text("".join(f"{file}\n" for file in files))
        return cost("tesseract", folder / "frames.txt", "-", "--psm", 11).seconds

    return (seconds([frames[0], *frames]) - seconds(frames[:1])) / len(frames)


def within(what: str, figure: float, limit: float, unit: str) -> bool:
    verdict = "ok" if figure <= limit else "SHORT"
    print(f"{verdict:5} {what:24} {figure:9.3g} {unit} (at most {limit})", flush=True)
    return figure <= limit


def signs(frames: list[Path], python: Path, folder: Path) -> list[bool]:
    paper, crop = folder / "paper.onnx", ROOT / "data/samples/signs/exit.jpg"
    subprocess.run([sys.executable, HERE / "paper_cnn.py", paper], check=True)
    times = json.loads(subprocess.check_output([PROGRAM.with_name("pictogram_speed"), paper, crop]))
    fast, megabytes = ours(frames, "see", "--fast")
    return [
        report("one pictogram", times["ours"], "the paper's CNN", times["paper"], 20),
        report(
            "signs read",
            ours(frames, "signs", "read")[0],
            "RapidOCR",
            peer(python, "rapidocr", frames),
            2.5,
        ),
        report("see --fast", fast, "tesseract --psm 11", tesseract(frames, folder), 4),
        within("see --fast, memory", megabytes, 200, "MB"),
    ]


def rooms(frames: list[Path], python: Path) -> list[bool]:
    seconds, megabytes = ours(frames, "see")
    return [
        report("see, on a room", seconds, "Transformers' DETR", peer(python, "detr", frames), 4),
        within("see, memory", megabytes, 1000, "MB"),
    ]


def video(frames: list[Path], folder: Path) -> list[bool]:
    """A camera pans over each frame in turn. This row is by the clock, on two cores."""
    pan = f"scale=704:528,crop=640:480:x=64*t/{SECONDS_A_SHOT},format=yuv420p"
    film = folder / "pan.ts"
    shots = (
        subprocess.check_output(
            [
                *["ffmpeg", "-v", "error", "-loop", "1", "-r", "30", "-i"],
                frame,
                *f"-t {SECONDS_A_SHOT} -vf {pan} -c:v libx264 -preset veryfast -f mpegts -".split(),
            ]
        )
        for frame in frames
    )
    film.write_bytes(b"".join(shots))
    cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:2]))
    command = ["taskset", "-c", cores, PROGRAM, "see", "--json", *MODELS, film]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        answers = [(time.monotonic(), json.loads(line)) for line in process.stdout or ()]
    share = (answers[-1][0] - answers[0][0]) / answers[-1][1]["t"]
    delays: dict[float, float] = {}
    for _, answer in answers:
        if answer["events"]:
            delays.setdefault(*divmod(answer["t"], SECONDS_A_SHOT))
    print(f"It spoke of {len(delays)} of {len(frames)} shots.")
    median = sorted(delays.values())[len(delays) // 2] if delays else SECONDS_A_SHOT
    return [
        within("video, a second of it", share, 1, "s"),
        within("video, median delay", median, 1.5, "s"),
    ]
