"""One small game of Wizard in each layout of a sheet, and the files that such rows and journals come in."""

import csv
import io
import zipfile

import openpyxl

PLAYERS = ("Zoé", "Bob", "Jean Paul")
BIDS = [(1, 0, 1), (0, 1, 1), (1, 3, 0)]
TRICKS = [(1, 0, 0), (1, 1, 0), (1, 2, 0)]
TOTALS = (50, 40, 0)
FIGURES = [[x for pair in zip(bids, won, strict=True) for x in pair] for bids, won in zip(BIDS, TRICKS, strict=True)]
LONG = [[n + 1, player, BIDS[n][seat], TRICKS[n][seat]] for n in range(3) for seat, player in enumerate(PLAYERS)]
WIDE = [[n, *row] for n, row in enumerate(FIGURES, 1)]

LAYOUTS = {
    "long": [["Round", "Player", "Bid", "Tricks"], *LONG],
    "long, by player": [["Runde", "Spieler", "Ansage", "Stiche"], *sorted(LONG, key=lambda row: PLAYERS.index(row[1]))],
    "long, merged rounds": [
        ["Manche", "Joueur", "Annonce", "Plis"],
        *([r[0] if r[1] == "Zoé" else "", *r[1:]] for r in LONG),
    ],
    "long, no rounds": [["player", "bid", "won"], *(row[1:] for row in LONG)],
    "wide": [["Round", *(f"{p} {role}" for p in PLAYERS for role in ("bid", "tricks"))], *WIDE],
    "wide, role first": [["Runde", *(f"{role} ({p})" for p in PLAYERS for role in ("Ansage", "Stiche"))], *WIDE],
    "names above": [
        ["Samedi"],
        [],
        ["", "Zoé", "", "Bob", "", "Jean Paul"],
        ["Manche", *["Annonce", "Plis"] * 3],
        *WIDE[:2],
        [],
        WIDE[2],
        ["Total"],
    ],
    "names below": [
        ["", "Bids", "", "", "Tricks"],
        ["Round", *PLAYERS * 2],
        *([n + 1, *BIDS[n], *TRICKS[n]] for n in range(3)),
    ],
}


HEADING = LAYOUTS["wide"][0]


def as_csv(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(*sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
