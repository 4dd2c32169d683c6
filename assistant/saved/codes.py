"""A whole game as one line of text: "CW1-", and then its journal, deflated, in base 32.

Those letters and digits survive a chat's formatting, need no escaping in a link, and make a small QR code.
"""

import base64
import re
import zlib
from typing import TYPE_CHECKING, Any

from assistant.journal.lines import LARGEST_JOURNAL
from assistant.journal.refusal import Refusal, Unreadable

if TYPE_CHECKING:
    import segno

VERSION = 1
START = f"CW{VERSION}-"
MOST_CODES = 5000
# It has 137 modules a side. A camera does not tell smaller ones apart on a phone's screen.
LARGEST_QR_VERSION = 30
# For all the codes of one text together.
LARGEST_UNPACKED = 20 * LARGEST_JOURNAL

_START = re.compile(START, re.IGNORECASE)
_OF_A_LATER_VERSION = re.compile(r"(?i)CW\d{1,4}-[A-Z2-7]{40}")
# "PDN" is how zlib's data starts.
_SURELY_A_CODE = re.compile(rf"(?i){START}PDN|^{START}|CW\d{{1,4}}-PDN")
_ADDED_ON_THE_WAY = re.compile("[\\s>\u00ad\u200b\u2060\ufeff]+")
_LETTERS = re.compile(r"[A-Za-z2-7]*")
_LETTERS_A_BLOCK = 8


def code_of(journal: bytes) -> str:
    return START + base64.b32encode(zlib.compress(journal, 9)).decode().rstrip("=")


def link_of(code: str, app: str) -> str:
    """What follows the "#" is never sent to the host."""
    return f"{app.partition('#')[0]}#{code}"


def qr_code_of(text: str) -> "segno.QRCode":
    """Of a code or a link. The code is a part of its own, whose letters then take 5.5 bits each instead of 8."""
    import segno

    before, mark, code = text.rpartition("#")
    parts: Any = [before + mark, code] if mark else code  # Its encoder takes a list, which its types do not say.
    try:
        drawn = segno.make_qr(parts, error="l")
    except segno.DataOverflowError:
        drawn = None
    if not drawn or int(drawn.version) > LARGEST_QR_VERSION:
        raise Refusal("This game is too long for a QR code. Send it in another way.")
    return drawn


def holds_a_code(text: str) -> bool:
    return _SURELY_A_CODE.search(_ADDED_ON_THE_WAY.sub("", text)) is not None


def journals_in(text: str) -> list[bytes]:
    """Of every code or link in a message, however it was wrapped or quoted. One bad code refuses them all."""
    _before, *parts = _START.split(bare := _ADDED_ON_THE_WAY.sub("", text), maxsplit=MOST_CODES + 1)
    if not parts and _OF_A_LATER_VERSION.search(bare):
        raise Unreadable("This code is from a later version of the program. Update the program.")
    if not parts:
        raise Unreadable('There is no game in this text. A game\'s code starts with "{start}".', start=START)
    if len(parts) > MOST_CODES:
        raise Unreadable("At most {count} games can be opened at once.", count=MOST_CODES)
    journals, room = [], LARGEST_UNPACKED
    for letters in parts:
        journals.append(_unpacked(letters))
        if (room := room - len(journals[-1])) < 0:
            raise Unreadable("These codes unpack to more than the limit of {size} MB.", size=LARGEST_UNPACKED // 2**20)
    return journals


def _unpacked(text: str) -> bytes:
    """The deflated data knows its own end, and has a checksum, so whatever follows it does no harm."""
    found = _LETTERS.match(text[: 2 * LARGEST_JOURNAL])
    letters = found[0] if found else ""
    whole_bytes = len(letters) * 5 // 8
    packed = base64.b32decode(letters + "A" * (-len(letters) % _LETTERS_A_BLOCK), casefold=True)[:whole_bytes]
    unpacker = zlib.decompressobj()
    try:
        journal = unpacker.decompress(packed, LARGEST_JOURNAL + 1)
    except zlib.error:
        raise Unreadable("This code is damaged. Ask for it again, and copy all of it.") from None
    if len(journal) > LARGEST_JOURNAL:
        raise Unreadable("This code unpacks to more than a game's limit of {size} kB.", size=LARGEST_JOURNAL // 1024)
    if not unpacker.eof:
        raise Unreadable("This code is cut short, or damaged. Ask for it again, and copy all of it.")
    return journal
