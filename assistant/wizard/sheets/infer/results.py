"""From scores alone to a journal that has the game's result: from final scores, or from a pad of points."""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import replace

from assistant.journal.names import fold
from assistant.journal.refusal import Choose, Unsure, located
from assistant.wizard.journal import replay
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.opening import NewGame
from assistant.wizard.rules.entries import Result
from assistant.wizard.sheets.infer.importing import Given, Imported, identity_in, opening_lines, variants_in
from assistant.wizard.sheets.infer.rounds import check_has_a_name, is_a_footer
from assistant.wizard.sheets.infer.slips import Slip
from assistant.wizard.sheets.layouts.headings import role_of
from assistant.wizard.sheets.layouts.layout import AWAY, Layout, Record, round_number
from assistant.wizard.sheets.read.cells import Cell
from assistant.words.language import _


def import_result(layout: Layout, date: datetime.date | None, given: Given) -> Imported:
    records = [record for of_a_row in layout.records() for record in of_a_row]
    present = [record for record in records if not AWAY.fullmatch(record["total"].text)]
    absent = [record for record in records if AWAY.fullmatch(record["total"].text) and record["player"].text]
    for record in (record for record in absent if "place" in record and record["place"].whole_number):
        raise record["total"].fault("Cell {cell} is empty. Write {player}'s score.", player=record["player"].text)
    for record in present:
        check_has_a_name(record)
    totals = [(record["player"].text, record["total"].number() or 0) for record in present]
    breaks = ((record["player"].text, record["tie-break"].number()) for record in present if "tie-break" in record)
    exact = tuple((player, bids) for player, bids in breaks if bids is not None)
    found = _with_result(Result(tuple(totals), exact=exact), records[0], date, given)
    standings = {player: (place, total) for place, player, total in found.game.standings}
    slips = []
    for record in (record for record in present if "place" in record):
        place, total = standings[player := record["player"].text]
        level = found.game.totals.count(total)  # The table may have settled a tie.
        if record["place"].whole_number not in (None, *range(place, place + level)):
            slips.append(Slip(record["place"], player, place))
    losers = {fold(player) for player, (place, _total) in standings.items() if place > 1}
    has_another_winner = "winner" in records[0] and fold(records[0]["winner"].text) in losers
    return replace(
        found,
        inferred=frozenset(["other-winner"] * has_another_winner),
        slips=slips,
        absent=[(record["player"].text, record["total"]) for record in absent],
    )


def _with_result(result: Result, first: Record, date: datetime.date | None, given: Given) -> Imported:
    dealer, variants = (first[role].text if role in first else "" for role in ("dealer", "variants"))
    variants_named = [*given.variants, *variants_in(variants)]
    chosen = NewGame([player for player, _points in result.figures], dealer or None, variants_named, event=given.event)
    with located(line=first["player"].row):
        lines = [*opening_lines(chosen, date, first), write_entry(result)]
        return Imported(lines, replay(lines), identity=identity_in(first))


def import_points(layout: Layout, date: datetime.date | None, given: Given) -> Imported:
    """Each figure is either a round's points or a running total. As a rule, only one of the two can be Wizard's."""
    columns, stated = _by_player(layout)
    sums = {player: sum(cell.number() or 0 for cell in cells) for player, cells in columns.items()}
    readings = {"each": sums, "running": {player: cells[-1].number() or 0 for player, cells in columns.items()}}
    misfits = {name: list(_misfits(columns, stated, readings[name], running=name == "running")) for name in readings}
    best = given.points or min(misfits, key=lambda name: len(misfits[name]))
    if not given.points and not any(misfits.values()) and readings["each"] != readings["running"]:
        choices = {"running": _("They are running totals"), "each": _("They are each round's own points")}
        raise Unsure("This pad has points alone, and they can be read in two ways.").between("points", choices)
    for cell in misfits[best] if not given.points else ():
        raise cell.fault("Cell {cell}: {text} does not fit Wizard's scoring.", text=cell.text).remedied_by(
            Choose("points", "running|each")
        )
    return replace(
        _with_result(Result(tuple(readings[best].items())), next(layout.records())[0], date, given),
        inferred=frozenset([best]),
    )


def _by_player(layout: Layout) -> tuple[dict[str, list[Cell]], dict[str, Cell]]:
    """The cells of the rounds that were played, and those of a row of totals."""
    columns, stated = dict[str, list[Cell]](), dict[str, Cell]()
    for records in layout.records():
        label, is_played = records[0]["round"], any(record["total"].text for record in records)
        if is_a_footer(label.text):
            stated |= {record["player"].text: record["total"] for record in records if role_of(label.text) == "total"}
        elif is_played and (label.text or layout.players) and not round_number(label):
            raise label.fault('Cell {cell}: expected the number of a round, and found "{text}".', text=label.text[:40])
        for record in records if is_played and not is_a_footer(label.text) else ():
            check_has_a_name(record)
            if not record["total"].text:
                raise record["total"].fault(
                    "Cell {cell} is empty. Write {player}'s score.", player=record["player"].text
                )
            columns.setdefault(record["player"].text, []).append(record["total"])
    for player, cells in columns.items():
        if len(cells) < max(map(len, columns.values())):
            raise cells[0].fault("Cell {cell}: {player} has fewer rounds than the others.", player=player)
    return columns, stated


def _misfits(
    columns: Mapping[str, list[Cell]], stated: Mapping[str, Cell], totals: Mapping[str, int], *, running: bool
) -> Iterator[Cell]:
    """A round scores in tens, and never 0 or 10. No schedule has more than twice its number of cards, and two."""
    for player, cells in columns.items():
        figures = [0, *(cell.number() or 0 for cell in cells)]
        for number, cell in enumerate(cells, 1):
            gained = figures[number] - figures[number - 1] * running
            if gained % 10 or gained in (0, 10) or abs(gained) > 20 + 10 * max(2 * number + 2, len(cells)):
                yield cell
        if player in stated and stated[player].whole_number not in (None, totals[player]):
            yield stated[player]
