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


def told_to(player: str, game: Game) -> list[str]:
    """What this player needs, on their own phone or before their bid."""
    need = needs(prospects(game)).get(player) if is_near_the_end(game) else None
    return [need] if need else []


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
    if set(found.can_win) >= {*found.game.seated, *found.game.names(found.game.seating.seated)}:
        return _("Everyone can still win.")
    return _("Only {players} can still win.", players=together(found.can_win))


def needs(found: Prospects) -> dict[str, str]:
    return {player: " ".join(_sentences(found.game, player, need)) for player, need in found.needs.items()}


def _sentences(game: Game, player: str, need: Need) -> list[str]:
    playing = game.begun[-1]
    has_bid = playing.spoken_bid(game.players.index(player)) is not None

    def making(bids: Sequence[int]) -> str:
        if has_bid:
            return _("make the bid")
        return _("make any bid") if _are_all(bids, playing) else _("make a bid of {bids}", bids=_runs(bids))

    if enough := need.sure_bids or need.safe_bids:
        values = {"player": player, "make": making(enough)}
        wins = _("{player} need only {make} to win.", **values)
        shares = _("{player} need only {make} to win or share the win.", **values)
        level = [bid for bid in need.safe_bids if bid not in enough]
        shared = [_("With {bids}, the win is at worst shared.", bids=_runs(level))] if level else []
        others = [bid for bid in need.bids if bid not in need.safe_bids]
        unsure = [_("With {bids}, it also depends on the others.", bids=_runs(others))] if others else []
        return [wins if need.sure_bids else shares, *shared, *unsure]
    if not need.bids:
        own_part = _("{player} can win only with a miss.", player=player)
    elif need.can_miss:
        own_part = _("{player} should {make}.", player=player, make=making(need.bids))
    else:
        own_part = _("{player} must {make}.", player=player, make=making(need.bids))
    return [own_part, *_help(need), *([_("At best, the win is shared.")] if need.can_only_share else [])]


def _help(need: Need) -> list[str]:
    sizes = sorted(set(need.must_miss.values()), reverse=True)
    alike = {tricks: [rival for rival, its in need.must_miss.items() if its == tricks] for tricks in sizes}
    return [_must_miss(rivals, tricks) for tricks, rivals in alike.items()] or [_("It also depends on the others.")]


def _must_miss(rivals: Sequence[str], tricks: int) -> str:
    values = {"players": together(rivals), "tricks": tricks}
    if tricks == 1:
        return ngettext("{players} must then miss.", "{players} must then miss.", len(rivals), **values)
    return ngettext(
        "{players} must then miss by {tricks} or more.",
        "{players} must then miss by {tricks} or more.",
        len(rivals),
        **values,
    )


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
    spans = [[_("{first}–{last}", first=run[0], last=run[-1])] if run[2:] else run for run in runs]
    return either([str(part) for span in spans for part in span])
