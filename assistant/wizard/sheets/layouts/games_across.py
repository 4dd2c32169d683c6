"""Final scores, a row a player, under the dates of the games. Turned on its side, it has a row a game."""

from assistant.wizard.sheets.layouts.headings import roles_of
from assistant.wizard.sheets.layouts.layout import Layout, Top, mostly_tens
from assistant.wizard.sheets.layouts.players import with_a_column_a_player
from assistant.wizard.sheets.read.dates import date_in


def read(top: Top) -> Layout | None:
    names = top.roles.index("player") if "player" in top.roles else 0
    days = [column for column, cell in enumerate(top.headings) if column != names and date_in(cell.text)]
    if (
        not days
        or (top.headings[0].text and "player" not in top.roles)
        or not mostly_tens([n for day in days for n in top.figures(day)])
    ):
        return None
    headings, *rows = map(list, list(zip(top.headings, *top.rows, strict=True))[names:])
    turned = Top([], headings, ["date", *roles_of(headings[1:])], rows)
    return with_a_column_a_player(turned, {"date": 0})
