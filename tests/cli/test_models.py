"""Fetching models, from a hub of the test's own on loopback."""

import contextlib
import os
import socket
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from PIL import Image

BUILT_IN = ["builtin-signs", "builtin-look"]
WORDS = "pp-ocrv6-small"
LARGE = ["dinov2-small", "detr-resnet-50"]
BUNDLES = ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"]
DINOV2 = "facebook/dinov2-small/model.safetensors"


class Handler(BaseHTTPRequestHandler):
    """Redirects to the file, as the hub does."""

    def do_GET(self):
        hub, path = self.server, urlsplit(self.path).path
        if "/resolve/" in path:
            hub.asked.append(self.path)
            hub.tokens.append(self.headers["Authorization"])
            found = 404 if any(name in path for name in hub.absent) else 302
            status, headers = hub.refusals.pop(0) if hub.refusals else (found, {})
            self.send_response(status)
            headers["Location"] = f"{hub.store}/blobs{path.split('/resolve/')[0]}"
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            return
        hub.store_tokens.append(self.headers["Authorization"])
        hub.may_send.wait()
        body = (hub.models / path.removeprefix("/blobs/") / "model.safetensors").read_bytes()
        first = int(self.headers.get("Range", "bytes=0-")[6:].split("-")[0]) * hub.has_ranges
        hub.starts.append(first)
        body = body[first:]
        sent = hub.spoil(body)
        self.send_response(206 if first else 200)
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
    server.refusals, server.starts, server.tokens, server.store_tokens = [], [], [], []
    server.store, server.has_ranges = "", True
    # The reader of words is there already, since the hub's own file may not be to hand.
    (tmp_path / "models").mkdir()
    for path in set(models.iterdir()) - {models / "facebook"}:
        (tmp_path / "models" / path.name).symlink_to(path)
    server.may_send, server.url = threading.Event(), f"http://127.0.0.1:{server.server_port}"
    server.may_send.set()
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.delenv("HF_HUB_OFFLINE")
    monkeypatch.delenv("HF_TOKEN", raising=False)
    monkeypatch.setenv("HF_ENDPOINT", server.url + "/")
    monkeypatch.setenv("PLACEGRAPH_MODELS", str(tmp_path / "models"))
    Image.new("RGB", (64, 48), "tan").save(tmp_path / "wall.png")
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.may_send.set()
    server.shutdown()
    server.server_close()
    for file in tmp_path.rglob("*.safetensors*"):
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


def test_a_changed_download_is_neither_used_nor_kept(placegraph, hub, tmp_path):
    hub.spoil, hub.absent = lambda body: body[:-1] + b"?", ["detr"]
    assert placegraph.json("see", "wall.png")["models"] == [*BUILT_IN, WORDS]
    assert "cannot get dinov2-small" in placegraph("models", "get", status=1).stderr
    assert not [path for path in (tmp_path / "models/facebook").rglob("*") if path.is_file()]


def test_a_broken_download_goes_on_from_where_it_stopped(placegraph, hub):
    hub.spoil, hub.absent = lambda body: body[:10_000_000], ["detr"]
    assert placegraph.json("see", "wall.png")["models"] == [*BUILT_IN, LARGE[0], WORDS]
    assert hub.starts == list(range(0, 90_000_000, 10_000_000))


@pytest.mark.parametrize(
    ("is_intact", "has_ranges", "starts"),
    [(True, True, [5000]), (True, False, [0]), (False, True, [5000, 0])],
)
def test_the_next_run_completes_what_one_left(
    placegraph, hub, models, tmp_path, is_intact, has_ranges, starts
):
    partial = tmp_path / "models" / f"{DINOV2}.partial"
    partial.parent.mkdir(parents=True)
    partial.write_bytes((models / DINOV2).read_bytes()[:5000] if is_intact else bytes(5000))
    hub.absent, hub.has_ranges = ["detr"], has_ranges
    placegraph("models", "get", status=1)
    assert hub.starts == starts and states(placegraph)[0] == "ready" and not partial.exists()


def test_a_busy_hub_is_asked_again_when_it_says(placegraph, hub):
    hub.refusals = [(503, {"Retry-After": "2"}), (429, {"RateLimit": '"resolvers";r=0;t=3'})]
    said = placegraph("models", "get").stderr
    assert "503. Trying again in 2 s." in said and "429. Trying again in 3 s." in said


def test_see_gives_up_on_a_hub_that_keeps_breaking_off(placegraph, hub):
    hub.spoil = lambda body: body[:1000]
    assert placegraph.json("see", "wall.png")["models"] == [*BUILT_IN, WORDS]
    assert hub.starts == [0, 1000, 2000, 3000]  # After 1, 2 and 4 s; 8 more would pass 10.


def test_see_does_not_wait_long_for_a_busy_hub(placegraph, hub):
    hub.refusals = [(429, {"Retry-After": "600"})]
    assert placegraph.json("see", "wall.png")["models"] == [*BUILT_IN, WORDS]
    assert len(hub.asked) == 1


def test_the_token_goes_to_the_hub_and_not_to_its_store(placegraph, hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", " hf_secret\r\n")
    hub.store = hub.url.replace("127.0.0.1", "localhost")
    hub.refusals = [(401, {})]
    said = placegraph("models", "get", status=1).stderr
    assert "check HF_TOKEN" in said and "hf_secret" not in said
    assert hub.tokens == ["Bearer hf_secret"] * 2 and hub.store_tokens == [None]


@pytest.mark.parametrize("variable", [*BUNDLES, None])
def test_a_mirror_is_trusted_only_if_its_authority_is_named(
    placegraph, monkeypatch, hub, tmp_path, variable
):
    monkeypatch.chdir(tmp_path)
    subprocess.run(
        "openssl req -x509 -newkey ed25519 -nodes -keyout key.pem -out own.pem -subj /CN=mirror"
        " -addext subjectAltName=IP:127.0.0.1",
        shell=True,
        check=True,
        capture_output=True,
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("own.pem", "key.pem")
    hub.get_request = lambda: (
        tls.wrap_socket(hub.socket.accept()[0], server_side=True),
        hub.server_address,
    )
    hub.absent = ["/"]
    monkeypatch.setenv("HF_ENDPOINT", hub.url.replace("http", "https"))
    for name in BUNDLES:
        monkeypatch.setenv(name, "own.pem" if name == variable else "")
    said = placegraph("models", "get", status=1).stderr
    assert ("404" if variable else "certificate") in said and bool(hub.asked) == bool(variable)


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
