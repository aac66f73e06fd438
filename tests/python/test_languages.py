"""Each language says all that English does, and requests are understood in each."""

import os
import re
from pathlib import Path

import placegraph as pg
import pytest

LOCALES = Path(__file__).resolve().parents[2] / "data/locales"
CODES = ["de", "es", "fr", "it", "ja", "ko", "pt", "zh"]


def entries(code):
    lines = re.findall(
        r'^"?([^#"\n][^"\n]*?)"?: "(.*)"$', (LOCALES / f"{code}.yaml").read_text(), re.M
    )
    assert len(dict(lines)) == len(lines)
    return dict(lines)


@pytest.mark.parametrize("code", CODES)
def test_a_language_has_englishs_entries_and_slots_and_every_scene(code):
    english, own = entries("en"), entries(code)
    assert "Model-labelled" in (LOCALES / f"{code}.yaml").read_text().splitlines()[0]
    assert {key for key in own if not key.startswith("scene.")} == set(english)
    assert {f"scene.{scene}" for scene in pg.Engine().scenes} <= set(own)
    for key, text in english.items():
        assert sorted(re.findall(r"{.*?}", own[key])) == sorted(re.findall(r"{.*?}", text)), key
        assert own[key].endswith((".", "。")) == text.endswith("."), key
    # A listener must be able to tell every way from the others.
    for kind in ("way.", "arrow.", "turn.", "hangs.", "pass.", "aim."):
        said = [text for key, text in own.items() if key.startswith(kind)]
        assert len(set(said)) == len(said), kind


@pytest.mark.parametrize(
    ("code", "question", "left", "right"),
    [
        ("en", "Where is the nearest toilet, please?", "left", "right"),
        ("pt", "onde fica o banheiro", "esquerda", "direita"),
        ("es", "¿Dónde está el baño más cercano?", "izquierda", "derecha"),
        ("fr", "Où sont les toilettes ?", "gauche", "droite"),
        ("de", "Wo ist die nächste Toilette?", "links", "rechts"),
        ("it", "dov'è il bagno", "sinistra", "destra"),
        ("zh", "请问洗手间在哪里？", "左", "右"),
        ("ja", "トイレはどこですか", "左", "右"),
        ("ko", "화장실이 어디예요?", "왼쪽", "오른쪽"),
    ],
)
def test_a_question_is_answered_in_its_language(code, question, left, right):
    for way, word, other in (("left", left, right), ("right", right, left)):
        frame = pg.Frame(signs=[pg.Sign("toilet", direction=way), pg.Sign("exit", direction="up")])
        said = pg.to_speech(pg.Engine(language=code).query(frame), frame.signs, find=question)
        assert word in said and other not in said and len(re.findall("[.。]", said)) == 1


def test_a_route_takes_a_rooms_kind_in_another_language():
    map = pg.Map()
    map.teach("kitchen", [["stove", "refrigerator"]])
    map.teach("Dove ward", [["bed"]])
    map.connect("kitchen", "Dove ward", distance=1)
    engine = pg.Engine(map=map, language="pt-BR")
    route = engine.route("Dove ward", "leve-me à cozinha")
    assert route.room == "kitchen" and re.search(r"cozinha, 1 metro\.$", route.sentences[0])
    assert engine.route("kitchen", "onde fica Dove ward").room == "Dove ward"


def test_the_locale_chooses_the_language_and_json_stays_as_it_is(placegraph):
    def run(locale, *more):
        return placegraph(
            "query", "bed", "lamp", "pillow", *more, env=os.environ | {"LC_ALL": locale}
        ).stdout

    assert run("de_DE.UTF-8").startswith("Schlafzimmer (")
    assert run("fi_FI.UTF-8") == run("C") == run("de_DE.UTF-8", "--language", "EN")
    assert run("ja_JP.UTF-8", "--json") == run("C", "--json")
    assert "choose one of de, en" in placegraph("query", "bed", "--language", "fi", status=2).stderr


@pytest.mark.parametrize(
    "request_",
    [
        *["platform two", "I want to go to platform number 2", "zum Gleis zwei", "andén dos"],
        *["binario due", "quero ir à plataforma dois", "quai numéro deux", "2号站台在哪里？"],
        *["二号站台", "2번 승강장 어디예요?", "2번 플랫폼", "２番ホーム", "二番線"],
    ],
)
def test_a_platform_is_asked_for_as_people_say_it(root, request_):
    engine = pg.Engine(map=root / "data/samples/station")
    assert engine.route("Park Road", request_).room.startswith("Platform 2")


def test_a_number_in_a_name_stays_a_word():
    frame = pg.Frame(signs=[pg.Sign("words", words="Studio One", direction="left")])
    said = pg.to_speech(pg.Engine().query(frame), frame.signs, find="where is Studio One")
    assert said == "Studio One: go left."
