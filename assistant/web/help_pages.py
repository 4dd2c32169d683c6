"""Help: a few sentences on the screen that is open, the rules, and the app's own address for the others."""

from collections.abc import Mapping, Sequence
from typing import Any

from assistant.games import GAMES, title
from assistant.web.form import Form
from assistant.web.send_pages import Sending, qr_picture
from assistant.web.visit import Page, View, Visit
from assistant.words.language import N_, _

Help = Mapping[str, Sequence[str]]
"""By view, before translation. A view without its own only leads to the rules."""

_CORRECTING = [N_("Change what was wrong, and tap Save. Until then, the game stays as it was.")]
OF_EITHER_GAME: Help = {
    "edit": _CORRECTING,
    "correct": _CORRECTING,
    "set-up": _CORRECTING,
    "history": [
        N_(
            "Everything that was entered is here. Tap an entry to correct or remove it, and all that follows is"
            " worked out again."
        )
    ],
    "more": [
        N_(
            "These are the things that a table needs now and then. Every entry is saved at once, so you can leave the"
            " game at any time."
        )
    ],
    "send": [
        N_(
            "The other phone gets a copy of the game. Nothing goes through a server, and a copy that comes back never"
            " counts twice."
        )
    ],
}
_RANKING = [N_("Only finished games count. Tap a player for their page, or choose dates or an event below.")]
_TOURNAMENT = [
    N_(
        "Draw a game, and let each table scan its code and keep its own score. Then scan its result, or enter it from"
        " paper."
    ),
    N_("When every table is in, draw the next game. The standings follow by themselves."),
]
OF_THE_LOBBY: Help = {
    "": [
        N_(
            "This is a notebook for Cluedo that works out the envelope, and a scorepad for Wizard. You play with your"
            " real cards."
        ),
        N_("One phone keeps Wizard's score for the whole table. In Cluedo, each player who wants it uses their own."),
    ],
    "new-cluedo": [
        N_(
            "Type the players in the order in which they sit, and tap Me beside your name. Choose your box, and tap"
            " the cards in your hand."
        ),
        N_(
            "The assistant deduces and advises. Fair play only keeps your notes, and the plain sheet is like the"
            " paper one."
        ),
    ],
    "new-wizard": [
        N_(
            "Type the players in the order in which they sit, and tap who deals first. The rest can stay as it is, or"
            " be changed later."
        )
    ],
    **{f"stats-{game}": _RANKING for game in GAMES},
    "new-tournament": _TOURNAMENT,
    "tournament": _TOURNAMENT,
}


def _lines(help: Help, form: Form) -> list[str]:
    """The pages of a tournament, such as "tournament-players", share its help."""
    view = form.text("on")
    return [_(line) for line in help.get(view) or help.get(view.partition("-")[0]) or ()]


def of_the_lobby(form: Form) -> Page:
    """A view such as "new-wizard" leads to the rules of its own game, and any other to those of all."""
    games = [game for game in GAMES if form.text("on").endswith(game)] or list(GAMES)
    links = [(f"rules-{game}", _("The rules of {game}", game=title(game))) for game in games]
    return Page("help", {"lines": _lines(OF_THE_LOBBY, form), "rules": links})


def _of_a_game(visit: Visit[Any]) -> Page:
    rules = [("rules", _("The rules of {game}", game=title(visit.play.format.game)))]
    return Page("help", {"lines": _lines({**OF_EITHER_GAME, **visit.pages.help}, visit.form), "rules": rules})


def share_the_app(app: str) -> Page:
    """Only the app has an address that gives nothing away."""
    return Page("share-app", {"sending": Sending(app, is_a_link=True, picture=qr_picture(app))})


VIEWS: dict[str, View] = {
    "help": _of_a_game,
    "rules": lambda visit: Page("rules", {"report": visit.pages.rules(visit.play.game)}),
}
