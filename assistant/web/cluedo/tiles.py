"""What each card shows on the table screen."""

from typing import Literal, NamedTuple

from assistant.cluedo.advice.showing import who_saw
from assistant.cluedo.paper import Paper
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.findings import Findings
from assistant.cluedo.words.entries import mention
from assistant.words.figures import percent
from assistant.words.language import _, either, together

Chance = Literal["may", "noted", "no"]
"""That someone holds a card. In fair play, it is "noted" if they showed one of three that it was among."""

FEW_HOLDERS = 3
MOST_INITIALS = 6


class Tile(NamedTuple):
    card: Card
    state: Literal["mine", "held", "found", "open", "out"]
    """It is "found" in the envelope, or "out" of it though nobody knows where."""
    owner: str | None = None
    odds: float | None = None
    """For the envelope."""
    holders: tuple[tuple[str, Chance], ...] = ()
    seen_by: tuple[str, ...] = ()

    @property
    def anyone_may_hold_it(self) -> bool:
        """At a large table, where a row of everyone's initials would say nothing."""
        return len(self.holders) > FEW_HOLDERS and all(chance == "may" for _owner, chance in self.holders)

    @property
    def holders_to_draw(self) -> tuple[tuple[str, Chance], ...]:
        """Each keeps their place while there is room. After that, those who cannot hold the card give it up."""
        if len(self.holders) <= MOST_INITIALS:
            return self.holders
        return tuple((owner, chance) for owner, chance in self.holders if chance != "no")

    @property
    def has_room_for_initials(self) -> bool:
        return len(self.holders_to_draw) <= MOST_INITIALS

    @property
    def spoken(self) -> str:
        """For a screen reader."""
        match self.state:
            case "mine":
                return _("mine, seen by {players}", players=together(self.seen_by)) if self.seen_by else _("mine")
            case "held" | "found":
                return _("with {owner}", owner=mention(self.owner or ENVELOPE))
        may = [mention(owner) for owner, chance in self.holders if chance != "no"]
        odds = [_("{odds} for the envelope", odds=percent(self.odds))] if self.odds else []
        return ", ".join([*odds, _("may be with {owners}", owners=either(may)) if may else _("with no player")])


def tiles_of(sheet: Findings | Paper) -> list[list[Tile]]:
    """By category. I am among the possible holders only while my hand is not known."""
    setup = sheet.game.setup
    owners = [owner for owner in columns_of(sheet) if owner != ENVELOPE]
    return [[_tile(card, owners, sheet) for card in cards] for cards in setup.deck.categories]


def columns_of(sheet: Findings | Paper) -> list[str]:
    """My own column says nothing once my hand is noted, and a phone needs its width."""
    game = sheet.game
    return [owner for owner in game.setup.owners if owner != game.setup.me or not game.my_hand]


def _tile(card: Card, owners: list[str], sheet: Findings | Paper) -> Tile:
    game, owner = sheet.game, sheet.owner(card)
    if (me := game.setup.me) and (owner == me or (game.progress.shares and game.sharing.was_seen_with(me, card))):
        viewers = who_saw(game, me, card)
        return Tile(card, "mine", me, seen_by=tuple(player for player in game.setup.answering(me) if player in viewers))
    if owner:
        return Tile(card, "found" if owner == ENVELOPE else "held", owner)
    holders = tuple((other, _chance(other, card, sheet)) for other in owners)
    if sheet.holds(ENVELOPE, card) is False:
        return Tile(card, "out", holders=holders)
    return Tile(card, "open", odds=sheet.odds(ENVELOPE, card) if isinstance(sheet, Findings) else None, holders=holders)


def _chance(owner: str, card: Card, sheet: Findings | Paper) -> Chance:
    if sheet.holds(owner, card) is False:
        return "no"
    return "noted" if isinstance(sheet, Paper) and sheet.may_have_shown(owner, card) else "may"
