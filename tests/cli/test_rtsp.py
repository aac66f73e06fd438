"""`see` on a camera that serves RTSP on loopback."""

import json
import re
import socket
import struct
import subprocess
import threading
import time
from contextlib import suppress

import pytest
from conftest import ROOT

SDP = "v=0\r\ns=x\r\nt=0 0\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:video\r\n"
REPLIES = {
    "OPTIONS": "Public: DESCRIBE, SETUP, PLAY\r\n\r\n",
    "DESCRIBE": f"Content-Type: application/sdp\r\nContent-Length: {len(SDP)}\r\n\r\n{SDP}",
    "SETUP": "Session: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n",
    "PLAY": "Session: 1\r\n\r\n",
}


def serve(listener, units):
    """Answers one client as far as PLAY, sends ten frames a second in RTP, and hangs up."""
    with listener.accept()[0] as client, client.makefile("r") as requests, suppress(OSError):
        method = ""
        while method != "PLAY":
            request = "".join(iter(requests.readline, "\n"))
            method, number = request.split()[0], re.search(r"CSeq: (\d+)", request)[1]
            client.sendall(f"RTSP/1.0 200 OK\r\nCSeq: {number}\r\n{REPLIES[method]}".encode())
        frames = 0
        for number, unit in enumerate(units):
            is_frame = unit[0] & 31 in (1, 5)
            packet = (
                struct.pack(">BBHII", 128, 96 + 128 * is_frame, number, 9000 * frames, 1) + unit
            )
            client.sendall(struct.pack(">cBH", b"$", 0, len(packet)) + packet)
            frames += is_frame
            time.sleep(0.1 * is_frame)


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.settimeout(60)
        yield listening


def test_a_stream_is_read_until_it_ends_and_its_secrets_are_not_shown(placegraph, listener):
    film = ["ffmpeg", "-v", "error", "-loop", "1", "-i", ROOT / "data/samples/signs/men_toilet.jpg"]
    options = "-t 8 -r 10 -vf scale=160:160 -pix_fmt yuv420p -tune zerolatency -threads 1 -f h264 -"
    units = re.split(b"\0?\0\0\1", subprocess.check_output(film + options.split()))[1:]
    server = threading.Thread(target=serve, args=(listener, units))
    server.start()
    host = f"127.0.0.1:{listener.getsockname()[1]}"
    done = placegraph("see", "--fast", "--json", f"rtsp://me:secret@{host}/secret.mp4", status=1)
    server.join()
    last = json.loads(done.stdout.splitlines()[-1])
    assert (last["image"], last["signs"][0]["label"]) == (f"rtsp://{host}", "men_toilet")
    assert f"camera rtsp://{host} stopped sending frames" in done.stderr
    assert "secret" not in done.stdout + done.stderr


def test_a_camera_that_is_not_there_is_named(placegraph):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"rtsp://me:secret@127.0.0.1:{unused.getsockname()[1]}/live"
        said = placegraph("see", "--fast", address, status=1).stderr
    assert "is missing, busy or not permitted" in said
    assert "secret" not in said
