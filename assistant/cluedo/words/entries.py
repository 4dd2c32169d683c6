"""Cards, owners and entries as a player names them."""

from collections.abc import Iterable, Sequence

from assistant.cluedo.rules.board import Place
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import (
    Accusation,
    Entry,
    Fact,
    Hand,
    Leaves,
    Note,
    Returns,
    Reveal,
    Sighting,
    Stands,
    Suggestion,
)
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE, TABLE
from assistant.language import _, ngettext, together


def label(card: Card) -> str:
    return f"{card.face} {card}".strip()


def labels(cards: Iterable[Card]) -> str:
    return ", ".join(map(label, cards))


def subject(owner: str) -> str:
    """The owner at the start of a sentence."""
    return {ENVELOPE: _("The envelope"), TABLE: _("The table")}.get(owner, owner)


def mention(owner: str) -> str:
    """The owner inside a sentence."""
    return {ENVELOPE: _("the envelope"), TABLE: _("the table")}.get(owner, owner)


def holding(owner: str, cards: Sequence[Card], holds: bool) -> str:
    if holds:
        return _("{owner} has {cards}.", owner=subject(owner), cards=labels(cards))
    if len(cards) == 1:
        return _("{owner} does not have {card}.", owner=subject(owner), card=label(cards[0]))
    return _("{owner} has none of {cards}.", owner=subject(owner), cards=labels(cards))


def clause(fact: Fact) -> str:
    return _("{owner} holds one of {cards}.", owner=subject(fact.owner), cards=labels(fact.cards))


def said(entry: Entry, game: Game) -> str:
    """The entry as it is understood, with everyone who is taken to have passed."""
    match entry:
        case Hand(owner, cards):
            return _("{owner} has {cards}, and no other card.", owner=subject(owner), cards=labels(cards))
        case Note(owner, "has one of", cards):
            return clause(Fact(owner, "one", cards))
        case Note(owner, verb, cards):
            return holding(owner, cards, verb == "has")
        case Reveal(owner, cards):
            return _("For the review: {owner} had {cards}.", owner=mention(owner), cards=labels(cards))
        case Accusation(accuser, cards, True):
            return _("{player} accuses {cards}: right. {player} wins.", player=accuser, cards=labels(cards))
        case Accusation(accuser, cards, False):
            return _("{player} accuses {cards}: wrong. {player} now only answers.", player=accuser, cards=labels(cards))
        case Suggestion(asker, cards):
            return _("{player} suggests {cards}.", player=asker, cards=labels(cards)) + " " + answers(entry, game)
        case Stands(player, place):
            return _("The pawn of {player} is {place}.", player=player, place=where(place))
        case Sighting((), owner, cards):
            return _("Everyone sees that {owner} has {cards}.", owner=mention(owner), cards=labels(cards))
        case Sighting(viewers, owner, cards):
            values = {"players": together(viewers), "owner": mention(owner), "cards": labels(cards)}
            return ngettext(
                "{players} sees that {owner} has {cards}.",
                "{players} see that {owner} has {cards}.",
                len(viewers),
                **values,
            )
        case Leaves():
            return _leaving(entry)
        case Returns(player):
            return _("{player} is back, and answers again.", player=player)
    return _("The game is over.")


def _leaving(entry: Leaves) -> str:
    if not entry.shared:
        return _("{player} leaves, and no longer asks or answers.", player=entry.player)
    shared = _("{player} leaves, and their cards are shared out unseen.", player=entry.player)
    if not entry.gets:
        return shared
    if not entry.cards:
        return shared + " " + _("{player} gets none.", player=entry.gets.owner)
    return shared + " " + _("{player} gets {cards}.", player=entry.gets.owner, cards=labels(entry.cards))


def where(place: Place) -> str:
    if not place.room:
        return _("in a corridor")
    room = label(place.room)
    if steps := place.steps_left:
        return ngettext("{n} step from the {room}", "{n} steps from the {room}", steps, room=room)
    return _("summoned to the {room}", room=room) if place.summoned else _("in the {room}", room=room)


def answers(turn: Suggestion, game: Game) -> str:
    parts = []
    if passed := game.passed(turn):
        parts.append(ngettext("{players} passes.", "{players} pass.", len(passed), players=together(passed)))
    if turn.skipped:
        parts.append(_("Answer missed: {players}.", players=turn.skipped))
    for player, card in turn.shows:
        if card:
            parts.append(_("{player} shows {card}.", player=player, card=label(card)))
        else:
            parts.append(_("{player} shows a card.", player=player))
    return " ".join(parts if turn.shows else [*parts, _("Nobody shows a card.")])


def numbered(entry: Entry, game: Game) -> str:
    """The entry, with the number of its turn if it is one."""
    if isinstance(entry, Suggestion | Accusation):
        return _("Turn {turn}: {said}", turn=game.turn_at(entry.line), said=said(entry, game))
    return said(entry, game)


def when(line: int, game: Game) -> str:
    """When the entry on this line took place, as in "on turn 2"."""
    match game.entry(line), game.turn_at(line):
        case Suggestion() | Accusation(), turn:
            return _("on turn {turn}", turn=turn)
        case Hand(), _turn:
            return _("at the deal")
    return after(line, game)


def after(line: int, game: Game) -> str:
    turn = game.turn_at(line)
    return _("after turn {turn}", turn=turn) if turn else _("before the first turn")


def names_of_entries(lines: Iterable[int], game: Game) -> list[str]:
    def name(line: int) -> str:
        match game.entry(line):
            case Suggestion() | Accusation():
                return _("turn {turn}", turn=game.turn_at(line))
            case Hand(owner) | Reveal(owner):
                return _("the cards of {owner}", owner=mention(owner))
        return _("the note {after}", after=after(line, game))

    return list(dict.fromkeys(map(name, lines)))


def had(fact: Fact) -> str:
    """Part of a sentence, in the past. The fact is of the kind "one" or "none"."""
    values, count = {"owner": mention(fact.owner), "cards": labels(fact.cards)}, len(fact.cards)
    if fact.holds == "none":
        return ngettext("{owner} did not have {cards}", "{owner} had none of {cards}", count, **values)
    return ngettext("{owner} had {cards}", "{owner} had one of {cards}", count, **values)
