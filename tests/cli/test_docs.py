"""The manual's `sh` blocks run as they stand; its `bash` blocks need the reader's own files."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
WORKED = [page for page in PAGES if "```console" in page.read_text()]
NOTES = [page for top in ("data", "engine", "graph") for page in ROOT.glob(f"{top}/**/README.md")]

# What each page's examples must give, by what the samples hold.
PRINTED = {
    "formats.md": ['"scene":"kitchen"'],
    "guide.md": ["The map has no way to Platform 2 that avoids stairs."],
    "maps.md": ["room gone: garage"],
    "signs.md": [f"/{label}.jpg: {label} (" for label in ("exit", "men_toilet", "wifi", "none")],
    "training.md": ["Look for towel in", "bathroom"],
}
WRITTEN = {
    "guide.md": ["station.html", "station.geojson", "graph.geojson"],
    "maps.md": ["home.html"],
    "training.md": ["report.html", "rooms.svg", "whole/graph.pack"],
}


def examples(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    lines = "".join(blocks).replace("./dev run ", "placegraph ").splitlines()
    return [line for line in lines if line.startswith("placegraph ")]


@pytest.mark.parametrize("page", filter(examples, PAGES), ids=lambda page: page.name)
def test_examples_run(placegraph, page):
    (placegraph.folder / "data").symlink_to(ROOT / "data")
    path = f"{placegraph.path.parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-xeo", "pipefail", "-c", "\n".join(examples(page))],
        cwd=placegraph.folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert [line for line in PRINTED[page.name] if line not in done.stdout] == []
    assert all((placegraph.folder / name).stat().st_size for name in WRITTEN.get(page.name, ()))


@pytest.mark.parametrize("page", WORKED, ids=lambda page: page.name)
def test_the_answers_shown_are_real(placegraph, page):
    text = page.read_text().replace("./dev run", "placegraph")
    blocks = re.findall(r"^```console\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    shown = re.findall(r"^\$ placegraph (.*)\n((?:[^$].*\n)+)", "".join(blocks), re.MULTILINE)
    assert shown
    (placegraph.folder / "data").symlink_to(ROOT / "data")
    for command, output in shown:
        assert placegraph(*shlex.split(command)).stdout == output


@pytest.mark.parametrize("page", [*PAGES, *NOTES], ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_every_command_has_an_example(placegraph):
    def commands(*group):
        listed = placegraph(*group, "--help").stdout.split("Subcommands:")[1]
        return [(*group, name) for name in re.findall(r"^  (\w+)  ", listed, re.MULTILINE)]

    assert len(commands()) > 10
    for command in [*commands(), *commands("signs"), *commands("map")]:
        assert (
            f"Example:\n  placegraph {' '.join(command)}" in placegraph(*command, "--help").stdout
        )
