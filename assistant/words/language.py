"""The language in which people are spoken to. Each language but English is a gettext catalogue, and nothing more."""

import gettext
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from string import Formatter
from unicodedata import normalize

LOCALE = Path(__file__).parents[1] / "locale"
LANGUAGES = ("en", *sorted(path.parts[-3] for path in LOCALE.glob("??/LC_MESSAGES/assistant.mo")))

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
    return gettext.translation("assistant", LOCALE, [code], fallback=True)


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill in its {fields}. A list within the sentence gets its "and"."""
    return _fill(_catalogue(language()).gettext(message), values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Like `_`, for a message whose wording depends on the number {n}."""
    return _fill(_catalogue(language()).ngettext(one, many, n), {"n": n, **values})


def together(names: Sequence[str]) -> str:
    """As the subject of a sentence: "Ann, Bob and Cyd"."""
    return _("{others} and {last}", others=", ".join(names[:-1]), last=names[-1]) if names[1:] else "".join(names)


def either(names: Sequence[str]) -> str:
    """As in "Ann, Bob or Cyd"."""
    return _("{others} or {last}", others=", ".join(names[:-1]), last=names[-1]) if names[1:] else "".join(names)


def convention(what: str, english: str) -> str:
    """Something other than a sentence that differs by language, such as the decimal mark."""
    return _catalogue(language()).pgettext(what, english)


@cache
def in_every_language(what: str, english: str) -> str:
    """A convention of each language, with commas between them."""
    return ",".join(_catalogue(code).pgettext(what, english) for code in LANGUAGES)


def language_names() -> dict[str, str]:
    """Each language as it calls itself."""
    names = {}
    for code in LANGUAGES:
        with speaking(code):
            names[code] = convention("this language's own name", "English")
    return names


def N_(message: str) -> str:
    """Mark a message for the catalogue; it is translated where it is shown."""
    return message


def _fill(message: str, values: dict[str, object]) -> str:
    def listed(name: str, parts: list[str]) -> str:
        """After a colon it is an enumeration, of choices or figures as often as not."""
        return ", ".join(parts) if f": {{{name}}}" in message else together(parts)

    fields = {
        name: listed(name, list(map(str, value))) if isinstance(value, list | tuple) else value
        for name, value in values.items()
    }
    return _Eliding().vformat(message, (), fields) if "|" in message else message.format_map(fields)


class _Eliding(Formatter):
    """A translation's `{player:de |d'}` gives "de Bob" before a consonant, and "d'Ann" before a vowel."""

    def format_field(self, value: object, format_spec: str) -> str:
        if "|" not in format_spec:
            return format(value, format_spec)
        before_a_consonant, before_a_vowel = format_spec.split("|")
        starts_with_a_vowel = normalize("NFD", str(value)).lower().startswith(tuple("aeiouœ"))
        return f"{before_a_vowel if starts_with_a_vowel else before_a_consonant}{value}"
