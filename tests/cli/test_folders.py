"""Folders of annotations, their scene labels, and ingest's summary."""

import pytest

BOX = "0 0.5 0.5 0.1 0.1\n"


def xml(name="bed", inside=""):
    return f"<annotation>{inside}<object><name>{name}</name></object></annotation>"


def save(placegraph, files):
    for name, text in files.items():
        path = placegraph.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def column(placegraph, key, *args):
    return [record.get(key) for record in placegraph.lines("convert", *args)]


def test_a_folder_that_also_holds_other_files(placegraph):
    others = {
        "set/data.yaml": "# Classes\nnames:\n  0: bed",
        "set/notes.txt": "Objects\nwe saw",
        "set/rviz.yaml": "# name, label, class\nlabels\n",
        "set/README.txt": 'Records look like this:\n{"objects": ["cat"]}',
        "set/train.txt": "images/train/frame_2.jpg",
        "set/images/train/frame_2.jpg": "",
        "set/package.json": '{"name": "set", "images": ["a.jpg"], "nodes": [1]}',
        "set/captions.json": '{"images": [{"id": 1}], "annotations": [{"caption": ""}]}',
        "set/scenes.csv": "image,scene\nframe_2,den",
        "set/results.csv": "epoch,time,loss\n1,20,0.5",
        "set/pom.xml": "<project/>",
    }
    labels = {"frame_10.txt": BOX, "frame_2.txt": BOX * 2, "frame_3.txt": "", "._frame_2.txt": "\0"}
    save(placegraph, others | {f"set/labels/train/{name}": text for name, text in labels.items()})
    (placegraph.folder / "set/labels/loop").symlink_to("..")
    assert placegraph.lines("convert", "set") == [
        {"id": "frame_2", "objects": {"bed": 2}},
        {"id": "frame_3", "objects": {}},
        {"id": "frame_10", "objects": {"bed": 1}},
    ]
    summary = placegraph.json("ingest", "--graph", "g", "set", "--scene", "den")
    assert (summary["added"], summary["files"]) == (3, 3)
    skipped = {kind["why"].split(";")[0]: kind["count"] for kind in summary["skipped"]}
    assert skipped == {"not annotations": 10, "a table of numbers with no scenes": 1}
    assert "name the folder" in placegraph("convert", "set/data.yaml", status=1).stderr
    assert "no annotation files" in placegraph("convert", "set/images", status=1).stderr


def test_a_hydra_run_gives_each_room_once(placegraph, root):
    graph = (root / "tests/ingest/samples/spark_dsg.json").read_text()
    names = ["dsg.json", "dsg_with_mesh.json"]
    save(
        placegraph,
        {f"run/{part}/{name}": graph for part in ("backend", "frontend") for name in names},
    )
    save(placegraph, {"run/timing/stats.csv": "name,mean\nfrontend,0.1\n"})
    labels = ("--labels", root / "tests/ingest/samples/classes.txt")
    for folder in ("run", "run/backend"):
        assert column(placegraph, "id", folder, *labels) == ["R(0)", "R(1)"]


def test_nothing_is_read_twice(placegraph):
    save(placegraph, {"set/a.txt": BOX, "set/a.xml": xml(), "set/b.xml": xml("sink")})
    save(placegraph, {"set/classes.txt": "bed"})
    assert column(placegraph, "id", "set/b.xml", "set", "./set/../set/b.xml") == ["b", "a"]
    assert column(placegraph, "id", "set", "--format", "yolo") == ["a"]
    assert column(placegraph, "id", "set", "--format", "voc") == ["a", "b"]


def test_a_bad_file_stops_an_ingest_unless_skipped(placegraph):
    save(placegraph, {"set/a.xml": xml(), "set/b.xml": "<annotation>\n<obj", "set/c.xml": xml()})
    ingest = ("ingest", "--graph", "g", "set", "--scene", "den")
    assert "set/b.xml:2: not valid XML" in placegraph(*ingest, status=1).stderr
    done = placegraph(*ingest, "--skip-bad")
    assert "set/b.xml:2: not valid XML" in done.stderr
    assert "Added 2 observations" in done.stdout
    assert "Skipped 1 record: bad (set/b.xml:2)" in done.stdout


@pytest.mark.parametrize(
    ("folder", "scene"),
    [
        ("Living Room", "Living Room"),
        ("sun/k/kitchen", "kitchen"),
        ("sun/g/garage/indoor", "garage/indoor"),
        ("sun/b/bakery/shop", "bakery/shop"),
        ("garage/outdoor", "garage/outdoor"),
        ("train/lab 3/labels", "lab 3"),
        ("kitchen/labels/train", "kitchen"),
        ("rooms/101", "101"),
        ("mnt/d/dorms/lab", "lab"),
        ("holiday/train", None),
        ("holiday/train_labels", None),
        ("VOCdevkit/VOC2012/Annotations", None),
        ("holiday/labels/val2017", None),
    ],
)
def test_scenes_from_folders(placegraph, folder, scene):
    save(placegraph, {f"{folder}/a.xml": xml()})
    assert column(placegraph, "scene", ".", "--scene-from-folder") == [scene]
    assert column(placegraph, "scene", ".") == [None]


def test_an_images_own_path_names_its_scene(placegraph):
    save(placegraph, {"a.csv": "image,object\nden/1.jpg,bed\nC:\\rooms\\hall\\1.jpg,bed"})
    assert column(placegraph, "scene", "a.csv", "--scene-from-folder") == ["den", "hall"]


@pytest.mark.parametrize(
    ("inside", "scene"),
    [
        ("<folder>kitchen</folder>", "kitchen"),
        ("<folder>a/attic</folder><scenedescription>my loft</scenedescription>", "attic"),
        ("<folder>may_2008</folder><scenedescription> office </scenedescription>", "office"),
        ("<folder>train</folder>", None),
    ],
)
def test_scenes_in_labelme_xml(placegraph, inside, scene):
    save(placegraph, {"a.xml": xml(inside=inside)})
    assert column(placegraph, "scene", "a.xml") == [scene]


@pytest.mark.parametrize(
    "table",
    [
        "x/1.jpg,den\ny/1.jpg,living room\n2.jpg,hall\n",
        "\ufeffOur rooms\r\n\r\nScene;File name\r\nden;x\\1.JPG\r\n"
        "living room;y\\1\r\nhall;photos\\2.png",
        "x/1 den\ny/1 living room\n\n2 hall\n",
        "image\tlabel\nx/1.xml\tden\ny/1.xml\tliving room\n2.xml\thall\n",
    ],
)
def test_scenes_from_a_table(placegraph, table):
    save(placegraph, {"x/1.xml": xml(), "y/1.xml": xml(), "y/2.xml": xml(), "scenes.csv": table})
    scenes = column(placegraph, "scene", ".", "--scene-table", "scenes.csv")
    assert scenes == ["den", "living room", "hall"]


@pytest.mark.parametrize("command", [("ingest", "--graph", "g"), ("evaluate",)])
def test_a_missing_scene_says_how_to_give_one(placegraph, command):
    def refusal(*args):
        return placegraph(*command, *args, status=1).stderr

    tagged = '<annotations><image><tag label="den"/><tag label="dark"/></image></annotations>'
    save(placegraph, {"train/a.xml": xml(), "tags.xml": tagged})
    save(placegraph, {"other.csv": "b,den", "both.csv": "x/a,den\ny/a,hall"})
    assert "--scene NAME, --scene-from-folder or --scene-table" in refusal("train")
    assert 'the folder "train" does not name one' in refusal("train", "--scene-from-folder")
    assert '"a" is not in other.csv' in refusal("train", "--scene-table", "other.csv")
    assert "more than one scene" in refusal("train", "--scene-table", "both.csv")
    assert 'tagged both "den" and "dark"' in refusal("tags.xml")
    assert not (placegraph.folder / "g/graph.pack").exists()


def test_spellings_of_a_scene_are_one(placegraph):
    folders = ["Living Room", "living_room", "l/living_room"]
    save(placegraph, {f"set/{folder}/{i}.xml": xml() for i, folder in enumerate(folders)})
    summary = placegraph.json("ingest", "--graph", "g", "set", "--scene-from-folder")
    assert (summary["images"], summary["scenes"]) == (3, 1)
