"""The scorepad, and what is said after an entry."""

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from assistant.cli.hints import hint
from assistant.cli.output import add_row, say, show, table, text, warn
from assistant.figures import signed
from assistant.journal.changes import Change
from assistant.language import _
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.variants import TurnOn
from assistant.wizard.secrecy import ShowBids
from assistant.wizard.words import game as words


def scores(game: Game) -> list[RenderableType]:
    parts: list[RenderableType] = [pad(game), text(_("bid/tricks total; * dealer; +/- over- or under-bid"), "dim"), ""]
    if game.variants:
        parts.append(words.variants(game.variants))
    return [*parts, words.standings(game), *(text(line, "bold") for line in words.situation(game))]


def pad(game: Game, last: int | None = None) -> Table:
    """A row a round, or the `last` few: each player's bid/tricks and running total."""
    sheet = table("#", _("Cards"), *game.players, "+/-", left=0)
    if len(game.players) > 4:
        sheet.padding = (0, 0)
    rows: list[tuple[Round, tuple[int, ...]]] = list(zip(game.rounds, game.running_totals, strict=True))
    if game.unfinished and (game.current or any(game.unfinished.adjust)):
        rows.append((game.unfinished, game.totals))
    width = max(len(str(total)) for _round, totals in rows for total in totals) if rows else 0
    for played, totals in rows[-last:] if last else rows:
        cells = [_cell(played, seat, total, width) for seat, total in enumerate(totals)]
        balance = "" if played.waiting or played.overbid is None else signed(played.overbid)
        add_row(sheet, played.number, played.cards, *cells, text(balance, "dim"))
    return sheet


def _cell(played: Round, seat: int, total: int, width: int) -> Text:
    style = "dim" if not played.complete else "green" if played.is_exact(seat) else "red"
    figure = total if played.complete or played.adjust[seat] else ""
    return Text.assemble(text(words.bid_and_tricks(played, seat), style), text(f" {figure:>{width}}", "bold"))


@hint.register
def _turn_on(remedy: TurnOn) -> str:
    return _('Use "wizard variants --on {variant} --from {round}".', variant=remedy.variant, round=remedy.round)


@hint.register
def _show_bids(remedy: ShowBids) -> str:
    return _("To show them all the same, add --force.")


def say_entry(play: WizardPlay, change: Change[Game]) -> None:
    before, game = change.before.game, change.after.game
    say(*(words.news(change) or play.told(change)), style="bold")
    warn(*words.new_warnings(change))
    if game.totals != before.totals or len(game.rounds) != len(before.rounds) or game.finished:
        show(pad(game, last=None if game.finished else 4), "")
        say(words.standings(game))
    if not game.ended or before.ended:  # The news of an end already names the winner.
        say(*words.situation(game))


def say_edit(change: Change[Game]) -> None:
    if change.after.fault:
        return
    game = change.after.game
    warn(*words.new_warnings(change))
    say(words.standings(game), *words.situation(game))
