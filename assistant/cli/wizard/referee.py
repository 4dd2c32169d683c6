"""The `wizard` commands about cards: they need no journal."""

from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.common import open_play
from assistant.cli.options import AsJson
from assistant.cli.output import print_json
from assistant.cli.reports import tell
from assistant.journal.lines import items
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules import referee
from assistant.wizard.rules.card_names import read_card
from assistant.wizard.words import cards as words
from assistant.words.language import _
from assistant.words.report import Note

TrumpOption = Annotated[str | None, typer.Option("--trump", metavar="COLOUR", help=_("The trump colour."))]


def trick(
    cards: Annotated[list[str] | None, typer.Argument(help=_("The cards, in the order of play."))] = None,
    trump: TrumpOption = None,
    hand: Annotated[str | None, typer.Option(help=_("The next player's cards, for a trick in progress."))] = None,
    as_json: AsJson = False,
    game: Annotated[
        Path | None, typer.Option("-g", "--game", help=_("Take the trump and the names from this journal."))
    ] = None,
    leader: Annotated[str | None, typer.Option(metavar="PLAYER", help=_("Who led the trick, with -g."))] = None,
) -> None:
    if not cards and not hand:
        raise typer.BadParameter(_("Give the cards of the trick."))
    if leader and not game:
        raise typer.BadParameter(_("--leader needs the game, which -g names."))
    play = open_play(WizardPlay, game) if game else None
    pad = play.game if play else None
    played = [read_card(card) for text in cards or () for card in items(text)]
    held = [read_card(card, played=False) for card in (hand or "").replace(",", " ").replace(";", " ").split()]
    noted = pad.trump(pad.current) if pad and pad.current else None
    call = referee.call(played, held, trump or noted, len(pad.seated) if pad else None)
    if as_json:
        print_json(call.to_json())
    elif play:
        players = play.in_the_order_of_a_trick(leader)
        presumed = [] if leader else [Note(_("That is if {player} led. If not, add --leader.", player=players[0]))]
        tell([*words.called(call, players), *presumed])
    else:
        tell(words.called(call))


def clairvoyance(
    cards: Annotated[list[str], typer.Argument(help=_("The others' cards, in the order of play."))],
    place: Annotated[int, typer.Option(help=_("My place in the order of play, from 1."))],
    turned_up: Annotated[str, typer.Option(metavar="CARD", help=_("The card turned up for trump."))],
    trump: TrumpOption = None,
    as_json: AsJson = False,
) -> None:
    seen = [read_card(card) for text in cards for card in items(text)]
    odds = referee.clairvoyance(seen, place, read_card(turned_up), trump)
    if as_json:
        print_json(odds.to_json())
    else:
        tell(words.chances(odds))
