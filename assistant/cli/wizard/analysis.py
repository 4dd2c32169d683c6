"""Views of a review, and of many games."""

from rich.console import RenderableType
from rich.table import Table

from assistant.cli.output import add_row, table, text
from assistant.cli.wizard.views import legend, pad
from assistant.language import _, ngettext
from assistant.wizard.records.review import Review, Stats
from assistant.wizard.rules.seating import MOST_PLAYERS
from assistant.wizard.words import review as words

HAND_SIZES = {"1": range(1, 2), "2-3": range(2, 4), "4-6": range(4, 7), "7-10": range(7, 11), "11+": range(11, 100)}
PLACES = {str(place): range(place, place + 1) for place in range(1, MOST_PLAYERS + 1)}


def _table(rows: words.Rows, left: int = 1) -> Table:
    listing = table(*rows[0], left=left)
    for row in rows[1:]:
        add_row(listing, *row)
    return listing


def review(looked: Review) -> list[RenderableType]:
    forms: list[RenderableType] = [part for rows in words.forms(looked) for part in (_table(rows), "")]
    return [pad(looked.game), legend(looked.game), "", *forms, *words.marks(looked.game), *words.summary(looked)]


def stats(found: Stats) -> list[RenderableType]:
    careers = found.players.items()
    sections: list[tuple[str, list[RenderableType]]] = [
        (ngettext("{n} game", "{n} games", found.games), [_table(words.careers(found))]),
        (_("Exact bids, by cards in hand"), [_table(words.accuracy({p: c.by_cards for p, c in careers}, HAND_SIZES))]),
        (
            _("Exact bids, by place in the bidding"),
            [_table(words.accuracy({p: c.by_place for p, c in careers}, PLACES))],
        ),
        (_("Records"), [_table(words.records(found), left=3)]),
        (_("Head to head: games finished ahead-behind"), [*words.head_to_head(found)]),
    ]
    return [part for title, parts in sections if parts for part in (text(title, "bold"), *parts, "")][:-1]
