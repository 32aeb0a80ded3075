"""Melee, parries and missiles, with every expected value taken from the rule book."""

import pytest

from tests.expedition.fighting import due, skirmish, who
from tests.referee import words_in
from tests.scenarios import battle
from umpire.rules.expedition.blows import FightRules
from umpire.storage.scenarios.scenario_file import default_rules

CODES = ["LF", "MF", "HF", "LC", "MC", "HC"]
MELEE = {
    "LF": [(1, 6), (1, 7), (1, 8), (1, 7), (1, 8), (1, 9)],
    "MF": [(1, 5), (1, 6), (1, 7), (1, 7), (1, 8), (1, 9)],
    "HF": [(1, 4), (1, 5), (1, 6), (1, 6), (1, 7), (1, 8)],
    "LC": [(2, 5), (2, 6), (1, 6), (1, 6), (1, 7), (1, 8)],
    "MC": [(2, 4), (2, 5), (2, 6), (1, 5), (1, 6), (1, 7)],
    "HC": [(4, 5), (3, 5), (2, 5), (2, 5), (1, 5), (1, 6)],
}
MISSILES = {
    (1, 2): [3, 4, 6, 8],
    (3, 4): [2, 3, 6, 7],
    (5, 6): [2, 2, 5, 6],
    (7, 8): [2, 2, 4, 6],
    (9, 10, 11): [1, 2, 4, 6],
}


@pytest.fixture
def fight(ref):
    ref.start(skirmish())
    ref("add foe goblin 4", "add foe ogre")
    return ref


def faces(answer):
    return [face for roll in answer["rolls"] for face in roll["faces"]]


@pytest.mark.parametrize("attacker", MELEE)
def test_each_cell_of_the_melee_table(ref, attacker):
    targets = [{"name": code, "defence": f"99{code}"} for code in CODES]
    ref.start(skirmish([{"name": "Ada", "attack": f"2{attacker}", "atk": "d12"}, *targets]))
    for code, (dice, needed) in zip(CODES, MELEE[attacker], strict=True):
        thrown = [needed] + [needed - 1] * (2 * dice - 1)
        struck = ref(f"attack ada {code} --dice {','.join(map(str, thrown))}")
        assert (struck["hits"], faces(struck)) == (1, thrown), code


@pytest.mark.parametrize("band", MISSILES)
def test_each_cell_of_the_missile_table(ref, band):
    armour = [{}, {"defence": "light"}, {"defence": "2MC"}, {"defence": "HF"}]
    targets = [{"name": f"T{n}", "hits": 99} | each for n, each in enumerate(armour)]
    shooters = [{"name": f"S{firing}", "firing": firing, "aim": "d12"} for firing in band]
    ref.start(skirmish(shooters + targets))
    for firing in band:
        for n, needed in enumerate(MISSILES[band]):
            assert ref(f"shoot s{firing} t{n} --dice 9")["hits"] == 1 + 9 - needed, (firing, n)


def test_a_game_saved_with_no_fights_gets_the_same_tables():
    assert FightRules() == default_rules().fights


@pytest.mark.parametrize(("hits", "left"), [(1, 4), (2, 2), (3, 1), (4, 0)])
def test_a_defence_may_ignore_too_few_hits_at_once(fight, hits, left):
    fight("set ada attack 4HF")
    dice = ",".join("6" * hits + "1" * (4 - hits))
    assert fight(f"attack ada ogre --dice {dice}")["hits"] == hits
    assert (who(fight, "ogre")["hits"], who(fight, "ogre")["down"]) == (left, left == 0)


def test_hits_from_two_attacks_are_not_at_once(fight):
    fight("attack bo ogre --dice 6,1", "fight", "attack bo ogre --dice 6,1")
    assert who(fight, "ogre")["hits"] == 4


@pytest.mark.parametrize(
    ("command", "dice", "hits"),
    [
        ("attack cy goblin-1", "6", 1),  # it needs 6, so a re-roll could change nothing
        ("attack ada ogre", "6,3", 0),
        ("attack ada ogre", "6,6", 1),  # it needs 7, and stops there
        ("attack cy ogre", "6,6,2", 0),
        ("attack cy ogre", "6,6,6", 1),
        ("attack goblin-1 bo", "5", 0),
        ("shoot ada goblin-1", "6,3", 3),
        ("shoot ada goblin-1", "6,6,2", 4),
        ("shoot ada goblin-1", "3", 0),
    ],
)
def test_dice_explode_by_one_while_it_matters(fight, command, dice, hits):
    struck = fight(f"{command} --dice {dice}")
    assert (struck["hits"], faces(struck)) == (hits, [int(it) for it in dice.split(",")])


def test_re_rolls_follow_all_the_dice_and_go_die_by_die(fight):
    struck = fight("set cy attack 3LF", "attack cy ogre --dice 6,2,6,6,6,6,1")
    assert [die["faces"] for die in struck["dice"]] == [[6, 6, 6], [2], [6, 6, 1]]
    assert struck["hits"] == 1


@pytest.mark.parametrize(
    ("dice", "hits"),
    [
        ("4,5,4,1", 2),  # a tie does not cancel
        ("4,5,5,1", 1),
        ("4,5,6,5", 0),  # 6 takes the 5, so that 5 can take the 4
        ("4,1,5,5", 0),
        ("6,1,5,5", 1),
        ("6,1,6,1,2,3", 1),  # the attacker's six is rolled again, then the parry's
        ("6,1,6,1,2,6", 0),
        ("6,1,6,1,6,2,6,6", 0),
    ],
)
def test_each_parry_cancels_one_die_that_it_beats(fight, dice, hits):
    struck = fight(f"attack bo goblin-1 --parry --dice {dice}")
    assert (struck["hits"], len(faces(struck))) == (hits, len(dice.split(",")))


def test_a_parry_has_a_die_for_each_hit_left_and_costs_the_attack(fight):
    fight("hurt ada 1", "set ada def d8")
    rolls = fight("attack goblin-1 ada --parry --dice 1,1,1")["rolls"]
    assert [(it["sides"], len(it["faces"])) for it in rolls] == [(6, 1), (8, 2)]
    assert "gave up" in fight.refused("attack ada goblin-1")
    assert "cannot parry" in fight.refused("attack bo goblin-1 --parry")
    fight("fight", "attack bo goblin-1 --parry --dice 1,1,1,1", "attack ada ogre --dice 1")
    assert "already attacked" in fight("attack ada ogre --dice 1")["warnings"][0]


def test_shooters_add_their_firing_and_roll_the_worst_die(fight):
    fight("set ada aim d10", "set bo aim d4", "set bo firing 2")
    shot = fight("shoot ada,bo at goblin 1 --dice 3")
    assert (shot["hits"], shot["rolls"][0]["sides"]) == (1, 4)
    assert "At most 4" in fight.refused("shoot goblins,ogre ada")
    assert fight("shoot goblins ada --dice 3")["hits"] == 1


def test_the_weary_drop_a_category_and_a_die(fight):
    fight("fight 5")
    struck = fight("attack bo goblin-1 --dice 4,3")
    assert (struck["row"], struck["needed"], struck["using"]) == ("MF", 5, "d5")
    assert fight("attack ogre bo --dice 5,4,4")["hits"] == 1
    assert fight("shoot goblin-1 bo --dice 6,1")["hits"] == 1
    assert fight("morale bo --dice 5,5")["tests"][0]["using"] == "2d5"


def test_markers_change_blows_and_are_used_up(fight):
    fight("mark cy keen --melee 2 --for use", "mark ada shaky --fire -1")
    assert [fight("attack cy g1 --dice 4")["hits"] for _ in range(2)] == [1, 0]
    assert fight("shoot ada,bo g2 --dice 4")["hits"] == 0
    assert fight("attack ada g2 --dice 4")["hits"] == 0  # `fire` is not for melee


def test_markers_from_the_rules_work_on_foes_too(ref):
    markers = {"prone": {"fired_at": -2, "steps": -1}, "held": {"forbids": ["melee"]}}
    ref.start(skirmish(markers=markers))
    ref("add foe goblin 2", "mark goblins prone", "mark g2 held")
    assert ref("shoot ada g1 --dice 5")["hits"] == 0
    assert ref("attack g1 ada --dice 1")["using"] == "d5"
    assert "may not melee" in ref.refused("attack g2 ada")
    assert "may not melee" in ref.refused("attack ada g2 --parry")
    ref("shoot g2 ada --dice 1")


def test_nobody_attacks_in_the_dark_underground(fight):
    fight("set party place underground")
    for command in ("attack ada ogre", "shoot ada ogre", "attack ogre ada"):
        assert "in the dark" in fight.refused(command)
    fight("set ogre sees-in-dark yes", "attack ogre ada --dice 1,1,1")
    assert "in the dark" in fight.refused("attack ogre ada --parry")
    fight("attack ada ogre --overrule --dice 1", "light cy", "attack bo ogre --dice 1,1")


def test_the_panel_shows_the_cell_and_each_die(fight):
    panel = words_in(fight.panel("attack bo goblin 1 --parry --dice 4,5,5,1").replace("\xa0", " "))
    for part in ("1 HIT", "Goblin 1 1/2", "[1, 4]", "[4] parried [5] hit", "[5] cancels [1] fails"):
        assert part in panel
    assert "[6,6,2=7]" in fight.panel("shoot ada ogre --dice 6,6,2")


def test_a_blow_can_be_amended_with_the_same_dice_and_undone(fight):
    before = fight.position
    fight("attack bo goblin-1 --dice 4,1")
    assert "Goblin 1: hits 1 → 2" in fight("amend attack bo goblin-2")["amended"]["changes"]
    assert (who(fight, "goblin-1")["hits"], who(fight, "goblin-2")["hits"]) == (2, 1)
    fight("undo")
    assert fight.position == before


def test_a_target_with_no_hits_is_struck_and_the_referee_told_how_to_give_some(fight):
    struck = fight("attack ogre cy --dice 4,4,1")
    assert (struck["hits"], struck["down"]) == (2, False)
    assert "set cy hits" in struck["warnings"][0]
    assert "fight" in due(struck)


@pytest.mark.parametrize(("typed", "meant"), [("attack", "melee"), ("shoot", "fire")])
def test_a_battle_is_pointed_to_its_own_commands(ref, typed, meant):
    ref.start(battle())
    assert f'Did you mean "{meant}"' in ref.refused(f"{typed} foot foe", 2)


@pytest.mark.parametrize(
    ("key", "value"),
    [("attack", "2HF/2"), ("attack", "100LF"), ("defence", "0HF"), ("attack", "X")],
)
def test_a_bad_category_is_refused_by_name(fight, key, value):
    assert value in fight.refused(f"set ada {key} {value}")
    assert value in fight.refused(f"add foe imp --{key} {value}")


def test_a_volley_uses_up_only_the_markers_that_changed_it(fight):
    fight("mark bo aimed --fire 2 --for use")
    assert fight("shoot ada,bo g1 --dice 1")["modifiers"] == []
    assert [it["value"] for it in fight("shoot bo g1 --dice 1")["modifiers"]] == [2]
    assert fight("odds shoot bo g1")["modifiers"] == []


def test_a_foe_that_has_fled_is_struck_with_a_warning_and_has_no_last_blow(fight):
    fight("initiative --dice 3,3,3,3,3", "set g1 hits 1", "set g1 fled yes")
    struck = fight("attack ada g1 --mod 9")
    assert (struck["down"], any("has fled" in it for it in struck["warnings"])) == (True, True)
    assert "last blow" not in fight.panel("status")
