"""Tables that arrive row by row, through a pipe."""

import contextlib
import json
import select
import subprocess

import pytest


@contextlib.contextmanager
def live(placegraph):
    pipes = {name: subprocess.PIPE for name in ("stdin", "stdout", "stderr")}
    with subprocess.Popen([placegraph.path, "convert", "-"], bufsize=0, **pipes) as run:
        yield run


def answer(run, text):
    run.stdin.write(text.encode())
    assert select.select([run.stdout], [], [], 60)[0]
    return json.loads(run.stdout.readline())


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("camera,frame,label\n", "l,{},{}\n"),
        ("", '{{"camera": "l", "frame": {}, "label": "{}"}}\n'),
        ("[", '{{"camera": "l", "frame": {}, "label": "{}"}},\n'),
    ],
)
def test_a_pipe_is_answered_as_frames_arrive(placegraph, header, row):
    with live(placegraph) as run:
        first = header + row.format(1, "bed") + row.format(2, "sink")
        assert answer(run, first) == {"id": "l:1", "objects": {"bed": 1}}
        second = row.format(2, "oven") + row.format(3, "tv")
        assert answer(run, second) == {"id": "l:2", "objects": {"sink": 1, "oven": 1}}
        _, error = run.communicate(row.format(1, "lamp").encode())
        assert b"belongs to an earlier frame" in error


def test_a_pipe_is_refused_when_a_column_turns_out_to_matter(placegraph):
    with live(placegraph) as run:
        assert answer(run, "t,object,p\n1,bed,\n2,bed,\n")["objects"] == {"bed": 1}
        output, error = run.communicate(b"2,cat,0.01\n3,bed,0.9\n")
        assert (output, run.returncode) == (b"", 1)
        assert b'--column "p=' in error
