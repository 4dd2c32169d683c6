"""The `cluedo` commands. Those that need numpy, Jinja or the prompt import them when they run."""

import datetime
from collections.abc import Sequence
from typing import Annotated

import typer

from assistant.cli import cluedo_views as views
from assistant.cli.cluedo_entries import enter, open_edition
from assistant.cli.common import AsJson, GameFile, add_journal_commands, group, open_store, say_started
from assistant.cli.output import add_row, print_json, say, show, table
from assistant.cluedo.deck import EDITIONS, Triple, edition
from assistant.cluedo.entries import Accusation, Show, Suggestion
from assistant.cluedo.findings import deduce
from assistant.cluedo.game import Game
from assistant.cluedo.grammar import write_entry
from assistant.cluedo.header import opening_lines
from assistant.cluedo.journal import FORMAT, replay
from assistant.cluedo.setup import RULES, Setup
from assistant.language import _
from assistant.table.journal import items, numbers
from assistant.table.refusal import located
from assistant.table.store import Store
from assistant.words import cluedo as words

app = group(_("Log a game of Cluedo, and see the envelope narrow."))

Player = Annotated[str, typer.Argument(help=_("Who speaks."))]
ThreeCards = Annotated[list[str], typer.Argument(help=_("A suspect, a weapon and a room, in any order."))]
Repair = Annotated[int | None, typer.Option(metavar="N", help=_("If the entry clashes, keep it and make repair N."))]


@app.command(help=_("Start a game."))
def new(
    players: Annotated[list[str], typer.Argument(help=_("The players, clockwise."))],
    me: Annotated[str | None, typer.Option(help=_("Who I am; leave it out to look on."))] = None,
    hand: Annotated[str, typer.Option(help=_('My cards: "plum, rope, …".'))] = "",
    cards: Annotated[str, typer.Option(help=_("The size of each hand: 5,5,4,4."))] = "",
    edition: Annotated[str, typer.Option(metavar="NAME|FILE", help=_("The deck."))] = "classic",
    rule: Annotated[list[str] | None, typer.Option(help=_("A house rule: {rules}.", rules=RULES))] = None,
    face_up: Annotated[str, typer.Option(help=_("Cards that lie face up."))] = "",
    face_down: Annotated[int, typer.Option(help=_("How many cards lie face down."))] = 0,
    game: GameFile = None,
) -> None:
    if hand and me is None:
        raise typer.BadParameter(_("A hand needs its owner: say who you are with --me."))
    lines = opening_lines(
        players,
        open_edition(edition),
        today=datetime.date.today(),
        me=me,
        hand=items(hand),
        cards=numbers(cards),
        rules=rule or (),
        face_up=items(face_up),
        face_down=face_down,
    )
    journal = Store.create(FORMAT, lines, game and game.expanduser())
    say_started(journal, current=not game)
    setup = journal.game.setup
    say(*words.set_up(setup), *(words.said(entry, setup) for entry in journal.game.entries))


@app.command(help=_("Log a hypothesis and its answer."))
def suggest(
    asker: Player,
    cards: ThreeCards,
    refuter: Annotated[list[str] | None, typer.Option(help=_("Who showed a card; NAME:CARD if I saw it."))] = None,
    shown: Annotated[list[str] | None, typer.Option(help=_("The card shown, if I saw it."))] = None,
    nobody: Annotated[bool, typer.Option("--nobody", help=_("Nobody showed a card."))] = False,
    skipped: Annotated[list[str] | None, typer.Option(help=_("A player whose answer was missed."))] = None,
    repair: Repair = None,
    game: GameFile = None,
) -> None:
    if bool(refuter) == nobody:
        raise typer.BadParameter(_("Give either --refuter or --nobody."))
    if shown and len(shown) != len(refuter or ()):
        raise typer.BadParameter(_("Give one --shown for each --refuter, or write --refuter NAME:CARD."))

    def write(played: Game) -> str:
        setup, shows = played.setup, []
        for index, answer in enumerate(refuter or ()):
            name, _colon, card = answer.partition(":")
            card = shown[index] if shown else card
            shows.append(Show(setup.find_player(name), setup.deck.find(card) if card else None))
        missed = tuple(map(setup.find_player, skipped or ()))
        return write_entry(Suggestion(setup.find_player(asker), _triple(setup, cards), tuple(shows), missed))

    enter(open_store(FORMAT, game), write, repair)


@app.command(help=_("Log an accusation."))
def accuse(
    accuser: Player,
    cards: ThreeCards,
    wrong: Annotated[bool, typer.Option("--wrong", help=_("It was wrong."))] = False,
    right: Annotated[bool, typer.Option("--right", help=_("It was right."))] = False,
    repair: Repair = None,
    game: GameFile = None,
) -> None:
    if wrong == right:
        raise typer.BadParameter(_("Give either --wrong or --right."))

    def write(played: Game) -> str:
        return write_entry(Accusation(played.setup.find_player(accuser), _triple(played.setup, cards), right))

    enter(open_store(FORMAT, game), write, repair)


def _triple(setup: Setup, cards: Sequence[str]) -> Triple:
    """Three arguments are three cards; otherwise names with spaces were typed without quotes."""
    return setup.deck.triple(cards if len(cards) == 3 else items(" ".join(cards)))


@app.command(help=_('Add any journal line, such as "Bob has mustard".'))
def note(
    line: Annotated[list[str], typer.Argument(help=_("The new line."))], repair: Repair = None, game: GameFile = None
) -> None:
    enter(open_store(FORMAT, game), lambda played: " ".join(line), repair)


@app.command(help=_("Show the detective grid, with exact odds."))
def sheet(
    upto: Annotated[int | None, typer.Option(metavar="LINE", min=1, help=_("As it stood after this line."))] = None,
    as_json: AsJson = False,
    game: GameFile = None,
) -> None:
    journal = open_store(FORMAT, game).read()
    if upto and journal.fault and (journal.fault.line or 0) > upto:
        with located(file=journal.path):
            played = replay(journal.lines[: (journal.fault.line or 1) - 1])
    else:
        played = journal.game
    findings = deduce(played.upto(upto) if upto else played)
    if as_json:
        print_json(findings.to_json())
    else:
        show(*views.sheet(findings))


@app.command(help=_("List the editions, or the cards of one."))
def editions(name: Annotated[str | None, typer.Argument(help=_("An edition or its file."))] = None) -> None:
    if name:
        deck = open_edition(name)
        show(views.card_list([(deck.code(card), card) for card in deck.cards]))
        return
    listing = table(_("Edition"), _("Cards"), "", left=3)
    for key in EDITIONS:
        add_row(listing, key, len(edition(key).cards), words.edition_line(key))
    show(listing)


add_journal_commands(app, FORMAT, views.say_edit)
