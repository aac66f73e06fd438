"""The manual's `sh` blocks run as they stand; its `bash` blocks need the reader's own files."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NOTES = [page for top in ("data", "engine", "graph") for page in ROOT.glob(f"{top}/**/README.md")]


def examples(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    lines = "".join(blocks).replace("./dev run ", "placegraph ").splitlines()
    return [line for line in lines if line.startswith("placegraph ")]


@pytest.mark.parametrize("page", filter(examples, PAGES), ids=lambda page: page.name)
def test_examples_run(placegraph, page):
    (placegraph.folder / "data").symlink_to(ROOT / "data")
    path = f"{placegraph.path.parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        ["bash", "-xeo", "pipefail", "-c", "\n".join(examples(page))],
        cwd=placegraph.folder,
        env=os.environ | {"PATH": path},
        check=True,
    )


def test_the_readme_shows_real_answers(placegraph):
    blocks = re.findall(r"^```console\n(.*?)^```", PAGES[0].read_text(), re.MULTILINE | re.DOTALL)
    shown = re.findall(r"^\$ \./dev run (.*)\n((?:[^$].*\n)+)", "".join(blocks), re.MULTILINE)
    assert shown
    (placegraph.folder / "data").symlink_to(ROOT / "data")
    for command, output in shown:
        assert placegraph(*command.split()).stdout == output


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
