"""Finding a sheet's headings, and reading its rows as one record for each player and round."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.journal.names import fold
from assistant.wizard.rules.seating import FEWEST_PLAYERS
from assistant.wizard.sheets.cells import Cell, Grid

_HEADINGS = {
    "round": "round, rounds, rnd, rd, round no, round number, round #, hand, n° manche,"
    " manche, manches, tour, donne, runde, runden",
    "count": "#, no, nr, n°",
    "player": "player, players, name, player name, joueur, joueurs, joueuse, nom, prenom, spieler, spielerin,"
    " spielername",
    "bid": "bid, bids, bet, call, prediction, predictions, predicted, guess, tricks bid, annonce, annonces, pari, mise,"
    " contrat, plis annonces, ansage, ansagen, angesagt, angesagte stiche, vorhersage, gebot, tipp, soll",
    "tricks": "tricks, trick, won, wins, got, taken, took, made, actual, tricks won, tricks taken, tricks made, plis,"
    " pli, levees, fait, faits, realise, plis faits, plis realises, plis gagnes, plis remportes, stiche, stich,"
    " gemacht, gemachte stiche, erhalten, ist",
    "points": "points, point, pts, score, scores, round points, round score, punkte, pkt, rundenpunkte, ergebnis",
    "total": "total, totals, subtotal, running total, total points, total score, cumulative, sum, totaux, sous total,"
    " cumul, somme, stand, zwischenstand, punktestand, summe, gesamt, gesamtpunkte, endstand, final",
    "cards": "cards, hand size, cartes, karten",
    "dealer": "dealer, donneur, geber",
    "trump": "trump, trumps, atout, trumpf",
    "cloud": "cloud, nuage, wolke",
    "adjust": "adjust, adjustment, bonus, ajustement",
    "penalty": "penalty, penalite, malus, strafe, strafpunkte",
    "variants": "variants, variantes, varianten",
    "date": "date, datum",
    "ended": "ended",
    "moves": "moves",
    "game": "game, partie, spiel",
}
ROLES = {fold(name): role for role, names in _HEADINGS.items() for name in names.split(", ")}
OWN = ("bid", "tricks", "points", "total", "cloud", "adjust", "penalty")
"""The roles that a wide sheet has once for each player."""
HEADINGS_WITHIN = 40

Record = dict[str, Cell]
"""One player's cells of one row, by role."""


def role_of(text: str) -> str | None:
    return ROLES.get(fold(text).strip(" :"))


@dataclass(frozen=True)
class Layout:
    rows: Grid
    """Those below the headings."""
    shared: dict[str, int]
    """Columns by role."""
    players: dict[str, dict[str, int]]
    """Each player's own columns; empty if the sheet has a row for each player and round."""

    headings: Grid

    @property
    def ignored(self) -> list[str]:
        """The headings of the columns that hold something and are not read."""
        used = {*self.shared.values(), *(column for own in self.players.values() for column in own.values())}
        filled = {cell.column for row in self.rows for cell in row if cell.text} - used
        above = [[row[column].text for row in self.headings if row] for column in sorted(filled)]
        return list(dict.fromkeys(filter(None, (" ".join(texts).strip() for texts in above))))

    def records(self) -> Iterator[list[Record]]:
        """Row by row."""
        for row in self.rows:
            shared = {role: row[column] for role, column in self.shared.items()}
            yield [
                shared | {role: row[column] for role, column in own.items()} | {"player": row[0]._replace(text=name)}
                for name, own in self.players.items()
            ] or [shared]


def find_layout(grid: Grid) -> Layout | None:
    for index, row in enumerate(grid[:HEADINGS_WITHIN]):
        roles = [role_of(cell.text) for cell in row]
        above, below = grid[index - 1] if index else [], grid[index + 1] if index + 1 < len(grid) else []
        if roles.count("bid") == 1 and {"player", "tricks"} <= set(roles):
            return Layout(
                _body(grid[index + 1 :], row),
                _numbered(_once_each([(c, r) for c, r in zip(row, roles, strict=True) if r])),
                {},
                [row],
            )
        if (
            roles.count("bid") > 1
            and "tricks" in roles
            and (named := _names_above(row, roles, above, grid[index + 1 :]))
        ):
            return _wide(named, [above, row], _body(grid[index + 1 :], row, above))
        if roles.count("bid") == 1 and "tricks" in roles and (named := _names_below(row, roles, below)):
            return _wide(named, [row, below], _body(grid[index + 2 :], row, below))
        named = [(cell, *found) for cell in row if not role_of(cell.text) and (found := _name_and_role(cell.text))]
        if sum(role == "bid" for _, _, role in named) > 1:
            return _wide(named, [row], _body(grid[index + 1 :], row))
    return None


Named = list[tuple[Cell, str, str]]
"""Heading cells, each with its player and its role."""


def _body(rows: Grid, *headings: list[Cell]) -> Grid:
    """Without the headings, where they are repeated further down."""
    repeated = [[cell.text for cell in row] for row in headings]
    return [row for row in rows if [cell.text for cell in row] not in repeated]


def _name_and_role(text: str) -> tuple[str, str] | None:
    """From "Zoé bid", "Zoé tricks won", "Ansage Zoé", "Plis (Zoé)", "Annonce de Zoé" or "Zoé_tricks"."""
    gaps = list(re.finditer(r"(?: [-–/] |[- _:(])+", text))[:8]
    parts = [(text[: gap.start()], text[gap.end() :].removesuffix(")")) for gap in gaps]
    role_first = [(re.sub("^(de |d['’]|von |of )", "", name), heading) for heading, name in reversed(parts)]
    for name, heading in [*parts, *role_first]:
        if name and (role := role_of(heading)) in OWN and role:
            return re.sub("['’]s$", "", name), role
    return None


def _names_above(row: list[Cell], roles: list[str | None], above: list[Cell], rows: Grid) -> Named:
    """Each run of different headings belongs to the one name that stands over it."""
    runs: list[dict[str, Cell]] = []
    for cell, role in zip(row, roles, strict=True):
        if role and role in OWN:
            if not runs or role in runs[-1]:
                runs.append({})
            runs[-1][role] = cell
    named: Named = []
    for run in runs:
        names = {above[cell.column].text for cell in run.values() if above} - {""}
        if len(names) == 1:
            named += [(cell, min(names), role) for role, cell in run.items()]
        elif "bid" in run and any(below[run["bid"].column].text for below in rows):
            raise run["bid"].fault("Cell {cell}: cannot tell whose column this is. Put the player's name above it.")
    return named


def _names_below(row: list[Cell], roles: list[str | None], below: list[Cell]) -> Named:
    """A heading such as "Bids" spans the names under it."""
    named: Named = []
    spanning = None
    for cell, role, name in zip(row, roles, below, strict=False):
        spanning = role if cell.text else spanning
        if spanning and spanning in OWN and name.text and not name.text.lstrip("-").isdecimal():
            named.append((name, name.text, spanning))
    return named if sum(role == "bid" for _, _, role in named) > 1 else []


def _wide(named: Named, headings: list[list[Cell]], rows: Grid) -> Layout:
    spelling: dict[str, str] = {}
    columns: dict[str, list[tuple[Cell, str]]] = {}
    for cell, name, role in named:
        columns.setdefault(spelling.setdefault(fold(name), name), []).append((cell, role))
    # "Total bids" and the like are the scorer's own checks, not a player.
    players = {name: _once_each(own) for name, own in columns.items() if role_of(name) != "total"}
    for name, own in players.items():
        if not {"bid", "tricks"} <= own.keys():
            raise columns[name][0][0].fault(
                "Cell {cell}: {player} needs a column of bids and one of tricks.", player=name
            )
    players = _playing(players, rows)
    taken = {cell.column for cell, _, _ in named}
    shared = _numbered(
        {
            meaning: cell.column
            for row in headings
            for cell in row
            if cell.column not in taken and (meaning := role_of(cell.text)) and meaning not in (*OWN, "player")
        }
    )
    if "round" not in shared and 0 not in {*taken, *shared.values()} and not any(row[0].text for row in headings):
        shared["round"] = 0
    return Layout(rows, shared, players, headings)


def _playing(players: dict[str, dict[str, int]], rows: Grid) -> dict[str, dict[str, int]]:
    """Without a template's unused columns, and without columns that only add up the others."""
    won = {name: [row[own["tricks"]].whole_number or 0 for row in rows] for name, own in players.items()}
    halves = [sum(column) / 2 for column in zip(*won.values(), strict=True)]
    playing = {
        name: own
        for name, own in players.items()
        if any(row[own["bid"]].text or row[own["tricks"]].text for row in rows)
        and (won[name] != halves or sum(map(bool, halves)) < 3)
    }
    return playing if len(playing) >= FEWEST_PLAYERS else players


def _numbered(columns: dict[str, int]) -> dict[str, int]:
    """A column such as "#" numbers the rounds, unless another does."""
    return {"round": columns["count"]} | columns if "count" in columns else columns


def _once_each(headings: list[tuple[Cell, str]]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for cell, role in headings:
        # "Points" and "Score" side by side: the figures will tell which is the running total.
        role = "total" if role == "points" and role in columns else role
        if columns.setdefault(role, cell.column) != cell.column:
            raise cell.fault('Cell {cell}: another column already means "{text}". Rename one.', text=cell.text)
    return columns
