"""From one game's final scores to a journal."""

import datetime
import re

from assistant.journal.refusal import located
from assistant.wizard.journal import replay
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.opening import NewGame
from assistant.wizard.rules.entries import Result
from assistant.wizard.sheets.infer.importing import Given, Imported, identity_in, opening_lines
from assistant.wizard.sheets.infer.slips import Slip
from assistant.wizard.sheets.layouts.layout import Layout

_AWAY = re.compile(r"(?i)[-–—/x.]*|n/?a|abs\w*\.?")


def import_result(layout: Layout, date: datetime.date | None, given: Given) -> Imported:
    records = [record for of_a_row in layout.records() for record in of_a_row]
    present = [record for record in records if not _AWAY.fullmatch(record["total"].text)]
    absent = [record for record in records if _AWAY.fullmatch(record["total"].text) and record["player"].text]
    for record in (record for record in absent if "place" in record and record["place"].whole_number):
        raise record["total"].fault("Cell {cell} is empty. Write {player}'s score.", player=record["player"].text)
    for record in present:
        if not record["player"].text:
            raise record["player"].fault("Cell {cell}: the player's name is missing.")
    totals = tuple((record["player"].text, record["total"].number() or 0) for record in present)
    first = records[0]
    dealer, variants = (first[role].text if role in first else "" for role in ("dealer", "variants"))
    chosen = NewGame(
        [player for player, _points in totals],
        dealer=dealer or None,
        variants=[*given.variants, *variants.replace(",", " ").split()],
        event=given.event,
    )
    with located(line=first["player"].row):
        lines = [*opening_lines(chosen, date, first), write_entry(Result(totals))]
    game = replay(lines)
    standings = {player: (place, total) for place, player, total in game.standings}
    slips = []
    for record in (record for record in present if "place" in record):
        place, total = standings[player := record["player"].text]
        level = sum(other == total for other in game.totals)  # The table may have settled a tie.
        if record["place"].whole_number not in (None, *range(place, place + level)):
            slips.append(Slip(record["place"], player, place))
    # Where everyone has a cell for every game, an empty one needs no remark.
    is_a_grid = layout.of_other_games or any("player" not in own for own in layout.players.values())
    names = [record["player"].text for record in absent]
    absent_names = [] if is_a_grid else names
    return Imported(lines, game, slips=slips, ignored=layout.ignored, absent=absent_names, identity=identity_in(first))
