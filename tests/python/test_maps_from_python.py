import re

import placegraph as pg
import pytest


def test_the_manual_runs(root, tmp_path, monkeypatch, capsys):
    (tmp_path / "data").symlink_to(root / "data")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", (root / "docs/maps.md").read_text(), re.S)[1], {})
    assert capsys.readouterr().out.splitlines() == [
        "guest bedroom",
        "kitchen",
        "Go to the living room. Take the stairs to bedroom 2. Go to the bathroom.",
    ]


def test_a_change_that_fails_changes_nothing():
    home = pg.Map()
    home.teach("den", [["desk"], ["desk", "lamp"]], scene="home office", time=86400)
    before = home.to_dict()
    seen = "1970-01-02T00:00:00Z"
    assert before["rooms"][0]["objects"][1] == {"name": "lamp", "count": 1, "seen": seen}
    with pytest.raises(TypeError):
        home.add_walk([["bed", "pillow"]] * 200 + [["toilet"]] * 200 + [[3]])
    assert home.to_dict() == before


def test_saving_never_loses_what_another_wrote(tmp_path):
    path, home = tmp_path / "m.json", pg.Map()
    home.teach("den", scene="office")
    home.save(path)
    home.rename("den", "study")
    home.save(path)
    pg.Map.change(path, lambda stored: stored.teach("attic", scene="attic"))
    with pytest.raises(pg.Error, match="has changed"):
        home.save(path)
    assert home.diff(pg.Map.read(path)) == ["new room: attic"]


def test_a_sight_teaches_a_room():
    from skimage import data

    photo, home = data.stereo_motorcycle()[0], pg.Map()
    home.teach("garage", [pg.ImageEngine(fast=True, keep_views=True).see(photo, "rgb").frame])
    assert len(home.to_dict()["rooms"][0]["views"]) == 1
    assert pg.ImageEngine(fast=True, map=home).see(photo, "rgb").answer.room == "garage"
