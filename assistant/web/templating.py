"""The Jinja environment. Everything is escaped, translated sentences included."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined

from assistant.games import GAMES, title
from assistant.web.charts import plot_of
from assistant.words import figures
from assistant.words.language import _, language, language_names, ngettext
from assistant.words.report import Report
from assistant.words.short_names import cut_to, initials, with_own_starts

WEB = Path(__file__).parent
STATIC = WEB / "static"

# A bold letter of a table's heading, on average, in a wide font.
HEADING_LETTER_PIXELS = 8.5

_KINDS = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
ASSETS = {path.name: _KINDS[path.suffix] for path in STATIC.iterdir() if path.suffix in _KINDS}
"""The kind of each file that a page may load, by its name."""

_shared = FileSystemLoader([WEB / "templates", STATIC])
_by_game = PrefixLoader({game: FileSystemLoader(WEB / game / "templates") for game in GAMES})
_environment = Environment(
    loader=ChoiceLoader([_shared, _by_game]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def offer_to_templates(**names: object) -> None:
    """Macros see only such names, not those of the page that calls them."""
    _environment.globals |= names


def render(template: str, **values: object) -> str:
    """A game's own templates go by names such as "wizard/pad"."""
    return _environment.get_template(f"{template}.html").render(values)


def standing_alone(report: Report) -> str:
    """One file, to mail or to print: no script, no network."""
    return render("report", title=report.title, part="report-parts.html", report=report)


def compile_templates() -> None:
    """All of them now, rather than each when it is first needed."""
    for name in _environment.list_templates(filter_func=lambda name: name.endswith((".html", "base.css"))):
        _environment.get_template(name)


def stand_upright(names: Sequence[str], room: int) -> bool:
    """Would any word of these headings be too long for its column, if they share this many pixels?"""
    longest = max(len(word) for name in names for word in name.split())
    return longest * HEADING_LETTER_PIXELS > room / len(names)


def asset(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


offer_to_templates(
    _=_,
    ngettext=ngettext,
    language=language,
    language_names=language_names,
    zip=lambda *lists: list(zip(*lists, strict=True)),
    stand_upright=stand_upright,
    plot_of=plot_of,
    day_seen_from=figures.day_seen_from,
    initials=initials,
    cut_to=cut_to,
    with_own_starts=with_own_starts,
    game_title=title,
    percent=figures.percent,
    signed=figures.signed,
    kind_of=lambda part: type(part).__name__,
)
