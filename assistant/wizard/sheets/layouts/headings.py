"""What a column's heading says that it holds: its *role*."""

import re
from functools import lru_cache

from assistant.journal.names import fold
from assistant.wizard.sheets.read.cells import Row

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
    "points": "points, point, pts, score, scores, round points, round score, punkte, pkt, rundenpunkte, ergebnis,"
    " game points, points de partie, partiepunkte, spielpunkte",
    "total": "total, totals, subtotal, running total, total points, total score, cumulative, sum, totaux, sous total,"
    " cumul, somme, stand, zwischenstand, punktestand, summe, gesamt, gesamtpunkte, endstand, final",
    "cards": "cards, hand size, cartes, karten",
    "dealer": "dealer, donneur, geber",
    "trump": "trump, trumps, atout, trumpf",
    "cloud": "cloud, nuage, wolke",
    "adjust": "adjust, adjustment, bonus, ajustement, korrektur",
    "penalty": "penalty, penalite, malus, strafe, strafpunkte",
    "variants": "variants, variantes, varianten",
    "date": "date, datum",
    "ended": "ended, beendet",
    "moves": "moves, spielerwechsel",
    "identity": "identity, kennung",
    "tie-break": "tie-break, gleichstand",
    "game": "game, partie, spiel",
}
_SECOND_CHOICES = {
    "round": "round id, round index, round nr, round num, hand number, hand no, numero de manche",
    "player": "player id, player key, user, user name, username, nickname, participant, pseudo, nom du joueur",
    "bid": "bid value, bid amount, called, estimate, predicted tricks, bid tricks",
    "tricks": "actual tricks, won tricks, num tricks, trick count, achieved",
    "points": "score delta, points delta, points earned, points scored",
    "total": "final score, final total, final points, score final, total final, cumulative score, cumulative points,"
    " running score, result, resultat, endergebnis",
    "cards": "card count, cards dealt, num cards, number of cards, cards per player, nombre de cartes",
    "date": "day, evening, game date, played on, played at, created at, started at, timestamp, jour, soiree,"
    " soir, tag, abend, spieltag",
    "game": "game id, game no, game nr, game number, game #, match id, n° partie, spiel nr",
    "table": "table, table no, tisch",
    "event": "event, tournament, season, evenement, tournoi, saison, turnier, veranstaltung",
    "winner": "winner, gagnant, vainqueur, sieger, gewinner",
    "title": "title, titre, titel",
    "league": "tournament points, league points, points de tournoi, turnierpunkte, tp",
    "place": "place, rank, position, pos, rang, classement, platz",
}
"""These have their role only if no other column has it: a sheet may have both "player_id" and "playerName"."""
_ROLES, _SECOND_ROLES = (
    {fold(name): role for role, names in headings.items() for name in names.split(", ")}
    for headings in (_HEADINGS, _SECOND_CHOICES)
)
_BETWEEN_WORDS = re.compile(r"(?<=[a-zà-ÿ])(?=[A-Z])")
OWN = ("bid", "tricks", "points", "total", "cloud", "adjust", "penalty")
"""The roles that a wide sheet has once for each player."""
A_PLAYER, NOTHING = "name", "none"
"""What a player may say of a column besides its role: that its heading is a name, or that it is to be left out."""
SCORES = frozenset({"points", "total"})


@lru_cache(maxsize=1024)
def _words(text: str) -> str:
    """Programs write "playerName" and "player_name"."""
    return fold(_BETWEEN_WORDS.sub(" ", text)).strip(" :*?")


def role_of(text: str) -> str | None:
    return _ROLES.get(fold(text).strip(" :*?")) or _ROLES.get(_words(text))


def any_role_of(text: str) -> str | None:
    return role_of(text) or _SECOND_ROLES.get(_words(text))


def roles_of(row: Row) -> list[str | None]:
    roles = [cell.meant or role_of(cell.text) for cell in row]
    for index, cell in enumerate(row):
        role = any_role_of(cell.text)
        is_wanted = role not in roles or (role in OWN and "player" not in roles)
        # Beside the tricks, a "Result" may as well say who made their bid.
        if not roles[index] and is_wanted and not (role in SCORES and "tricks" in roles):
            roles[index] = role
    return roles


def name_and_role(text: str) -> tuple[str, str] | None:
    """From "Zoé bid", "Zoé tricks won", "Ansage Zoé", "Plis (Zoé)", "Annonce de Zoé" or "Zoé_tricks"."""
    gaps = [*re.finditer(r"(?: [-–/] |[- _:(])+", text), *_BETWEEN_WORDS.finditer(text)][:12]
    parts = [(text[: gap.start()], text[gap.end() :].removesuffix(")")) for gap in gaps]
    role_first = [(re.sub("^(de |d['’]|von |of )", "", name), heading) for heading, name in reversed(parts)]
    for name, heading in [*parts, *role_first]:
        if name and (role := any_role_of(heading)) in OWN and role:
            return re.sub("['’]s$", "", name), role
    return None


def roles_named_in(row: Row) -> set[str]:
    """Also beside a player's name, as in "Zoé bid"."""
    texts = [cell.meant or cell.text for cell in row if cell.text]
    beside_a_name = {found[1] for text in texts if not any_role_of(text) and (found := name_and_role(text))}
    return beside_a_name | {role for text in texts if (role := any_role_of(text))}
