"""Fetching models, from a hub of the test's own on loopback."""

import contextlib
import os
import socket
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from PIL import Image

BUILT_IN = ["builtin-signs", "builtin-look"]
WORDS = "pp-ocrv6-small"
LARGE = ["dinov2-small", "detr-resnet-50"]
DINOV2 = "facebook/dinov2-small/model.safetensors"


class Handler(BaseHTTPRequestHandler):
    """Redirects to the file, as the hub does."""

    def do_GET(self):
        hub, path = self.server, urlsplit(self.path).path
        if "/resolve/" in path:
            hub.asked.append(self.path)
            self.send_response(404 if any(name in path for name in hub.absent) else 302)
            self.send_header("Location", "/blobs" + path.split("/resolve/")[0])
            self.end_headers()
            return
        hub.may_send.wait()
        body = (hub.models / path.removeprefix("/blobs/") / "model.safetensors").read_bytes()
        sent = hub.spoil(body)
        self.send_response(200)
        self.send_header("Content-Length", str(max(len(body), len(sent))))
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            self.wfile.write(sent)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(models, tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.models, server.asked, server.absent, server.spoil = models, [], [], bytes
    # The reader of words is there already, since the hub's own file may not be to hand.
    (tmp_path / "models").mkdir()
    for path in set(models.iterdir()) - {models / "facebook"}:
        (tmp_path / "models" / path.name).symlink_to(path)
    server.may_send, server.url = threading.Event(), f"http://127.0.0.1:{server.server_port}"
    server.may_send.set()
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.delenv("HF_HUB_OFFLINE")
    monkeypatch.setenv("HF_ENDPOINT", server.url + "/")
    monkeypatch.setenv("PLACEGRAPH_MODELS", str(tmp_path / "models"))
    Image.new("RGB", (64, 48), "tan").save(tmp_path / "wall.png")
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.may_send.set()
    server.shutdown()
    server.server_close()
    for file in tmp_path.rglob("*.safetensors"):
        file.unlink()


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def states(placegraph, *options):
    return [model["state"] for model in placegraph.lines("models", "list", *options)][:2]


def test_first_use_says_what_it_fetches_and_the_second_fetches_nothing(placegraph, hub):
    assert states(placegraph) == ["missing", "missing"] and not hub.asked
    first = placegraph("see", "wall.png").stderr.splitlines()
    assert "88 MB" in first[0] and "167 MB" in first[0] and "127.0.0.1" in first[0]
    assert first[-1] == "detr-resnet-50: 100%"
    assert hub.asked[0] == (
        "/facebook/dinov2-small/resolve/ed25f3a31f01632728cabb09d1542f84ab7b0056/model.safetensors"
    )
    assert placegraph.json("see", "wall.png")["models"] == [*BUILT_IN, *LARGE, WORDS]
    assert len(hub.asked) == 2 and states(placegraph) == ["ready", "ready"]


@pytest.mark.parametrize(
    "spoil",
    [lambda body: body[:1000], lambda body: body[:-1] + b"?", lambda body: body + b"more"],
    ids=["cut", "changed", "longer"],
)
def test_a_spoilt_download_is_neither_used_nor_kept(placegraph, hub, tmp_path, spoil):
    hub.spoil, hub.absent = spoil, ["detr"]
    assert placegraph.json("see", "wall.png")["models"] == [*BUILT_IN, WORDS]
    assert "cannot get dinov2-small" in placegraph("models", "get", status=1).stderr
    assert not [path for path in (tmp_path / "models/facebook").rglob("*") if path.is_file()]


def test_a_file_damaged_on_disk_is_noticed_and_mended(placegraph, hub, tmp_path):
    placegraph("models", "get")
    with (tmp_path / "models" / DINOV2).open("r+b") as file:
        file.seek(40_000_000)
        file.write(b"rot")
    assert states(placegraph) == ["damaged", "ready"]
    offline = placegraph.json("see", "wall.png", env=os.environ | {"HF_HUB_OFFLINE": "1"})
    assert offline["models"] == [*BUILT_IN, "detr-resnet-50", WORDS]
    placegraph("models", "get")
    assert states(placegraph) == ["ready", "ready"] and len(hub.asked) == 3


def test_one_missing_model_leaves_the_other_and_is_said_once(placegraph, hub):
    hub.absent = ["detr"]
    done = placegraph("see", "wall.png", "wall.png", "--json")
    assert done.stderr.count("no objects are found") == 1 and "404" in done.stderr
    assert done.stdout.count('"models":["builtin-signs","builtin-look","dinov2-small","pp-') == 2


def test_signs_alone_ask_only_for_the_reader_of_words(placegraph, hub):
    hub.absent = ["PP-OCR"]
    done = placegraph("signs", "read", "wall.png", "--models", "empty")
    assert done.stderr.count("only Latin words are read") == 1
    revision = "b8f84f0b80c529de40b4fbb3544b84fa7233a513"
    assert hub.asked == [f"/PaddlePaddle/PP-OCRv6_small_rec_onnx/resolve/{revision}/inference.onnx"]


def test_an_unreachable_hub_is_said_once(placegraph, hub, closed_port, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", closed_port)
    done = placegraph("see", "wall.png")
    assert done.stdout and done.stderr.count("no objects are found") == 1


def test_a_proxy_is_used(placegraph, hub, closed_port, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", closed_port)
    monkeypatch.setenv("http_proxy", hub.url)
    placegraph("models", "get")
    assert len(hub.asked) == 2 and all(path.startswith(closed_port) for path in hub.asked)


def test_nothing_is_fetched_that_is_not_needed(placegraph, hub, models, tmp_path):
    assert placegraph.json("see", "wall.png", "--fast")["models"] == BUILT_IN
    placegraph("see", "wall.png", env=os.environ | {"HF_HUB_OFFLINE": "TRUE"})
    (tmp_path / "notes.txt").write_text("no picture")
    other = placegraph.write("other.jsonl", [{"id": n, "objects": ["bed"]} for n in ("a", "b")])
    for slip in (["no_such.png"], ["."], ["notes.txt"], ["wall.png", "--objects", other]):
        placegraph("see", *slip, status=1)
    assert placegraph.json("see", "wall.png", "--models", models)["models"][2:4] == LARGE
    assert not hub.asked and not (tmp_path / "models/facebook").exists()
    placegraph("see", "wall.png", "--objects", placegraph.write("o.jsonl", [{"objects": ["bed"]}]))
    assert len(hub.asked) == 1


def test_a_folder_describes_models_of_its_own_which_are_never_fetched(
    placegraph, hub, tmp_path, root
):
    (tmp_path / "own").mkdir()
    description = tmp_path / "own/models.yaml"
    (tmp_path / "own/tiny.onnx").symlink_to(root / "data/models/look_small.onnx")
    words = "- {role: words, file: gone.onnx}\n- {role: objects, file: tiny.onnx, sha256: '00'}\n"
    description.write_text(words + "- {Role: Look, file: gone.onnx, name: mine}\n")
    assert states(placegraph, "--models", "own") == ["missing", "damaged"]
    said = placegraph("see", "wall.png", "--models", "own").stderr
    assert "Without mine (own/gone.onnx, which models.yaml names, is missing)" in said
    assert "has another checksum" in said and not hub.asked
    for text, cause in [
        ("- role: look\n  file: [", "own/models.yaml:3: "),
        ("- {role: looks, file: a}", 'but found "looks"'),
        (words + words, "words has two entries"),
        ("- {role: look, file: a, revision: main}", '"revision" is none of'),
    ]:
        description.write_text(text)
        assert cause in placegraph("see", "wall.png", "--models", "own", status=1).stderr
    assert placegraph.json("see", "wall.png", "--models", "own", "--fast")["models"] == BUILT_IN


def test_the_library_fetches_only_when_asked(hub):
    import placegraph

    with pytest.warns(UserWarning, match="download=True"):
        placegraph.ImageEngine()
    assert not hub.asked
    placegraph.ImageEngine(download=True, find_objects=False)
    assert len(hub.asked) == 1


@pytest.mark.parametrize("first_is_killed", [False, True])
def test_two_processes_share_one_download(placegraph, hub, first_is_killed):
    def start():
        return subprocess.Popen(
            [placegraph.path, "models", "get"], stderr=subprocess.PIPE, text=True
        )

    hub.may_send.clear()
    first = start()
    assert first.stderr.readline().startswith("Downloading")
    second = start()
    assert second.stderr.readline().startswith("Waiting for another process")
    if first_is_killed:
        first.kill()
    hub.may_send.set()
    for process in (first, second):
        process.communicate(timeout=120)
    assert second.returncode == 0 and states(placegraph) == ["ready", "ready"]
    assert first_is_killed or (first.returncode == 0 and len(hub.asked) == 2)


def test_see_does_not_wait_for_ever_on_another_process(placegraph, hub):
    hub.may_send.clear()
    with subprocess.Popen([placegraph.path, "models", "get"], stderr=subprocess.PIPE) as other:
        assert other.stderr.readline().startswith(b"Downloading")
        done = placegraph("see", "wall.png")
        other.kill()
    assert done.stdout and "has stalled" in done.stderr
