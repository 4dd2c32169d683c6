"""The `cluedo` commands. Those that need numpy, Jinja or the prompt import them when they run."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from assistant.cli.cluedo import views
from assistant.cli.cluedo.arguments import Player, ThreeCards, heard, open_edition, triple
from assistant.cli.common import last_play, name_of, open_play, say_outcome, say_started, write_output
from assistant.cli.journal_commands import add_journal_commands, add_rules_command, add_view_commands
from assistant.cli.options import Again, AsJson, GameFile, NewEvent, NewPlayers, Repair, StartAnew, group
from assistant.cli.output import add_row, print_json, say, show, table, warn
from assistant.cli.reports import show_report, tell
from assistant.cli.season import add_season_commands
from assistant.cli.sharing import add_share_command
from assistant.cluedo.analysis import Question
from assistant.cluedo.notation.header import read_sizes
from assistant.cluedo.notation.kinds import numbered
from assistant.cluedo.notation.readers import TypedReader
from assistant.cluedo.notation.understanding import Looked
from assistant.cluedo.opening import NewGame, usual_face_down
from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules.answering import RULES
from assistant.cluedo.rules.board import BOARDS
from assistant.cluedo.rules.deck import EDITIONS, ROOM, edition
from assistant.cluedo.rules.entries import Accusation, Hand, Leaves, Show, Suggestion
from assistant.cluedo.rules.reach import Reach
from assistant.cluedo.rules.ways import WayToPlay, find_way
from assistant.cluedo.views import VIEWS
from assistant.cluedo.words import game as words
from assistant.cluedo.words import grounds as grounds_words
from assistant.cluedo.words import reading as reading_words
from assistant.journal.lines import items
from assistant.storage.files import Files
from assistant.words.language import _, language, speaking
from assistant.words.report import Lead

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
    cards: Annotated[str, typer.Option(help=_("The size of each hand, or of some: 5,?,4,?."))] = "",
    edition: Annotated[str | None, typer.Option(metavar="NAME|FILE", help=_("The deck; by default classic."))] = None,
    rule: Annotated[list[str] | None, typer.Option(help=_("A house rule: {rules}.", rules=list(RULES)))] = None,
    face_up: Annotated[str, typer.Option(help=_("Cards that lie face up."))] = "",
    face_down: Annotated[int | None, typer.Option(help=_("How many cards lie face down; by default none."))] = None,
    board: Annotated[
        str | None, typer.Option(help=_("The house: {boards}. By default, that of the edition.", boards=BOARDS))
    ] = None,
    pawn: Annotated[str | None, typer.Option(metavar="CARD", help=_("The suspect whose pawn I move."))] = None,
    forgetful: Annotated[list[str] | None, typer.Option(help=_("A player who may forget to show a card."))] = None,
    way: Annotated[str | None, typer.Option(help=_("How to play: {ways}.", ways=list(WayToPlay)))] = None,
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
        cards=read_sizes(cards),
        rules=rule or was.rules,
        face_up=items(face_up),
        face_down=was.face_down if face_down is None else face_down,
        aliases=was.aliases if edition is None else (),
        event=was.event if event is None else event,
        forgetful=[name for text in forgetful for name in items(text)] if forgetful else was.forgetful,
        board=board or (was.board if edition is None else ""),
        pawn=pawn or (was.pawn if edition is None and me == was.me else ""),
        way=find_way(way) if way else was.way,
    )
    if face_down is None and not last and (usual := usual_face_down(chosen.players)):
        warn(_("Two players usually lay {count} cards face down. For that, add --face-down {count}.", count=usual))
    say_started(started := CluedoPlay.start(Files(), chosen, name_of(game)), by_name=bool(game))
    say(*words.opening(started.play.game))
    warn(*views.misleading_names(chosen.deck))
    warn(*(words.still_to_note(last.analysis.as_written, started.play.game) if last else ()))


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
    turn = Suggestion(setup.find_player(asker), heard(setup, cards), tuple(shows), missed)
    say_outcome(play.enter(turn, offer=repair))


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
    say_outcome(play.enter(accusation, offer=repair))


@app.command(help=_('Add any journal line, such as "Bob has mustard".'))
def note(
    line: Annotated[list[str], typer.Argument(help=_("The new line."))], repair: Repair = None, game: GameFile = None
) -> None:
    play = open_play(CluedoPlay, game)
    say_outcome(play.add(" ".join(line), offer=repair))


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
    say_outcome(play.leave(entry, deck.find_all(deck.split(items(laid_open))), offer=repair))


@app.command(help=_("Count the passes of a forgetful player as facts again."))
def trust(
    player: Annotated[list[str], typer.Argument(help=_("Who is no longer taken to be forgetful."))],
    repair: Repair = None,
    game: GameFile = None,
) -> None:
    play = open_play(CluedoPlay, game)
    say_outcome(play.set_forgetful(play.find_player(" ".join(player)), on=False, offer=repair))


@app.command(help=_("Say or change the way to play."))
def way(
    name: Annotated[list[str] | None, typer.Argument(help=_("How to play: {ways}.", ways=list(WayToPlay)))] = None,
    game: GameFile = None,
) -> None:
    play = open_play(CluedoPlay, game)
    if name:
        say_outcome(play.switch(find_way(" ".join(name))))
    else:
        say(words.way_line(play.analysis.way))


@app.command(help=_("Note what came of the check before an accusation."))
def confirm(
    player: Annotated[list[str] | None, typer.Argument(help=_("Who has looked again; by default everyone."))] = None,
    has_one: Annotated[bool, typer.Option("--has-one", help=_("They hold one of the cards after all."))] = False,
    has: Annotated[str | None, typer.Option(metavar="CARD", help=_("The same, if I know which."))] = None,
    skip: Annotated[bool, typer.Option("--skip", help=_("Go on to the accusation without the check."))] = False,
    repair: Repair = None,
    game: GameFile = None,
) -> None:
    if (has_one or has) and not player:
        raise typer.BadParameter(_("Say who holds one."))
    if skip and player:
        raise typer.BadParameter(_("The check is skipped for everyone, so give no name."))
    play = open_play(CluedoPlay, game)
    name = play.find_player(" ".join(player)) if player else None
    if skip:
        say(grounds_words.accusation(play.analysis.solved()), style="bold")
    elif not name:
        say_outcome(play.confirm(play.analysis.check(), offer=repair))
    elif has:
        look = play.analysis.look_of(name)._replace(cards=(play.game.setup.deck.find(has),))
        say_outcome(play.own_up(look, offer=repair))
    else:
        say_outcome(play.answer_the_check(Looked(name, has_one), offer=repair))


Details = Annotated[bool, typer.Option("--details", help=_("Add the figures behind it."))]


@app.command(help=_("Show the detective grid, with exact odds."))
def sheet(
    upto: Annotated[int | None, typer.Option(metavar="LINE", min=1, help=_("As it stood after this line."))] = None,
    read: Annotated[bool, typer.Option("--read", help=_("Add an estimate from what the others ask."))] = False,
    details: Details = False,
    as_json: AsJson = False,
    game: GameFile = None,
) -> None:
    analysis = open_play(CluedoPlay, game).analysis
    reading = analysis.reading(upto) if read else None
    if as_json:
        print_json(analysis.findings(upto).to_json() | ({"reading": reading.to_json()} if reading else {}))
        return
    show(*views.sheet(analysis.sheet(upto), details=details), *([] if upto else views.checks(analysis.grounds())))
    if reading and not reading.findings.solved:
        report = reading_words.report(reading)
        tell(["", Lead(report.title)])
        show_report(report)


@app.command(help=_("Say why a card is, or is not, where it is."))
def why(
    card: Annotated[list[str], typer.Argument(help=_("The card."))],
    owner: Annotated[str | None, typer.Option(help=_("A player, envelope or table."))] = None,
    as_json: AsJson = False,
    game: GameFile = None,
) -> None:
    from assistant.cluedo.words import proofs

    findings = open_play(CluedoPlay, game).analysis.findings()
    played = findings.game
    found = played.setup.deck.find(" ".join(card))
    whose = owner and played.setup.find_owner(owner)
    with speaking("en" if as_json else language()):
        answer = proofs.explain(findings, found, whose, proofs.BY_LINE if as_json else proofs.BY_TURN)
    if as_json:
        print_json(answer)
        return
    say(proofs.claim(answer, found), style="bold")
    say(*(f"  {step}" for step in answer["steps"]))
    say(*(numbered(entry, played) for entry in played.entries if entry.line in answer["lines"]), style="dim")


@app.command(help=_("Say what to do on my turn, and whether to accuse."))
def advise(
    room: Annotated[list[str] | None, typer.Option(help=_("A room that I can reach."))] = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="ROOM", help=_('Where my pawn is: a room, or "corridor".'))
    ] = None,
    roll: Annotated[int | None, typer.Option(help=_("What the dice show."))] = None,
    details: Details = False,
    as_json: AsJson = False,
    game: GameFile = None,
) -> None:
    play = open_play(CluedoPlay, game)
    deck = play.game.setup.deck
    place = None if start is None else play.game.my_place.corrected(TypedReader(play.game.setup).place(start))
    reach = Reach([deck.find_in(ROOM, name) for text in room or () for name in deck.split(items(text))], place, roll)
    advice = play.analysis.advice(reach)
    if as_json:
        print_json(advice.to_json())
    else:
        show(*views.advice(advice, reach, details=details))


@app.command(help=_("Say which of my cards to show."))
def answer(asker: Player, cards: ThreeCards, as_json: AsJson = False, game: GameFile = None) -> None:
    from assistant.cluedo.words import advice

    play = open_play(CluedoPlay, game)
    player = play.game.setup.find_player(asker)
    choice = play.analysis.answer(Question(player, triple(play.game.setup, cards)))
    if as_json:
        print_json({"card": choice.card and choice.card.key, "reason": choice.reason})
    else:
        say(advice.answer(choice, player))


add_view_commands(app, CluedoPlay, VIEWS)
add_rules_command(app, CluedoPlay)


@app.command(help=_("Write blank detective grids to print."))
def grid(
    file: Annotated[Path, typer.Argument(help=_("The page to write, such as grids.html."))],
    edition: Annotated[str | None, typer.Option(metavar="NAME|FILE", help=_("By default, that of the game."))] = None,
    paper: Annotated[Literal["a4", "letter"] | None, typer.Option(case_sensitive=False, help=_("The paper."))] = None,
    game: GameFile = None,
) -> None:
    from assistant.web.cluedo import blank_grids

    if game or (not edition and Files().current("cluedo")):
        setup = open_play(CluedoPlay, game).game.setup
        deck, players = open_edition(edition) if edition else setup.deck, setup.players
    else:
        deck, players = open_edition(edition or "classic"), ()
    write_output(file, blank_grids(deck, players, paper, codes=True).encode())


@app.command(help=_("Stop the game here."))
def end(game: GameFile = None) -> None:
    say_outcome(open_play(CluedoPlay, game).end())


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


add_share_command(app, CluedoPlay, has_hands=True)
add_season_commands(app, CluedoPlay, _("The tally of wins, and who solved it when."))
add_journal_commands(app, CluedoPlay)
