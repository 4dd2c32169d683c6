"""Wizard's rounds, standings and warnings as sentences."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.wizard.rules.cards import colour_name
from assistant.wizard.rules.entries import Bids, Cloud, Result
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.variants import VARIANTS, in_order
from assistant.words.figures import signed
from assistant.words.language import _, either, ngettext, together
from assistant.words.report import Postcard, Standing


def variant_name(key: str) -> str:
    return _(VARIANTS[key].name)


def variant_line(key: str) -> str:
    return _(VARIANTS[key].meaning)


def variants(chosen: frozenset[str]) -> str:
    return _("Variants: {variants}.", variants=list(map(variant_name, in_order(chosen))) or _("no variant"))


def figures(pairs: Sequence[tuple[str, object]]) -> list[str]:
    return [f"{player} {figure}" for player, figure in pairs]


def bids(game: Game, playing: Round) -> list[str]:
    return figures([(game.players[s], playing.bids[s]) for s in playing.order if playing.bids[s] is not None])


def round_result(game: Game, played: Round, seat: int) -> str:
    bid, tricks = played.own_bid(seat), played.written_tricks(seat)
    values = {"player": game.players[seat], "bid": bid, "tricks": tricks, "points": signed(played.points[seat] or 0)}
    return _("{player} bid {bid} and took {tricks}: {points}", **values)


def gains(game: Game) -> list[str]:
    """Of the last complete round, the largest first, and who moved up by it."""
    played = game.rounds[-1]
    gained = sorted(((game.players[seat], played.points[seat] or 0) for seat in played.seated), key=lambda one: -one[1])
    each = figures([(player, signed(points)) for player, points in gained])
    return [_("Round {round}: {gains}.", round=played.number, gains=each), *filter(None, [moved_up(game)])]


def moved_up(game: Game) -> str:
    players = game.names(game.places_gained)
    said = ngettext("{players} moved up.", "{players} moved up.", len(players), players=together(players))
    return said if players else ""


def lead(game: Game) -> str:
    if len(first := game.leaders) != 1:
        return _("{players} share the lead.", players=together(first)) if first else _("All are level.")
    totals = dict(zip(game.players, game.totals, strict=True))
    second = max(totals[player] for player in game.seated if player not in first)
    return _("{player} leads by {points}.", player=first[0], points=totals[first[0]] - second)


def corrections(game: Game, since: int = 1) -> list[str]:
    """Of secret bids, which nobody else would notice."""
    return [
        _(
            "Round {round}: after the bidding, the scorer corrected the secret bid of {player}.",
            round=entry.round,
            player=either([player for player, _bid in entry.figures]),
        )
        for entry in game.entries
        if isinstance(entry, Bids) and entry.remark == "corrected" and entry.round >= since
    ]


def warnings(game: Game, since: int = 1) -> list[str]:
    """Of the rounds from this one on, the set-up being before the first. None gives a secret bid away."""
    secret = game.unfinished.number if game.unfinished and game.unfinished.secret else None
    entries, told = {entry.line: entry for entry in game.entries}, []
    for warning in game.warnings:
        if not (entry := entries.get(warning.line or 0)) or isinstance(entry, Result):
            told += [_("Warning: {warning}", warning=warning)] if since == 1 else []
        elif entry.round >= since and (entry.round != secret or not isinstance(entry, Bids | Cloud)):
            told.append(_("Warning, round {round}: {warning}", round=entry.round, warning=warning))
    return [*told, *corrections(game, since), *_unbroken_ties(game)]


def _unbroken_ties(game: Game) -> list[str]:
    level = game.waiting_for_a_tie_break
    said = _(
        "{players} have level totals, and share their place until their exact bids are entered with the scores.",
        players=together(level),
    )
    return [said] if level else []


def dealing(game: Game, playing: Round) -> str:
    return ngettext(
        "Round {round} of {rounds}: {dealer} deals {n} card; {leader} bids and leads first.",
        "Round {round} of {rounds}: {dealer} deals {n} cards; {leader} bids and leads first.",
        playing.cards,
        round=playing.number,
        rounds=len(game.schedule),
        dealer=game.players[playing.dealer],
        leader=game.players[playing.order[0]],
    )


def first_to_play(game: Game, playing: Round) -> str:
    dealer, leader = game.names([playing.dealer, playing.order[0]])
    return _("{dealer} deals; {leader} plays first.", dealer=dealer, leader=leader)


def reminders(playing: Round) -> list[str]:
    return [reminder for rule in playing.rules if playing.waiting and (reminder := rule.reminder(playing.number))]


def balance(playing: Round) -> str:
    """Over- or under-bid, once that may be known."""
    over = playing.overbid
    if over is None or not playing.has_a_bid:
        return ""
    if playing.waiting:
        return ngettext(
            "{n} trick bid, of {cards}.", "{n} tricks bid, of {cards}.", playing.cards + over, cards=playing.cards
        )
    if over:
        return _("Over-bid by {count}.", count=over) if over > 0 else _("Under-bid by {count}.", count=-over)
    return _("The bids add up exactly.")


def bidding(game: Game, playing: Round) -> str:
    made = bids(game, playing)
    return _("Bids: {bids}.", bids=made) + " " + balance(playing) if made else ""


def next_step(game: Game, playing: Round) -> str:
    if not playing.waiting:
        return _("Waiting for the tricks.")
    if playing.secret:
        return _("Still to bid, in secret: {players}.", players=[game.players[seat] for seat in playing.waiting])
    player = game.players[playing.waiting[0]]
    if game.forbidden_bid is not None:
        return _("{player} bids next, and may not bid {bid}.", player=player, bid=game.forbidden_bid)
    return _("{player} bids next.", player=player)


def situation(game: Game) -> list[str]:
    """Where the game stands, and what the table should do now."""
    if not (playing := game.current):
        return [result(game), *tie_break(game)]
    trump = game.trump(playing)
    lines = [
        dealing(game, playing),
        *reminders(playing),
        _("Trump: {colour}.", colour=colour_name(trump)) if trump else "",
        bidding(game, playing),
        next_step(game, playing),
    ]
    return [line for line in lines if line]


def result(game: Game) -> str:
    return outcome(game.winners, game.leading_total)


def ending(game: Game) -> list[str]:
    """What would come of ending the game now."""
    begun = game.current and game.current in game.with_a_bid
    dropped = [_("The round in progress will not be scored, except for its penalties and bonuses.")] if begun else []
    return [standings(replace(game, ended=True)), *dropped]


def tie_break(game: Game) -> list[str]:
    """Why one of several who are level has won."""
    if not game.is_won_by_the_tie_break:
        return []
    level = [game.winners[0], *game.level_with(game.winners[0])]
    counts = figures([(player, game.tie_break[game.players.index(player)]) for player in level])
    return [_("The totals are level, so the exact bids decide: {counts}.", counts=counts)]


def outcome(winners: Sequence[str], points: int) -> str:
    if not winners:
        return _("The game ended before any round was scored.")
    return ngettext(
        "{players} wins with {points} points.",
        "{players} share the win with {points} points.",
        len(winners),
        players=together(winners),
        points=points,
    )


def standings(game: Game) -> str:
    places = [f"{place}. {player} {total} {aside(game, player)}".strip() for place, player, total in game.standings]
    return _("Standings: {places}", places=places)


def postcard(game: Game, titles: tuple[str, str], records: Sequence[str]) -> Postcard:
    rows = [Standing(place, name, str(total), aside(game, name).strip("()")) for place, name, total in game.standings]
    state = result(game) if game.finished else ngettext("{n} round played.", "{n} rounds played.", len(game.rounds))
    return Postcard(*titles, rows, [state, *records])


def aside(game: Game, player: str) -> str:
    """What explains a player's place, where the total does not."""
    if away := absence(game, player):
        return away
    level = [game.players.index(each) for each in (player, *game.level_with(player))]
    counts = [game.tie_break[seat] for seat in level] if game.finished and game.tie_break else []
    return ngettext("({n} exact bid)", "({n} exact bids)", counts[0]) if counts[1:] and any(counts) else ""


def absence(game: Game, player: str) -> str:
    """Why a player may stand below a lower total, or is missing from the round in progress."""
    seat, is_last = game.players.index(player), game.is_placed_last(player)
    if seat in game.seating.away:
        return _("(away)") if is_last or (game.current and player not in game.seated) else ""
    if not is_last:
        return ""
    if game.current:
        return _("(from round {round})", round=game.current.number if player in game.seated else game.next_deal)
    return _("(away)") if any(seat in played.seated for played in game.rounds) else _("(came too late)")
