"""Every format gives the objects that were written into its sample, however it is saved."""

import json
import select
import subprocess

import pytest
from conftest import ROOT

SAMPLES = ROOT / "tests/ingest/samples"
LABELS = ("--labels", SAMPLES / "classes.txt")
BEDROOM = {"bed": 1, "table lamp": 2}
KITCHEN = {"sink": 1, "café table": 1}
A = {"id": "a.jpg", "objects": BEDROOM}
B = {"id": "b.jpg", "objects": KITCHEN}
LABELLED = [A | {"scene": "bedroom"}, B | {"scene": "kitchen"}]
TIMED = [LABELLED[0] | {"t": 1.5}, LABELLED[1] | {"t": 2.5}]
STAMPED = [{"t": 7.5, "objects": BEDROOM}, {"t": 8, "objects": KITCHEN}]
EXPECTED = {
    "ade20k.json": LABELLED[:1],
    "ade20k_atr.txt": [A | {"id": "ade20k"}],
    "coco.json": [A, B],
    "coco_panoptic.json": [A],
    "coco_results.json": [A | {"id": "1"}, B | {"id": "2"}],
    "create_ml.json": [A, B],
    "cvat.xml": LABELLED,
    "hm3d.txt": [A | {"id": "hm3d region 2"}, B | {"id": "hm3d region 10"}],
    "label_studio.json": LABELLED,
    "labelme.json": LABELLED[:1],
    "labelme.xml": LABELLED[:1],
    "lists.csv": TIMED,
    "object_columns.tsv": LABELLED,
    "object_rows.csv": LABELLED,
    "object_rows.jsonl": [A | {"id": "a.mp4:1"}, B | {"id": "b.mp4:1"}],
    "observations.json": LABELLED,
    "observations.jsonl": TIMED,
    "spark_dsg.json": [A | {"id": "R(0)"}, B | {"id": "R(1)"}],
    "ultralytics.json": [A | {"id": "ultralytics"}],
    "via.csv": [A],
    "vision_msgs.jsonl": STAMPED,
    "vision_msgs.yaml": STAMPED,
    "voc.xml": [A],
    "yolo.txt": [A | {"id": "yolo"}],
}
SAVED = {
    "as it is": str.encode,
    "Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "loose": lambda text: text.replace("\n", " \n\n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}


def convert(placegraph, text, *args):
    return placegraph.lines("convert", "-", *args, stdin=text)


def objects(placegraph, text, *args):
    return [record["objects"] for record in convert(placegraph, text, *args)]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_format_however_it_is_saved(placegraph, name):
    for way, save in SAVED.items():
        (placegraph.folder / name).write_bytes(save((SAMPLES / name).read_text()))
        assert placegraph.lines("convert", name, *LABELS) == EXPECTED[name], way


@pytest.mark.parametrize("name", EXPECTED)
def test_content_alone_tells_the_format(placegraph, name):
    read = objects(placegraph, (SAMPLES / name).read_text(), *LABELS)
    assert read == [record["objects"] for record in EXPECTED[name]]


@pytest.mark.parametrize("name", [name for name in EXPECTED if ".json" in name])
def test_json_on_one_line_or_many(placegraph, name):
    text = (SAMPLES / name).read_text()
    values = [json.loads(part) for part in (text.splitlines() if "jsonl" in name else [text])]
    for indent, between in [(None, "\n"), (None, ""), (2, "\n"), (0, " ")]:
        again = between.join(json.dumps(value, indent=indent, sort_keys=True) for value in values)
        (placegraph.folder / name).write_text(again)
        assert placegraph.lines("convert", name, *LABELS) == EXPECTED[name]


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ('{"objects": ["bed"]}\n', None),
        ('{\n "objects": [\n  "bed"\n ]\n}\n', None),
        ('[{"name": "bed", "confidence": 0.9}]\n', None),
        ('[\n {"name": "bed", "confidence": 0.9}\n]\n', None),
        ("header: {}\ndetections:\n- results: [{id: bed, score: 0.9}]\n---\n", None),
        ("objects\nbed\n", "bed\n"),
        ("t,object\n1,bed\n2,bed\n", "3,bed\n"),
    ],
)
def test_a_live_pipe_is_answered_message_by_message(placegraph, first, later):
    command = [placegraph.path, "convert", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as run:
        for message in (first, later or first):
            run.stdin.write(message.encode())
            assert select.select([run.stdout], [], [], 60)[0]
            assert json.loads(run.stdout.readline())["objects"] == {"bed": 1}


@pytest.mark.parametrize(
    "table",
    [
        "Survey of rooms\nMarch, 2024\n\n IMAGE ; Room ;Label;Confidence\na.jpg;bedroom;bed;0,9\n"
        ";;table lamp;80%\n;;table lamp;\n;;cat;0,1\n;;;\n",
        "sep=;\nimage;scene;objects;\na.jpg;bedroom;bed, table lamp, table lamp;\n",
        "Objects\nimage,scene,objects\na.jpg,bedroom,bed,table lamp,table lamp\n",
        "image,scene,objects\na.jpg,bedroom,\"{'bed': 1, 'table lamp': 2}\"\n",
        'image|scene|objects\na.jpg|bedroom|"bed\ntable lamp: 2"\n',
        "image,scene,object 1,object 2,object 3\na.jpg,bedroom,bed,table lamp,table lamp\n",
        ",name,scene,bed,table lamp,weather\n0,a.jpg,bedroom,x,2.0,fine\nTotal,,,1,2,\n",
        "image,scene,bed,table lamp\n---,---,-,\na.jpg,bedroom,1,2\n",
        "image,scene,object,n\na.jpg,NaN,bed,\na.jpg,bedroom,n/a,\na.jpg,-,table lamp,2\n",
        "# image,scene,bed,table lamp\na.jpg,bedroom,1,2e0\n",
        "id,filename,scene,class,name,xmin\n1,a.jpg,bedroom,0,bed,5\n"
        "id,filename,scene,class,name,xmin\n2,a.jpg,Bedroom,1,table lamp,5\n"
        "3,a.jpg,,1,table lamp,5",
    ],
)
def test_tables_as_people_make_them(placegraph, table):
    assert convert(placegraph, table) == LABELLED[:1]


@pytest.mark.parametrize(
    "text",
    [
        '{"objects": ["bed", "a,] NaN", ], "area": NaN, "x": [-Infinity, Infinity],}',
        '\f{"objects":\n["bed\\u0000", "a,] NaN"]}',
        '{"shapes": [{"label": "bed", "group_id": 1}, {"label": " BED", "group_id": 1.0}, '
        '{"label": "a,] NaN"}]}',
    ],
)
def test_json_as_people_and_scripts_write_it(placegraph, text):
    assert objects(placegraph, text) == [{"bed": 1, "a,] NaN": 1}]


def test_detections_that_name_their_images_stay_apart(placegraph):
    rows = [("a", "bed"), ("b", "sink"), ("a", "bed")]
    text = json.dumps([{"image": image, "label": label, "score": 1} for image, label in rows])
    assert objects(placegraph, text) == [{"bed": 2}, {"sink": 1}]


def test_times_in_a_table(placegraph):
    table = "time,objects\n1970-01-02T01:00:01.5+01:00,bed\n00:01:02,bed\n"
    assert [record["t"] for record in convert(placegraph, table)] == [86401.5, 62]


def test_objects_named_like_a_column(placegraph):
    table = "id,scene,frame,label,photo,bed,lamp\na,den,1,2,3,4,0\n"
    assert objects(placegraph, table) == [{"frame": 1, "label": 2, "photo": 3, "bed": 4}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("image,bed\na,1\nb,-1\n", ':3: the count of "bed" must be a whole number'),
        ("image,bed,lamp\na,NaN,1\n", ':2: the count of "bed" is "NaN"'),
        ("image,bed\na,99999999999\n", ':2: the count of "bed"'),
        ("image;bed\na;1.000\n", "may or may not be in thousands"),
        ("image,bed,lamp\na,two,1\nb,1,1\n", '"bed" has both text and numbers'),
        ("image,bed,lamp,label\na,1,2,bedroom\n", "may be a scene or an object"),
        ("scene,object\nden,bed\n", "nothing says which rows are one image"),
        ("Bild,object\n1,bed\n2,sink\n", '--column "Bild=ROLE"'),
        ('{"objects": [], "scene": NaN}', '"scene" must be text'),
        ('{"objects": [{"name": "bed", "score": NaN}]}', 'the score of "bed" is not a number'),
        ("image,scene,object\na,den,bed\na,hall,bed\n", ':3: "a" is in "hall" here'),
        ("image,object,score\na,bed,0,9\n", ":2: the row has 4 fields and the header has 3"),
        ('image,objects\na,"bed\nb,lamp\n', "the quote that opens on line 2 is never closed"),
        ("image,object,Object\na,bed,lamp\n", "two columns are named"),
        ("image,scene\na,den\n", "the table has no objects"),
        ("PK\3\4....", "save it as CSV"),
        ("Dear reader,\nhello.\n", "name it with --format"),
        ('{"name": "package"}', 'the JSON has no "objects"'),
        ('{"images": [], "annotations": [{"image_id"', "cut short"),
        ("<annotation>\n<object>\n</annotation>", ":3: not valid XML"),
        ('<annotations><track label="bed"/></annotations>', "CVAT for images"),
        ("header: {}\ndetections:\n- results: []\n- '...'\n", "--full-length"),
        ("header: {}\ndetections: [\n  a: b: c\n", ":3: not valid YAML"),
        ('{"nodes": [{"id": 1, "layer": 2, "attributes": {}}]}', "no rooms (layer 4)"),
        (
            '{"images": [{"id": 1}], "categories": [{"id": 1, "name": "bed"}], "annotations": '
            '[{"image_id": 1, "category_id": 1}, {"image_id": 1, "category_id": 2}]}',
            'annotation number 2: category 2 is not among the "categories"',
        ),
    ],
)
def test_the_message_names_the_cause(placegraph, text, message):
    assert message in placegraph("convert", "-", stdin=text, status=1).stderr


@pytest.mark.parametrize(
    "text",
    [
        '{"objects": [62]}',
        '{"objects": {"62": 1}}',
        '[{"image_id": 1, "category_id": 62, "score": 1}]',
        '{"detections": [{"results": [{"id": 62, "score": 1}]}]}',
        "62 0.5 0.5 0.1 0.1",
        "image,class\na,62",
    ],
)
def test_a_numbered_class_is_never_guessed(placegraph, text):
    said = placegraph("convert", "-", "--skip-bad", stdin=text, status=1).stderr
    assert "class 62 is only a number; name the classes with --labels FILE" in said
    assert objects(placegraph, text, "--labels", "coco80") == [{"tv": 1}]
    assert objects(placegraph, text, "--labels", "coco91") == [{"chair": 1}]


def test_yolo_rows(placegraph):
    def read(rows, labels=LABELS):
        return objects(placegraph, rows, *labels)

    def refusal(rows):
        return placegraph("convert", "-", *LABELS, stdin=rows, status=1).stderr

    assert read("0 0,5 0,5 0,1 0,1 0,9\n1.0 .5 .5 .1 .1 0,1") == [{"bed": 1}]
    assert read("0 .5 .5 .1 .1 .1 1\n1 .5 .5 .1 .1 .9 2\n2 .5 .5 .1 .1 .1 3") == [{"table lamp": 1}]
    assert read("0 .1 .1 .6 .1 .6 .5 .1\n1 .1 .1 .6 .1 .6 .5 .9") == [{"table lamp": 1}]
    assert read("0 .1 .1 .6 .1 .1 1\n1 .1 .1 .6 .1 .6 .5") == [{"bed": 1, "table lamp": 1}]
    pose = "0 .5 .5 .1 .1 .1 .1 2 .2 .2 2 0 0 0"
    assert "kpt_shape" in refusal(pose)
    (placegraph.folder / "data.yaml").write_text("kpt_shape: [3, 3]\nnames: [person]")
    assert read(f"{pose}\n{pose} 0.1\n{pose} 0.8 4", ("--labels", "data.yaml")) == [{"person": 2}]
    assert ":2: class 4 has no name" in refusal("1 .5 .5 .1 .1\n4 .5 .5 .1 .1")
    assert "start at 1" in refusal("4 .5 .5 .1 .1")
    assert "from 0 to 1" in refusal("0 0.9 120 40 30 30")


def test_other_encodings(placegraph):
    def save(name, encoding, change=lambda text: text):
        (placegraph.folder / name).write_bytes(
            change((SAMPLES / name).read_text()).encode(encoding)
        )
        return name

    table = save("lists.csv", "cp1252")
    assert "--encoding" in placegraph("convert", table, status=1).stderr
    assert placegraph.lines("convert", table, "--encoding", "windows-1252") == TIMED
    assert placegraph.lines("convert", save("ade20k.json", "latin-1")) == LABELLED[:1]
    declared = save("cvat.xml", "cp1252", lambda text: text.replace("utf-8", "windows-1252"))
    assert placegraph.lines("convert", declared) == LABELLED


def test_a_scene_graph_says_what_is_in_no_room(placegraph):
    done = placegraph("convert", SAMPLES / "spark_dsg.json")
    assert 'Skipped 1 object: in no room ("O(5)"' in done.stderr
    assert 'Skipped 1 object: no class ("O(6)"' in done.stderr
    answers = placegraph.lines("query", "--input", SAMPLES / "spark_dsg.json")
    assert [answer["id"] for answer in answers] == ["R(0)", "R(1)"]


def test_skip_bad_lists_what_it_passes(placegraph):
    lines = (
        '{"objects": ["be\n{"objects": ["bed"]}\n{"objects": {"a": -1}}\n{"objects": ["sink"]}\n'
    )
    assert ":1: not valid JSON" in placegraph("convert", "-", stdin=lines, status=1).stderr
    done = placegraph("convert", "-", "--skip-bad", stdin=lines)
    assert done.stdout == '{"objects":{"bed":1}}\n{"objects":{"sink":1}}\n'
    for words in ("input:1: not valid JSON", "input:3: the count", "Skipped 2 records"):
        assert words in done.stderr
