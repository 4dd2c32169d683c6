"""A game as a spreadsheet: a row for each player and round, the rounds still to play included."""

import csv
import io

from assistant.wizard.game import Game
from assistant.wizard.sheets.cells import NOT_TEXT
from assistant.wizard.variants import in_order

COLUMNS = (
    *("round", "player", "bid", "tricks", "points", "total"),
    *("cloud", "adjust", "cards", "dealer", "trump", "variants", "date", "ended"),
)


def _as_text(name: str) -> str:
    return f"'{name}" if NOT_TEXT.match(name) else name


def export_csv(game: Game, separator: str = ",") -> bytes:
    """UTF-8 with a byte-order mark, which Excel needs to read accents. Secret bids are left empty."""
    rows: list[dict[str, object]] = []
    begun = [*game.rounds, *([game.unfinished] if game.unfinished else [])]
    for index, cards in enumerate(game.schedule):
        dealer = game.players[(game.first_dealer + index) % len(game.players)]
        for seat, player in enumerate(game.players):
            row = {"round": index + 1, "player": _as_text(player), "cards": cards, "dealer": _as_text(dealer)}
            rows.append(row)
            if index >= len(begun):
                continue
            played = begun[index]
            variants = played.variants | ({"cloud"} if any(played.cloud) else set())
            row |= {"trump": played.trump, "variants": " ".join(in_order(variants)) or "none"}
            row |= {"tricks": played.tricks[seat]} if played.tricks else {}
            if not played.secret:
                row |= {"bid": played.announced[seat], "cloud": played.cloud[seat] or None}
                row |= {"adjust": played.adjust[seat] or None}
            if played.complete:
                row |= {"points": played.points[seat], "total": game.running_totals[index][seat]}
    rows[0] |= {"date": game.date, "ended": "yes" if game.ended else None}
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")
