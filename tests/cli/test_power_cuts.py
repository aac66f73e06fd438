"""A power cut keeps only what was synced. A graph is then old or new, and new once a write ends."""

import os
import random
import shutil
import socket
import struct
import subprocess
from pathlib import Path

import pytest


class Disk:
    """What has been synced below a folder, by inode. All are held open, so that none is reused."""

    def __init__(self, root):
        self.root, self.held, self.synced = root, {}, {}
        self.synced.update(self.now())

    def read(self, path):
        inode = path.stat().st_ino
        if inode not in self.held:
            self.held[inode] = (os.open(path, os.O_RDONLY), path.is_dir())
        if path.is_dir():
            return inode, {entry.name: self.read(entry)[0] for entry in path.iterdir()}
        return inode, path.read_bytes()

    def now(self):
        return dict(self.read(path) for path in [self.root, *self.root.rglob("*")])

    def sync(self, path):
        inode, self.synced[inode] = self.read(path)

    def after_cut(self, chance):
        """Without `chance` all that is unsynced is lost; with it, some has reached the disk."""
        now = self.now()

        def survivor(inode):
            is_folder = self.held[inode][1]
            sure = self.synced.get(inode, {} if is_folder else b"")
            latest = now.get(inode, sure) if chance else sure
            if is_folder:
                names = chance.choice([sure, latest]) if chance else sure
                return {name: survivor(child) for name, child in sorted(names.items())}
            grew = chance and latest.startswith(sure)
            return latest[: chance.randint(len(sure), len(latest))] if grew else sure

        return survivor(self.root.stat().st_ino)

    def close(self):
        for descriptor, _ in self.held.values():
            os.close(descriptor)


def restore(tree, path):
    if isinstance(tree, bytes):
        path.write_bytes(tree)
        return
    path.mkdir()
    for name, child in tree.items():
        restore(child, path / name)


def cuts(placegraph, *args):
    """The different things that a cut could leave of `disk` during the command, and after it."""
    disk, chance, during = Disk(placegraph.folder / "disk"), random.Random(5), []
    ours, theirs = socket.socketpair()
    layer = {
        "LD_PRELOAD": str(placegraph.path.with_name("libfile_layer.so")),
        "FILE_LAYER_SOCKET": str(theirs.fileno()),
    }
    command = [placegraph.path, *args]
    with (
        ours,
        subprocess.Popen(
            command, cwd=placegraph.folder, env=os.environ | layer, pass_fds=[theirs.fileno()]
        ) as process,
    ):
        theirs.close()
        while message := ours.recv(4):
            for tree in (disk.after_cut(None), disk.after_cut(chance)):
                if tree not in during:
                    during.append(tree)
            [descriptor] = struct.unpack("i", message)
            if descriptor >= 0:
                disk.sync(Path(f"/proc/{process.pid}/fd/{descriptor}"))
            ours.send(b"!")
    assert process.returncode == 0
    after = [disk.after_cut(None), disk.after_cut(chance)]
    disk.close()
    return during, after


@pytest.mark.parametrize(
    ("write", "old", "new"),
    [
        ("first", set(), {"hall"}),
        ("ingest", {"lab", "vault"}, {"lab", "vault", "hall"}),
        ("forget", {"lab", "vault"}, {"lab"}),
        ("migrate", {"bathroom", "kitchen", "Büro"}, {"bathroom", "kitchen", "Büro", "hall"}),
    ],
)
def test_power_cuts(placegraph, root, write, old, new):
    folder, graph = placegraph.folder, "disk/graphs/graph"
    for scene in ("lab", "vault", "hall", "probe"):
        placegraph.write(f"{scene}.jsonl", [{"id": "1", "scene": scene, "objects": [scene]}])
    (folder / "disk").mkdir()
    if write == "migrate":
        shutil.copytree(root / "tests/released/version1/graph", folder / graph)
    elif write != "first":
        placegraph("ingest", "--graph", graph, "--effort", "0.1", "lab.jsonl", "vault.jsonl")
    command = ("forget", "--scene", "vault") if write == "forget" else ("ingest", "hall.jsonl")
    during, after = cuts(placegraph, *command, "--graph", graph)

    def scenes():
        return {
            row["name"] for row in placegraph.lines("info", "--graph", graph, "--list", "scenes")
        }

    def holds_secret():
        return any(b"vault" in p.read_bytes() for p in (folder / graph).rglob("*") if p.is_file())

    outcomes = []
    for tree in during + after:
        shutil.rmtree(folder / "disk")
        restore(tree, folder / "disk")
        published = scenes() if old or (folder / graph / "graph.pack").exists() else set()
        is_wiped = not holds_secret()
        placegraph("ingest", "--graph", graph, "probe.jsonl")
        stored = scenes() - {"probe"}
        assert (published, stored) in [(old, old), (old, new), (new, new)]
        assert holds_secret() == ("vault" in stored)
        outcomes.append((published, is_wiped))
    assert outcomes[0][0] == old
    assert outcomes[-2:] == [(new, "vault" not in new)] * 2
    print(write, len(outcomes))


def test_a_map_is_old_or_new(placegraph):
    (placegraph.folder / "disk").mkdir()
    teach = ("map", "teach", "--map", "disk/m.json", "--scene", "office", "--room")
    placegraph(*teach, "den")
    old = (placegraph.folder / "disk/m.json").read_bytes()
    during, after = cuts(placegraph, *teach, "study")
    new = (placegraph.folder / "disk/m.json").read_bytes()
    assert {tree["m.json"] for tree in during} | {new} == {old, new}
    assert [tree["m.json"] for tree in after] == [new, new]
    assert b"study" in new
