"""Text from bytes as people save them, and back."""

import codecs
import re
from collections.abc import Sequence

from assistant.journal.refusal import Unreadable

ENCODINGS: tuple[str, ...] = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Every small accented letter of Excel for Mac is among these bytes. Shown a whole sheet, with both encodings to choose
# from, chardet reads Léa as "LÈa" in one Windows sheet of fifteen, and Zoé as "ZoŽ" in one Mac sheet of four.
_MAC_LETTER = re.compile(rb"[\x80-\x9f]")


def decode(data: bytes) -> str:
    """Of a file from anywhere."""
    import chardet

    sample, likely = data, ENCODINGS
    if _MAC_LETTER.search(data) and b"\0" not in data:
        sample = b" ".join(word for word in re.findall(rb"[A-Za-z\x80-\xff]+", data) if not word.isascii()) + b" "
        likely += ("mac-roman",)
    found = chardet.detect(sample, include_encodings=likely, max_bytes=len(data) + 1, no_match_encoding=None)
    text = data.decode(found["encoding"] or "ascii", errors="replace")
    is_noise = b"\0" in data and not re.search("[0-9A-Za-z]", text)  # Almost any bytes pass for Chinese in UTF-16.
    if not found["encoding"] or is_noise or "\0" in text:
        raise Unreadable("This is not text in a known encoding. Save it as plain text in UTF-8.")
    return text.removesuffix("\x1a")


def decode_our_own(data: bytes) -> str:
    """Of a journal or a note. They are UTF-8 unless someone has saved them otherwise, so no game waits for chardet."""
    try:
        return decode(data) if b"\0" in data else data.decode("utf-8-sig").removesuffix("\x1a")
    except UnicodeDecodeError:
        return decode(data)


def encode(lines: Sequence[str], like: bytes = b"") -> bytes:
    """UTF-8, with the line ends of the old file, and a byte-order mark if it had one."""
    first_end = re.search(r"\r\n|\r|\n", decode_our_own(like))
    end = first_end[0] if first_end else "\n"
    marked = like.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return "".join(line + end for line in lines).encode("utf-8-sig" if marked else "utf-8")
