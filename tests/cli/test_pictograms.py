"""`signs classify` on files as cameras and editors save them."""

import subprocess

import numpy as np
import pytest
from PIL import Image

LABELS = ["men_toilet", "women_toilet", "accessibility", "exit", "no_smoking", "wifi", "none"]


@pytest.fixture
def samples(root):
    return root / "data/samples/signs"


def test_each_sample_is_named_in_order(placegraph, samples):
    files = [samples / f"{label}.jpg" for label in LABELS]
    results = placegraph.lines("signs", "classify", *files)
    assert [(r["image"], r["label"]) for r in results] == [(str(f), f.stem) for f in files]
    assert all(0.5 < r["confidence"] <= 1 for r in results)


def test_every_way_of_saving_a_photo_gives_the_same_label(placegraph, samples, tmp_path):
    sign = Image.open(samples / "women_toilet.jpg").resize((140, 160))
    grey = sign.convert("L")
    exif = Image.Exif()
    exif[274] = 3
    for name in ["turned.jpg", "turned.png", "turned.webp", "turned.tiff"]:
        sign.rotate(180).save(tmp_path / name, exif=exif.tobytes())
    exif[274] = 6
    for name in ["side.jpg", "side.png", "side.webp", "side.tiff"]:
        sign.rotate(90, expand=True).save(tmp_path / name, exif=exif.tobytes())
    stencil = Image.merge("LA", [Image.new("L", grey.size), grey])
    stencil.rotate(90, expand=True).save(tmp_path / "stencil.png", exif=exif.tobytes())
    Image.fromarray(np.asarray(grey).astype(np.uint16) * 257).save(tmp_path / "deep.png")
    Image.fromarray(np.asarray(grey).astype(np.float32) / 255).save(tmp_path / "float.tiff")
    grey.save(tmp_path / "grey.pgm")
    sign.convert("P").save(tmp_path / "palette.bmp")
    sign.convert("CMYK").save(tmp_path / "print.jpg", progressive=True)
    sign.resize((32, 32)).save(tmp_path / "misnamed.jpg", "PNG")
    results = placegraph.lines("signs", "classify", *tmp_path.iterdir())
    assert [r["image"] for r in results if r["label"] != "women_toilet"] == []


@pytest.mark.parametrize("command", [["signs", "classify"], ["see", "--fast"]])
def test_bad_files_are_named_and_the_others_are_done(placegraph, samples, tmp_path, command):
    good = samples / "exit.jpg"
    (tmp_path / "cut.jpg").write_bytes(good.read_bytes()[:-300])
    (tmp_path / "notes.png").write_text("not a picture at all")
    (tmp_path / "empty.jpg").touch()
    Image.new("1", (12_000, 12_000)).save(tmp_path / "huge.png")
    Image.new("RGB", (1, 1)).save(tmp_path / "dot.png")
    bad = ["cut.jpg", "notes.png", "empty.jpg", "huge.png", "missing.jpg"]
    done = placegraph(*command, *bad, good, "dot.png", status=1)
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == bad
    assert "past the limit of 128 megapixels" in done.stderr
    assert [line.split(": ")[0] for line in done.stdout.splitlines()] == [str(good), "dot.png"]


def test_only_the_second_program_links_opencv(placegraph):
    def libraries(program):
        return subprocess.run(["ldd", program], capture_output=True, text=True, check=True).stdout

    assert "opencv" not in libraries(placegraph.path)
    assert "opencv" in libraries(placegraph.path.with_name("placegraph-vision"))
    commands = [line.split()[0] for line in placegraph("--help").stdout.splitlines() if line]
    assert {"see", "signs"} <= set(commands)


def test_no_library_is_loaded_from_the_working_folder(placegraph, tmp_path):
    for name in ("libonnxruntime.so.1", "libstdc++.so.6"):
        (tmp_path / name).write_text("no library")
    assert "siglip2-vision" in placegraph("models", "list").stdout


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_needs_its_pixels_and_not_its_end_marker(placegraph, samples, tmp_path, progressive):
    Image.open(samples / "women_toilet.jpg").save(tmp_path / "a.jpg", progressive=progressive)
    whole = (tmp_path / "a.jpg").read_bytes()
    trailer = b"\0\0\xff\xe1\xff\xffPanorama\xff\xdaSEFT"
    files = {"bare": whole[:-2], "trailer": whole[:-2] + trailer, "both": whole + trailer}
    cuts = {"cut": whole[:-60] + b"\xff\xe1", "sketch": whole[: whole.rindex(b"\xff\xda")]}
    for name, content in (files | cuts).items():
        (tmp_path / name).write_bytes(content)
    assert {r["label"] for r in placegraph.lines("signs", "classify", *files)} == {"women_toilet"}
    assert placegraph("signs", "classify", *cuts, status=1).stderr.count("cut short") == 2


def test_a_phones_heic_is_read_and_a_cut_one_refused(placegraph, samples, tmp_path):
    Image.open(samples / "no_smoking.jpg").save(tmp_path / "a.png")
    subprocess.run(["heif-enc", "a.png", "-o", "a.HEIC"], cwd=tmp_path, check=True)
    assert placegraph.json("signs", "classify", "a.HEIC")["label"] == "no_smoking"
    (tmp_path / "cut.heic").write_bytes((tmp_path / "a.HEIC").read_bytes()[:-200])
    assert "cut.heic: " in placegraph("signs", "classify", "cut.heic", status=1).stderr
