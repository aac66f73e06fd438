"""`signs read` and `signs classify --glyphs`, on frames drawn here."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

SEGMENTS = {
    "7": [(0, 0), (22, 0), (7, 40)],
    "4": [(18, 40), (18, 0), (0, 28), (26, 28)],
}


def draw_frame(path, blank=False):
    """ "47" and an arrow to the left, on a plate in the right third."""
    image = Image.new("RGB", (640, 480), (170, 160, 150))
    pen = ImageDraw.Draw(image)
    if not blank:
        pen.rectangle((430, 180, 620, 260), (20, 40, 90))
        pen.polygon(
            [(445, 220), (465, 203), (465, 215), (490, 215), (490, 225), (465, 225), (465, 237)],
            "white",
        )
        for left, digit in ((515, "4"), (550, "7")):
            pen.line([(left + x, 200 + y) for x, y in SEGMENTS[digit]], "white", 5, "curve")
    path.parent.mkdir(exist_ok=True)
    image.save(path)
    return image


def test_json_has_one_line_for_each_frame(placegraph, tmp_path):
    frame = draw_frame(tmp_path / "door.png")
    draw_frame(tmp_path / "wall.jpg", blank=True)
    door, wall = placegraph.lines("signs", "read", "door.png", "wall.jpg")
    assert wall == {"image": "wall.jpg", "signs": []}
    [sign] = door["signs"]
    said = (sign["label"], sign["text"], sign["direction"], sign["bearing"])
    assert said == ("number", "47", "left", "right")
    # The truth is where the digits' ink is. A box must have the overlap with it at which
    # detection benchmarks such as COCO call a box tight, 0.75. The whole plate would have 0.17.
    ink = frame.crop((500, 185, 615, 255)).convert("L").point(lambda grey: 255 * (grey > 200))
    left, top, right, bottom = np.add(ink.getbbox(), (500, 185, 500, 185))
    x, y, width, height = sign["box"]
    common = max(0, min(right, x + width) - max(left, x)) * max(
        0, min(bottom, y + height) - max(top, y)
    )
    assert common / (width * height + (right - left) * (bottom - top) - common) >= 0.75


def test_plain_output_goes_on_past_a_bad_file(placegraph, tmp_path):
    draw_frame(tmp_path / "door.png")
    draw_frame(tmp_path / "wall.png", blank=True)
    done = placegraph("signs", "read", "gone.png", "door.png", "wall.png", status=1)
    assert "gone.png" in done.stderr
    door, wall = done.stdout.splitlines()
    assert door.startswith("door.png: 47 -> left (")
    assert wall == "wall.png: no sign read"


def test_a_folder_is_refused_with_what_to_type(placegraph, tmp_path):
    draw_frame(tmp_path / "frames/door.jpg")
    assert "as in frames/*.jpg" in placegraph("signs", "read", "frames/", status=1).stderr


def test_drawings_replace_no_file(placegraph, tmp_path):
    draw_frame(tmp_path / "a/door.jpg")
    draw_frame(tmp_path / "b/door.jpg", blank=True)
    original = (tmp_path / "a/door.jpg").read_bytes()
    placegraph("signs", "read", "--draw", "a", "a/door.jpg", "b/door.jpg")
    assert (tmp_path / "a/door.jpg").read_bytes() == original

    def yellow_pixels(name):
        pixels = Image.open(tmp_path / "a" / name).getdata()
        return sum(red > 200 and blue < 80 for red, _, blue in pixels)

    assert yellow_pixels("door.signs.jpg") > 500
    assert yellow_pixels("door.signs-2.jpg") == 0


def test_a_file_in_place_of_the_drawings_folder_is_named(placegraph, tmp_path):
    draw_frame(tmp_path / "door.png")
    assert (
        "door.png" in placegraph("signs", "read", "--draw", "door.png", "door.png", status=1).stderr
    )


def test_glyphs_are_classified_one_to_a_crop(placegraph, tmp_path):
    frame = draw_frame(tmp_path / "door.png")
    boxes = {"left": (440, 198, 495, 242), "4": (510, 195, 545, 245), "none": (0, 0, 40, 50)}
    for label, box in boxes.items():
        frame.crop(box).save(tmp_path / f"{label}.png")
    said = placegraph.lines("signs", "classify", "--glyphs", *(f"{label}.png" for label in boxes))
    assert [line["label"] for line in said] == list(boxes)


def test_captions_leave_the_rows_of_a_panel_legible(placegraph, tmp_path, root):
    frame = root / "data/samples/corridor.jpg"
    signs = placegraph.json("signs", "read", "--fast", "--draw", ".", frame)["signs"]
    assert [sign["direction"] for sign in signs] == ["left", "right", "up"]
    for x, y, width, height in (sign["box"] for sign in signs):
        row = Image.open(tmp_path / "corridor.signs.jpg").crop((x, y, x + width, y + height))
        assert not any(red > 200 and blue < 80 for red, _, blue in row.getdata())


def test_a_panel_of_words_with_an_arrow_is_no_exit(placegraph, tmp_path):
    image = Image.new("RGB", (900, 600), (190, 185, 175))
    pen = ImageDraw.Draw(image)
    pen.rectangle((150, 200, 750, 300), (20, 40, 120))
    arrow = [(175, 250), (205, 222), (205, 241), (240, 241), (240, 259), (205, 259), (205, 278)]
    pen.polygon(arrow, "white")
    font = ImageFont.truetype("DejaVuSans-Bold.ttf", 40)
    pen.text((270, 250), "Gate 12 Gate 14", "white", font, "lm")
    image.save(tmp_path / "panel.png")
    signs = placegraph.json("signs", "read", "--fast", "panel.png")["signs"]
    assert [(sign["label"], sign["direction"]) for sign in signs] == [("words", "left")]
