"""A game as a spreadsheet: a row for each player and round, the rounds still to play included."""

from collections.abc import Iterator

from assistant.journal.refusal import Refusal
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.rules.entries import Join, Leave
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.variants import in_order
from assistant.words.language import convention
from assistant.words.spreadsheet import as_csv, as_workbook

COLUMNS = (
    *("round", "player", "bid", "tricks", "points", "total"),
    *("cloud", "adjust", "cards", "dealer", "trump", "variants", "date", "ended"),
)
OF_FINAL_SCORES = ("player", "total", "dealer", "variants", "date", "ended")
ONLY_IF_USED = ("title", "event", "moves", "identity", "tie-break")


def export_csv(game: Game, separator: str = ",", identity: str = "") -> bytes:
    return as_csv(_rows(game, identity), separator)


def export_xlsx(game: Game, identity: str = "") -> bytes:
    return as_workbook({"Sheet": _rows(game, identity)})


def _rows(game: Game, identity: str) -> list[list[object]]:
    """Secret bids are left empty."""
    _check_it_would_read_back(game)
    rows = list(_final_scores(game) if game.result else _rounds(game))
    rows[0] |= {"date": game.date, "ended": "yes" if game.ended else None}
    rows[0] |= {"title": game.title or None, "event": game.event or None, "identity": identity or None}
    columns = [*(OF_FINAL_SCORES if game.result else COLUMNS)]
    columns += [column for column in ONLY_IF_USED if any(row.get(column) is not None for row in rows)]
    return [_headings(columns), *([row.get(column) for column in columns] for row in rows)]


def _headings(columns: list[str]) -> list[object]:
    """The import knows each language's. French keeps the English ones, on which people's scripts rely."""
    translated = convention(
        "the headings of an export",
        "round, player, bid, tricks, points, total, cloud, adjust, cards, dealer, trump, variants, date, ended, title,"
        " event, moves, identity, tie-break",
    )
    heading = dict(zip((*COLUMNS, *ONLY_IF_USED), translated.split(", "), strict=True))
    return [heading[column] for column in columns]


def _check_it_would_read_back(game: Game) -> None:
    """Without its secret bids a round would seem not to have begun, and whoever leaves after it would miss it."""
    playing = game.unfinished
    if not playing or not playing.secret or not playing.has_a_bid:
        return
    if any(
        isinstance(entry, Join | Leave) and playing.number < entry.round <= len(game.schedule) for entry in game.entries
    ):
        raise Refusal(
            "Someone joins or leaves after round {round}, whose bids are still secret. Finish that round first.",
            round=playing.number,
        )


def _final_scores(game: Game) -> Iterator[dict[str, object]]:
    shared = {"dealer": game.players[game.first_dealer], "variants": " ".join(in_order(game.variants)) or "none"}
    exact = game.exact_in_the_result
    for player, total in zip(game.players, game.totals, strict=True):
        yield {"player": player, "total": total, "tie-break": exact.get(player), **shared}


def _rounds(game: Game) -> Iterator[dict[str, object]]:
    for number in range(1, len(game.schedule) + 1):
        if game.begun[number - 1 :]:
            of_the_round = list(_begun(game, game.begun[number - 1]))
        else:
            of_the_round = list(_to_come(game, number))
        moves = [entry for entry in game.entries if isinstance(entry, Join | Leave) and entry.round == number]
        of_the_round[0]["moves"] = "; ".join(map(write_entry, moves)) or None
        yield from ({"round": number, "cards": game.schedule[number - 1], **row} for row in of_the_round)


def _begun(game: Game, played: Round) -> Iterator[dict[str, object]]:
    shared = {"dealer": game.players[played.dealer], "trump": played.trump}
    for seat, player in enumerate(game.players):
        # The first round also tells who was in the set-up.
        if played.points[seat] is None and not (played.number == 1 and player in game.founders):
            continue
        row: dict[str, object] = {"player": player, "variants": " ".join(in_order(played.variants)) or "none", **shared}
        row |= {"adjust": played.adjust[seat] or None, "tricks": played.tricks[seat] if played.tricks else None}
        if seat in played.guessed:
            row["tricks"] = played.written_tricks(seat)
        if not played.secret:
            row |= {"bid": played.announced[seat], "cloud": played.cloud[seat] or None}
        if played.complete:
            row |= {"points": played.points[seat], "total": game.running_totals[played.number - 1][seat]}
        yield row


def _to_come(game: Game, number: int) -> Iterator[dict[str, object]]:
    dealer = game.begun[-1].dealer
    for _round in range(len(game.begun), number):
        dealer = game.seating.next_seated(dealer)
    return ({"player": game.players[seat], "dealer": game.players[dealer]} for seat in sorted(game.seating.seated))
