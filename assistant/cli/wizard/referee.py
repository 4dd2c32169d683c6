"""The `wizard` commands about cards: they need no journal."""

from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.common import open_play
from assistant.cli.options import AsJson
from assistant.cli.output import print_json, say
from assistant.journal.lines import items
from assistant.language import _
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules import referee
from assistant.wizard.rules.card_names import of_one_deck, read_card
from assistant.wizard.rules.seating import PUBLISHED_TABLES
from assistant.wizard.words import cards as words

TrumpOption = Annotated[str | None, typer.Option("--trump", metavar="COLOUR", help=_("The trump colour."))]


def trick(
    cards: Annotated[list[str] | None, typer.Argument(help=_("The cards, in the order of play."))] = None,
    trump: TrumpOption = None,
    hand: Annotated[str | None, typer.Option(help=_("The next player's cards, for a trick in progress."))] = None,
    as_json: AsJson = False,
    game: Annotated[Path | None, typer.Option("-g", "--game", help=_("Take the trump from this journal."))] = None,
) -> None:
    if not cards and not hand:
        raise typer.BadParameter(_("Give the cards of the trick."))
    pad = open_play(WizardPlay, game).game if game and not trump else None
    if pad and pad.current:
        trump = pad.trump(pad.current)
    played = [read_card(card) for text in cards or () for card in items(text)]
    held = [read_card(card, played=False) for card in (hand or "").replace(",", " ").replace(";", " ").split()]
    all_cards, colour = of_one_deck([*played, *held], trump)
    played, held = all_cards[: len(played)], all_cards[len(played) :]
    ruling = referee.judge(played, colour) if played else None
    allowed = referee.playable(played, held) if hand else []
    if as_json:
        verdict = {name: getattr(ruling, name, None) for name in ("winner", "leads", "follow")}
        print_json(verdict | ({"playable": [card.key for card in allowed]} if hand else {}))
        return
    if ruling:
        players = len(pad.current.order) if pad and pad.current else min(PUBLISHED_TABLES)
        say(*words.ruling(ruling, played, complete=not hand and len(played) >= players))
    if hand:
        say(words.may_be_played(allowed), style="bold")


def clairvoyance(
    cards: Annotated[list[str], typer.Argument(help=_("The others' cards, in the order of play."))],
    place: Annotated[int, typer.Option(help=_("My place in the order of play, from 1."))],
    turned_up: Annotated[str, typer.Option(metavar="CARD", help=_("The card turned up for trump."))],
    trump: TrumpOption = None,
    as_json: AsJson = False,
) -> None:
    seen = [read_card(card) for text in cards for card in items(text)]
    odds = referee.clairvoyance(seen, place, read_card(turned_up), trump)
    expected = [float(odds.expected(bid)) for bid in (0, 1)]
    if as_json:
        counts = {"winning": odds.winning, "unseen": odds.unseen}
        print_json({"chance": float(odds.chance), **counts, "expected": expected, "bid": odds.bid})
        return
    say(*words.chances(odds))
    say(words.advised_bid(odds), style="bold")
