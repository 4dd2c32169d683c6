"""Who can still win, and what each needs, as sentences."""

from collections.abc import Sequence
from itertools import groupby

from assistant.wizard.rules.game import Game
from assistant.wizard.rules.prospects import Need, Prospects, is_near_the_end, prospects
from assistant.wizard.rules.rounds import Round
from assistant.wizard.words import game as words
from assistant.words.language import _, either, ngettext, together
from assistant.words.report import Lead, Note, Report


def near_the_end(game: Game) -> list[str]:
    """What the table is told without asking."""
    if not is_near_the_end(game):
        return []
    found = prospects(game)
    return [who_can_win(found), *needs(found).values()]


def of_the_next_bidder(game: Game) -> list[str]:
    bidders = game.names(game.begun[-1].waiting[:1]) if is_near_the_end(game) else ()
    return [need for player, need in needs(prospects(game)).items() if player in bidders] if bidders else []


def report(found: Prospects) -> Report:
    title, game = _("What do I need?"), found.game
    if not game.current:
        return Report(title, [Lead(words.result(game))])
    small_print = _("This covers every way in which the game can go on, if nobody comes, leaves or gets a penalty.")
    later = [] if game.current.number == len(game.schedule) else [_("What each needs is known in the last round.")]
    return Report(title, [Lead(who_can_win(found)), *needs(found).values(), *later, Note(small_print)])


def who_can_win(found: Prospects) -> str:
    if len(found.can_win) == 1:
        return _("Nobody can catch {player} any more.", player=found.can_win[0])
    if set(found.can_win) >= set(found.game.seated):
        return _("Everyone can still win.")
    return _("Only {players} can still win.", players=together(found.can_win))


def needs(found: Prospects) -> dict[str, str]:
    return {player: " ".join(_sentences(found.game, player, need)) for player, need in found.needs.items()}


def _sentences(game: Game, player: str, need: Need) -> list[str]:
    said = [_own_part(game, player, need)]
    if need.must_miss and not need.sure_bids:
        rivals = need.must_miss
        said.append(ngettext("{players} must miss.", "{players} must miss.", len(rivals), players=together(rivals)))
    elif not need.sure_bids:
        said.append(_("It also depends on the others."))
    return [*said, _("At best, the win is shared.")] if need.can_only_share else said


def _own_part(game: Game, player: str, need: Need) -> str:
    playing = game.begun[-1]
    has_bid = playing.spoken_bid(game.players.index(player)) is not None
    values = {"player": player, "bids": _runs(need.bids), "sure": _runs(need.sure_bids)}
    if need.sure_bids and (has_bid or _are_all(need.sure_bids, playing)):
        return _("{player} wins by making the bid.", **values)
    if need.sure_bids and (need.can_miss or need.sure_bids == need.bids or _are_all(need.bids, playing)):
        return _("{player} is sure to win by making a bid of {sure}.", **values)
    if need.sure_bids:
        return _("{player} must make a bid of {bids}, and is sure to win with {sure}.", **values)
    if need.can_miss:
        return _("{player} can win even with a miss.", **values)
    if has_bid or _are_all(need.bids, playing):
        return _("{player} must make the bid.", **values)
    return _("{player} must make a bid of {bids}.", **values)


def in_short(need: Need, playing: Round) -> str:
    """For a player who has yet to bid."""
    if need.sure_bids:
        return _("sure with {bids}", bids=_runs(need.sure_bids))
    return _("can win") if need.can_miss or _are_all(need.bids, playing) else _("needs {bids}", bids=_runs(need.bids))


def _are_all(bids: Sequence[int], playing: Round) -> bool:
    return len(bids) > playing.cards


def _runs(numbers: Sequence[int]) -> str:
    """As in "1 or 4–9"."""
    runs = [[n for _place, n in run] for _gap, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])]
    return either([f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs])
