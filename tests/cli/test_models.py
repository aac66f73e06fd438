"""Fetching models, from a hub of the test's own on loopback."""

import contextlib
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from PIL import Image

WORDS, LOOK, OBJECTS = "pp-ocrv6-small", "siglip2-vision", "detr-resnet-50"
FAST, WITHOUT_OBJECTS = ["builtin-signs", "builtin-look"], ["builtin-signs", LOOK, WORDS]
BUNDLES = ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"]
DETR = "facebook/detr-resnet-50/model.safetensors"
VISION = "google/siglip2-base-patch16-224/vision.bin"
# Where the vision tower starts: the length of the file's header, and the offset that it gives.
VISION_START = 8 + 49_016 + 1_129_214_984
SEE, GET = ("see", "wall.png", "--detect-objects"), ("models", "get", "--all")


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
        first = int(self.headers.get("Range", "bytes=0-")[6:].split("-")[0]) * hub.has_ranges
        hub.starts.append(first)
        file, offset = (VISION, VISION_START) if "siglip" in path else (DETR, 0)
        body = (hub.models / file).read_bytes()[first - offset :]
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
    # All but DETR are there already.
    for path in {*models.glob("*/*/*"), *models.glob("*.yaml")} - {models / DETR}:
        link = tmp_path / "models" / path.relative_to(models)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(path)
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
    for file in [*tmp_path.rglob("*.safetensors*"), *tmp_path.rglob("*.bin")]:
        file.unlink()


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def state(placegraph, name=OBJECTS, *options):
    listed = placegraph.lines("models", "list", *options)
    return next(model["state"] for model in listed if model["name"] == name)


def test_first_use_says_what_it_fetches_and_the_second_fetches_nothing(placegraph, hub, tmp_path):
    (tmp_path / "models" / VISION).unlink()
    assert state(placegraph, LOOK) == state(placegraph) == "missing" and not hub.asked
    first = placegraph("see", "wall.png").stderr.splitlines()
    assert "372 MB" in first[0] and "detr" not in first[0] and "127.0.0.1" in first[0]
    assert first[-1] == "siglip2-vision: 100%"
    revision = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
    assert hub.asked == [f"/google/siglip2-base-patch16-224/resolve/{revision}/model.safetensors"]
    assert hub.starts == [VISION_START]
    assert placegraph.json("see", "wall.png")["models"] == WITHOUT_OBJECTS
    placegraph("models", "get")
    assert len(hub.asked) == 1 and state(placegraph, LOOK) == "ready"


def test_a_changed_download_is_neither_used_nor_kept(placegraph, hub, tmp_path):
    hub.spoil = lambda body: body[:-1] + b"?"
    assert placegraph.json(*SEE)["models"] == WITHOUT_OBJECTS
    assert "cannot get detr-resnet-50" in placegraph(*GET, status=1).stderr
    assert not [path for path in (tmp_path / "models/facebook").rglob("*") if path.is_file()]


def test_a_broken_download_goes_on_from_where_it_stopped(placegraph, hub):
    hub.spoil = lambda body: body[:50_000_000]
    assert placegraph.json(*SEE)["models"] == ["builtin-signs", LOOK, OBJECTS, WORDS]
    assert hub.starts == [0, 50_000_000, 100_000_000, 150_000_000]


@pytest.mark.parametrize(
    ("is_intact", "has_ranges", "starts"),
    [(True, True, [5000]), (True, False, [0]), (False, True, [5000, 0])],
)
def test_the_next_run_completes_what_one_left(
    placegraph, hub, models, tmp_path, is_intact, has_ranges, starts
):
    partial = tmp_path / "models" / f"{DETR}.partial"
    partial.parent.mkdir(parents=True)
    partial.write_bytes((models / DETR).read_bytes()[:5000] if is_intact else bytes(5000))
    hub.has_ranges = has_ranges
    placegraph(*GET)
    assert hub.starts == starts and state(placegraph) == "ready" and not partial.exists()


def test_a_busy_hub_is_asked_again_when_it_says(placegraph, hub):
    hub.refusals = [(503, {"Retry-After": "2"}), (429, {"RateLimit": '"resolvers";r=0;t=3'})]
    said = placegraph(*GET).stderr
    assert "503. Trying again in 2 s." in said and "429. Trying again in 3 s." in said


def test_see_gives_up_on_a_hub_that_keeps_breaking_off(placegraph, hub):
    hub.spoil = lambda body: body[:1000]
    assert placegraph.json(*SEE)["models"] == WITHOUT_OBJECTS
    assert hub.starts == [0, 1000, 2000, 3000]  # After 1, 2 and 4 s; 8 more would pass 10.


def test_see_does_not_wait_long_for_a_busy_hub(placegraph, hub):
    hub.refusals = [(429, {"Retry-After": "600"})]
    assert placegraph.json(*SEE)["models"] == WITHOUT_OBJECTS
    assert len(hub.asked) == 1


def test_the_token_goes_to_the_hub_and_not_to_its_store(placegraph, hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", " hf_secret\r\n")
    hub.store = hub.url.replace("127.0.0.1", "localhost")
    hub.refusals = [(401, {})]
    said = placegraph(*GET, status=1).stderr
    assert "check HF_TOKEN" in said and "hf_secret" not in said
    placegraph(*GET)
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
    said = placegraph(*GET, status=1).stderr
    assert ("404" if variable else "certificate") in said and bool(hub.asked) == bool(variable)


def test_a_file_damaged_on_disk_is_noticed_and_mended(placegraph, hub, tmp_path):
    placegraph(*GET)
    with (tmp_path / "models" / DETR).open("r+b") as file:
        file.seek(40_000_000)
        file.write(b"rot")
    assert state(placegraph) == "damaged"
    offline = placegraph.json(*SEE, env=os.environ | {"HF_HUB_OFFLINE": "1"})
    assert offline["models"] == WITHOUT_OBJECTS
    placegraph(*GET)
    assert state(placegraph) == "ready" and len(hub.asked) == 2


def test_one_missing_model_leaves_the_other_and_is_said_once(placegraph, hub, tmp_path):
    (tmp_path / "models" / VISION).unlink()
    hub.absent = ["siglip"]
    done = placegraph("see", "wall.png", *SEE[1:], "--json")
    assert done.stderr.count("rooms are told less surely") == 1 and "404" in done.stderr
    assert done.stdout.count('"models":["builtin-signs","builtin-look","detr-resnet-50","pp-') == 2


@pytest.mark.parametrize(
    ("words", "is_own"),
    [(each, False) for each in ("gate 12", "radiology", "way out", "kitchen", "the couch")]
    + [("red mug", True)],
)
def test_the_text_tower_comes_only_for_a_thing_in_the_users_own_words(
    placegraph, hub, tmp_path, words, is_own
):
    (tmp_path / "models" / VISION).with_name("tokenizer.model").unlink()
    hub.absent = ["siglip"]
    done = placegraph("see", "wall.png", "--find", words)
    assert bool(hub.asked) == is_own == ("Only signs are searched" in done.stderr)


def test_signs_alone_ask_only_for_the_reader_of_words(placegraph, hub):
    hub.absent = ["PP-OCR"]
    done = placegraph("signs", "read", "wall.png", "--models", "empty")
    assert done.stderr.count("Chinese and Japanese are not read") == 1
    revision = "b8f84f0b80c529de40b4fbb3544b84fa7233a513"
    assert hub.asked == [f"/PaddlePaddle/PP-OCRv6_small_rec_onnx/resolve/{revision}/inference.onnx"]


def test_an_unreachable_hub_is_said_once(placegraph, hub, closed_port, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", closed_port)
    done = placegraph(*SEE)
    assert done.stdout and done.stderr.count("no objects are found") == 1


def test_a_proxy_is_used(placegraph, hub, closed_port, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", closed_port)
    monkeypatch.setenv("http_proxy", hub.url)
    placegraph(*GET)
    assert len(hub.asked) == 1 and all(path.startswith(closed_port) for path in hub.asked)


def test_nothing_is_fetched_that_is_not_needed(placegraph, hub, models, tmp_path):
    (tmp_path / "models" / VISION).unlink()
    assert placegraph.json("see", "wall.png", "--fast")["models"] == FAST
    placegraph("see", "wall.png", env=os.environ | {"HF_HUB_OFFLINE": "TRUE"})
    (tmp_path / "notes.txt").write_text("no picture")
    other = placegraph.write("other.jsonl", [{"id": n, "objects": ["bed"]} for n in ("a", "b")])
    for slip in (["no_such.png"], ["."], ["notes.txt"], ["wall.png", "--objects", other]):
        placegraph("see", *slip, status=1)
    assert placegraph.json("see", "wall.png", "--models", models)["models"] == WITHOUT_OBJECTS
    placegraph.write("set/kitchen/a.jsonl", [{"objects": ["stove"]}])
    shutil.copy(tmp_path / "wall.png", tmp_path / "set/kitchen/a.png")
    assert placegraph.json("evaluate", "--scene-from-folder", "set")["records"] == 1
    assert not hub.asked


def test_a_folder_describes_models_of_its_own_which_are_never_fetched(
    placegraph, hub, tmp_path, root
):
    (tmp_path / "own").mkdir()
    description = tmp_path / "own/models.yaml"
    (tmp_path / "own/tiny.onnx").symlink_to(root / "data/models/look_small.onnx")
    words = "- {role: words, file: gone.onnx}\n- {role: objects, file: tiny.onnx, sha256: '00'}\n"
    description.write_text(words + "- {Role: Look, file: gone.onnx, name: mine}\n")
    assert state(placegraph, "mine", "--models", "own") == "missing"
    assert state(placegraph, "tiny.onnx", "--models", "own") == "damaged"
    said = placegraph(*SEE, "--models", "own").stderr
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
    assert placegraph.json("see", "wall.png", "--models", "own", "--fast")["models"] == FAST


def test_the_library_fetches_only_when_asked(hub):
    import placegraph

    with pytest.warns(UserWarning, match="download=True"):
        placegraph.ImageEngine(find_objects=True)
    assert not hub.asked
    placegraph.ImageEngine(download=True, find_objects=True)
    assert len(hub.asked) == 1


@pytest.mark.parametrize("first_is_killed", [False, True])
def test_two_processes_share_one_download(placegraph, hub, first_is_killed):
    def start():
        return subprocess.Popen([placegraph.path, *GET], stderr=subprocess.PIPE, text=True)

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
    assert second.returncode == 0 and state(placegraph) == "ready"
    assert first_is_killed or (first.returncode == 0 and len(hub.asked) == 1)


def test_see_does_not_wait_for_ever_on_another_process(placegraph, hub):
    hub.may_send.clear()
    with subprocess.Popen([placegraph.path, *GET], stderr=subprocess.PIPE) as other:
        assert other.stderr.readline().startswith(b"Downloading")
        done = placegraph(*SEE)
        other.kill()
    assert done.stdout and "has stalled" in done.stderr


def test_with_no_home_the_models_do_not_go_into_the_working_folder(placegraph):
    unset = {"HOME", "XDG_CACHE_HOME", "PLACEGRAPH_MODELS"}
    env = {name: value for name, value in os.environ.items() if name not in unset}
    listed = placegraph("models", "list", env=env).stdout
    assert f" {pwd.getpwuid(os.geteuid()).pw_dir}/.cache/placegraph/models/" in listed
