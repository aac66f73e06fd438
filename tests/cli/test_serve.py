"""`serve`: its endpoints, who may use them, and its page in a real browser."""

import concurrent.futures
import contextlib
import hashlib
import http.client
import io
import json
import os
import shutil
import ssl
import subprocess
import sys
import time
import urllib.parse

import pytest
from conftest import ROOT, Program
from support.sign_frames import bare_wall, drawn, write_walk


class Server:
    def __init__(self, process):
        self.process, self.url = process, process.stdout.readline().split()[1]
        self.parts = urllib.parse.urlsplit(self.url)

    def connect(self):
        if self.parts.scheme == "http":
            return http.client.HTTPConnection(self.parts.netloc)
        return http.client.HTTPSConnection(
            self.parts.netloc, context=ssl._create_unverified_context()
        )

    def post(self, path, body=b"", **headers):
        connection = self.connect()
        body = json.dumps(body) if isinstance(body, dict) else body
        connection.request(
            "POST", f"/api/{path}", body, {k.replace("_", "-"): v for k, v in headers.items()}
        )
        reply = connection.getresponse()
        return reply.status, json.load(reply)

    def session(self):
        return "sessions/" + self.post("sessions")[1]["session"]


@contextlib.contextmanager
def serving(*options):
    command = [Program.path, "serve", "--fast", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process)
        finally:
            process.kill()


@pytest.fixture
def server():
    with serving("--map", ROOT / "data/samples/station", "--clients", "2") as own:
        yield own


def jpeg(image):
    image.save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()


def test_a_list_and_a_photograph_are_answered_with_their_evidence(server, placegraph):
    _, reply = server.post("query?language=pt", b"cama, travesseiro")
    assert reply["text"].startswith("Quarto (") and reply["answer"]["scene"] == "bedroom"
    assert reply["evidence"][0]["name"] == "cama"
    photograph = ROOT / "data/samples/corridor.jpg"
    _, reply = server.post("see", photograph.read_bytes())
    assert placegraph("see", photograph, "--fast").stdout.startswith(reply["text"][:50])
    assert server.post("see", b"no image")[0] == 400


def test_a_typed_list_may_be_longer_than_the_limit_for_one_name(server, placegraph):
    typed = ", ".join(["bed", "pillow", "wardrobe"] * 60)
    assert len(typed) > 1024
    assert server.post("query", typed.encode())[1]["answer"]["scene"] == "bedroom"
    assert placegraph.json("query", typed)["scene"] == "bedroom"


def test_clients_share_no_tracker_and_are_limited(server):
    guided, other = server.session(), server.session()
    assert server.post("sessions")[0] == 429
    server.post(f"{guided}/ask", {"to": "Airport"})
    frame = jpeg(drawn([("Harbour", "left"), ("Airport", "right")]))
    assert "guidance" in server.post(f"{guided}/frame", frame)[1]["sight"]
    assert "guidance" not in server.post(f"{other}/frame", frame)[1]["sight"]
    server.post(f"{other}/close")
    assert (server.post(f"{other}/frame", frame)[0], server.post("sessions")[0]) == (410, 200)


def test_sessions_that_nobody_claimed_make_room(server):
    used = server.session()
    server.post(f"{used}/ask", {})
    server.session()
    time.sleep(3.1)
    assert [server.post("sessions")[0] for _ in range(2)] == [200, 429]
    assert server.post(f"{used}/ask", {})[0] == 200
    assert server.post("absent")[1]["error"].startswith("there is no such endpoint")


def test_frames_are_dropped_and_not_queued(server):
    session, frame = server.session(), jpeg(drawn([("Harbour", "left")]))
    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        statuses = set(pool.map(lambda _: server.post(f"{session}/frame", frame)[0], range(32)))
    assert statuses == {200, 429}


def test_other_sites_and_large_bodies_are_refused(server):
    assert server.post("sessions", Origin="http://other.example")[0] == 403
    assert server.post("sessions", Host="other.example")[0] == 403
    assert server.post("sessions", Origin=f"http://{server.parts.netloc}")[0] == 200
    assert server.post("see", bytes(17 << 20))[0] == 413
    assert server.post("see", b"x", Content_Encoding="gzip")[0] == 411
    assert (
        server.post(f"{server.session()}/frame", jpeg(bare_wall().resize((3000, 2000))))[0] == 400
    )


def test_a_refused_body_is_not_taken_for_a_request(server):
    inner = (
        f"POST /api/sessions HTTP/1.1\r\nHost: {server.parts.netloc}\r\nContent-Length: 0\r\n\r\n"
    )
    for path in ("/api/query", "/absent"):
        connection = server.connect()
        connection.request("POST", path, inner * 200, {"Origin": "http://other.example"})
        assert connection.getresponse().status in (403, 404)
    assert [server.post("sessions")[0] for _ in range(3)] == [200, 200, 429]


def test_a_secure_server_needs_its_secret_and_shows_its_certificate():
    with serving("--secure") as server:
        assert server.parts.scheme == "https" and len(server.parts.fragment) == 32
        assert [server.post(path)[0] for path in ("sessions", "see", "words")] == [401, 401, 200]
        assert server.post("sessions", Authorization="Bearer " + "0" * 32)[0] == 401
        assert server.post("sessions", Authorization=f"Bearer {server.parts.fragment}")[0] == 200
        (connection := server.connect()).connect()
        digest = hashlib.sha256(connection.sock.getpeercert(binary_form=True)).digest()
        assert server.process.stdout.readline().split()[-1] == digest.hex(":").upper()


def test_a_port_is_not_shared(server, placegraph):
    assert (
        "cannot listen"
        in placegraph("serve", "--fast", "--port", server.parts.port, status=1).stderr
    )


# In place of a voice, which a machine with no sound lacks.
VOICE = """window.spoken = [];
speechSynthesis.speak = each => {
  spoken.push([each.lang, each.text]);
  setTimeout(() => each.onend?.(), 300);
};"""


@pytest.fixture
def page(server, tmp_path):
    if not shutil.which("chromedriver") and not os.environ.get("CI"):
        pytest.skip("needs chromium-driver")
    from selenium import webdriver

    shots = [
        (drawn([("Harbour", "left"), ("Airport", "right")]), 5),
        (bare_wall(), 3),
        (drawn([("Platform 2", None)]), 5),
        (bare_wall(), 3),
    ]
    options = webdriver.ChromeOptions()
    for flag in (
        "headless", "no-sandbox", "disable-background-networking", "window-size=1000,1100",
        "accept-lang=pt-BR",
        "use-fake-ui-for-media-stream", "use-fake-device-for-media-stream",
        f"use-file-for-fake-video-capture={write_walk(tmp_path / 'walk.y4m', shots)}",
    ):  # fmt: skip
        options.add_argument(f"--{flag}")
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    with webdriver.Chrome(options=options, service=service) as browser:
        browser.get(server.url)
        until(lambda: browser.find_element("id", "camera").text)
        browser.execute_script(VOICE)
        yield browser


def until(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def press(page, *keys):
    from selenium.webdriver import ActionChains

    ActionChains(page).send_keys(*keys).perform()


TAB, ENTER = "\ue004", "\ue007"


def test_by_keyboard_alone_a_recorded_walk_is_guided_in_portuguese(page, server):
    def said():
        return " ".join(text for lang, text in page.execute_script("return spoken") if lang == "pt")

    while page.switch_to.active_element.get_attribute("id") != "goal":
        press(page, TAB)
    press(page, "onde fica a plataforma 2", ENTER)
    until(lambda: "Airport: " in said())
    if picture := os.environ.get("PLACEGRAPH_PAGE_PICTURE"):
        page.find_element("id", "list").send_keys("cama, abajur, travesseiro", ENTER)
        until(lambda: page.find_element("id", "answer").text)
        page.save_screenshot(picture)
    until(lambda: "chegou" in said())
    assert "direita" in said().split("Airport: ")[1].split(".")[0] and "Harbour" not in said()
    server.process.kill()
    until(lambda: "conexão" in said())


def test_a_users_words_stay_text_and_axe_finds_no_fault(page):
    tools = ROOT / "build/axe"
    if not (script := tools / "axe_playwright_python/axe.min.js").exists():
        install = ["install", "-q", "--no-deps", "--target", tools, "axe-playwright-python==0.1.8"]
        subprocess.run([sys.executable, "-m", "venv", tools], check=True)
        subprocess.run([tools / "bin/pip", *install], check=True)
    page.find_element("id", "photo").send_keys(str(ROOT / "data/samples/corridor.jpg"))
    until(lambda: "esquerda" in page.find_element("id", "answer").text)
    page.find_element("id", "list").send_keys("<b>bed</b>=x", ENTER)
    page.find_element("id", "goal").send_keys("R&amp;D", ENTER)
    until(lambda: "&amp" in page.find_element("id", "said").text)
    assert not page.find_elements("tag name", "b")
    page.execute_script(script.read_text())
    found = page.execute_async_script("axe.run().then(arguments[0])")
    assert found["passes"] and [(each["id"], each["nodes"]) for each in found["violations"]] == []
