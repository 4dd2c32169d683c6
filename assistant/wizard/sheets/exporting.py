"""A game as a spreadsheet: a row for each player and round, the rounds still to play included."""

from collections.abc import Iterator

from assistant.spreadsheet import as_csv, as_workbook
from assistant.wizard.notation.grammar import write_entry
from assistant.wizard.rules.entries import Join, Leave
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.variants import in_order

COLUMNS = (
    *("round", "player", "bid", "tricks", "points", "total"),
    *("cloud", "adjust", "cards", "dealer", "trump", "variants", "date", "ended"),
)


def export_csv(game: Game, separator: str = ",") -> bytes:
    return as_csv(_rows(game), separator)


def export_xlsx(game: Game) -> bytes:
    return as_workbook({"Wizard": _rows(game)})


def _rows(game: Game) -> list[list[object]]:
    """Secret bids are left empty."""
    rows: list[dict[str, object]] = []
    for number in range(1, len(game.schedule) + 1):
        of_the_round = list(
            _begun(game, game.begun[number - 1]) if game.begun[number - 1 :] else _to_come(game, number)
        )
        moves = [entry for entry in game.entries if isinstance(entry, Join | Leave) and entry.round == number]
        of_the_round[0]["moves"] = "; ".join(map(write_entry, moves)) or None
        rows += [{"round": number, "cards": game.schedule[number - 1], **row} for row in of_the_round]
    rows[0] |= {"date": game.date, "ended": "yes" if game.ended else None}
    columns = [*COLUMNS, "moves"] if any(row.get("moves") for row in rows) else COLUMNS
    return [list(columns), *([row.get(column) for column in columns] for row in rows)]


def _begun(game: Game, played: Round) -> Iterator[dict[str, object]]:
    variants = played.variants | ({"cloud"} if played.clouds else set())
    shared = {"dealer": game.players[played.dealer], "trump": played.trump}
    for seat, player in enumerate(game.players):
        # The first round also tells who was in the set-up.
        if played.points[seat] is None and not (played.number == 1 and player in game.founders):
            continue
        row: dict[str, object] = {"player": player, "variants": " ".join(in_order(variants)) or "none", **shared}
        row |= {"adjust": played.adjust[seat] or None, "tricks": played.tricks[seat] if played.tricks else None}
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
