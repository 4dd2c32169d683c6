"""The players' figures, as a command's arguments."""

from typing import Annotated

import typer

from assistant.journal.lines import check_one_line, is_number
from assistant.journal.lines import date as read_date
from assistant.journal.names import tidy
from assistant.outcome import Outcome
from assistant.wizard.notation.figures import read_figures
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.game import Game
from assistant.words.language import _

Figures = Annotated[list[str], typer.Argument(help=_("Names with numbers, or numbers in the order of the seats."))]
ExactBids = Annotated[str, typer.Option(help=_('The exact bids of those who are level: "Ann 6, Cyd 7".'))]
NEGATIVE_NUMBERS = {"ignore_unknown_options": True}


def joined(figures: list[str]) -> str:
    """The arguments as a journal's list. Commas keep "Player 1" and its number apart."""
    if unknown := [word for word in figures if word.startswith("--")]:
        raise typer.BadParameter(_("No such option: {option}", option=unknown[0]))
    names, counts = figures[::2], figures[1::2]
    if len(names) == len(counts) and all(map(is_number, counts)) and not any(is_number(n.strip(",;")) for n in names):
        return ", ".join(f"{name} {count}" for name, count in zip(names, counts, strict=True))
    return " ".join(figures)


def save_result(play: WizardPlay, figures: list[str], exact: str, date: str | None = None) -> Outcome[Game]:
    def read(typed: str) -> dict[str, int]:
        check_one_line(typed)
        return dict(read_figures(tidy(typed), play.game.players, play.game.seated))

    played_on = read_date(date) if date else play.game.date
    return play.state_result(read(joined(figures)), played_on, read(exact) if exact else {})
