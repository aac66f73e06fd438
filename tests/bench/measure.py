"""Runs a command, and measures its CPU time and memory."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build/bin/placegraph"
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OMP_THREAD_LIMIT"], "1")


@dataclass(order=True)
class Cost:
    seconds: float
    megabytes: float


def cost(*command: object, stdin: Path | None = None) -> Cost:
    """GNU time reports the memory: a child of Python would count Python's own as its peak."""
    with (
        tempfile.NamedTemporaryFile("r") as peak,
        tempfile.TemporaryFile() as errors,
        open(stdin or os.devnull) as source,
    ):
        # OpenCV heeds no variable, only the cores that it may use.
        one_core = ["taskset", "-c", str(max(os.sched_getaffinity(0)))]
        timed = [*one_core, "/usr/bin/time", "-f", "%M", "-o", peak.name, *map(str, command)]
        process = subprocess.Popen(
            timed,
            stdin=source,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            env=os.environ | ONE_THREAD,
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            errors.seek(0)
            raise SystemExit(f"{command[0]} failed: {errors.read().decode(errors='replace')}")
        return Cost(usage.ru_utime + usage.ru_stime, int(peak.read()) / 1024)


def report(work: str, ours: float, peer: str, theirs: float, target: float) -> bool:
    met = theirs >= target * ours
    print(
        f"{'ok' if met else 'SHORT':5} {work:24} {ours:9.3g} s  {peer:26} {theirs:9.3g} s"
        f"  {theirs / ours:6.1f} times (target {target})",
        flush=True,
    )
    return met
