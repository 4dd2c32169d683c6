"""`cluedo play`: a turn a line, with the grid after each."""

import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from pathlib import Path

import typer
from rich.console import Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from assistant.cli.cluedo import views
from assistant.cli.cluedo.grids import fitted_grid, grid
from assistant.cli.cluedo.start import ask_for_a_game, ask_for_the_deal, say_set_up
from assistant.cli.common import PROMPT_TELLS, told, warnings
from assistant.cli.output import console, offer_list, refuse, rows_of, say, show, text, warn
from assistant.cli.prompt import AGAIN, END, HELP, Commands, Prompt
from assistant.cluedo.analysis import Question
from assistant.cluedo.notation import shorthand
from assistant.cluedo.notation.shorthand import Unanswered
from assistant.cluedo.notation.understanding import Looked, SkipTheCheck, is_by_a_player, understand
from assistant.cluedo.paper import Paper
from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules.deck import UNHEARD
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.reach import Reach
from assistant.cluedo.rules.ways import WayToPlay
from assistant.cluedo.solve.findings import Findings
from assistant.cluedo.words import advice as advice_words
from assistant.cluedo.words import grounds as grounds_words
from assistant.cluedo.words.entries import label
from assistant.journal.lines import number, with_comment, without_comment
from assistant.journal.names import fold
from assistant.journal.refusal import Refusal
from assistant.journal.set_up import SetUpLine
from assistant.outcome import Outcome
from assistant.play import Offer, offers
from assistant.words.language import _

SIDE_BY_SIDE = 118
# The prompt, and the preview under it.
ROWS_FOR_TYPING = 4
ROWS_FOR_A_TIP = 2
PATIENCE_FOR_THE_ODDS = 0.03
"""In seconds. Most counts take a tenth of that."""


def play(app: typer.Typer, path: Path | None, *, new: bool) -> None:
    prompt = Prompt()
    with suppress(EOFError, KeyboardInterrupt):
        if new or not (playing := prompt.resumed(CluedoPlay, path)):
            playing = prompt.begun(CluedoPlay, ask_for_a_game(prompt), path)
            say_set_up(playing.game)
        while True:
            Session(prompt, playing, Commands(app, "cluedo", playing.name)).run()
            playing = prompt.begun(CluedoPlay, ask_for_the_deal(prompt, playing.rematch()), None)
            say_set_up(playing.game)


class Session:
    def __init__(self, prompt: Prompt, play: CluedoPlay, commands: Commands) -> None:
        self.prompt, self.play, self.commands = prompt, play, commands
        self.offered: list[Offer] = []
        """The repairs of the entry just refused."""
        prompt.redraw = self._draw

    @property
    def fault(self) -> Refusal | None:
        return self.play.journal.fault

    def run(self) -> None:
        """Until the table wants a rematch."""
        if self.fault and not self.fault.line:
            raise self.fault
        welcome = _('Type "help" for the short forms. Ctrl-O hides the screen; Ctrl-D leaves, and all is saved.')
        self._draw_and_advise([text(welcome, "dim")])
        while True:
            try:
                line = self.prompt.ask("> ", choices=self._choices, preview=self._preview)
                if self.play.over and AGAIN.fits(line):
                    return
                self._obey(line)
            except Refusal as refusal:
                self._refuse(refusal)

    def _obey(self, line: str) -> None:
        offered, self.offered = self.offered, []
        if self.play.reload():
            warn(_("The journal was changed elsewhere, and has been read again."))
        if not line:
            self._draw()
        elif HELP.fits(line):
            say(*self._help())
        elif offered and line.isdecimal() and 1 <= number(line) <= len(offered):
            self._show(self.play.take(offered[number(line) - 1]))
        elif END.fits(line) and not self.play.over and not self.prompt.confirms_the_end():
            say(_("The game goes on."))
        elif self._is_command(line):
            self._command(line)
        elif self.fault:
            self._show(self.play.add(line))
        else:
            self._carry_out(line)

    def _carry_out(self, line: str) -> None:
        play = self.play
        match understand(without_comment(line), play.game):
            case Unanswered() as turn:
                raise turn.refusal(play.game.setup.deck)
            case Reach() as reach:
                show(*views.advice(play.analysis.advice(reach), reach))
            case SkipTheCheck():
                say(grounds_words.accusation(play.analysis.solved()), style="bold")
            case Looked() as looked:
                self._show(play.answer_the_check(looked))
            case SetUpLine(written):
                self._show(play.add(with_comment(written, like=line)))
            case entry:
                self._show(play.enter(entry, typed=line))

    def _refuse(self, refusal: Refusal) -> None:
        self.prompt.refuse(refusal)
        self.offered = offers(refusal)
        if self.offered:
            warn(*offer_list(refusal), _("Type a number to make that repair and keep the entry."))

    def _is_command(self, line: str) -> bool:
        word, _space, rest = line.strip().partition(" ")
        if word.lower() == "rules" and rest and not rest.startswith("-"):
            return False  # It sets a house rule.
        return self.commands.knows(line) and (bool(self.fault) or not is_by_a_player(line, self.play.game.setup))

    def _command(self, line: str) -> None:
        (quietly := copy_context()).run(PROMPT_TELLS.set, True)
        quietly.run(self.commands.run, line)
        has_said_it = self.commands.name(line) in ("rename", "event")
        if (outcome := self.play.catch_up()) and not has_said_it:
            self._show(outcome)

    def _show(self, outcome: Outcome[Game]) -> None:
        cards = 0 if self.fault else len(self.play.game.setup.deck.cards)
        notes = told(outcome, brief=self.prompt.live and console().height < cards + 14)
        self._draw_and_advise([*notes, *(text(line, "yellow") for line in warnings(outcome))])

    def _draw_and_advise(self, notes: Sequence[Text]) -> None:
        """The grid does not wait for the advice, which takes several times as long."""
        self._draw(notes, spare_rows=ROWS_FOR_A_TIP if self.play.analysis.is_about_my_turn else 0)
        if tip := self.play.analysis.tip():
            say(*advice_words.tip(tip), style="cyan")
            if tip.about == "accusation" and (found := tip.advice.grounds) and found.is_a_guess:
                show(*views.the_check(found, at_the_prompt=True))

    def _draw(self, notes: Sequence[Text] = (), spare_rows: int = 0) -> None:
        if self.fault:
            show(*notes)
            refuse(self.fault)
            warn(_('Mend it with "log", "edit" and "drop".'))
            return
        screen = console()
        rows = screen.height - ROWS_FOR_TYPING - spare_rows if self.prompt.live else sys.maxsize
        known = self._sheet(notes, rows)
        notes = [*notes, *views.checks(self.play.analysis.grounds(), at_the_prompt=True)]
        if screen.width >= SIDE_BY_SIDE and rows_of(*(whole := grid(known, room=78))) <= rows:
            both = Table.grid(padding=(0, 3))
            summary = [text(part) if isinstance(part, str) else part for part in views.summary(known)]
            both.add_row(Group(*whole), Group(*notes, "", *summary))
            show(both)
            return
        status = views.status(known)
        below = [*notes] if status.plain in (note.plain for note in notes) else [status, *notes]
        show(*fitted_grid(known, rows - rows_of(*below)), *below)

    def _sheet(self, notes: Sequence[Text], rows: int) -> Findings | Paper:
        """While a long count goes on, the marks stand in its place."""
        analysis = self.play.analysis
        if not self.prompt.live or analysis.holds_back:
            return analysis.sheet()
        with ThreadPoolExecutor(1) as counter:
            counting = counter.submit(copy_context().run, analysis.findings)
            with suppress(TimeoutError):
                return counting.result(PATIENCE_FOR_THE_ODDS)
            below = [text(_("Working out the odds…"), "dim"), *notes]
            marks = Group(*fitted_grid(analysis.marks(), rows - rows_of(*below)), *below)
            with Live(marks, console=console(), transient=True, auto_refresh=False):
                return counting.result()

    def _preview(self, line: str) -> str:
        if self.fault:
            return ""
        setup = self.play.game.setup
        codes = [f"{shorthand.player_code(setup, player)} {player}" for player in setup.players]
        legend = _("who-asks: card card card who-shows [shown] – {players}", players=", ".join(codes))
        if self.play.over and (not line.strip() or AGAIN.fits(line)):
            return _('The game is over. Type "again" for a rematch.')
        if self._is_command(line):
            return self.commands.help[self.commands.name(line)]
        if self.offered and line.strip().isdecimal():
            return legend
        try:
            understood = understand(without_comment(line), self.play.game)
        except Refusal:
            if ":" not in line and " " not in line.strip():
                return legend
            raise
        match understood:
            case SetUpLine():
                return legend
            case Reach():
                return self.commands.help["advise"]
            case Looked() | SkipTheCheck():
                return self.commands.help["confirm"]
            case Unanswered(asker, names):
                return self._preview_question(asker, names) if ":" in line or " " in line else legend
        return " ".join(advice_words.preview(self.play.analysis.preview(understood)))

    def _preview_question(self, asker: str, names: list[str]) -> str:
        setup = self.play.game.setup
        if len(names) < 3:
            fitting = [[] if name == UNHEARD else shorthand.candidates(setup.deck, name) for name in names]
            cards = [" / ".join(map(label, each[:4])) or UNHEARD for each in fitting]
            return _("{player} suggests {cards}.", player=asker, cards=", ".join([*cards, "…"]))
        seen = self.play.analysis.preview(Question(asker, shorthand.read_cards(setup.deck, names)))
        return " ".join([*advice_words.preview(seen), *([] if seen.to_show else [_("Who showed a card?")])])

    def _choices(self, before: str) -> dict[str, str]:
        if self.fault:
            return self.commands.help
        setup = self.play.game.setup
        players = {shorthand.player_code(setup, player): player for player in setup.players}
        cards = {setup.deck.code(card): label(card) for card in setup.deck.cards}
        if not before.strip():
            askers = {f"{code}:": player for code, player in players.items()}
            return askers | self.commands.help | ({} if setup.board else cards)
        if setup.player_names.exactly(before) or fold(before) in ("table", "envelope"):
            return dict.fromkeys(("has", "lacks", "sees", "leaves"), "")
        with suppress(Refusal):
            _asker, names, answers = shorthand.read_question(before, self.play.game)
            if len(names) == 3:
                named = shorthand.read_cards(setup.deck, names)
                shown = {setup.deck.code(card): label(card) for card in named}
                return (
                    (players | shown if setup.everyone_answers else shown) if answers else players | {"-": _("nobody")}
                )
        return cards

    def _help(self) -> list[str]:
        lines = [
            (_("b: plu rop hal d"), _("Bob asks for Plum, the rope and the hall; Dee shows a card")),
            (_("a: plu rop hal d rop"), _("… and I saw that it was the rope")),
            (_("b: plu rop hal -"), _("nobody shows")),
            (_("b: plu ? hal d"), _("I did not catch the weapon")),
            (_("b: plu rop hal c? d"), _("Cyd's answer was missed")),
            (_("b: plu rop hal c d=rop"), _("everyone answers: Cyd shows, and Dee shows the rope")),
            (_("d: plu rop hal wrong"), _("an accusation: wrong, or right")),
            (_("read"), _("an estimate of the envelope from what the others ask")),
            (_("confirm / Bob has one"), _('what came of the check before I accuse; or "skip"')),
            (_("Bob has rope"), _("a card that I glimpsed; also: lacks, has one of")),
            (_("Cyd sees Bob has rope"), _("outside a question; also: everyone sees")),
            (_("forgetful Dee"), _('her passes make no mark; "trust Dee" ends that')),
            (_("Dee leaves / returns"), _("the cards are put aside, or laid open")),
            (_("Dee leaves: shared"), _('… or shared out; add mine as ", Ann gets rope"')),
        ]
        if self.play.analysis.way == WayToPlay.PLAIN_SHEET:
            lines = [
                (_("pencil rope: no"), _("a mark of my own; also: yes, maybe, blank")),
                (_("pencil rope, Bob: yes"), _("… in a player's column")),
                (_("d: plu rop hal wrong"), _("an accusation: wrong, or right")),
            ]
        elif not self.fault and self.play.game.setup.board:
            lines += [
                (_("hall / corridor"), _("where my pawn is, if the advice has it wrong")),
                (_("3 to hall"), _("… it is three steps from that room")),
                (_("summoned hall"), _("… and someone's question brought it there")),
                (_("7 / reach hall study"), _("advice for this roll, or for the rooms that I can reach")),
            ]
        return [*(f"{example:<24} {meaning}" for example, meaning in lines), self.commands.listing()]
