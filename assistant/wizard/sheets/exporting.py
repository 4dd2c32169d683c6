"""A game as a spreadsheet: a row for each player and round, the rounds still to play included."""

import csv
import io

from assistant.wizard.rules.game import Game
from assistant.wizard.rules.variants import in_order
from assistant.wizard.sheets.cells import NOT_TEXT

COLUMNS = (
    *("round", "player", "bid", "tricks", "points", "total"),
    *("cloud", "adjust", "cards", "dealer", "trump", "variants", "date", "ended"),
)


def export_csv(game: Game, separator: str = ",") -> bytes:
    """UTF-8 with a byte-order mark, which Excel needs to read accents."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    for row in _rows(game):
        writer.writerow(f"'{cell}" if isinstance(cell, str) and NOT_TEXT.match(cell) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")


def export_xlsx(game: Game) -> bytes:
    from openpyxl import Workbook  # Slow to import.

    book, data = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for row in _rows(game):
        # A workbook knows text from formulas; only a name's own apostrophe needs another, for import.
        sheet.append([f"'{cell}" if isinstance(cell, str) and cell[0] == "'" else cell for cell in row])
    for cell in (cell for cells in sheet.iter_rows() for cell in cells if cell.data_type == "f"):
        cell.data_type = "s"
    sheet.column_dimensions["M"].width = 12
    book.save(data)
    return data.getvalue()


def _rows(game: Game) -> list[list[object]]:
    """Secret bids are left empty."""
    rows: list[dict[str, object]] = []
    begun = [*game.rounds, *([game.unfinished] if game.unfinished else [])]
    for index, cards in enumerate(game.schedule):
        dealer = game.players[(game.first_dealer + index) % len(game.players)]
        for seat, player in enumerate(game.players):
            row: dict[str, object] = {"round": index + 1, "player": player, "cards": cards, "dealer": dealer}
            rows.append(row)
            if index >= len(begun):
                continue
            played = begun[index]
            variants = played.variants | ({"cloud"} if played.clouds else set())
            row |= {"trump": played.trump, "variants": " ".join(in_order(variants)) or "none"}
            row |= {"tricks": played.tricks[seat]} if played.tricks else {}
            if not played.secret:
                row |= {"bid": played.announced[seat], "cloud": played.cloud[seat] or None}
                row |= {"adjust": played.adjust[seat] or None}
            if played.complete:
                row |= {"points": played.points[seat], "total": game.running_totals[index][seat]}
    rows[0] |= {"date": game.date, "ended": "yes" if game.ended else None}
    return [list(COLUMNS), *([row.get(column) for column in COLUMNS] for row in rows)]
