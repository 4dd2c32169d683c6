"""Wizard's pages: the host's, a seat's and the scoreboard."""

from markupsafe import Markup

from assistant.journal.changes import Change
from assistant.journal.refusal import Unreadable
from assistant.language import N_, _
from assistant.web import journal_pages
from assistant.web.form import Form
from assistant.web.links import Role
from assistant.web.visit import Action, Guest, Page, Pages, Reply, View
from assistant.web.wizard.reports import review_page
from assistant.web.wizard.seats import SEAT, WizardVisit, hosts_last_step
from assistant.web.wizard.sheets import read_sheet, sheet_file
from assistant.wizard.notation.corrections import Correction
from assistant.wizard.opening import NewGame
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.cards import COLOURS, NO_TRUMP
from assistant.wizard.rules.entries import Adjust, Cloud, Entry, Trump
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.steps import allowed_bids
from assistant.wizard.rules.variants import VARIANTS
from assistant.wizard.words import game as words

TRUMPS = (*COLOURS, NO_TRUMP)


def new_game(form: Form) -> NewGame:
    seats = form.seats()
    return NewGame(
        seats.players, seats.chosen, form.texts("variant"), form.text("custom") or form.text("schedule") or None
    )


def round_page(visit: WizardVisit) -> Page:
    steps = visit.play.steps(on_one_phone=visit.alone)
    bids, undo = allowed_bids(visit.play.game, steps.bidder), journal_pages.undo_row(visit, hosts_last_step(visit))
    return Page("wizard/round", {"trumps": TRUMPS, "steps": steps, "bids": bids, "undo": undo})


def share_page(visit: WizardVisit) -> Page:
    if visit.alone:
        return Page("wizard/share", {})
    import segno  # The app does without it.

    play = visit.play
    roles = [(_("Scoreboard"), Role("board", "wizard", play.name))]
    roles += [
        (player, Role("seat", "wizard", play.name, player)) for player in play.game.players if play.bids_from_seats
    ]
    links = [(name, f"{visit.origin}/{visit.links.token(role)}/") for name, role in roles]
    codes = [Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", border=3)) for _name, link in links]
    return Page("wizard/share", {"links": links, "codes": codes})


def _round(visit: WizardVisit) -> Round:
    game = visit.play.game
    return visit.form.pick("round", game.begun)


def _figures(visit: WizardVisit, name: str) -> dict[str, int]:
    fields = {player: f"{name}-{seat}" for seat, player in enumerate(visit.play.game.players)}
    return {player: visit.form.number(key) for player, key in fields.items() if visit.form.text(key)}


def _player(visit: WizardVisit) -> str:
    return visit.form.pick("seat", visit.play.game.players)


def _saved(visit: WizardVisit, change: Change[Game]) -> Reply:
    told = [*words.news(change), *visit.play.mended(change)] if change.added else visit.play.told(change)
    return Reply([*told, *words.new_warnings(change)])


def _meant_round(visit: WizardVisit) -> int | None:
    """The number of the round for which an entry was tapped."""
    return visit.form.number("round") if visit.stated("round") else None


def _enter(visit: WizardVisit, entry: Entry) -> Reply:
    return _saved(visit, visit.play.enter(entry, _meant_round(visit), offer=visit.offer))


def save_tricks(visit: WizardVisit) -> Reply:
    if not (won := _figures(visit, "tricks")):
        raise Unreadable("Something is still to be chosen.")
    return _saved(visit, visit.play.score(won, _meant_round(visit), offer=visit.offer))


def correct(visit: WizardVisit) -> Reply:
    # The form shows the bids as they were made, so a secret one is never in it.
    bids, tricks = _figures(visit, "bid"), _figures(visit, "tricks")
    change = visit.play.correct(_round(visit).number, Correction(bids, tricks), offer=visit.offer)
    return journal_pages.changed(visit, change, "pad")


VIEWS: dict[str, View] = journal_pages.VIEWS | {
    "": round_page,
    "pad": lambda visit: Page("wizard/pad", {}),
    "correct": lambda visit: Page("wizard/correct", {"played": _round(visit)}),
    "share": share_page,
    "review": lambda visit: Page("review", {"review": visit.play.review()}),
    "review-file": lambda visit: journal_pages.review_file(visit, review_page(visit.play.review())),
    "sheet-file": sheet_file,
    "more": lambda visit: Page("wizard/more", {"variants": VARIANTS}),
}
ACTIONS: dict[str, Action] = journal_pages.ACTIONS | {
    "trump": lambda visit: _enter(visit, Trump(visit.form.pick("trump", TRUMPS))),
    "bid": lambda visit: _saved(visit, visit.play.bid(_player(visit), visit.form.number("bid"), _meant_round(visit))),
    "tricks": save_tricks,
    "cloud": lambda visit: _enter(visit, Cloud(_player(visit), visit.form.number("change"))),
    "adjust": lambda visit: _enter(visit, Adjust(_player(visit), visit.form.number("points"))),
    "variants": lambda visit: _saved(visit, visit.play.set_variants(visit.form.texts("variant"))),
    "correct": correct,
}
PAGES = Pages(
    WizardPlay,
    lambda: Page("wizard/new", {"variants": VARIANTS}),
    new_game,
    tabs=[("", N_("Round")), ("pad", N_("Pad")), ("share", N_("Share")), *journal_pages.TABS],
    views=VIEWS,
    actions=ACTIONS,
    players=lambda game: game.players,
    read_sheet=read_sheet,
    guests={
        "board": Guest({"": lambda visit: Page("wizard/board", {})}, actions={}),
        "seat": SEAT,
    },
)
