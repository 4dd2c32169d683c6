"""The lobby's list of players, where names are merged and split."""

from collections.abc import Callable

from assistant.journal.refusal import Unreadable
from assistant.season import roster
from assistant.season.roster import Roster
from assistant.storage.interface import Storage
from assistant.web.form import Form
from assistant.web.season_pages import SEASONS
from assistant.web.visit import Page, Reply


def players_page(storage: Storage) -> Page:
    known = Roster.of_the_saved_games(storage)
    return Page("players", {"everyone": known.everyone, "twins": known.twins(), "seasons": SEASONS})


def _name(form: Form, field: str) -> str:
    if not form.text(field):
        raise Unreadable("Something is still to be chosen.")
    return form.text(field)


ACTIONS: dict[str, Callable[[Storage, Form], Reply]] = {
    "merge": lambda storage, form: Reply(roster.merge(storage, _name(form, "keep"), [_name(form, "other")]), "players"),
    "split": lambda storage, form: Reply(roster.split(storage, _name(form, "name")), "players"),
    "different": lambda storage, form: Reply(
        roster.tell_apart(storage, _name(form, "one"), _name(form, "other")), "players"
    ),
}
