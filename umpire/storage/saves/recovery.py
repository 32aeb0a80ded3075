"""Bringing a game file and its journal back into step, without losing either."""

import os
from pathlib import Path
from typing import NamedTuple

from umpire.core.errors import UmpireError
from umpire.core.words import quoted
from umpire.storage.saves import files, game_file, patch
from umpire.storage.saves.draft import CommandRecord, Draft
from umpire.storage.saves.files import Files
from umpire.storage.saves.game_file import Damaged, GameFile
from umpire.storage.saves.journal import Entry, Journal
from umpire.storage.saves.patch import Position

JournalLines = list[tuple[Entry | None, int]]


class Repair(NamedTuple):
    """What is to be done. It is worked out first, so that a read-only game can still be seen."""

    draft: Draft
    notices: list[str]
    journal_size: int
    keep_journal_at: Files | None = None
    keep_game_at: Path | None = None

    def carry_out(self, place: Files) -> None:
        """Copies come first, so that a crash part-way through loses nothing."""
        if self.keep_game_at:
            files.write_whole(self.keep_game_at, place.game.read_bytes())
        if self.keep_journal_at:
            files.write_whole(self.keep_journal_at.journal, place.journal.read_bytes())
        if Journal(place.journal).size > self.journal_size:
            os.truncate(place.journal, self.journal_size)
        self.draft.commit()


def plan(place: Files, data: bytes | None) -> Repair:
    lines = list(Journal(place.journal).everything())
    try:
        if data is None:
            raise Damaged("it is missing")
        file, game = game_file.decode(data, place.game)
    except Damaged as damage:
        return _rebuild(place, lines, str(damage), keep_game=data is not None)
    ours = next(
        (n for n, (entry, _) in enumerate(lines) if entry and entry.mark == file.mark), None
    )
    if ours is None:
        return _start_history_again(place, lines, file, game_file.as_position(game))
    last, size = lines[ours]
    assert last is not None
    file = GameFile(last.game_id, last.number, last.mark, file.position)
    repair = _drop_the_tail(place, Draft(place, file, last), size, has_tail=ours + 1 < len(lines))
    if game_file.digest(file.position) == last.digest:
        return repair
    return _accept_edit(place, repair, lines[: ours + 1], game_file.as_position(game))


def _replay(lines: JournalLines) -> tuple[Entry, Position, int] | None:
    """The last entry that the journal can reach, the position there, and its size so far."""
    reached: tuple[Entry, Position, int] | None = None
    for entry, size in lines:
        if entry and entry.position is not None:
            reached = entry, entry.position, size
        elif entry and reached and entry.follows == reached[0].mark:
            reached = entry, patch.applied(reached[1], entry.patch, in_place=True), size
    return reached


def _reopen(spare: Files) -> str:
    return f"`umpire --game {quoted(str(spare.game))} status`"


def _rebuild(place: Files, lines: JournalLines, why: str, *, keep_game: bool) -> Repair:
    reached = _replay(lines)
    if reached is None:
        raise UmpireError(
            f"{place.game} is not an Umpire game, or is damaged: {why}. No journal can rebuild it.",
            "Restore a copy of it, move it away, or name another file with `--game PATH`.",
        )
    last, position, size = reached
    draft = Draft(place, GameFile(last.game_id, last.number, last.mark, position), last)
    repair = Repair(draft, [f"{place.game} was rebuilt from its journal, because {why}."], size)
    if keep_game:
        repair = repair._replace(keep_game_at=place.spare_copy("damaged"))
        repair.notices.append(f"The damaged file is kept as {repair.keep_game_at}.")
    if size < lines[-1][1]:
        spare = place.spare_game()
        repair = repair._replace(keep_journal_at=spare)
        repair.notices.append(
            "The journal is damaged too, so the last steps may be missing. It is kept as "
            f"{spare.journal}."
        )
    return repair


def _drop_the_tail(place: Files, draft: Draft, size: int, *, has_tail: bool) -> Repair:
    if not has_tail:
        return Repair(draft, [], size)
    if place.pending(draft.file.entries).exists():
        return Repair(
            draft, ["A command was cut off before it was saved, and has been dropped."], size
        )
    spare = place.spare_game()
    notice = (
        f"The journal went on past {place.game}, which may be an older copy. Play goes on from "
        f"that copy. The whole journal is kept as {spare.journal}, and {_reopen(spare)} opens it."
    )
    return Repair(draft, [notice], size, spare)


def _accept_edit(place: Files, repair: Repair, lines: JournalLines, edited: Position) -> Repair:
    """The edit makes a sound game, and the referee is right: it becomes a step like any other."""
    draft, reached = repair.draft, _replay(lines)
    notice = f"{place.game} was edited by hand, and play goes on from the edit."
    if reached and reached[0].mark == draft.file.mark:
        draft.file = draft.file._replace(position=reached[1])
        draft.record(edited, CommandRecord("(an edit by hand)"))
        notice += " `undo` takes it back."
    else:
        draft.open_at(edited)
    kept = place.spare_copy("edited")
    return repair._replace(
        notices=[*repair.notices, f"{notice} A copy is kept as {kept}."], keep_game_at=kept
    )


def _start_history_again(
    place: Files, lines: JournalLines, file: GameFile, position: Position
) -> Repair:
    """The journal is cut short or another game's. What it has of this game's log is kept."""
    own = [(entry, size) for entry, size in lines if entry and entry.game_id == file.game_id]
    last, size = own[-1] if own and own[-1][0].number < file.entries else (None, 0)
    draft, spare = Draft(place, file, last), place.spare_game()
    draft.open_at(position)
    fault = "is cut short" if last else "is damaged or belongs to another game"
    notice = (
        f"The journal {fault}. The game is whole, but `undo` cannot go back past this point. "
        f"That journal is kept as {spare.journal}."
    )
    return Repair(draft, [notice], size, spare)
