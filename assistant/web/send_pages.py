"""Sending either game to another phone: as a QR code, a link, a line of text or a file."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from assistant.journal.refusal import Refusal
from assistant.saved.codes import code_of, link_of, qr_code_of
from assistant.saved.sending import games_of
from assistant.web.visit import File, Page, View, Visit
from assistant.words.language import _, ngettext


class Sending(NamedTuple):
    text: str
    is_a_link: bool
    picture: str
    """Its QR code, unless it is `too_long`."""
    too_long: str = ""


def qr_picture(text: str) -> Markup:
    return Markup(qr_code_of(text).svg_inline(omitsize=True, light="#fff", border=4))


def ways_to_send(journal: bytes, app: str) -> Sending:
    """Only the app has an address to which a link could lead."""
    text = link_of(code_of(journal), app) if app else code_of(journal)
    try:
        return Sending(text, bool(app), qr_picture(text))
    except Refusal as refusal:
        return Sending(text, bool(app), "", str(refusal))


def send_page(visit: Visit[Any]) -> Page:
    """While a game goes on, my cards are on this screen only once I have asked for that."""
    play = visit.play
    with_my_cards = not play.has_my_cards or (visit.form.text("cards") or ("yes" if play.over else "no")) == "yes"
    sending = ways_to_send(play.to_send(with_my_cards=with_my_cards).data, visit.app)
    cards = "yes" if with_my_cards else "no"
    values = {
        "sending": sending,
        "cards": cards,
        "has_my_cards": play.has_my_cards,
        "warnings": [*(play.before_sending() if with_my_cards else ()), *filter(None, [sending.too_long])],
        "bundles": _bundles(visit),
        "address": f"send?cards={cards}",
    }
    return Page("send", values)


def _bundles(visit: Visit[Any]) -> list[tuple[str, str]]:
    """The view that gives each file of several games, and its label."""
    storage, entry, bundles = visit.play.storage, visit.listed, []
    if entry.date and (count := len(games_of(storage, entry.date))) > 1:
        label = ngettext("That day's {n} game, as one file", "That day's {n} games, as one file", count)
        bundles.append((f"../games-file?on={entry.date}", label))
    if (event := entry.known.event) and len(games_of(storage, event=event)) > 1:
        label = _("The games of “{event}”, as one file", event=event)
        bundles.append((f"../games-file?{urlencode({'event': event})}", label))
    return bundles


def journal_file(visit: Visit[Any]) -> File:
    copy = visit.play.to_send(with_my_cards=visit.form.text("cards") != "no")
    return File(f"{visit.title}.{visit.play.format.game}", "text/plain", copy.data)


VIEWS: dict[str, View] = {"send": send_page, "game-file": journal_file}
