"""Each column of a table, in CSV or in JSON, is understood or harmless, or the table is refused."""

import contextlib
import csv
import io
import json
import random
import subprocess

import placegraph as pg
import pytest


def typed(cell):
    with contextlib.suppress(ValueError):
        return json.loads(cell)
    return cell or None


def as_csv(rows, separator=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def saved(placegraph, table):
    """The table, whose rows stand between " / ", as CSV, as a JSON array and as JSON Lines."""
    text = table.replace(" / ", "\n") + "\n"
    rows = [{k: typed(v) for k, v in row.items()} for row in csv.DictReader(io.StringIO(text))]
    (placegraph.folder / "log.csv").write_text(text)
    (placegraph.folder / "log.json").write_text(json.dumps(rows, indent=1))
    placegraph.write("log.jsonl", rows)
    return ["log.csv", "log.json", "log.jsonl"]


def read(placegraph, *args, **options):
    """Such as "a.jpg: bed lamp=2; b.jpg: sink"."""

    def shown(record):
        names = [k if v == 1 else f"{k}={v}" for k, v in record["objects"].items()]
        return " ".join([record.get("id", "") + ":", *names])

    return "; ".join(map(shown, placegraph.lines("convert", *args, **options)))


READ = {
    # Which rows are one image.
    "frame,id,class,conf / 1,7,oven,.9 / 1,8,sink,.9 / 2,7,oven,.9": "1: oven sink; 2: oven",
    "frame,id,class / 1,7,oven / 2,7,oven / 1,8,sink": "1: oven sink; 2: oven",
    "t,id,class,conf / 1,7,oven,.9 / 1,8,sink,.9 / 2,7,oven,.9": ": oven sink; : oven",
    "id,t,object / a,1,oven / a,1,sink / b,2,bed": "a: oven sink; b: bed",
    "id,path,object / 1,a.jpg,oven / 2,a.jpg,sink": "a.jpg: oven sink",
    "video,frame,object / v1,0,sink / v2,0,bed / v1,0,oven": "v1:0: oven sink; v2:0: bed",
    "path,frame,label / walk.mp4,1,bed / walk.mp4,2,oven": "walk.mp4:1: bed; walk.mp4:2: oven",
    "path,frame,label / walk,1,bed / walk,2,oven": "walk:1: bed; walk:2: oven",
    "source,time,label / a.avi,1,bed / b.avi,1,oven": "a.avi:1: bed; b.avi:1: oven",
    "camera,image,object / l,1.jpg,bed / r,1.jpg,oven": "l:1.jpg: bed; r:1.jpg: oven",
    "camera,image,object / l,1.jpg,bed / r,2.jpg,oven": "1.jpg: bed; 2.jpg: oven",
    "frame_id,stamp,label / base,1,bed / base,2,oven": "base:1: bed; base:2: oven",
    "Bild,object,score / a.jpg,bed,.9 / b.jpg,oven,.9": "a.jpg: bed; b.jpg: oven",
    "name,object / chair,bed / b,lamp": "chair: bed; b: lamp",
    "name,label / a.jpg,bed / a.jpg,lamp": "a.jpg: bed lamp",
    "video,frame,bed,lamp / v1,0,1,0 / v2,0,0,2": "v1:0: bed; v2:0: lamp=2",
    "image,labels,score / a,bed,.9 / a,lamp,.9 / a,cat,.1": "a: bed lamp",
    # One image, named after its file.
    'name,class,confidence,box / bed,59,0.9,"[1, 2, 3, 4]" / cat,15,0.1,': "log: bed",
    "label,name,confidence,depth / 59,bed,0.9,1.5 / 15,cat,0.5,2.5": "log: bed cat",
    # Scores.
    "Image Name,Prediction,Confidence / a,bed,0.91 / b,sink,0.12": "a: bed; b:",
    "image,thresh,box_left,class_prob,class_name / a,.05,1,.92,bed / a,.05,2,.07,cat": "a: bed",
    "image,object,confidence_pct / a,bed,88 / a,toilet,9 / a,cat,0.5": "a: bed",
    "image,object,confidence_level / a,bed,0.9 / b,cat,0.1": "a: bed; b:",
    "image,object,Score (%) / a,bed,88% / a,toilet,9": "a: bed",
    'image,labels,scores / a,"[""bed"", ""cat""]","[0.9, 0.01]"': "a: bed",
    'image,objects,count / a,"bed, lamp",2 / b,chair,4': "a: bed lamp; b: chair=4",
    # Harmless columns.
    "x_min,class_id,confidence,tracker_id,class_name,frame_index / 1.5,59,0.9,,bed,0": "0: bed",
    "image,object,empty,model,ok / a,bed,,v8,1 / a,lamp,,v8,1": "a: bed lamp",
    "image,object,weather,file_size / a,bed,dry,80 / a,lamp,dry,80 / b,cat,wet,9": (
        "a: bed lamp; b: cat"
    ),
    "image,object,storey" + " / a,bed,2" * 3 + " / b,cat,3" * 3: "a: bed=3; b: cat=3",
    "image,object,scene_score / a,bed,0.1": "a: bed",
    "frame,object,score,iou / 1,bed,.9,.1 / 1,lamp,.9,.2": "1: bed lamp",
    "image,label,objects / a,den,": "a:",
    'image,objects,blur / a,"bed, lamp",0.1': "a: bed lamp",
    # One column for each object.
    "image,file_size,age,width,bed / a,48211,3,640,1 / b,9,0,640,2": "a: bed; b: bed=2",
    "image,pipette,autoclave / a,12,1 / b,3,1": "a: autoclave pipette=12; b: autoclave pipette=3",
    "image,wall,floor,book / a,3,1,250": "a: book=250 floor wall=3",
    "image,door,house number / a,1,0 / b,1,1": "a: door; b: door house number",
    "image,box,camera,mask / a,2,0,1 / b,1,1,0": "a: box=2 mask; b: box camera",
}


@pytest.mark.parametrize("table", READ)
def test_read(placegraph, table):
    for name in saved(placegraph, table):
        assert read(placegraph, name) == READ[table], name


# The table, the column that is in doubt, a role for it, and what is then read.
REFUSED = [
    ("image,object,p / a,bed,0.9 / b,cat,0.01", "p", "score", "a: bed; b:"),
    ("image,object,p / a,cat,0.01 / a,dog,0.01", "p", "score", "a:"),
    ("image,object,sure / a,bed,88 / b,cat,9", "sure", "percent", "a: bed; b:"),
    ("image,object,score / a,bed,0.9 / b,cat,9", "score", "percent", "a:; b:"),
    ("image,object,conf_pct / a,bed,0.9", "conf_pct", "score", "a: bed"),
    ("image,object,obj_conf,cls_conf / a,bed,0.9,0.1", "cls_conf", "score", "a:"),
    ("image,object,Anzahl / a,chair,4 / b,bed,1", "Anzahl", "count", "a: chair=4; b: bed"),
    ("image,object,seen / a,bed,yes / b,cat,no", "seen", "count", "a: bed; b:"),
    ("number,image,object / 1,a,bed / 2,a,cat / 3,b,tv", "number", "ignore", "a: bed cat; b: tv"),
    ("take,frame,object / x1,0,bed / x2,0,cat", "take", "video", "x1:0: bed; x2:0: cat"),
    ("split,image,object / train,1,bed / val,1,cat", "split", "video", "train:1: bed; val:1: cat"),
    ("image,object,lot / a,bed,oak / a,tv,glass", "lot", "ignore", "a: bed tv"),
    ("step,name,score / 1,bed,0.9 / 2,cat,0.9", "step", "frame", "1: bed; 2: cat"),
    ("elapsed,name,score / 0.5,bed,0.9 / 1.5,cat,0.9", "elapsed", "t", ": bed; : cat"),
    ("image,t,object / now,1,bed / now,2,cat", "t", "frame", "now:1: bed; now:2: cat"),
    ("id,frame,object / 1,0,bed / 1,0,tv / 2,0,cat", "id", "video", "1:0: bed tv; 2:0: cat"),
    ("index,name,score / 0,bed,0.9 / 0,tv,0.9 / 1,cat,0.9", "index", "image", "0: bed tv; 1: cat"),
    ("left_image,label / a,bed / b,cat", "left_image", "image", "a: bed; b: cat"),
    ("id,name,score / 1,bed,0.9 / 2,cat,0.9", "id", "ignore", "log: bed cat"),
    ("id,t,object / 1,0,bed / 2,0,cat / 3,1,tv", "id", "ignore", ": bed cat; : tv"),
    ("video,name,score / v,bed,0.9 / v,cat,0.9", "video", "image", "v: bed cat"),
    ('image,objects,p / a,"bed, cat","0.9; 0.1"', "p", "score", "a: bed"),
    ('image,objects,confidence / a,"bed, cat",0.1', "confidence", "ignore", "a: bed cat"),
    ("image,floor,bed / a,2,1 / b,0,1", "floor", "ignore", "a: bed; b: bed"),
    ("image,floor,bed / a,1,1", "floor", "counted", "a: bed floor"),
    ("image,room number,bed / a,101,1", "room number", "ignore", "a: bed"),
    ("image,lux,bed / a,300,1 / b,45,1", "lux", "ignore", "a: bed; b: bed"),
    ("frame,camera,bed / 1,0,1 / 1,1,2", "camera", "video", "0:1: bed; 1:1: bed=2"),
    ("image,variable,value / a,bed,1 / a,sink,0", "value", "count", "a: bed"),
    ("image,label,prediction / a,bed,sofa", "prediction", "ignore", "a: bed"),
    ("image,bed,lamp,class / a,1,2,3", "class", "ignore", "a: bed lamp=2"),
]


@pytest.mark.parametrize(("table", "column", "role", "expected"), REFUSED)
def test_refused_until_the_column_is_named(placegraph, table, column, role, expected):
    for name in saved(placegraph, table):
        done = placegraph("convert", name, status=1)
        assert done.stdout == ""
        assert f"{name}:" in done.stderr
        assert f'--column "{column}=' in done.stderr
        assert read(placegraph, name, "--column", f"{column}={role}") == expected, name


def test_a_refusal_lists_the_columns_and_comes_first(placegraph):
    for name in saved(placegraph, "image,bed,lux" + " / a,1,0" * 20_000 + " / b,1,4000"):
        done = placegraph("convert", name, status=1)
        assert done.stdout == ""
        assert "the columns are image, bed, lux" in done.stderr


def test_columns_in_another_language(placegraph):
    roles = ("--column", "foto=image", "--column", "Ding=OBJECT")
    for name in saved(placegraph, "Foto,Ding / a,Bett / a,Lampe"):
        assert read(placegraph, name, *roles) == "a: Bett Lampe"
    assert "the roles are" in placegraph("convert", name, "--column", "a=b", status=2).stderr
    assert "NAME=ROLE" in placegraph("convert", name, "--column", "a", status=2).stderr


def test_columns_from_python(placegraph):
    [name, *_] = saved(placegraph, "image,object,p / a,bed,0.9 / a,cat,0.01")
    options = pg.ReadOptions(columns={"p": "score"})
    [observation] = pg.read(placegraph.folder / name, options=options)
    assert [each.name for each in observation.objects] == ["bed"]


def test_a_table_of_no_detections_is_an_empty_image(placegraph):
    (placegraph.folder / "a.csv").write_text("name,class,confidence,box\n")
    assert read(placegraph, "a.csv") == "a:"


def test_open_images(placegraph):
    (placegraph.folder / "names.csv").write_text("/m/0aa1,Bed\n/m/0bb2,Pillow\n/m/0cc3,Toilet\n")
    table = (
        "ImageID,Source,LabelName,Confidence,XMin,IsGroupOf,XClick1X / 0a,xclick,/m/0aa1,1,.1,0,.2"
        " / 0a,activemil,/m/0bb2,1,.2,1,-1 / 0a,xclick,/m/0cc3,0,.3,0,.1"
    )
    for name in saved(placegraph, table):
        assert read(placegraph, name, "--labels", "names.csv") == "0a: Bed Pillow"
        assert "is only a code" in placegraph("convert", name, status=1).stderr


def via(*attributes, first="filename"):
    row = {first: "a.jpg", "file_size": 48211, "file_attributes": "{}", "region_count": 2}
    return as_csv(
        [
            row
            | {"region_id": i, "region_shape_attributes": json.dumps({"name": "rect", "x": i})}
            | {"region_attributes": json.dumps(each)}
            for i, each in enumerate(attributes)
        ]
    )


def test_vgg_image_annotator(placegraph):
    for text in (
        via({"label": "bed", "worn": "yes"}, {"label": "lamp"}),
        via({"kind": "bed"}, {"kind": "lamp"}, {}, first="#filename"),
        via({"kind": {"bed": True, "lamp": True, "cat": False}}),
    ):
        assert read(placegraph, "-", stdin=text) == "a.jpg: bed lamp"
    text = via({"kind": "bed", "worn": "yes"})
    assert '--column "kind=' in placegraph("convert", "-", stdin=text, status=1).stderr
    assert read(placegraph, "-", "--column", "kind=object", stdin=text) == "a.jpg: bed"


@pytest.mark.parametrize("column", ["label", "object", "objects", "tag"])
def test_label_studio(placegraph, column):
    regions = [
        {"x": 0.1, "rectanglelabels": ["Bed"], "original_width": 640},
        {"points": [[1, 2]], "polygonlabels": ["Lamp"]},
        {"x": 1, "rectanglelabels": ["Cat"], "score": 0.1},
    ]
    rows = [
        {"annotation_id": i, "id": i, "image": image, column: cell, "lead_time": 0.2 * i}
        for i, image, cell in [(1, "a.jpg", json.dumps(regions)), (2, "b.jpg", "")]
    ]
    assert read(placegraph, "-", stdin=as_csv(rows)) == "a.jpg: Bed Lamp; b.jpg:"


@pytest.mark.parametrize("column", ["object", "objects"])
@pytest.mark.parametrize(
    "cell",
    ['{"a": "b", "c": "d"}', '[{"label": "be', "[{'name': 'bed'}]", '["bed", "la', '[["bed"]]'],
)
def test_json_is_never_a_name(placegraph, column, cell):
    text = as_csv([{"image": "a", column: cell}])
    assert "input:2: " in placegraph("convert", "-", stdin=text, status=1).stderr


@pytest.mark.parametrize("last", ['"chair, desk"', 'tv 32"', '""', "desk"])
def test_an_open_quote_swallows_no_rows(placegraph, last):
    (placegraph.folder / "a.csv").write_text(
        f'image,scene,objects\na,den,bed\nb,kitchen,"sink\nc,office,desk\nd,office,{last}\n'
    )
    done = placegraph("convert", "a.csv", status=1)
    assert done.stdout == ""
    assert "a.csv:3: the quote that opens on line 3 is never closed" in done.stderr
    assert read(placegraph, "a.csv", "--skip-bad") == "a: bed"


def test_quotes_that_are_meant(placegraph):
    text = 'image,objects,notes\na,"bed,\nlamp","dark, cold,\nand damp"\nb,32" tv,\n'
    assert read(placegraph, "-", stdin=text) == 'a: bed lamp; b: 32" tv'


def test_scores_in_observations(placegraph):
    def record(**keys):
        return json.dumps({"image": "a", "objects": ["bed", {"name": "cat"} | keys]})

    for keys in ({"class_prob": 0.01}, {"probability": "1%"}, {"confidence_pct": 9}):
        assert read(placegraph, "-", stdin=record(**keys)) == "a: bed"
    for keys in ({"x": 0.01, "flag": 0, "number": "B3"}, {"p": 0.9}, {"p": 0.01, "score": 0.9}):
        assert read(placegraph, "-", stdin=record(**keys)) == "a: bed cat"
    for keys in (
        {"p": 0.01},
        {"yolo_score": 9},
        {"meta": {"score": 0.01}},
        {"obj_conf": 0.1, "prob": 1},
    ):
        assert (
            "may be the score" in placegraph("convert", "-", stdin=record(**keys), status=1).stderr
        )
    assert read(placegraph, "-", "--column", "p=score", stdin=record(p=0.01)) == "a: bed"
    assert read(placegraph, "-", "--column", "p=ignore", stdin=record(p=0.01)) == "a: bed cat"
    beside = {"objects": ["bed", "cat"], "scores": [0.9, 0.01], "confidence": 0.1}
    assert read(placegraph, "-", stdin=json.dumps(beside)) == ": bed"


def test_coco_results_with_other_keys(placegraph):
    result = {"image_id": 1, "category_id": 65, "bbox": [1, 2, 3, 4]}
    rows = [result | {"video_id": v, "class_prob": p} for v, p in [(1, 0.9), (2, 0.01)]]
    assert read(placegraph, "-", "--labels", "coco91", stdin=json.dumps(rows)) == "1:1: bed; 2:1:"


def test_a_json_row_is_not_taken_to_be_in_the_image_above(placegraph):
    text = '{"image": "a", "label": "bed"}\n{"label": "cat"}\n'
    assert ":2: the record does not say" in placegraph("convert", "-", stdin=text, status=1).stderr


def test_a_bad_first_record_starts_no_table(placegraph):
    records = [{"id": 1, "battery": 3}, {"id": 2, "objects": ["bed"]}]
    for text in (json.dumps(records), "\n".join(map(json.dumps, records))):
        (placegraph.folder / "log").write_text(text)
        assert "log:1: the record has no" in placegraph("convert", "log", status=1).stderr
        assert read(placegraph, "log", "--skip-bad") == "2: bed"


def test_rows_without_an_object(placegraph):
    header = "image,object,score\n"
    assert read(placegraph, "-", stdin=header + ",,(0-1)\na,bed,0.9\nb,,\nc,,0") == "a: bed; b:; c:"
    refusal = placegraph("convert", "-", stdin=header + "a,,0.9", status=1).stderr
    assert ":2: the row has a score, but names no object" in refusal
    assert read(placegraph, "-", stdin='{"image": "a", "object": NaN}') == "a:"


def test_other_programs_json_in_a_folder(placegraph):
    placegraph.write("set/rows.json", [{"frame": i, "label": "bed"} for i in (1, 2)])
    placegraph.write("set/settings.json", [{"name": "run", "conf": 0.25}])
    placegraph.write("set/files.json", [[{"name": "run", "path": "a/b"}]])
    placegraph.write("set/log.jsonl", [{"time": i, "loss": 1} for i in (1, 2)])
    assert read(placegraph, "set") == "1: bed; 2: bed"


def random_table(chance):
    """Rows in some layout, the objects of each frame, and the roles of the unusual columns."""
    roles = {}

    def name(role, usual, unusual):
        chosen = chance.choice([*usual, *usual, unusual])
        if chosen == unusual:
            roles[unusual] = role
        return chosen

    video = name("video", ["video", "Camera ID", "sequence"], "take")
    frame = name("frame", ["frame", "frame_index", "FrameNumber"], "step")
    label = chance.choice(["object", "class_name", "label", "name"])
    score = name("score", ["score", "conf", "class_prob"], "p")
    layout = chance.choice(["rows", "rows", "lists", "columns"])
    extras = chance.sample(["xmin", "track_id", "file_size", "model"], chance.randrange(4))
    things = ["bed", "table lamp", "zarf"]
    rows, frames = [], []
    for place in [{video: v, frame: f} for v in ("v1", "v2") for f in range(chance.randint(2, 3))]:
        found = [(chance.choice(things), chance.choice([0.01, 0.9])) for _ in range(3)]
        kept = [thing for thing, sure in found if sure > 0.25]
        frames.append({thing: kept.count(thing) for thing in kept})
        cells = {
            "rows": [{label: thing, score: sure} for thing, sure in found],
            "lists": [{"objects": "; ".join(kept)}],
            "columns": [{thing: kept.count(thing) for thing in things}],
        }[layout]
        for track, each in enumerate(cells):
            other = {"xmin": chance.random(), "track_id": track, "file_size": 9, "model": "m"}
            rows.append(place | each | {key: other[key] for key in extras})
    chance.shuffle(rows)
    order = chance.sample(list(rows[0]), len(rows[0]))
    roles = {column: role for column, role in roles.items() if column in order}
    if layout == "columns" and len(roles) == 2:  # With no key at all, `step` is an object.
        return random_table(chance)
    return [{key: row[key] for key in order} for row in rows], frames, roles


def test_any_layout_reads_back_or_is_refused(placegraph):
    def contents(frames):
        return sorted(sorted(objects.items()) for objects in frames)

    chance = random.Random(1)
    for _ in range(200):
        rows, frames, roles = random_table(chance)
        lines = "\n".join(map(json.dumps, rows))
        text = chance.choice([as_csv(rows), as_csv(rows, "\t"), json.dumps(rows), lines])
        (placegraph.folder / "table").write_text(text)
        named = [f"--column={column}={role}" for column, role in roles.items()]
        records = placegraph.lines("convert", "table", *named)
        assert contents(record["objects"] for record in records) == contents(frames), text
        command = [placegraph.path, "convert", placegraph.folder / "table"]
        unnamed = subprocess.run(command, capture_output=True, text=True, check=False)
        found = [json.loads(line)["objects"] for line in unnamed.stdout.splitlines()]
        assert contents(found) == (contents(frames) if unnamed.returncode == 0 else []), text


@pytest.mark.parametrize(
    ("record", "read"),
    [
        ({"frame": 15}, {"id": "15"}),
        ({"video": "walk.mp4", "frame": 15}, {"id": "walk.mp4:15"}),
        ({"id": "x", "frame": 15}, {"id": "x"}),
        ({"source": "b.jpg"}, {"id": "b.jpg"}),
        ({"timestamp": 2.5, "room": "den"}, {"t": 2.5, "scene": "den"}),
        ({"counts": [4, 0]}, {"objects": {"chair": 4}}),
        ({"counts": [4, 2], "scores": [0.1, 0.9]}, {"objects": {"bed": 2}}),
    ],
)
def test_keys_beside_a_list_mean_what_they_do_in_a_table(placegraph, record, read):
    line = json.dumps({"objects": ["chair", "bed"]} | record)
    assert placegraph.json("convert", "-", stdin=line) == {"objects": {"bed": 1, "chair": 1}} | read


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ('{"objects": ["bed", "sink"], "p": [0.01, 0.9]}\n', "p"),
        ("name,category\nbed,furniture\ntv,device\n", "category"),
        ("frame,label,score\n0,bed,0.9\n1,bed,0.9\n0,sink,0.9\n1,stove,0.9\n", "frame"),
        ("image,scene,bed,train,val\na.jpg,den,1,1,0\nb.jpg,den,0,0,1\n", "train"),
    ],
)
def test_more_that_could_be_misread(placegraph, text, column):
    (placegraph.folder / "table").write_text(text)
    assert f'--column "{column}=ROLE"' in placegraph("convert", "table", status=1).stderr


@pytest.mark.parametrize("cell", ["[('bed', 0.9), ('sink', 0.1)]", "desk (0.91), toilet (0.05)"])
def test_a_score_is_never_part_of_a_name(placegraph, cell):
    text = as_csv([{"image": "a", "objects": cell}])
    assert "a score in it" in placegraph("convert", "-", stdin=text, status=1).stderr


def test_a_total_is_no_object(placegraph):
    text = "image,object,count\na,bed,1\na,lamp,2\n,Total,3\n"
    assert read(placegraph, "-", stdin=text) == "a: bed lamp=2"
