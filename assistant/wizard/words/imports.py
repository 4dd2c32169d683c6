"""What came of importing a file, as sentences."""

from collections.abc import Iterable, Sequence

from assistant.saved.arrivals import Arrival
from assistant.saved.meeting import Fate
from assistant.saved.receipts import Received, of_one, of_the_others
from assistant.storage.interface import Storage
from assistant.wizard.notation.kinds import said
from assistant.wizard.rules.entries import Join, Leave
from assistant.wizard.rules.game import Game
from assistant.wizard.sheets.contents import Contents
from assistant.wizard.sheets.infer.importing import Imported
from assistant.wizard.sheets.read.dates import AmbiguousDates
from assistant.wizard.words import game as words
from assistant.words.figures import day
from assistant.words.language import _, ngettext

# Of many games, these are said for each. The other inferences are what anyone would expect.
WORTH_A_LOOK = ("bomb", "cloud-included", "cloud-excluded", "open", "no-date", "other-date", "future", "tricks-first")


def of_one_game(result: Imported) -> list[str]:
    game = result.game
    read = ngettext(
        "Read {n} round of {players}.", "Read {n} rounds of {players}.", len(game.rounds), players=game.players
    )
    return [
        _("Read the final scores of {players}.", players=game.players) if game.result else read,
        *([_("Played on {date}.", date=day(game.date))] if game.date else []),
        *(sentence for key, sentence in _inferences(result).items() if key in result.inferred),
        *_details(result),
        *_columns_not_read(result.ignored),
    ]


def received(storage: Storage, contents: Contents, arrivals: Sequence[Arrival]) -> Received:
    if arrivals[1:] or contents.refused:
        return Received(_of_many_games(storage, contents, arrivals), arrivals, refused=contents.refused)
    [found], [arrival] = contents.games, arrivals
    if arrival.fate is not Fate.NEW:
        return Received(of_one(storage, arrival), arrivals, arrival)
    return Received([*of_one_game(found), *not_read(contents), *words.warnings(found.game)], arrivals, arrival)


def _of_many_games(storage: Storage, contents: Contents, arrivals: Sequence[Arrival]) -> list[str]:
    """The counts, then what was not read, and then what is doubtful of each new game, and then each in short."""
    new = [game for game, arrival in zip(contents.games, arrivals, strict=True) if arrival.fate is Fate.NEW]
    undated = sum(not found.game.date for found in new)
    lines = [ngettext("{n} game imported.", "{n} games imported.", len(new)), *of_the_others(storage, arrivals)]
    lines += [ngettext("{n} has no date.", "{n} have no date.", undated)] if undated else []
    lines += [_about_misses()] if any("tricks" in found.inferred for found in new) else []
    lines += [*not_read(contents), *_columns_not_read(column for found in contents.games for column in found.ignored)]
    for found in new:
        inferred = [said for key, said in _inferences(found).items() if key in found.inferred and key in WORTH_A_LOOK]
        lines += [_in_place(found, said) for said in [*inferred, *_details(found), *words.warnings(found.game)]]
    return lines + [_in_place(found, _in_short(found.game)) for found in new]


def _in_short(game: Game) -> str:
    totals = ", ".join(f"{player} {total}" for _place, player, total in game.standings)
    return " · ".join([day(game.date) if game.date else _("No date"), totals])


def not_imported(contents: Contents) -> list[str]:
    if not (count := len(contents.refused)):
        return []
    return [
        ngettext(
            "{n} game could not be read. Mend it and import the file again: no game is added twice.",
            "{n} games could not be read. Mend them and import the file again: no game is added twice.",
            count,
        )
    ]


def not_read(contents: Contents) -> list[str]:
    lines = [_("Tab “{tab}” is not read. {why}", tab=tab, why=why) for tab, why in contents.other_tabs.items()]
    lines += [_("Hidden tabs, not read: {tabs}.", tabs=contents.hidden_tabs)] if contents.hidden_tabs else []
    for tab, first, last in contents.other_tables:
        said = _("Another table, in rows {first} to {last}, is not read.", first=first, last=last)
        lines.append(_("Tab “{tab}”: {why}", tab=tab, why=said) if tab else said)
    for tab, rows in contents.other_rows.items():
        said = _("Rows not read as games: {rows}.", rows=rows)
        lines.append(_("Tab “{tab}”: {why}", tab=tab, why=said) if tab else said)
    if contents.left_out:
        lines.append(_("Final scores of other games, not imported: {count}.", count=contents.left_out))
    if contents.repeated:
        lines.append(
            ngettext(
                "{n} final score repeats a game whose rounds are in the file, and is not counted again.",
                "{n} final scores repeat games whose rounds are in the file, and are not counted again.",
                contents.repeated,
            )
        )
    return lines


def date_choices(asked: AmbiguousDates) -> list[str]:
    """In the order of its readings."""
    day_first, month_first = asked.readings.values()
    return [
        _("The day comes first: day {day} of month {month}", day=day_first.day, month=day_first.month),
        _("The month comes first: day {day} of month {month}", day=month_first.day, month=month_first.month),
    ]


def _in_place(found: Imported, said: str) -> str:
    if found.tab:
        return _("Tab “{tab}”: {why}", tab=found.tab, why=said)
    return _("The game from row {row}: {said}", row=found.row, said=said)


def _about_misses() -> str:
    return _(
        "The sheet has no tricks, so they are worked out from the bids and scores. A miss may be over or under: where"
        " the round's cards do not settle which, it is marked with ? and counted as neither."
    )


def _inferences(result: Imported) -> dict[str, str]:
    game = result.game
    bombed = [played.number for played in game.rounds if sum(filter(None, played.tricks)) == played.cards - 1]
    return {
        "schedule": _("Inferred: the cards of each round are {cards}.", cards=game.schedule[: len(game.rounds) or 1]),
        "dealer": _("Assumed: {player} dealt first.", player=game.players[game.first_dealer]),
        "bomb": _("Inferred: the Bomb took the trick that is missing in rounds {rounds}.", rounds=bombed),
        "cloud": _("Inferred: the Cloud was in the game."),
        "cloud-excluded": _("Assumed: the sheet's bids are those made before the Cloud's change."),
        "cloud-included": _("Inferred: the sheet's bids already include the Cloud's change."),
        "end": _("Assumed: the game ended there. To play on, remove its end."),
        "open": _("Round {round} is not complete in the sheet, so the game goes on.", round=len(game.rounds) + 1),
        "no-colour": _("Where a wizard was turned up, the sheet does not give the colour, so no trump is noted."),
        "no-date": _("Its date cannot be read, so the game is saved without one."),
        "other-date": _("The title has another date than the tab's name. The tab's is taken."),
        "future": _("Its date is still to come. Check the year."),
        "ambiguous-date": _("The day and the month of the sheet's date could be either way round, so it is left out."),
        "tricks": _about_misses(),
        "tricks-first": _("Inferred: each cell has the tricks first, and then the bid."),
    }


def _details(result: Imported) -> list[str]:
    game = result.game
    lines = [said(entry, game) for entry in game.entries if isinstance(entry, Join | Leave)]
    lines += [_("Left out, for want of a score: {players}.", players=result.absent)] if result.absent else []
    lines += [_("Rows not read as rounds: {rows}.", rows=result.skipped)] if result.skipped else []
    return lines + [
        _(
            "Slip in cell {cell} (row {row}): {player} has {written}, which should be {right}.",
            cell=cell.place,
            row=cell.row,
            player=player,
            written=cell.text,
            right=right,
        )
        for cell, player, right in result.slips
    ]


def _columns_not_read(columns: Iterable[str]) -> list[str]:
    return [_("Columns not read: {columns}.", columns=each)] if (each := list(dict.fromkeys(columns))) else []
