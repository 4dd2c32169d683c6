"""A QR code in a terminal."""

from itertools import zip_longest

import segno
from rich.text import Text

from assistant.cli.output import console

# Of the 256 colours, since a terminal's theme may change the first 16, "black" and "white" among them.
WHITE, BLACK = "color(231)", "color(16)"


def drawn(qr_code: segno.QRCode) -> Text:
    """In colours of its own, so that it is the same on a light terminal and on a dark one."""
    rows, code = list(qr_code.matrix_iter(border=2)), Text()
    if console().encoding.startswith("utf"):
        # A half block is two modules, one above the other. The light ones are drawn.
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows)):
            halves = ("█▀▄ "[2 * above + below] for above, below in zip(upper, lower, strict=True))
            code.append("".join(halves), f"{WHITE} on {BLACK}").append("\n")
    else:
        for row in rows:
            for dark in row:
                code.append("  ", f"on {BLACK if dark else WHITE}")
            code.append("\n")
    return code
