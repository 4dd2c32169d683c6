"""Views of a review."""

from rich.console import RenderableType
from rich.table import Table

from assistant.cli.output import add_row, table
from assistant.cli.wizard.views import legend, pad
from assistant.wizard.records.review import Review
from assistant.wizard.words import review as words


def _table(rows: words.Rows) -> Table:
    listing = table(*rows[0])
    for row in rows[1:]:
        add_row(listing, *row)
    return listing


def review(looked: Review) -> list[RenderableType]:
    forms: list[RenderableType] = [part for rows in words.forms(looked) for part in (_table(rows), "")]
    return [pad(looked.game), legend(looked.game), "", *forms, *words.marks(looked.game), *words.summary(looked)]
