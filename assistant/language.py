"""The language in which people are spoken to, and its gettext catalogue."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")

# A context variable, because the server answers each phone in its own language.
_language: ContextVar[str] = ContextVar("language", default="en")


def language() -> str:
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("assistant", Path(__file__).parent / "locale", [code], fallback=True)


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill in its {fields}. Lists are joined with commas."""
    return _fill(_catalogue(language()).gettext(message), values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Like `_`, for a message whose wording depends on the number {n}."""
    return _fill(_catalogue(language()).ngettext(one, many, n), {"n": n, **values})


def N_(message: str) -> str:
    """Mark a message for the catalogue; it is translated where it is shown."""
    return message


def _fill(message: str, values: dict[str, object]) -> str:
    return message.format_map(
        {
            name: ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
            for name, value in values.items()
        }
    )
