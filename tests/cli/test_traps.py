"""Signs that invite a false statement, as tests/support/traps.py draws them."""

from support import traps


def test_traps_draw_few_false_statements_and_plain_ways_are_still_given(placegraph, tmp_path):
    result = traps.run(placegraph.path, tmp_path, 140, 1, ["--fast"])
    assert len(result.false) <= 3, result.false
    assert result.ways_given >= 0.8 * result.frames["plain way"]


def test_the_judge_knows_a_false_statement():
    trap = traps.Trap(None, label="lift", direction="left", may_go=True, condition="Awaiting parts")
    lift = {"label": "lift", "text": None, "direction": "left"}
    assert not traps.false_statements(trap, [lift], "Lift, with the words Awaiting parts: go left.")
    assert traps.false_statements(trap, [lift], "Lift: go left.")
    for key, value in {"label": "exit", "text": "3", "direction": "right"}.items():
        assert traps.false_statements(trap, [lift | {key: value}], "")
