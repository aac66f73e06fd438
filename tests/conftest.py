"""Runs the built program as a user would."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
# The Python package, as ./dev test builds it.
sys.path.insert(0, str(ROOT / "build/python"))
# No test reaches the hub or the user's own models. Those that need the large ones ask for `models`.
os.environ |= {"HF_HUB_OFFLINE": "1", "PLACEGRAPH_MODELS": str(ROOT / "build/no-models")}

os.environ["LC_ALL"] = "C.UTF-8"  # Sentences are in the locale's language.


class Program:
    path = Path(os.environ.get("PLACEGRAPH", ROOT / "build/bin/placegraph"))

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *args, stdin="", status=0, **options):
        done = subprocess.run(
            [self.path, *map(str, args)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=self.folder,
            timeout=300,
            **options,
        )
        assert done.returncode == status, done.stderr
        return done

    def lines(self, *args, **options):
        """The JSON objects that the command prints with --json."""
        return [json.loads(line) for line in self(*args, "--json", **options).stdout.splitlines()]

    def json(self, *args, **options):
        [only] = self.lines(*args, **options)
        return only

    def write(self, name, records):
        """Writes records as JSON Lines."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return path


@pytest.fixture
def placegraph(tmp_path):
    """The program, run in an empty folder."""
    return Program(tmp_path)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture(scope="session")
def models():
    """The folder that ./dev models fills."""
    folder = ROOT / "build/models"
    if len(list(folder.glob("*/*/*"))) < 7 and not os.environ.get("CI"):
        pytest.skip("needs ./dev models")
    return folder
