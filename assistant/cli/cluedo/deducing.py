"""The `cluedo` commands that tell what follows from a game. Numpy and Jinja are imported only when needed."""

from typing import Annotated

import typer

from assistant.cli.cluedo import views
from assistant.cli.cluedo.arguments import Player, ThreeCards, triple
from assistant.cli.common import open_play, write_output
from assistant.cli.options import AsJson, GameFile, HtmlFile
from assistant.cli.output import print_json, say, show
from assistant.cluedo.deductions import Question
from assistant.cluedo.notation.typed import find_place
from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules.deck import ROOM
from assistant.cluedo.rules.reach import Reach
from assistant.cluedo.words.entries import numbered
from assistant.journal.lines import items
from assistant.language import _, language, speaking

Details = Annotated[bool, typer.Option("--details", help=_("Add the figures behind it."))]


def sheet(
    upto: Annotated[int | None, typer.Option(metavar="LINE", min=1, help=_("As it stood after this line."))] = None,
    read: Annotated[bool, typer.Option("--read", help=_("Add an estimate from what the others ask."))] = False,
    details: Details = False,
    as_json: AsJson = False,
    game: GameFile = None,
) -> None:
    play = open_play(CluedoPlay, game)
    findings = play.findings(upto)
    reading = play.reading(upto) if read else None
    if as_json:
        print_json(findings.to_json() | ({"reading": reading.to_json()} if reading else {}))
        return
    show(*views.sheet(findings, details=details), *([] if upto else views.checks(play)))
    if reading:
        from assistant.cli.cluedo import analysis

        show(*analysis.reading(reading))


def why(
    card: Annotated[list[str], typer.Argument(help=_("The card."))],
    owner: Annotated[str | None, typer.Option(help=_("A player, envelope or table."))] = None,
    as_json: AsJson = False,
    game: GameFile = None,
) -> None:
    from assistant.cluedo.words import proofs

    findings = open_play(CluedoPlay, game).findings()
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
    from assistant.cli.cluedo import analysis

    play = open_play(CluedoPlay, game)
    deck = play.game.setup.deck
    place = None if start is None else play.game.my_place.corrected(find_place(start, deck))
    reach = Reach([deck.find_in(ROOM, name) for text in room or () for name in deck.split(items(text))], place, roll)
    advice = play.advice(reach)
    if as_json:
        print_json(advice.to_json())
    else:
        show(*analysis.advice(advice, reach, details=details), *views.checks(play))


def answer(asker: Player, cards: ThreeCards, as_json: AsJson = False, game: GameFile = None) -> None:
    from assistant.cluedo.words import advice

    play = open_play(CluedoPlay, game)
    player = play.game.setup.find_player(asker)
    choice = play.answer(Question(player, triple(play.game.setup, cards)))
    if as_json:
        print_json({"card": choice.card and choice.card.key, "reason": choice.reason})
    else:
        say(advice.answer(choice, player))


def review(details: Details = False, as_json: AsJson = False, html: HtmlFile = None, game: GameFile = None) -> None:
    from assistant.cli.cluedo import analysis

    looked = open_play(CluedoPlay, game).review()
    if html:
        from assistant.web.cluedo.reports import review_page

        write_output(html, review_page(looked).encode())
    if as_json:
        print_json(looked.to_json())
    elif not html:
        show(*analysis.review(looked, details=details))
