"""Words, identifiers and arrows, on panels drawn here."""

from difflib import get_close_matches

import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps
from support.sign_frames import drawn

LATIN = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
CHINESE = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"
ARROW = [(20, 0), (2, 16), (2, 5), (-20, 5), (-20, -5), (2, -5), (2, -16)]
TRIANGLE = [(12, 0), (-12, 14), (-12, -14)]
TURNS = {"right": 1, "left": -1, "up": -1j, "down": 1j}


class Wall:
    def __init__(self, placegraph, options):
        self.placegraph, self.options = placegraph, options
        self.image = Image.new("RGB", (640, 480), (190, 180, 165))
        self.pen = ImageDraw.Draw(self.image)

    def panel(self, top, lines, way=None, colour="navy", shape=ARROW, font=LATIN, ink="white"):
        self.pen.rectangle((110, top, 530, top + 25 + 40 * len(lines)), colour)
        for number, line in enumerate(lines):
            self.pen.text((190, top + 16 + 40 * number), line, ink, ImageFont.truetype(font, 28))
        if way:
            points = [complex(*point) * TURNS[way] + complex(148, top + 33) for point in shape]
            self.pen.polygon([(point.real, point.imag) for point in points], ink)
        return self

    def see(self, *options):
        self.image.save(self.placegraph.folder / "wall.png")
        return self.placegraph("see", "wall.png", *self.options, *options).stdout

    def signs(self):
        self.image.save(self.placegraph.folder / "wall.png")
        signs = self.placegraph.json("signs", "read", "wall.png", *self.options)["signs"]
        return [(sign["label"], sign["text"], sign["words"], sign["direction"]) for sign in signs]


@pytest.fixture(params=["fast", "large"])
def wall(placegraph, request):
    is_fast = request.param == "fast"
    return Wall(
        placegraph, ["--fast"] if is_fast else ["--models", request.getfixturevalue("models")]
    )


def test_an_arrow_governs_its_block_and_no_other_panel(wall):
    wall.panel(60, ["Library", "Pharmacy"], "left").panel(165, ["Radiology"], "up", "darkgreen")
    signs = wall.panel(250, ["Chapel"], colour="black").signs()
    # The small reader may have a letter wrong.
    cutoff = 0.8 if "--fast" in wall.options else 1
    names = ["library", "pharmacy", "radiology", "chapel"]
    assert [
        (get_close_matches(words.lower(), names, 1, cutoff), way) for _, _, words, way in signs
    ] == [
        (["library"], "left"),
        (["pharmacy"], "left"),
        (["radiology"], "up"),
        (["chapel"], None),
    ]


def test_identifiers_come_whole(wall):
    numbers = ["B306", "2.14", "-1", "14306", "101-110"]
    wall.panel(100, numbers, "right", shape=TRIANGLE)
    assert wall.signs() == [("number", number, None, "right") for number in numbers]


def test_a_traveller_hears_the_hazard_and_then_the_way(wall):
    wall.panel(60, ["Sortie 3 Opéra"], "left").panel(170, ["Toilets"], "down")
    wall.panel(300, ["No entry"], colour="firebrick")
    caution = "Caution: a no entry sign, seen in the middle of the picture."
    assert wall.see().startswith(f"{caution} Exit 3, Opéra: go left. Toilet: go straight on.")
    assert wall.see("--find", "wc") == f"{caution} Toilet: go straight on.\n"
    assert wall.see("--find", "gate 12") == f"{caution} I read no sign for gate 12.\n"


def test_no_exit_is_no_exit(wall):
    assert wall.panel(150, ["NO", "EXIT"]).signs() == [("words", None, "NO EXIT", None)]


def test_a_sign_that_points_to_a_place_does_not_make_this_look_like_it(placegraph, models):
    files = []
    for name in ("Kitchen", "Pharmacy", "Stairs", "Library"):
        files.append(placegraph.folder / f"{name}.png")
        drawn([(name, "right")]).crop((60, 0, 360, 200)).resize((640, 426)).save(files[-1])
    for seen in placegraph.lines("see", *files, "--models", models):
        assert [way["direction"] for way in seen["directions"]] == ["right"]
        assert not seen["confident"]
        named = ("kitchen", "pharmacy", "staircase", "library/indoor")
        assert sum(seen["looks"].get(scene, 0) for scene in named) < 0.05


def test_the_downloaded_reader_knows_chinese(placegraph, models):
    wall = Wall(placegraph, ["--models", models]).panel(150, ["洗手间"], "right", font=CHINESE)
    assert wall.signs() == [("toilet", None, "洗手间", "right")]


@pytest.mark.parametrize(("words", "label"), [("南出口", "exit"), ("会议室", "words")])
def test_a_chinese_line_is_read_whole(placegraph, models, words, label):
    wall = Wall(placegraph, ["--models", models]).panel(150, [words], font=CHINESE)
    assert wall.signs() == [(label, None, words, None)]


def test_a_closed_way_is_no_way(wall):
    wall.panel(100, ["Do not use", "stairs"], "left")
    assert wall.see("--find", "stairs").lower().startswith("a sign reading do not use stairs,")


def test_platforms_6_and_7_are_not_67(wall):
    assert wall.panel(100, ["Platforms 6 7"], "left").see().startswith("Platforms 6 7: go left.")


def test_a_row_of_a_directory_is_not_this_place(wall):
    wall.panel(30, ["Library"], "left").panel(130, ["Chapel"], "right", "darkgreen")
    said = wall.panel(380, ["Toilets"], colour="black").see()
    assert "toilet sign" in said and "restroom" not in said


@pytest.mark.parametrize(
    ("written", "font", "expected"),
    [
        ("5번 출구", CHINESE, ("exit", "5", "번 출구")),
        ("갈아타는 곳", CHINESE, ("words", None, "갈아타는 곳")),
        ("Выход 12", LATIN, ("exit", "12", "Выход")),
        ("Поликлиника", LATIN, ("words", None, "Поликлиника")),
        ("مخرج", LATIN, ("exit", None, "مخرج")),
        ("٤٩٣", LATIN, ("number", "493", None)),
        ("გასასვლელი", LATIN, ("words", None, None)),
    ],
)
def test_a_script_is_read_as_itself_or_said_to_be_unread(wall, written, font, expected):
    assert wall.panel(150, [written], "left", font=font).signs() == [(*expected, "left")]


def test_arabic_is_mostly_read_and_never_misread(placegraph):
    words = {word: word for word in ("مصعد", "مخرج", "مدخل", "استقبال", "صيدلية")}
    read = 0
    for written, meant in (words | {"٤٩٣": "493", "١٢٥": "125", "٧٦": "76", "٢٠٨": "208"}).items():
        [(_, number, said, _)] = Wall(placegraph, ["--fast"]).panel(150, [written], "left").signs()
        assert (number or said) in (meant, None)
        read += (number or said) == meant
    assert read >= 5


@pytest.mark.parametrize("roll", [30, -45, 90, 135, 180, 270])
def test_a_direction_is_right_at_any_roll(wall, roll):
    wall.panel(140, ["Exit 42"], "left").panel(240, ["Stairs"], "up")
    wall.image = wall.image.rotate(roll, Image.Resampling.BICUBIC, expand=True)
    assert wall.signs() == [("exit", "42", "Exit", "left"), ("stairs", None, "Stairs", "up")]


@pytest.mark.parametrize(("words", "font"), [("WAY OUT", LATIN), ("出口", CHINESE)])
def test_a_mirror_gives_no_way_though_each_character_is_symmetric(wall, words, font):
    wall.image = ImageOps.mirror(wall.panel(150, [words], "left", font=font).image)
    # Without the large reader, Chinese is unread either way round, and its arrow only described.
    assert [sign for sign in wall.signs() if sign[3] and (sign[2] or font == LATIN)] == []
    assert "go " not in wall.see()


@pytest.mark.parametrize("way", ["left", "right", "up"])
def test_yellow_on_black_is_a_sign_and_no_lifts_display(placegraph, way):
    wall = Wall(placegraph, ["--fast"]).panel(150, ["Way out"], way, "#151515", ink="#ffd21f")
    assert wall.signs() == [("exit", None, "Way out", way)]


@pytest.mark.parametrize("stroke", [4, 8])
@pytest.mark.parametrize(
    ("way", "shaft", "head"),
    [
        ("u_turn", [(12, 20), (12, -10), (6, -19), (-6, -19), (-12, -10), (-12, 6)], 1j),
        ("turn_right", [(-14, 22), (-14, -10), (6, -10)], 1),
        ("turn_left", [(14, 22), (14, -10), (-6, -10)], -1),
    ],
)
def test_an_arrow_that_turns_is_not_taken_for_its_last_leg(placegraph, way, shaft, head, stroke):
    wall = Wall(placegraph, ["--fast"]).panel(150, ["Toilets"])
    points = [(148 + x, 183 + y) for x, y in shaft]
    wall.pen.line(points, "white", stroke, "curve")
    tip = [complex(*points[-1]) + head * corner for corner in (15, 10j, -10j)]
    wall.pen.polygon([(point.real, point.imag) for point in tip], "white")
    assert wall.signs() == [("toilet", None, "Toilets", way)]


@pytest.mark.parametrize(
    ("lines", "label"),
    [(["Gentlemen"], "men_toilet"), (["Ascenseur"], "lift"), (["No", "exit"], "none")],
)
def test_a_crop_of_words_alone_is_classified_by_them(placegraph, tmp_path, lines, label):
    wall = Wall(placegraph, []).panel(150, lines)
    wall.image.crop((170, 130, 370, 270)).save(tmp_path / "crop.png")
    assert placegraph.json("signs", "classify", "crop.png")["label"] == label


@pytest.mark.parametrize("second", ["Awaiting repair", "არ მუშაობს"])
def test_a_way_is_never_said_without_the_line_under_it(placegraph, second):
    wall = Wall(placegraph, ["--fast"]).panel(
        150, ["Lift", second], "left", "#151515", ink="#ffd21f"
    )
    said = wall.see("--find", "lift")
    assert "left" in said and ("go left" not in said or "Awaiting repair" in said)
