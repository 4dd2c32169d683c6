"""Who plays Wizard: joining, leaving and renaming on the page."""

from collections.abc import Sequence

from assistant.journal.changes import Change
from assistant.language import _
from assistant.telling import renamed
from assistant.web import journal_pages
from assistant.web.visit import Page, Reply
from assistant.web.wizard.seats import WizardVisit
from assistant.wizard.notation.grammar import write_entry
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.entries import Join, Leave
from assistant.wizard.rules.game import Game
from assistant.wizard.words import game as words


def players_page(visit: WizardVisit) -> Page:
    return Page("wizard/players", {})


def picked_player(visit: WizardVisit) -> str:
    return visit.form.pick("seat", visit.play.game.players)


def _joining(visit: WizardVisit) -> Join:
    form, players = visit.form, visit.play.game.players
    name = picked_player(visit) if form.text("seat") else form.text("name")
    after = next(iter(form.picks("after", players)), None)
    return visit.play.joining(name, after, form.number("points") if form.text("points") else 0)


def _moved(visit: WizardVisit, change: Change[Game]) -> Reply:
    newcomers = change.after.game.players[len(change.before.game.players) :]
    return Reply([*words.news(change), *words.new_warnings(change), *new_links(visit, newcomers)], go="./")


def join(visit: WizardVisit) -> Reply:
    if visit.form.text("line"):
        change = visit.play.edit(journal_pages.line_number(visit), write_entry(_joining(visit)))
        return journal_pages.changed(visit, change, "history")
    return _moved(visit, visit.play.enter(_joining(visit)))


def leave(visit: WizardVisit) -> Reply:
    return _moved(visit, visit.play.enter(Leave(picked_player(visit))))


def rename(visit: WizardVisit) -> Reply:
    seat = visit.play.game.players.index(old := picked_player(visit))
    new = visit.play.rename(old, visit.form.text("name")).after.game.players[seat]
    return Reply([renamed(old, new), *new_links(visit, [new] if new != old else [])])


def new_links(visit: WizardVisit, players: Sequence[str]) -> list[str]:
    """A seat's link is for one name in one game."""
    if visit.alone or not visit.play.bids_from_seats or not players:
        return []
    return [_("To bid from their own phone, {players} will need a new link from the Share tab.", players=players)]


def rematched(visit: WizardVisit, new: WizardPlay) -> tuple[list[str], str]:
    return new_links(visit, new.game.players), ""
