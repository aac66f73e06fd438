"""Runs the Python of docs/robots.md."""

import re

import pytest


@pytest.fixture
def example(root):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/robots.md").read_text(), re.S)
    return lambda word: next(block for block in blocks if word in block)


def test_the_tour_runs(example, root, tmp_path, monkeypatch, capsys):
    (tmp_path / "data").symlink_to(root / "data")
    monkeypatch.chdir(tmp_path)
    exec(example("cross_validate"), {})
    printed = capsys.readouterr().out
    assert printed.startswith("bedroom ")
    assert "entered kitchen" in printed


def test_the_guides_example_runs(root, monkeypatch, capsys):
    [block] = re.findall(r"```python\n(.*?)```", (root / "docs/guide.md").read_text(), re.S)
    monkeypatch.chdir(root)
    exec(block, {})
    assert capsys.readouterr().out.endswith("You have arrived at Platform 2.\n")
