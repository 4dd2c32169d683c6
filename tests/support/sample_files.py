"""One small game of Wizard in each layout of a sheet, and the files that such rows and journals come in."""

import csv
import datetime
import io
import zipfile
from itertools import groupby
from xml.sax.saxutils import escape

import openpyxl
import xlwt

DATES = xlwt.easyxf(num_format_str="YYYY-MM-DD")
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


def as_xls(rows):
    book, data = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Sheet")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            if value == "#REF!":
                sheet.row(number).set_cell_error(column, value)
            elif value != "":
                sheet.write(
                    number, column, value, DATES if isinstance(value, datetime.date) else xlwt.Style.default_style
                )
    book.save(data)
    return data.getvalue()


def as_ods(rows):
    """As LibreOffice writes it: like cells once, with how often they repeat, and empty ones to the sheet's end."""

    def cell(value, times):
        kind = 'office:value-type="string"' if value else ""
        if isinstance(value, int | datetime.date):
            name = "value" if isinstance(value, int) else "date-value"
            kind = f'office:value-type="{"float" if name == "value" else "date"}" office:{name}="{value}"'
        elif value.startswith("="):
            return f'<table:table-cell table:formula="of:{value}"/>' * times
        text = f"<text:p>{escape(str(value))}</text:p>" if value != "" else ""
        return f'<table:table-cell table:number-columns-repeated="{times}" {kind}>{text}</table:table-cell>'

    lines = ("".join(cell(value, len(list(alike))) for value, alike in groupby(row)) + cell("", 1000) for row in rows)
    table = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    table += f'<table:table-row table:number-rows-repeated="1048000">{cell("", 1024)}</table:table-row>'
    spaces = " ".join(f'xmlns:{x}="urn:oasis:names:tc:opendocument:xmlns:{x}:1.0"' for x in ("office", "table", "text"))
    table = f'<table:table table:name="Sheet">{table}</table:table>'
    content = f"<office:document-content {spaces}>{table}</office:document-content>"
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})
