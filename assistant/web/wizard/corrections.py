"""Correcting a game of Wizard on the page: a round, the variants, the set-up."""

from typing import Any
from urllib.parse import quote

from assistant.journal.lines import items
from assistant.journal.refusal import Stale, Unreadable
from assistant.journal.undo import digest
from assistant.storage.interface import Storage
from assistant.web import game_pages, journal_pages
from assistant.web.form import Form
from assistant.web.journal_pages import changed
from assistant.web.visit import Page, Reply
from assistant.web.wizard.players import WizardVisit
from assistant.wizard.notation.corrections import Correction
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.opening import NewGame
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules import entries
from assistant.wizard.rules.cards import COLOURS, NO_TRUMP, SUITS
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.seating import MOST_PLAYERS
from assistant.wizard.rules.variants import CloudCard, read_variants
from assistant.words.language import N_

NOT_NOTED = ""
TRUMPS = (*COLOURS, NO_TRUMP, NOT_NOTED, *SUITS)
"""Forms send a trump by its place here."""
CLOUD_TIMES = ("", "-again")
"""What the names of a Cloud's fields end with."""


def figures(visit: WizardVisit, name: str) -> dict[str, int]:
    fields = {player: f"{name}-{seat}" for seat, player in enumerate(visit.play.game.players)}
    return {player: visit.form.number(key) for player, key in fields.items() if visit.form.text(key)}


# A round


def correct_page(visit: WizardVisit) -> Page:
    played = visit.form.pick("round", visit.play.game.begun)
    return Page("wizard/correct", _round_form(visit, played) | {"back": journal_pages.way_back(visit, "pad")})


def edit_page(visit: WizardVisit) -> Page:
    line = journal_pages.line_number(visit)
    if visit.play.journal.fault:
        return journal_pages.edit_page(visit)
    game = visit.play.game
    if not (entry := next((entry for entry in game.entries if entry.line == line), None)):
        return game_pages.page_for_other_line(visit, line, set_up_page)
    values = journal_pages.about_a_line(visit, line)
    match entry:
        case entries.Variants():
            return Page("wizard/edit-variants", values | {"entry": entry})
        case entries.Join():
            return Page("wizard/edit-join", values | {"entry": entry})
        case entries.Result():
            return Page("wizard/edit-result", values)
        case entries.End() | entries.Heading() | entries.Leave():
            return Page("remove", values)
        case entries.Trump() | entries.Bids() | entries.Tricks() | entries.Cloud() | entries.Adjust():
            return Page("wizard/edit", values | _round_form(visit, game.begun[entry.round - 1]))


def _round_form(visit: WizardVisit, played: Round) -> dict[str, Any]:
    has_cloud = CloudCard.key in played.variants | visit.play.game.variants
    return {
        "played": played,
        "record": _record(played),
        "trumps": TRUMPS,
        "has_cloud": has_cloud,
        "cloud_times": CLOUD_TIMES[: max(played.plays_of_a_card, len(played.clouds))],
    }


def _record(played: Round) -> str:
    """It changes with anything that the round's form shows."""
    spoken = [played.spoken_bid(seat) for seat in played.order]
    return digest([repr((played.trump, spoken, played.tricks, played.clouds, played.adjust))])[:12]


def correct(visit: WizardVisit) -> Reply:
    form, played = visit.form, visit.form.pick("round", visit.play.game.begun)
    if visit.stated("record") not in ("", _record(played)):
        raise Stale
    trump = form.pick("trump", TRUMPS) if form.text("trump") else None
    clouds = [
        entries.Cloud(player, form.number(f"change{time}", N_("Tap how the Cloud changed the bid.")))
        for time in CLOUD_TIMES
        for player in form.picks(f"cloud{time}", visit.play.game.players)
    ]
    new = Correction(
        figures(visit, "bid"),
        figures(visit, "tricks"),
        None if trump == (played.trump or "") else trump,
        clouds if form.text("cloud") else None,
        figures(visit, "adjust"),
    )
    return changed(visit, visit.play.correct(played.number, new, offer=visit.offer), "pad")


# Final scores alone


def result_page(visit: WizardVisit) -> Page:
    back = journal_pages.way_back(visit, "")
    return Page("wizard/result", {"back": back, "address": f"result?back={quote(back)}"})


def save_result(visit: WizardVisit) -> Reply:
    if visit.outdated:
        raise Stale
    outcome = visit.play.state_result(figures(visit, "total"), visit.form.date("date"), figures(visit, "exact"))
    return changed(visit, outcome, "")


# The variants


def variants_page(visit: WizardVisit) -> Page:
    return Page("wizard/variants", {"back": journal_pages.way_back(visit, "more")})


def save_variants(visit: WizardVisit) -> Reply:
    form, play = visit.form, visit.play
    chosen = read_variants(form.texts("variant"))
    if form.text("line"):
        outcome = play.edit(journal_pages.line_number(visit), write_entry(entries.Variants(chosen)), offer=visit.offer)
        return changed(visit, outcome, "history")
    # Only what was switched on this form, whatever else has been switched since.
    had = read_variants(items(stated)) if (stated := visit.stated("had")) else play.game.variants
    since = form.number("since") if form.text("since") else None
    outcome = play.change_variants(chosen - had, had - chosen, since, offer=visit.offer)
    return changed(visit, outcome, "more" if stated else None)


# The set-up


def new_game_page(storage: Storage) -> Page:
    return Page("wizard/set-up-fields", {"chosen": WizardPlay.last_choices(storage), "seats": MOST_PLAYERS})


def set_up_page(visit: WizardVisit) -> Page:
    game = visit.play.game
    return game_pages.set_up_page(visit, chosen=NewGame.of(game), date=game.date, seats=MOST_PLAYERS)


def new_game(form: Form) -> NewGame:
    seats, schedule = form.seats(), form.text("custom") or form.text("schedule") or None
    if schedule == "custom":
        raise Unreadable("Say how many cards each round has, as in 1, 3, 5.")
    return NewGame(seats.players, seats.chosen, form.texts("variant"), schedule, form.text("event"))


def save_set_up(visit: WizardVisit) -> Reply:
    form, play = visit.form, visit.play
    outcome = play.set_up(new_game(form), form.date("date"), form.seats().in_place_of(play.game.founders))
    return changed(visit, outcome, "more")
