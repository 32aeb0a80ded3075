"""What is due next for a party."""

from umpire.play.state.game import Game
from umpire.play.state.party import Party
from umpire.rules.expedition import fatigue


def due_for_party(game: Game, party: Party) -> list[str]:
    lines = []
    causes = {cause for member in party.members for cause in member.weary_from}
    if party.dark and party.place == "underground":
        lines.append("It is dark: `light MEMBER`.")
    if "combat" in causes or "exploring" in causes:
        lines.append("`rest` is due.")
    if causes & {"no sleep", "forced march"} or any(
        fatigue.must_sleep(member, game.rules.fatigue) for member in party.members
    ):
        lines.append("`sleep` is due.")
    if party.fight:
        lines.append("`fight` another round, or `fight --end`.")
    if party.place == "underground":
        return lines or ["`explore`, `door`, `fight` or `rest`."]
    return lines or ["`travel`, `hunt`, `explore` or `sleep`."]
