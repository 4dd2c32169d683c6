"""What was read of a spreadsheet, what was inferred and what was not read, as sentences."""

from assistant.wizard.notation.kinds import said
from assistant.wizard.rules.entries import Join, Leave
from assistant.wizard.sheets.contents import Contents
from assistant.wizard.sheets.infer.importing import Imported
from assistant.wizard.sheets.layouts.headings import A_PLAYER, NOTHING
from assistant.wizard.sheets.layouts.layout import DERIVED
from assistant.wizard.sheets.read.cells import Cell
from assistant.wizard.words import game as words
from assistant.words.figures import day
from assistant.words.language import _, ngettext

MOST_CELLS_NAMED = 20
# Of many games, these are said for each. The other inferences are what anyone would expect.
WORTH_A_LOOK = (
    "bomb",
    "cloud-included",
    "cloud-excluded",
    "open",
    "no-date",
    "date-above",
    "other-date",
    "other-winner",
    "future",
    "tricks-first",
)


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
        *words.warnings(game),
    ]


def worth_a_look(found: Imported) -> list[str]:
    inferred = [said for key, said in _inferences(found).items() if key in found.inferred and key in WORTH_A_LOOK]
    return [*inferred, *_details(found), *words.warnings(found.game)]


def place_of(found: Imported) -> str:
    return _("Tab “{tab}”", tab=found.tab) if found.tab else _("The game from row {row}", row=found.row)


def meanings() -> dict[str, str]:
    """What a player can say that a column holds."""
    return {
        NOTHING: _("Left out"),
        A_PLAYER: _("A player's scores"),
        "player": _("Names"),
        "date": _("Date"),
        "game": _("Game"),
        "table": _("Table"),
        "round": _("Round"),
        "bid": _("Bids"),
        "tricks": _("Tricks"),
        "points": _("Points"),
        "total": _("Totals"),
        "penalty": _("Penalties"),
    }


def meaning_of(role: str) -> str:
    return (meanings() | {DERIVED: _("Follows from the others")}).get(role) or _("Read")


def not_read(contents: Contents) -> list[str]:
    lines = [_("Tab “{tab}” is not read. {why}", tab=tab, why=why) for tab, why in contents.other_tabs.items()]
    lines += [_("Hidden tabs, not read: {tabs}.", tabs=contents.hidden_tabs)] if contents.hidden_tabs else []
    for tab, first, last in contents.other_tables:
        said = _("Another table, in rows {first} to {last}, is not read.", first=first, last=last)
        lines.append(_("Tab “{tab}”: {why}", tab=tab, why=said) if tab else said)
    for tab, cells in contents.other_rows.items():
        said = _(
            "Not read as games: {cells}.",
            cells=[f"{cell.text} ({cell.place})".strip() for cell in cells[:MOST_CELLS_NAMED]],
        )
        lines.append(_("Tab “{tab}”: {why}", tab=tab, why=said) if tab else said)
    lines += columns_not_read(contents)
    if absent := [f"{player} ({cell.place})" for found in contents.games for player, cell in found.absent]:
        shown = absent[:MOST_CELLS_NAMED] + ["…"] * (len(absent) > MOST_CELLS_NAMED)
        lines.append(_("Left out, for want of a score: {players}.", players=shown))
    if contents.games[1:] and any("tricks" in found.inferred for found in contents.games):
        lines.append(_about_misses())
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


def columns_not_read(contents: Contents) -> list[str]:
    named = {column.key: column for column in contents.columns if column.role in (NOTHING, DERIVED)}.values()
    unread, derived = ([_named(each.heading) for each in named if each.role == role] for role in (NOTHING, DERIVED))
    lines = [_("Columns not read: {columns}.", columns=unread)] if unread else []
    return lines + (
        [_("No players, since they follow from the others: {columns}.", columns=derived)] if derived else []
    )


def _named(heading: Cell) -> str:
    return f"{heading.text[:40]} ({heading.place})" if heading.text else heading.letters


def _about_misses() -> str:
    return _(
        "The sheet has no tricks, so they are worked out from the bids and scores. A miss may be over or under: where"
        " the round's cards do not settle which, it is marked with ? and counted as neither."
    )


def _inferences(result: Imported) -> dict[str, str]:
    game = result.game
    date_cell = result.date_cell and result.date_cell.place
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
        "no-date": _("Cell {cell} has no date that can be read, so the game is without one.", cell=date_cell),
        "date-above": _("Assumed: cell {cell} is empty, so it was played on the date above.", cell=date_cell),
        "other-date": _("The title has another date than the tab's name. The tab's is taken."),
        "other-winner": _("The sheet names another winner. Check the scores, since they decide."),
        "future": _("Its date is still to come. Check the year."),
        "ambiguous-date": _("The day and the month of the sheet's date could be either way round, so it is left out."),
        "tricks": _about_misses(),
        "running": _("Inferred: the figures are running totals. The last row is the result."),
        "each": _("Inferred: the figures are each round's points. Their sums are the result."),
        "tricks-first": _("Inferred: each cell has the tricks first, and then the bid."),
    }


def _details(result: Imported) -> list[str]:
    game = result.game
    lines = [said(entry, game) for entry in game.entries if isinstance(entry, Join | Leave)]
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
