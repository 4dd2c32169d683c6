"""The `cluedo` commands. Those that need Jinja or the prompt import them when they run."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import typer

from assistant.cli.cluedo import deducing, views
from assistant.cli.cluedo.arguments import Player, ThreeCards, triple
from assistant.cli.cluedo.editions import open_edition
from assistant.cli.common import last_play, name_of, offering_repairs, open_play, say_changed, say_started, write_output
from assistant.cli.journal_commands import add_journal_commands
from assistant.cli.options import Again, GameFile, NewEvent, NewPlayers, Repair, StartAnew, group
from assistant.cli.output import add_row, say, show, table, warn
from assistant.cli.season import add_season_commands
from assistant.cluedo.opening import NewGame, usual_face_down
from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules.answering import RULES
from assistant.cluedo.rules.board import BOARDS
from assistant.cluedo.rules.deck import EDITIONS, edition
from assistant.cluedo.rules.entries import Accusation, Hand, Leaves, Show, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.words import game as words
from assistant.journal.changes import Change
from assistant.journal.lines import items, numbers
from assistant.language import _
from assistant.storage.files import Files

app = group(_("Log a game of Cluedo, and see the envelope narrow."))


@app.command(help=_("Play at a live prompt: a turn a line."))
def play(new: StartAnew = False, game: GameFile = None) -> None:
    from assistant.cli.cluedo.prompt import play

    play(app, game, new=new)


@app.command(help=_("Start a game."))
def new(
    players: NewPlayers = None,
    me: Annotated[str | None, typer.Option(help=_("Who I am; leave it out to look on."))] = None,
    hand: Annotated[str, typer.Option(help=_('My cards: "plum, rope, …".'))] = "",
    cards: Annotated[str, typer.Option(help=_("The size of each hand: 5,5,4,4."))] = "",
    edition: Annotated[str | None, typer.Option(metavar="NAME|FILE", help=_("The deck; by default classic."))] = None,
    rule: Annotated[list[str] | None, typer.Option(help=_("A house rule: {rules}.", rules=list(RULES)))] = None,
    face_up: Annotated[str, typer.Option(help=_("Cards that lie face up."))] = "",
    face_down: Annotated[int | None, typer.Option(help=_("How many cards lie face down; by default none."))] = None,
    board: Annotated[
        str | None, typer.Option(help=_("The house: {boards}. By default, that of the edition.", boards=BOARDS))
    ] = None,
    pawn: Annotated[str | None, typer.Option(metavar="CARD", help=_("The suspect whose pawn I move."))] = None,
    forgetful: Annotated[list[str] | None, typer.Option(help=_("A player who may forget to show a card."))] = None,
    event: NewEvent = None,
    again: Again = False,
    game: GameFile = None,
) -> None:
    last = last_play(CluedoPlay, players, again=again)
    was = last.rematch() if last else NewGame((), open_edition("classic"))
    was = was.for_players(players) if players else was
    me = was.me if me is None else me
    if hand and me is None:
        raise typer.BadParameter(_("A hand needs its owner: say who you are with --me."))
    chosen = NewGame(
        was.players,
        was.deck if edition is None else open_edition(edition),
        me=me,
        hand=items(hand),
        cards=numbers(cards),
        rules=rule or was.rules,
        face_up=items(face_up),
        face_down=was.face_down if face_down is None else face_down,
        aliases=was.aliases if edition is None else (),
        event=was.event if event is None else event,
        forgetful=[name for text in forgetful for name in items(text)] if forgetful else was.forgetful,
        board=board or (was.board if edition is None else ""),
        pawn=pawn or (was.pawn if edition is None and me == was.me else ""),
    )
    if face_down is None and not last and (usual := usual_face_down(chosen.players)):
        warn(_("Two players usually lay {count} cards face down. For that, add --face-down {count}.", count=usual))
    say_started(started := CluedoPlay.start(Files(), chosen, name_of(game)), by_name=bool(game))
    say(*words.opening(started.play.game))
    warn(*views.misleading_names(chosen.deck))
    warn(*(words.still_to_note(last.as_written, started.play.game) if last else ()))


def _save(play: CluedoPlay, entering: Callable[[], Change[Game]]) -> None:
    """Say what came of an entry; if it clashes, how to repair that."""
    with offering_repairs(play):
        change = entering()
    if change.before.fault:
        say_changed(play, change)
        return
    for line in (*views.after_entry(play, change), *views.checks(play)):
        say(line.plain, style=str(line.style))


@app.command(help=_("Log a question and its answer."))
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
    play = open_play(CluedoPlay, game)
    setup, shows = play.game.setup, []
    for index, answer in enumerate(refuter or ()):
        name, _colon, card = answer.partition(":")
        card = shown[index] if shown else card
        shows.append(Show(setup.find_player(name), setup.deck.find(card) if card else None))
    missed = tuple(map(setup.find_player, skipped or ()))
    turn = Suggestion(setup.find_player(asker), triple(setup, cards), tuple(shows), missed)
    _save(play, lambda: play.enter(turn, offer=repair))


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
    play = open_play(CluedoPlay, game)
    accusation = Accusation(play.game.setup.find_player(accuser), triple(play.game.setup, cards), right)
    _save(play, lambda: play.enter(accusation, offer=repair))


@app.command(help=_('Add any journal line, such as "Bob has mustard".'))
def note(
    line: Annotated[list[str], typer.Argument(help=_("The new line."))], repair: Repair = None, game: GameFile = None
) -> None:
    play = open_play(CluedoPlay, game)
    _save(play, lambda: play.add(" ".join(line), offer=repair))


@app.command(help=_("Say that a player has left the table."))
def leave(
    player: Annotated[str, typer.Argument(help=_("Who leaves."))],
    laid_open: Annotated[
        str, typer.Option("--open", metavar="CARDS", help=_("Their cards, if they are laid open."))
    ] = "",
    shared: Annotated[bool, typer.Option("--shared", help=_("Their cards went, unseen, to the others."))] = False,
    got: Annotated[str | None, typer.Option(metavar="CARDS", help=_('All that I got of them; "" for none.'))] = None,
    repair: Repair = None,
    game: GameFile = None,
) -> None:
    if laid_open and (shared or got is not None):
        raise typer.BadParameter(_("The cards are either laid open or shared out."))
    play = open_play(CluedoPlay, game)
    setup, deck = play.game.setup, play.game.setup.deck
    gets = None if got is None else Hand(setup.as_me(), deck.find_all(items(got)))
    entry = Leaves(setup.find_player(player), shared or bool(gets), gets)
    _save(play, lambda: play.leave(entry, deck.find_all(deck.split(items(laid_open))), offer=repair))


@app.command(help=_("Count the passes of a forgetful player as facts again."))
def trust(
    player: Annotated[list[str], typer.Argument(help=_("Who is no longer taken to be forgetful."))],
    repair: Repair = None,
    game: GameFile = None,
) -> None:
    play = open_play(CluedoPlay, game)
    with offering_repairs(play):
        change = play.set_forgetful(play.find_player(" ".join(player)), on=False, offer=repair)
    say(*play.told(change))
    views.say_edit(play, change)


@app.command(help=_("Note the answer of those who were asked again before an accusation."))
def confirm(
    player: Annotated[list[str] | None, typer.Argument(help=_("Who still says no; by default all of them."))] = None,
    has_one: Annotated[bool, typer.Option("--has-one", help=_("They hold one of the cards after all."))] = False,
    game: GameFile = None,
) -> None:
    if has_one and not player:
        raise typer.BadParameter(_("Say who holds one."))
    play = open_play(CluedoPlay, game)
    checks = play.checks(play.find_player(" ".join(player)) if player else None)
    _save(play, lambda: play.retract(checks[0]) if has_one else play.confirm(checks))


app.command(help=_("Show the detective grid, with exact odds."))(deducing.sheet)
app.command(help=_("Say why a card is, or is not, where it is."))(deducing.why)
app.command(help=_("Say what to do on my turn, and whether to accuse."))(deducing.advise)
app.command(help=_("Say which of my cards to show."))(deducing.answer)
app.command(help=_("Look back over the game, turn by turn."))(deducing.review)


@app.command(help=_("Write blank detective grids to print."))
def grid(
    file: Annotated[Path, typer.Argument(help=_("The page to write, such as grids.html."))],
    edition: Annotated[str | None, typer.Option(metavar="NAME|FILE", help=_("By default, that of the game."))] = None,
    paper: Annotated[Literal["a4", "letter"] | None, typer.Option(case_sensitive=False, help=_("The paper."))] = None,
    game: GameFile = None,
) -> None:
    from assistant.web.cluedo.reports import blank_grids

    if game or (not edition and Files().current("cluedo")):
        setup = open_play(CluedoPlay, game).game.setup
        deck, players = open_edition(edition) if edition else setup.deck, setup.players
    else:
        deck, players = open_edition(edition or "classic"), ()
    write_output(file, blank_grids(deck, players, paper).encode())


@app.command(help=_("Stop the game here."))
def end(game: GameFile = None) -> None:
    play = open_play(CluedoPlay, game)
    _save(play, play.end)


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


add_season_commands(app, CluedoPlay, _("The tally of wins, and who solved it when."))
add_journal_commands(app, CluedoPlay, views.say_edit)
