"""The few words for which the table's screen has room."""

from collections.abc import Mapping
from typing import NamedTuple, assert_never

from assistant.journal.changes import Change
from assistant.wizard.rules import entries
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.prospects import Prospects
from assistant.wizard.rules.rounds import Round
from assistant.wizard.words import game as words
from assistant.wizard.words.prospects import needs, who_can_win
from assistant.words.figures import signed
from assistant.words.language import _, convention, ngettext
from assistant.words.short_names import cut_to


class News(NamedTuple):
    headline: str
    more: str = ""


def news(game: Game, playing: Round, near_the_end: Prospects | None) -> News:
    """What matters most just now."""
    if pressing := [*words.warnings(game, playing.number), *words.reminders(playing)]:
        return News(pressing[0])
    if near_the_end:
        bidder = game.players[playing.waiting[0]] if playing.waiting and not playing.secret else ""
        ask = _("What does each need?") if near_the_end.needs else words.lead(game)
        return News(need) if (need := needs(near_the_end).get(bidder)) else News(who_can_win(near_the_end), ask)
    if not playing.waiting and not playing.secret:
        return News(words.balance(playing), _("Change only those who missed."))
    if playing.secret and playing.waiting and playing.has_a_bid:
        return News(words.next_step(game, playing))
    if not game.rounds:
        return News(words.first_to_play(game, playing), words.variants(game.variants) if game.variants else "")
    last = game.rounds[-1]
    exact = sum(map(last.is_exact, last.seated))
    made = ngettext("Round {round}: {n} exact bid.", "Round {round}: {n} exact bids.", exact, round=last.number)
    return News(words.lead(game), f"{words.moved_up(game)} {made}".strip())


def role(game: Game, playing: Round, seat: int) -> str:
    if playing.waiting[:1] == [seat] and (barred := game.forbidden_bid) is not None:
        return _("deals; not {bid}", bid=barred) if seat == playing.dealer else _("may not bid {bid}", bid=barred)
    return _("deals") if seat == playing.dealer else _("plays first") if seat == playing.order[0] else ""


def sum_of_the_bids(playing: Round) -> str:
    if playing.overbid is None:
        return _("The bids are secret")
    return ngettext(
        "{bids} bid for {n} trick", "{bids} bid for {n} tricks", playing.cards, bids=playing.cards + playing.overbid
    )


def sum_of_the_tricks(playing: Round, total: int) -> str:
    if total > playing.cards:
        return ngettext("{n} trick too many", "{n} tricks too many", total - playing.cards)
    if total < playing.cards:
        return ngettext("{n} trick is missing", "{n} tricks are missing", playing.cards - total)
    return _("The tricks add up")


def undone(undoing: Change[Game]) -> str:
    """What an undo takes back, or what it brings back."""
    if undoing.before.fault or undoing.after.fault:
        return _("the last change")
    now, then, (gone, come) = undoing.before.game, undoing.after.game, undoing.difference()
    taken_back, short = [entry for entry in now.entries if entry.line in gone], cut_to(6, now.players)
    if taken_back and not come:
        return _entry(taken_back[-1], short)
    if now.players != then.players:
        return _("the new name") if len(set(now.players) ^ set(then.players)) == 2 else _("the set-up")
    if now.current and then.current:
        bids = zip(now.players, now.current.bids, then.current.bids, strict=True)
        if len(restored := [(player, old) for player, new, old in bids if new != old and old is not None]) == 1:
            return _("{player} back to {bid}", player=short[restored[0][0]], bid=restored[0][1])
    if len(rounds := {entry.round for entry in taken_back}) == 1:
        return _("round {round} as it was", round=rounds.pop())
    return _("the correction")


def _entry(entry: entries.Entry, short: Mapping[str, str]) -> str:
    match entry:
        case entries.Bids(((player, _bid),)):
            return convention("in little room", "{player}'s bid").format(player=short[player])
        case entries.Bids():
            return _("the bids")
        case entries.Heading():
            return _("the last change")
        case entries.Tricks():
            return _("round {round}'s score", round=entry.round)
        case entries.Trump():
            return _("the trump")
        case entries.Cloud():
            return _("the Cloud")
        case entries.Adjust(player, points):
            return f"{short[player]} {signed(points)}"
        case entries.Join(player):
            return _("{player} joins", player=short[player])
        case entries.Leave(player):
            return _("{player} leaves", player=short[player])
        case entries.Variants():
            return _("the variants")
        case entries.Result():
            return _("the final scores")
        case entries.End():
            return _("the end")
        case _:
            assert_never(entry)
