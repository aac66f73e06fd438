"""`signs train`, `signs evaluate`, --sign-model and --method paper, on generated images."""

import shutil

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy.ndimage import gaussian_filter
from skimage import feature

METHODS = [f"{d}-{c}" for d in ("lbp", "colour", "hog", "daisy") for c in ("svm", "knn", "mlp")]
MAGIC = b"placegraph signs\n"


def save(path, pixels):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8)).save(path)
    return path


def stripes(label, random):
    """The three kinds differ in colour, texture and orientation, so every descriptor tells."""
    y, x = np.mgrid[:48, :48]
    along = {"lift": x, "stairs": y, "café": x + y}[label]
    tint = {"lift": (1, 0.3, 0.3), "stairs": (0.3, 1, 0.3), "café": (0.3, 0.3, 1)}[label]
    wave = 140 + 90 * np.sin(along / 2 + random.uniform(0, 2))
    return wave[..., None] * tint + random.normal(0, 4, (48, 48, 3))


def make_photos(folder, seed=0, each=8):
    random = np.random.default_rng(seed)
    for label in ("lift", "stairs", "café"):
        for i in range(each):
            save(folder / label / f"{i}.png", stripes(label, random))
    return folder


@pytest.fixture
def photos(tmp_path):
    return make_photos(tmp_path / "photos")


def stored_vectors(model, count, width):
    """A k-NN model ends with its images' descriptors, as 16-bit floats."""
    return np.frombuffer(model.read_bytes()[-2 * count * width :], np.float16).reshape(count, width)


def lbp(image):
    codes = feature.local_binary_pattern(image, 8, 2, "nri_uniform")
    return np.bincount(codes.astype(int).ravel(), minlength=59) / image.size


def colour(image):
    counts = [np.histogram(image[..., channel], 64, (0, 256))[0] for channel in range(3)]
    return np.concatenate(counts) / 128**2


def hog(image):
    return feature.hog(image, orientations=8, pixels_per_cell=(16, 16), cells_per_block=(1, 1))


def daisy(image):
    return feature.daisy(image, step=16, radius=16, rings=2, histograms=8, orientations=8).ravel()


# Where an interpolated neighbour equals the centre, scikit-image's LBP bit depends on rounding.
@pytest.mark.parametrize("reference, slack", [(lbp, 1e-3), (colour, 0), (hog, 0), (daisy, 1e-6)])
def test_descriptors_match_scikit_image(placegraph, tmp_path, reference, slack):
    random = np.random.default_rng(1)
    shape = (128, 128, 3) if reference is colour else (128, 128)
    y, x = np.mgrid[:128, :128]
    expected = []
    for i, blur in enumerate([0, 1, 3, 8]):
        pixels = gaussian_filter(random.normal(0, 1, shape), blur)
        pixels = 110 + 35 * pixels / pixels.std() + random.normal(0, 3, shape)
        pixels[(abs(x - 50) < 9 * i) & (abs(y + x / (i + 1) - 90) < 20)] += 60
        path = save(tmp_path / f"set/{i}/image.png", pixels)
        expected.append(reference(np.asarray(Image.open(path))))
    placegraph("signs", "train", "set", "--method", f"{reference.__name__}-knn", "-o", "m")
    found = stored_vectors(tmp_path / "m", *np.shape(expected))
    np.testing.assert_allclose(found, expected, rtol=2e-3, atol=slack + 1e-7)


@pytest.mark.parametrize("method", [m for m in METHODS if m != "daisy-mlp"])
def test_a_trained_model_names_new_images(placegraph, photos, tmp_path, method):
    trained = placegraph.json("signs", "train", photos, "--method", method, "-o", "m")
    assert (trained["images"], trained["labels"]) == (24, ["café", "lift", "stairs"])
    new = sorted(make_photos(tmp_path / "new", seed=1, each=2).glob("*/*"))
    answers = placegraph.lines("signs", "classify", "--sign-model", "m", *new)
    assert [answer["label"] for answer in answers] == [path.parent.name for path in new]


def test_a_model_of_format_1_still_opens(placegraph, photos, root):
    model = root / "tests/released/version1/stripes.signs"
    assert placegraph.json("signs", "evaluate", photos, "--sign-model", model)["accuracy"] == 1


def test_grouped_folds_keep_copies_of_one_sign_together(placegraph, tmp_path):
    random = np.random.default_rng(2)
    lines = []
    for sign in range(30):
        save(tmp_path / f"{sign}.png", random.uniform(0, 255, (16, 16)))
        lines += [{"image": f"{sign}.png", "label": sign % 3, "group": sign}] * 6
    placegraph.write("labels.jsonl", lines)
    command = ("signs", "evaluate", "labels.jsonl", "--method", "hog-knn", "--folds", 10)
    assert placegraph.json(*command, "--random-folds")["accuracy"] > 0.95
    assert placegraph.json(*command)["accuracy"] < 0.6


def test_the_test_split_is_scored_and_never_trained_on(placegraph, photos):
    lines = [
        {"image": f"{label}/{i}.png", "label": label.upper() if i else label, "split": split}
        for label, split in [("lift", "train"), ("stairs", "Train"), ("café", "test")]
        for i in range(8)
    ]
    placegraph.write("photos/labels.jsonl", lines)
    trained = placegraph.json("signs", "train", photos, "-o", "m")
    assert (trained["labels"], trained["held_out"]) == (["lift", "stairs"], 8)
    for options in [("--method", "hog-svm"), ("--sign-model", "m")]:
        scored = placegraph.json("signs", "evaluate", photos, *options)
        assert (scored["records"], scored["accuracy"]) == (8, 0)
    folded = placegraph.json("signs", "evaluate", photos, "--method", "hog-svm", "--folds", 4)
    assert (folded["records"], folded["accuracy"]) == (16, 1)


def test_train_and_test_folders_are_splits_not_classes(placegraph, tmp_path):
    make_photos(tmp_path / "set/train")
    make_photos(tmp_path / "set/test", seed=1, each=2)
    (tmp_path / "set/test/lift").rename(tmp_path / "set/test/Lift")
    (tmp_path / "set/train/lift/Thumbs.db").write_text("not an image")
    (tmp_path / "set/train/lift/._0.png").write_text("not an image")
    scored = placegraph.json(
        "signs", "evaluate", "set", "--method", "hog-knn", "--report", "r.html"
    )
    assert (scored["records"], scored["accuracy"]) == (6, 1)
    assert "hog-knn method on the test split" in (tmp_path / "r.html").read_text()


def test_a_broken_image_is_named_and_the_rest_are_used(placegraph, photos, tmp_path):
    (photos / "lift/3.png").write_bytes((photos / "lift/3.png").read_bytes()[:99])
    done = placegraph("signs", "train", photos, "-o", "m", status=1)
    assert "lift/3.png" in done.stderr
    assert "23 images" in done.stdout
    assert "No image is labelled none" in done.stderr
    assert (tmp_path / "m").read_bytes().startswith(MAGIC)


def test_training_replaces_only_a_model(placegraph, photos):
    before = (photos / "lift/0.png").read_bytes()
    done = placegraph("signs", "train", photos, "-o", photos / "lift/0.png", status=1)
    assert "not a sign model" in done.stderr
    assert (photos / "lift/0.png").read_bytes() == before
    for _ in range(2):
        placegraph("signs", "train", photos, "-o", "m")


@pytest.mark.parametrize(
    "line, words",
    [
        ('{"image": "a.png"}', 'it has no "label"'),
        ('{"image": "a.png", "label": ["a"]}', '"label" must be text'),
        ('{"image": "a.png", "label": "a", "split": "holdout"}', '"split" must be'),
        ("a.png,lift", "not a JSON object"),
    ],
)
def test_a_bad_line_is_named(placegraph, tmp_path, line, words):
    (tmp_path / "l.jsonl").write_text('\ufeff{"image": "b.png", "label": "b"}\r\n\n' + line)
    done = placegraph("signs", "train", "l.jsonl", "-o", "m", status=1)
    assert f"l.jsonl:3: {words}" in done.stderr


def test_what_cannot_be_trained_is_refused(placegraph, photos):
    def error(*args):
        return placegraph("signs", "train", *args, "-o", "m", status=1).stderr

    assert "labelled none" in error(photos, "--method", "paper")
    assert "a folder for each class" in error(photos / "lift")
    shutil.rmtree(photos / "lift")
    shutil.rmtree(photos / "stairs")
    assert "two labels" in error(photos)


def test_a_damaged_or_newer_model_is_refused(placegraph, photos, tmp_path, root):
    good = (root / "tests/released/version1/stripes.signs").read_bytes()
    for contents, words in [
        (good[:-1], "checksum"),
        (good[:99] + bytes([good[99] ^ 1]) + good[100:], "checksum"),
        (MAGIC + b"\3" + good[len(MAGIC) + 1 :], "format version 3"),
        (b"", "not a sign model"),
    ]:
        (tmp_path / "bad").write_bytes(contents)
        done = placegraph("signs", "evaluate", photos, "--sign-model", "bad", status=1)
        assert "bad: " in done.stderr
        assert words in done.stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--folds", 3), "need a --method"),
        (("--method", "hog-svm", "--sign-model", "m"), "already trained"),
        (("--method", "hog-svm", "--folds", 1), "folds"),
        (("--method", "hog-svm", "--compare"), "--compare scores a trained model"),
    ],
)
def test_options_that_conflict_are_wrong_usage(placegraph, photos, options, cause):
    done = placegraph("signs", "evaluate", photos, *options, status=2)
    assert cause in done.stderr and not done.stdout


STROKES = {
    "7": [[(0, 0), (6, 0), (2, 10)]],
    "4": [[(5, 10), (5, 0), (0, 7), (7, 7)]],
    "left": [[(0, 5), (10, 5)], [(4, 1), (0, 5), (4, 9)]],
}


def draw(size, glyphs, light=True, seed=0, wobble=0):
    """Each glyph is (label, x, y, pixels for a tenth of its height)."""
    random = np.random.default_rng(seed)
    image = Image.new("L", (4 * size[0], 4 * size[1]), 40)
    for label, x, y, unit in glyphs:
        for stroke in STROKES[label]:
            bent = stroke + random.normal(0, wobble, np.shape(stroke))
            points = [(4 * (x + unit * u), 4 * (y + unit * v)) for u, v in bent]
            ImageDraw.Draw(image).line(points, 210, round(5.5 * unit), joint="curve")
    pixels = np.asarray(image.resize(size, Image.BOX))
    pixels = pixels + random.normal(0, 2, pixels.shape)
    return pixels if light else 255 - pixels


@pytest.mark.parametrize("light", [True, False])
def test_the_built_in_paper_model_reads_crops_and_frames(placegraph, tmp_path, light):
    for label in STROKES:
        save(tmp_path / f"set/{label}/0.png", draw((44, 44), [(label, 8, 7, 3)], light))
    save(tmp_path / "set/none/0.png", draw((44, 44), [], light))
    assert placegraph.json("signs", "evaluate", "set", "--method", "paper")["accuracy"] == 1

    rows = placegraph.lines("signs", "evaluate", "set", "--compare")
    assert [(row["recogniser"], row["verified"]) for row in rows] == [
        (name, verified) for verified in (False, True) for name in ("svm", "hmm", "hybrid")
    ]
    rates = ("digit_recognition", "arrow_recognition", "true_positives", "false_positives")
    assert [rows[-1][rate] for rate in rates] == [1, 1, 1, 0]

    line = [("4", 20, 60, 2.4), ("7", 44, 60, 2.4), ("left", 72, 60, 2.4)]
    frame = save(tmp_path / "frame.png", draw((320, 160), line, light))
    [sign] = placegraph.json("signs", "read", "--method", "paper", frame)["signs"]
    assert (sign["text"], sign["direction"], sign["bearing"]) == ("47", "left", "left")


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_paper_model_still_reads(placegraph, tmp_path, root, version):
    model = root / f"tests/released/version{version}/strokes.signs"
    assert model.read_bytes().startswith(MAGIC + bytes([version]))
    crops = [save(tmp_path / f"{s}.png", draw((44, 44), [(s, 7, 7, 2.7)])) for s in STROKES]
    answers = placegraph.lines("signs", "classify", "--glyphs", "--sign-model", model, *crops)
    assert [answer["label"] for answer in answers] == list(STROKES)


def test_the_paper_method_trains_from_crops_and_backgrounds(placegraph, tmp_path):
    random = np.random.default_rng(3)
    for i in range(48):
        for label in STROKES:
            glyph = (label, *random.uniform(6, 9, 2), random.uniform(2.4, 3))
            save(tmp_path / f"set/{label}/{i}.png", draw((44, 44), [glyph], i % 2 == 0, i, 0.3))
        clutter = gaussian_filter(random.normal(0, 300, (40, 40)), 2)
        save(tmp_path / f"set/none/{i}.png", 128 + clutter)
    placegraph("signs", "train", "set", "--method", "paper", "-o", "m")
    crops = [save(tmp_path / f"{s}.png", draw((44, 44), [(s, 7, 7, 2.7)])) for s in STROKES]
    answers = placegraph.lines("signs", "classify", "--glyphs", "--sign-model", "m", *crops)
    assert [answer["label"] for answer in answers] == list(STROKES)

    frame = save(tmp_path / "frame.png", draw((160, 90), [("7", 40, 30, 2.7), ("4", 64, 30, 2.7)]))
    [sign] = placegraph.json("signs", "read", "--sign-model", "m", frame)["signs"]
    assert sign["text"] == "74"
