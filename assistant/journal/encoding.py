"""Text from bytes as people save them, and back."""

import codecs
import re
from collections.abc import Sequence

from assistant.journal.refusal import Unreadable

# UTF-32 first: its little-endian mark starts with that of UTF-16.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    encoding = next((encoding for mark, encoding in MARKS if data.startswith(mark)), None)
    if not encoding and data[:200].count(0) * 8 > len(data[:200]):
        encoding = "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding) if encoding else _decode_unmarked(data.removeprefix(codecs.BOM_UTF8))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Unreadable("This is not text in a known encoding. Save it as plain text in UTF-8.")
    return text.removesuffix("\x1a")


def _decode_unmarked(data: bytes) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Line by line, because a line added in another editor may have another encoding.
        return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252")


def encode(lines: Sequence[str], like: bytes = b"") -> bytes:
    """UTF-8, with the line ends of the old file, and a byte-order mark if it had one."""
    first_end = re.search(r"\r\n|\r|\n", decode(like))
    end = first_end[0] if first_end else "\n"
    marked = like.startswith((codecs.BOM_UTF8, *(mark for mark, _ in MARKS)))
    return "".join(line + end for line in lines).encode("utf-8-sig" if marked else "utf-8")
