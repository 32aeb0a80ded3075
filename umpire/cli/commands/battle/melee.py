"""`melee`."""

from typing import Annotated

import typer
from typer import Argument, Option

from umpire.cli import names
from umpire.cli.options import DiceOption, Mod, Overrule, invocation_of
from umpire.play.battle.melee import Fighter, MeleeAction
from umpire.play.battle.melee import melee as fight
from umpire.play.state.play import Play
from umpire.play.text import troops
from umpire.render.battle.combat import melee_sheet


def melee(
    ctx: typer.Context,
    attacker: Annotated[
        str,
        Argument(
            metavar="[ATTACKER]",
            autocompletion=names.units,
            help="It may be left out after its chit or its last command.",
        ),
    ],
    defender: Annotated[
        list[str] | None, Argument(metavar="DEFENDER", autocompletion=names.units)
    ] = None,
    flank: Annotated[
        bool | None,
        Option("--flank/--no-flank", "--rear", help="The attack is on a flank or the rear."),
    ] = None,
    uphill: Annotated[
        bool | None, Option("--uphill/--no-uphill", help="The attack is uphill.")
    ] = None,
    cover: Annotated[
        bool | None,
        Option("--cover/--no-cover", "--defender-cover", help="The defender is in cover."),
    ] = None,
    attacker_cover: Annotated[
        bool | None,
        Option("--attacker-cover/--no-attacker-cover", help="The attacker is in cover."),
    ] = None,
    general: Annotated[
        bool | None,
        Option(
            "--general/--no-general", "--attacker-general", help="A general is by the attacker."
        ),
    ] = None,
    defender_general: Annotated[
        bool | None,
        Option("--defender-general/--no-defender-general", help="A general is by the defender."),
    ] = None,
    mod: Mod = 0,
    defender_mod: Annotated[
        int, Option(metavar="N", min=-99, max=99, help="The same, for the defender.")
    ] = 0,
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Fight a close combat.

    The dice are the attacker's, the defender's, then one for a hit on the defender and one for a
    hit on the attacker.
    """
    call = invocation_of(ctx)
    attacking = {"flank": flank, "uphill": uphill, "general": general, "cover": cover}
    defending = {"flanked": flank, "general": defender_general, "cover": attacker_cover}

    def action(play: Play) -> MeleeAction:
        one, other = troops.read_melee(play, [attacker, *(defender or ())])
        return MeleeAction(Fighter(one, attacking, mod), Fighter(other, defending, defender_mod))

    if call.wants_odds:
        from umpire.play.odds.rolls import of_melee

        call.give_odds(lambda play: of_melee(play, action(play)), dice, overrule)
    else:
        call.change(lambda play: fight(play, action(play)), melee_sheet, dice, overrule)
