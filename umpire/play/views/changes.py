"""What an amendment has changed."""

from umpire.play.state.game import Game


def differences(old: Game, new: Game) -> list[str]:
    """How the units, the party, its foes and the clock stand in one position, against another."""
    found = (
        [f"the clock: {old.reading.time} → {new.reading.time}"]
        if old.clock.minute != new.clock.minute
        else []
    )
    for unit in new.battle.units if new.battle else ():
        was = old.battle.unit(unit.id) if old.battle else None
        for field in ("strength", "choices_owed", "at") if was else ():
            before, after = getattr(was, field), getattr(unit, field)
            if before != after:
                found.append(f"{unit.label}: {field.replace('_', ' ')} {before} → {after}")
    hits = {it.id: it.hits_left for it in old.party.combatants} if old.party else {}
    for who in new.party.combatants if new.party else ():
        if hits.get(who.id, who.hits_left) != who.hits_left:
            found.append(f"{who.label}: hits {hits[who.id]} → {who.hits_left}")
    return found
