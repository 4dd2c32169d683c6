"""Wizard's entries, rounds and rulings as sentences."""

from collections.abc import Sequence

from assistant.figures import signed
from assistant.journal.changes import Change
from assistant.journal.refusal import Refusal
from assistant.journal.remedies import Remedy
from assistant.language import _, ngettext, together
from assistant.play import offers
from assistant.season.report import Postcard, Standing
from assistant.wizard.journal import secret_bids
from assistant.wizard.rules.cards import colour_name
from assistant.wizard.rules.entries import Adjust, Bids, Cloud, End, Entry, Join, Leave, Result, Tricks, Trump, Variants
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.variants import VARIANTS, TurnOn, in_order


def variant_name(key: str) -> str:
    return _(VARIANTS[key].name)


def variant_line(key: str) -> str:
    return _(VARIANTS[key].meaning)


def variants(chosen: frozenset[str]) -> str:
    return _("Variants: {variants}.", variants=list(map(variant_name, in_order(chosen))) or _("no variant"))


def _figures(pairs: Sequence[tuple[str, object]]) -> list[str]:
    return [f"{player} {figure}" for player, figure in pairs]


def said(entry: Entry, game: Game) -> str:
    """The entry as it is understood, always with names."""
    match entry:
        case Bids(figures) if any(entry is secret for secret in secret_bids(game)):
            return _(
                "Round {round}, secret bid: {players}.", round=entry.round, players=[player for player, _bid in figures]
            )
        case Bids(figures):
            return _("Round {round}, bids: {bids}.", round=entry.round, bids=_figures(figures))
        case Tricks(figures, guessed):
            marked = [(player, f"{tricks}{'?' * (player in guessed)}") for player, tricks in figures]
            return _("Round {round}, tricks: {tricks}.", round=entry.round, tricks=_figures(marked))
        case Result(figures):
            return _("Final scores: {totals}.", totals=_figures(figures))
        case Trump(key):
            return _("Round {round}, trump: {colour}.", round=entry.round, colour=colour_name(key))
        case Cloud(player, change):
            return _(
                "Round {round}: the Cloud changes {player}'s bid by {change}.",
                round=entry.round,
                player=player,
                change=signed(change),
            )
        case Adjust(player, points):
            return _(
                "Round {round}: {points} points for {player}.", round=entry.round, player=player, points=signed(points)
            )
        case Join():
            return _joins(entry, game)
        case Leave(player) if entry.round > len(game.schedule):
            return _("{player} leaves after the last round, and keeps their place.", player=player)
        case Leave(player):
            return _("From round {round}, {player} is away, and keeps their total.", round=entry.round, player=player)
        case Variants(chosen):
            return variants(chosen)
        case End():
            return _("Game over: {result}", result=result(game)) if game.winners else result(game)
    return ""


def _joins(entry: Join, game: Game) -> str:
    values = {"round": entry.round, "player": entry.player}
    sentences = [_("From round {round}, {player} plays.", **values)]
    if entry.after:
        sentences = [_("From round {round}, {player} plays, seated after {other}.", other=entry.after, **values)]
    if entry.points:
        sentences.append(_("The total starts at {points}.", points=entry.points))
    return " ".join(sentences)


def _after_a_move(before: Game, game: Game) -> list[str]:
    """Who now sits where, and why that may not hold yet."""
    if not game.current or game.next_deal > len(game.schedule):
        return []
    told = [_("Clockwise: {players}.", players=game.names(game.seating.seated))]
    if before.current and before.current.dealer != game.current.dealer:
        was, now = game.names([before.current.dealer, game.current.dealer])
        told.append(_("The deal goes to {player}, instead of {other}.", player=now, other=was))
    if game.next_deal == 1 and len(game.seated) != len(game.founders):
        sizes = {"was": len(game.founders), "now": len(game.seated)}
        told.append(_("The rounds were planned for {was} players. To plan them for {now}, start a new game.", **sizes))
    if game.current.under_way:
        told.append(
            _(
                "Round {round} has begun, and keeps its players. To deal it again instead, remove its bids.",
                round=game.current.number,
            )
        )
    return told


def news(change: Change[Game]) -> list[str]:
    """What the new entries say, and the bids that they bring into the open."""
    before, after = change.before.game, change.after.game
    new = [entry for entry in after.entries if entry.line > len(change.after.lines) - change.added]
    if secret_bids(before) and not secret_bids(after) and before.unfinished:
        opened = (*after.rounds, after.unfinished)[before.unfinished.number - 1]
        assert opened
        lines = [said(entry, after) for entry in new if not isinstance(entry, Bids)]
        return [*filter(None, lines), _("Round {round}, bids: {bids}.", round=opened.number, bids=bids(after, opened))]
    moves = _after_a_move(before, after) if any(isinstance(entry, Join | Leave) for entry in new) else []
    return [*(line for entry in new if (line := said(entry, after))), *moves]


def bids(game: Game, playing: Round) -> list[str]:
    return _figures([(game.players[s], playing.bids[s]) for s in playing.order if playing.bids[s] is not None])


def round_result(game: Game, played: Round, seat: int) -> str:
    bid, tricks = played.own_bid(seat), played.written_tricks(seat)
    values = {"player": game.players[seat], "bid": bid, "tricks": tricks, "points": signed(played.points[seat] or 0)}
    return _("{player} bid {bid} and took {tricks}: {points}", **values)


def warnings(game: Game, since: int = 1) -> list[str]:
    """Of the rounds from this one on, the set-up being before the first. None tells of a secret bid."""
    secret = game.unfinished.number if game.unfinished and game.unfinished.secret else None
    entries, told = {entry.line: entry for entry in game.entries}, []
    for warning in game.warnings:
        if not (entry := entries.get(warning.line or 0)) or isinstance(entry, Result):
            told += [_("Warning: {warning}", warning=warning)] if since == 1 else []
        elif entry.round >= since and (entry.round != secret or not isinstance(entry, Bids | Cloud)):
            told.append(_("Warning, round {round}: {warning}", round=entry.round, warning=warning))
    return told


def new_warnings(change: Change[Game]) -> list[str]:
    known = [] if change.before.fault else warnings(change.before.game)
    return [] if change.after.fault else [warning for warning in warnings(change.after.game) if warning not in known]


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


def reminders(playing: Round) -> list[str]:
    return [reminder for rule in playing.rules if (reminder := rule.reminder(playing))]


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
        return [result(game)]
    trump = game.trump(playing)
    lines = [
        dealing(game, playing),
        *reminders(playing),
        _("Trump: {colour}.", colour=colour_name(trump)) if trump else "",
        bidding(game, playing),
        next_step(game, playing),
    ]
    return [line for line in lines if line]


def order_of_numbers(players: Sequence[str]) -> str:
    return _("Numbers without names are for: {players}.", players=players)


def result(game: Game) -> str:
    return outcome(game.winners, game.leading_total)


def ending(game: Game) -> list[str]:
    """What would come of ending the game now."""
    begun = game.current and game.current in game.with_a_bid
    dropped = [_("The round in progress will not be scored, except for its penalties and bonuses.")] if begun else []
    return [standings(game), *dropped]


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
    places = [f"{place}. {player} {total} {absence(game, player)}".strip() for place, player, total in game.standings]
    return _("Standings: {places}", places=places)


def postcard(game: Game, titles: tuple[str, str], records: Sequence[str]) -> Postcard:
    rows = [Standing(place, name, str(total), absence(game, name).strip("()")) for place, name, total in game.standings]
    state = result(game) if game.finished else ngettext("{n} round played.", "{n} rounds played.", len(game.rounds))
    return Postcard(*titles, rows, [state, *records])


def absence(game: Game, player: str) -> str:
    """Why a player may stand below a lower total."""
    if not game.is_placed_last(player):
        return ""
    if game.players.index(player) in game.seating.away:
        return _("(away)")
    return _("(from round {round})", round=game.next_deal) if game.current else _("(came too late)")


def offered(refusal: Refusal) -> list[str]:
    """What each of the refusal's offers would do, in their order."""
    return [_offer(offer.what) for offer in offers(refusal)]


def _offer(remedy: Remedy) -> str:
    if isinstance(remedy, TurnOn):
        return _("Turn on “{variant}” from round {round}", variant=variant_name(remedy.variant), round=remedy.round)
    return _("Change it anyway, and show the bids")
