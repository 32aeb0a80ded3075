"""`odds`: the real check, then every way that the dice could fall, read by the real rules."""

from fractions import Fraction
from typing import NamedTuple

from umpire.core import odds
from umpire.core.errors import UmpireError
from umpire.core.odds import Ways
from umpire.core.words import counted
from umpire.play import aiming, casualties, checks, chits, decks, drawing, melee, obstacles, turns
from umpire.play.checks import Attempt, Contest
from umpire.play.table import Table
from umpire.rules.forces import Side, Unit
from umpire.rules.gunnery import Attack, Modifier
from umpire.rules.hits import Victim
from umpire.rules.skills import wins_opposed


class Outcome(NamedTuple):
    label: str
    chance: Fraction


class Danger(NamedTuple):
    """What an attack may do to one unit."""

    unit: str
    destroyed: Fraction  # though its owner retreats whenever he may
    destroyed_if_it_stands: Fraction
    expected_loss: Fraction


class Odds(NamedTuple):
    question: str
    chance: Fraction
    of: str
    outcomes: list[Outcome]
    modifiers: tuple[Modifier, ...] = ()
    dangers: tuple[Danger, ...] = ()
    expected_rounds: Fraction | None = None


def hits_of(attack: Attack) -> Ways[int]:
    one_die = odds.read_as(odds.die(6), lambda face: int(attack.lands(face)))
    return odds.read_as(odds.sum_of(one_die, attack.dice), attack.hits)


def losses_of(hits: Ways[int], victim: Victim) -> Ways[int]:
    one_hit = odds.read_as(odds.die(6), victim.loss)
    losses = odds.followed_by(hits, lambda number: odds.sum_of(one_hit, number))
    return odds.read_as(losses, lambda lost: victim.strength - victim.left_after(lost))


def _danger(table: Table, unit: Unit, hits: Ways[int]) -> Danger:
    victim = casualties.as_victim(table, unit)
    losses, standing = losses_of(hits, victim), losses_of(hits, victim._replace(can_retreat=False))
    return Danger(
        unit.name,
        odds.chance(losses, lambda lost: lost == unit.strength),
        odds.chance(standing, lambda lost: lost == unit.strength),
        sum((lost * chance for lost, chance in odds.chances(losses)), Fraction(0)),
    )


def _by_hits(hits: Ways[int]) -> list[Outcome]:
    return [Outcome(counted(number, "hit"), chance) for number, chance in odds.chances(hits)]


def of_fire(table: Table, order: aiming.FireOrder) -> Odds:
    shot = aiming.aim(table, order)
    hits = hits_of(shot.attack)
    return Odds(
        f"{shot.firer.name} firing at {shot.target}",
        odds.chance(hits, bool),
        "at least one hit",
        _by_hits(hits),
        shot.attack.modifiers,
        tuple(_danger(table, unit, hits) for unit in shot.victims),
    )


def of_melee(table: Table, order: melee.MeleeOrder) -> Odds:
    clash = melee.close_with(table, order)
    dealt, taken = hits_of(clash.attack), hits_of(clash.defence)
    hit, hit_back = odds.chance(dealt, bool), odds.chance(taken, bool)
    outcomes = [
        Outcome("only the attacker hits", hit * (1 - hit_back)),
        Outcome("both hit", hit * hit_back),
        Outcome("only the defender hits", (1 - hit) * hit_back),
        Outcome("neither hits", (1 - hit) * (1 - hit_back)),
    ]
    modifiers = [Modifier(m.value, f"attacker: {m.reason}") for m in clash.attack.modifiers]
    modifiers += [Modifier(m.value, f"defender: {m.reason}") for m in clash.defence.modifiers]
    dangers = _danger(table, clash.defender, dealt), _danger(table, clash.attacker, taken)
    question = f"{clash.attacker.name} attacking {clash.defender.name}"
    return Odds(question, hit, "the attacker hitting", outcomes, tuple(modifiers), dangers)


def _of_attempt(attempt: Attempt, question: str) -> Odds:
    check = attempt.check
    hits = odds.read_as(odds.sum_of(odds.die(check.dice.sides), check.dice.number), check.hits)
    question = f"{question}: {check.dice} with {counted(check.figures, 'figure')}"
    if check.rating is None:
        return Odds(question, odds.chance(hits, bool), "at least one hit", _by_hits(hits))
    chance, needed = odds.chance(hits, check.succeeds), max(1, check.rating - check.hits_so_far)
    rolls = odds.expected_throws(hits, needed) if attempt.cumulative else _tries(chance)
    of = f"success, with {counted(needed, 'hit')} or more"
    return Odds(question, chance, of, _by_hits(hits), tuple(attempt.figures_from), (), rolls)


def _of_contest(contest: Contest, question: str) -> Odds:
    number, sides, bonus = contest.dice
    wins = odds.followed_by(
        odds.sum_of(odds.die(sides), number),
        lambda own: odds.read_as(
            odds.die(contest.against), lambda face: wins_opposed(own + bonus, face)
        ),
    )
    chance = odds.chance(wins, bool)
    outcomes = [Outcome("beats it", chance), Outcome("ties or loses", 1 - chance)]
    question = f"{question}: {contest.dice} against a d{contest.against}"
    return Odds(question, chance, "success", outcomes, expected_rounds=_tries(chance))


def _tries(chance: Fraction) -> Fraction | None:
    return 1 / chance if chance else None


def of_skill_check(table: Table, order: checks.CheckOrder) -> Odds:
    attempt = checks.prepare_skill_check(table, order)
    return _of_attempt(attempt, attempt.name or "a skill check")


def of_opposed_roll(table: Table, order: checks.CheckOrder, against: str | None) -> Odds:
    return _of_contest(checks.prepare_contest(table, order.effort, against), "an opposed roll")


def of_task(table: Table, order: obstacles.TaskOrder) -> Odds:
    obstacle, _, ready = obstacles.prepare(table, order)
    question = (
        f"{ready.who.name if ready.who else 'Someone'} trying to {order.task} {obstacle.name}"
    )
    return (
        _of_contest(ready, question) if isinstance(ready, Contest) else _of_attempt(ready, question)
    )


def of_draw(table: Table, words: str | None) -> Odds:
    battle = drawing.battle_with_draws(table)
    question = "the next draw"
    if turns.is_complete(table.game, battle):
        question = "the first draw of the next turn"
        turns.open_turn(table)  # on a draft that is never saved
    return (
        _of_chit(table, question, words)
        if battle.activation == "chits"
        else _of_card(table, question, words)
    )


def _of_chit(table: Table, question: str, words: str | None) -> Odds:
    battle = table.battle
    inside = battle.chits(table.rules).inside
    live = dict.fromkeys((chit for chit in inside if chits.is_live(battle, chit, inside)), 1)
    if not live:
        raise UmpireError("No chit in the cup can be played.", "`status` shows each side's rating.")
    kinds = odds.read_as(live, lambda chit: f"{chit.side} {chit.kind}" if chit.side else "an event")
    outcomes = [Outcome(label, Fraction(count, len(live))) for label, count in kinds.items()]
    if words is None:
        return Odds(
            question, odds.chance(live, lambda chit: bool(chit.side)), "an activation", outcomes
        )
    if side := next(
        (s for s in battle.sides if words.casefold() in (s.id, s.name.casefold())), None
    ):
        chance = odds.chance(live, lambda chit: chit.side == side.name)
        return Odds(question, chance, f"a chit of {side.name}", outcomes)
    wanted = chits.find_chit(table, words)
    chance = odds.chance(live, lambda chit: chit == wanted or chit.kind == wanted.kind == "event")
    return Odds(question, chance, wanted.name, outcomes)


def _of_card(table: Table, question: str, words: str | None) -> Odds:
    battle, rules = table.battle, table.rules.cards

    def value_of(side: Side) -> Ways[int]:
        left = rules.left(side.cards_out) or rules.left([])
        cards = odds.followed_by(
            odds.read_as(dict.fromkeys(range(len(left)), 1), left.__getitem__),
            lambda card: (
                {card: 1} if card is not None else {c: rules.deck.count(c) for c in rules.deck}
            ),
        )
        return odds.read_as(cards, lambda card: decks.card_value(table, side, card))

    def cards_of(side_id: str) -> Ways[tuple[str, int]]:
        side = battle.side(side_id)
        return odds.read_as(value_of(side), lambda units: (side.name, units))

    ways = odds.followed_by({side.id: 1 for side in decks.sides_to_come(battle)}, cards_of)
    outcomes = [
        Outcome(f"{name} {units}", Fraction(count, sum(ways.values())))
        for (name, units), count in sorted(ways.items())
    ]
    side, face = decks.read_card(battle, words) if words else (decks.sides_to_come(battle)[0], None)
    if face == "joker":
        raise UmpireError("A joker is replaced by the next card.", "Ask about a number instead.")
    chance = odds.chance(
        ways, lambda card: card[0] == side.name and (not face or card[1] == int(face))
    )
    return Odds(
        question, chance, f"{side.name} {face}" if face else f"a card of {side.name}", outcomes
    )
