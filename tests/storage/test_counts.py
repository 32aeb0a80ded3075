"""Several units from one entry, and units that start worn."""

import pytest

RIVER = """\
name: The River Line
activation: chits
map: {size: 14x10}
sides:
  - name: French
    general: {name: Marshal Roux, at: G1}
    brigades:
      - name: 1st Brigade
        brigadier: {name: Colonel Aubert, stats: {rating: 8}}
        units: [{name: Ligne, count: 5, at: A2-E2}, {name: Légère, count: 2, at: A3 B3}]
      - name: 2nd Brigade
        units: [{name: Ligne, count: 5, at: F2-J2}, {name: Garde, count: 2, quality: elite}]
      - name: Horse
        units: [4 x Cavalry, {name: Cuirassiers, type: cavalry, count: 2, size: large, cost: 40}]
    units: [3 x Artillery, {name: Horse Artillery, count: 1, id: ha}]
  - name: Prussian
    general: {name: General Stein, at: G10}
    brigades:
      - name: 1st Brigade
        units: [{name: Musketeers, count: 6, at: A9-F9}, 2 x Jäger]
      - name: 2nd Brigade
        arrives: 3
        units: [{name: Landwehr, count: 6, quality: poor, notes: No shoes}]
      - name: Horse
        units: [4 x Cavalry]
    units: [4 x Guns]
"""


def red(ref, units, more=""):
    return ref.start(f"name: A\nsides: [{{name: Red, units: [{units}]}}, Blue]\n{more}")


def troops(answer, *keys):
    return [tuple(it[key] for key in keys) for it in answer["units"] if it["type"] != "commander"]


def test_a_battle_of_46_units_takes_about_30_lines(ref):
    started = ref.start(RIVER)
    assert len(RIVER.splitlines()) <= 30
    ids = [unit_id for (unit_id,) in troops(started, "id")]
    assert len(set(ids)) == 46
    assert max(map(len, ids)) <= 7
    assert (ref.unit("f-lig6")["name"], ref.unit("f-lig6")["at"]) == ("Ligne 6", "F2")
    assert ref.unit("p-gun4")["type"] == "artillery"
    assert ref("check scenario.yaml")["points"]["French"] == 14 * 20 + 4 * 24 + 2 * 40 + 3 * 24 + 28
    assert {"Cavalry 1 (French)", "Cavalry 1 (Prussian)", "Horse (French)"} <= {
        chit["name"] for chit in ref.status["cup"]["inside"]
    }
    ref("set fcav2 strength 1", "set lan6 strength 2", "set Prussian Cavalry 2 strength 2")
    assert [ref.unit(it)["strength"] for it in ("f-cav2", "p-lan6", "p-cav2")] == [1, 2, 2]
    assert "f-cav1" in ref.refused("set cav1 strength 1")


@pytest.mark.parametrize(
    "written",
    ["4 x Cavalry", "4x Cavalry", "4×Cavalry", "{name: 4 X Cavalry}", "{name: Cavalry, count: 4}"],
)
def test_four_cavalry(ref, written):
    started = red(ref, written)
    assert troops(started, "id", "name", "type") == [
        (f"r-cav{n}", f"Cavalry {n}", "cavalry") for n in (1, 2, 3, 4)
    ]
    assert started["warnings"] == []


@pytest.mark.parametrize(
    ("written", "unit_id", "warns"),
    [
        ("Cavalry", "cavalry", True),
        ("{name: 2 x 6pdr}", "2-x-6pdr", True),
        ("{name: 2 x 6pdr, count: 1}", "2-x-6pdr", False),
        ("4x4 Truck", "4x4-truck", False),
    ],
)
def test_what_is_no_count_stays_one_unit(ref, written, unit_id, warns):
    started = red(ref, written)
    assert troops(started, "id", "type") == [(unit_id, "infantry")]
    assert bool(started["warnings"]) == warns


def test_ids_and_numbers_never_collide(ref):
    units = "Guards 2, {name: X, id: r-gua1}, 2 x Guards, 2 x Guardsmen, {name: Y, id: 9, count: 2}"
    assert troops(red(ref, units), "id", "name")[2:] == [
        ("r-gua1a", "Guards 1"),
        ("r-gua3", "Guards 3"),
        ("r-guar1", "Guardsmen 1"),
        ("r-guar2", "Guardsmen 2"),
        ("9-1", "Y 1"),
        ("9-2", "Y 2"),
    ]


def test_a_name_that_only_ends_in_a_type_is_warned_of(ref):
    assert "If it is cavalry" in red(ref, "2 x Light Cavalry")["warnings"][0]


@pytest.mark.parametrize(
    ("unit", "said"),
    [
        ("0 x Cavalry", "at least 1"),
        ("999999999 x Cavalry", "limit of 1,000"),
        ("{name: B, count: 3, at: A1-A2}", "2 areas for 3 units"),
        ("{name: B, count: 3, quality: good}", "not a quality"),
        ("{name: B, strength: 5, full_strength: 4}", "more than"),
    ],
)
def test_a_fault_is_given_once_with_its_own_line(ref, unit, said):
    text = (
        f"name: A\nmap: {{size: 8}}\nsides:\n- Blue\n- name: Red\n  units:\n  - 3 x A\n  - {unit}"
    )
    refusal = ref.refused(f"check {ref.write(text)}")
    assert "has 1 fault:\nscenario.yaml, line 8: " in refusal
    assert said in refusal


def test_old_losses_count_towards_neither_exhaustion_nor_the_score(ref):
    red(ref, "{name: Foot, count: 3, strength: 2, full_strength: 4}")
    side = ref.side("Red")
    assert (side["strength_lost"], side["exhausted_at"], side["exhausted"]) == (0, 2, False)
    losses = ref("set foo1 strength 1", "end")["result"]["losses"][0]
    assert (losses["strength_lost"], losses["points_lost"]) == (1, 5)
