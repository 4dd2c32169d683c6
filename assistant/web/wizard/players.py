"""Who plays Wizard: joining, leaving and renaming."""

from dataclasses import replace

from assistant.outcome import Outcome, renamed
from assistant.web import journal_pages
from assistant.web.answers import saved
from assistant.web.visit import Page, Reply, Visit
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.entries import Join, Leave
from assistant.wizard.rules.game import Game
from assistant.words.language import N_

WizardVisit = Visit[WizardPlay]


def players_page(visit: WizardVisit) -> Page:
    return Page("wizard/players", {})


def picked_player(visit: WizardVisit) -> str:
    return visit.form.pick("seat", visit.play.game.players, N_("Tap the player."))


def _joining(visit: WizardVisit) -> Join:
    form, players = visit.form, visit.play.game.players
    name = picked_player(visit) if form.text("seat") else form.text("name")
    after = next(iter(form.picks("after", players)), None)
    return visit.play.joining(name, after, form.number("points") if form.text("points") else 0)


def _moved(visit: WizardVisit, outcome: Outcome[Game]) -> Reply:
    """Who now sits where, and who deals, takes more than the line of news."""
    return replace(saved(visit, outcome, "./"), warns=True)


def join(visit: WizardVisit) -> Reply:
    if visit.form.text("line"):
        outcome = visit.play.edit(journal_pages.line_number(visit), write_entry(_joining(visit)))
        return journal_pages.changed(visit, outcome, "history")
    return _moved(visit, visit.play.enter(_joining(visit)))


def leave(visit: WizardVisit) -> Reply:
    return _moved(visit, visit.play.enter(Leave(picked_player(visit))))


def rename(visit: WizardVisit) -> Reply:
    seat = visit.play.game.players.index(old := picked_player(visit))
    new = visit.play.rename(old, visit.form.text("name")).after.game.players[seat]
    return Reply([renamed(old, new)])
