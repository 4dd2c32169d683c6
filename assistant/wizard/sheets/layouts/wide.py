"""A row a round, and several columns for each player. The name stands beside, above or below "Bid" and "Tricks"."""

from assistant.journal.names import fold
from assistant.wizard.rules.seating import FEWEST_PLAYERS
from assistant.wizard.sheets.layouts.headings import OWN, SCORES, name_and_role, role_of
from assistant.wizard.sheets.layouts.layout import Layout, Top, once_each, shared_columns
from assistant.wizard.sheets.read.cells import Cell, Grid, Row

Named = list[tuple[Cell, str, str]]
"""Heading cells, each with its player and its role."""


def read(top: Top) -> Layout | None:
    bids, below = top.roles.count("bid"), top.rows[0] if top.rows else []
    if bids > 1 and top.has_results and (named := _names_above(top)):
        return _wide(named, [top.above, top.headings], top.body(top.above))
    if bids == 1 and top.has_results and "player" in top.roles:
        return None
    if bids == 1 and top.has_results and _has_several_bids(named := _names_below(top, below)):
        return _wide(named, [top.headings, below], top.body(below))
    others = (cell for cell, role in zip(top.headings, top.roles, strict=True) if not role)
    named = [(cell, *found) for cell in others if (found := name_and_role(cell.text))]
    return _wide(named, [top.headings], top.body()) if _has_several_bids(named) else None


def _has_several_bids(named: Named) -> bool:
    return sum(role == "bid" for _cell, _name, role in named) > 1


def _names_above(top: Top) -> Named:
    """Each run of different headings belongs to the one name that stands over it."""
    runs: list[dict[str, Cell]] = []
    for cell, role in zip(top.headings, top.roles, strict=True):
        if role and role in OWN:
            if not runs or role in runs[-1]:
                runs.append({})
            runs[-1][role] = cell
    named: Named = []
    for run in runs:
        names = {top.above[cell.column].text for cell in run.values() if top.above} - {""}
        if len(names) == 1:
            named += [(cell, min(names), role) for role, cell in run.items()]
        elif "bid" in run and any(below[run["bid"].column].text for below in top.rows):
            raise run["bid"].fault("Cell {cell}: cannot tell whose column this is. Put the player's name above it.")
    return named


def _names_below(top: Top, below: Row) -> Named:
    """A heading such as "Bids" spans the names under it."""
    named: Named = []
    spanning = None
    for cell, role, name in zip(top.headings, top.roles, below, strict=False):
        spanning = role if cell.text else spanning
        if spanning and spanning in OWN and name.text and not name.text.lstrip("-").isdecimal():
            named.append((name, name.text, spanning))
    return named


def _wide(named: Named, headings: Grid, rows: Grid) -> Layout:
    spelling: dict[str, str] = {}
    columns: dict[str, list[tuple[Cell, str]]] = {}
    for cell, name, role in named:
        columns.setdefault(spelling.setdefault(fold(name), name), []).append((cell, role))
    # "Total bids" and the like are the scorer's own checks, not a player.
    players = {name: once_each(own) for name, own in columns.items() if role_of(name) not in ("total", "date")}
    read = {cell for cell, _name, _role in named}
    has_tricks = any("tricks" in own for own in players.values())
    for name, own in players.items():
        if "bid" not in own or not own.keys() & ({"tricks"} if has_tricks else SCORES):
            last = max(cell for cell, _role in columns[name])
            beside = [
                cell for cell in headings[-1][last.column + 1 : last.column + 2] if cell.text and cell not in read
            ]
            raise (*beside, last)[0].fault(
                "Cell {cell}: {player} needs a column of bids and one of tricks.", player=name
            )
    return Layout(
        rows, shared_columns(headings, {cell.column for cell, _, _ in named}), _playing(players, rows), headings
    )


def _playing(players: dict[str, dict[str, int]], rows: Grid) -> dict[str, dict[str, int]]:
    """Without a template's unused columns, and without columns that only add up the others."""
    counted = {name: own.get("tricks", own["bid"]) for name, own in players.items()}
    won = {name: [row[column].whole_number or 0 for row in rows] for name, column in counted.items()}
    halves = [sum(column) / 2 for column in zip(*won.values(), strict=True)]
    playing = {
        name: own
        for name, own in players.items()
        if any(row[own["bid"]].text or row[counted[name]].text for row in rows)
        and (won[name] != halves or sum(map(bool, halves)) < 3)
    }
    return playing if len(playing) >= FEWEST_PLAYERS else players
