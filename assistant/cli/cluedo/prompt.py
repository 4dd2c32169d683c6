"""`cluedo play`: a turn a line, with the grid after each."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import typer
from rich.console import Group
from rich.table import Table
from rich.text import Text

from assistant.cli.cluedo import views
from assistant.cli.cluedo.grids import fitted_grid, grid
from assistant.cli.cluedo.short_forms import command_for
from assistant.cli.cluedo.start import ask_for_a_game, ask_for_the_deal, say_set_up
from assistant.cli.common import offer_list
from assistant.cli.output import console, refuse, rows_of, say, show, text, warn
from assistant.cli.prompt import AGAIN, END, HELP, Commands, Prompt, begun, resumed
from assistant.cluedo.deductions import Question
from assistant.cluedo.notation import shorthand
from assistant.cluedo.notation.grammar import starts_with_player
from assistant.cluedo.notation.header import is_set_up
from assistant.cluedo.notation.typed import in_journal_words
from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules.game import Game
from assistant.cluedo.words import advice as advice_words
from assistant.cluedo.words.entries import label
from assistant.journal.changes import Change
from assistant.journal.lines import number
from assistant.journal.names import fold, is_among
from assistant.journal.refusal import Refusal
from assistant.language import _
from assistant.play import Offer, offers

SIDE_BY_SIDE = 118
# The prompt, and the preview under it.
ROWS_FOR_TYPING = 4
ROWS_FOR_A_TIP = 2


def play(app: typer.Typer, path: Path | None, *, new: bool) -> None:
    prompt = Prompt()
    import_module("assistant.cluedo.advice.adviser")  # Now, rather than while the table waits for the first tip.
    with suppress(EOFError, KeyboardInterrupt):
        if new or not (playing := resumed(CluedoPlay, path)):
            playing = begun(CluedoPlay, ask_for_a_game(prompt), path)
            say_set_up(playing.game)
        while True:
            playing.numpy_loaded, playing.asks_before_repeating = True, prompt.live
            Session(prompt, playing, Commands(app, "cluedo", playing.name)).run()
            playing = begun(CluedoPlay, ask_for_the_deal(prompt, playing.rematch()), None)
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
                if self.play.over and is_among(line, AGAIN):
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
        elif is_among(line, HELP):
            say(*self._help())
        elif offered and line.isdecimal() and 1 <= number(line) <= len(offered):
            self._show(self.play.take(offered[number(line) - 1]))
        elif is_among(line, END) and not self.prompt.confirms_the_end():
            say(_("The game goes on."))
        elif self._is_command(line):
            self._command(line)
        elif command := self._stands_for(line):
            self._command(command)
        else:
            self._show(self.play.add(self.play.spelled_out(line)))

    def _refuse(self, refusal: Refusal) -> None:
        self.prompt.refuse(refusal)
        self.offered = offers(refusal)
        if self.offered:
            warn(*offer_list(self.play, refusal), _("Type a number to make that repair and keep the entry."))

    def _is_command(self, line: str) -> bool:
        if self.fault:
            return self.commands.knows(line, ())
        setup = self.play.game.setup
        by_a_player = shorthand.starts_with_asker(line, setup) or starts_with_player(line, setup.players)
        return self.commands.knows(line, setup.players) and not by_a_player

    def _stands_for(self, line: str) -> str | None:
        return None if self.fault else command_for(line, self.play)

    def _command(self, line: str) -> None:
        if (edit := re.fullmatch(r'(?i)edit (\d{1,6}) ([^"]+)', line)) and not self.fault and "--" not in line:
            self._show(self.play.edit(int(edit[1]), self.play.spelled_out(edit[2], int(edit[1]))))
            return
        self.commands.run(line)
        before = self.play.journal
        if self.play.reload() and self.prompt.live:
            # The grid pushes the command's own words off a small screen.
            self._draw_and_advise(self._told(Change(before, self.play.journal)))

    def _show(self, change: Change[Game]) -> None:
        is_short = self.prompt.live and console().height < len(self.play.game.setup.deck.cards) + 14
        self._draw_and_advise(
            views.after_entry(self.play, change, brief=is_short) if change.added else self._told(change)
        )

    def _told(self, change: Change[Game]) -> list[Text]:
        return [*map(text, self.play.told(change)), *views.afterthoughts(self.play, change)]

    def _draw_and_advise(self, notes: Sequence[Text]) -> None:
        """The grid does not wait for the advice, which takes several times as long."""
        self._draw(notes, spare_rows=ROWS_FOR_A_TIP if self.play.is_about_my_turn else 0)
        if tip := self.play.tip():
            say(*advice_words.tip(tip), style="cyan")

    def _draw(self, notes: Sequence[Text] = (), spare_rows: int = 0) -> None:
        if self.fault:
            show(*notes)
            refuse(self.fault)
            warn(_('Mend it with "log", "edit" and "drop".'))
            return
        known, screen, notes = self.play.findings(), console(), [*notes, *views.checks(self.play, at_the_prompt=True)]
        rows = screen.height - ROWS_FOR_TYPING - spare_rows if self.prompt.live else sys.maxsize
        if screen.width >= SIDE_BY_SIDE and rows_of(*(whole := grid(known, room=78))) <= rows:
            both = Table.grid(padding=(0, 3))
            summary = [text(part) if isinstance(part, str) else part for part in views.summary(known)]
            both.add_row(Group(*whole), Group(*notes, "", *summary))
            show(both)
            return
        status = views.status(known)
        below = [*notes] if status.plain in (note.plain for note in notes) else [status, *notes]
        show(*fitted_grid(known, rows - rows_of(*below)), *below)

    def _preview(self, line: str) -> str:
        if self.fault:
            return ""
        setup = self.play.game.setup
        codes = [f"{shorthand.player_code(setup, player)} {player}" for player in setup.players]
        legend = _("who-asks: card card card who-shows [shown] – {players}", players=codes)
        if self.play.over and (not line.strip() or is_among(line, AGAIN)):
            return _('The game is over. Type "again" for a rematch.')
        if self._is_command(line):
            return self.commands.help[self.commands.name(line)]
        if (command := self._stands_for(line)) and not self.offered:
            return self.commands.help[self.commands.name(command)]
        if not line.strip() or line.isdecimal() or is_set_up(in_journal_words(line, setup), setup.players):
            return legend
        try:
            entry = self.play.read_typed(line)
        except Refusal:
            if ":" not in line and (setup.board or " " not in line):
                return legend
            asker, names, answers = shorthand.read_question(line, self.play.game)
            if answers:
                raise
            return self._preview_question(asker, names)
        return " ".join(advice_words.preview(self.play.preview(entry)))

    def _preview_question(self, asker: str, names: list[str]) -> str:
        setup = self.play.game.setup
        if len(names) < 3:
            cards = [" / ".join(map(label, shorthand.candidates(setup.deck, name)[:4])) for name in names]
            return _("{player} suggests {cards}.", player=asker, cards=[*cards, "…"])
        seen = self.play.preview(Question(asker, shorthand.read_triple(setup.deck, names)))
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
                named = shorthand.read_triple(setup.deck, names)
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
            (_("b: plu rop hal c? d"), _("Cyd's answer was missed")),
            (_("b: plu rop hal c d=rop"), _("everyone answers: Cyd shows, and Dee shows the rope")),
            (_("d: plu rop hal wrong"), _("an accusation: wrong, or right")),
            (_("read"), _("an estimate of the envelope from what the others ask")),
            (_("Bob has rope"), _("a card that I glimpsed; also: lacks, has one of")),
            (_("Cyd sees Bob has rope"), _("outside a question; also: everyone sees")),
            (_("forgetful Dee"), _('her passes make no mark; "trust Dee" ends that')),
            (_("Dee leaves / returns"), _("the cards are put aside, or laid open")),
            (_("Dee leaves: shared"), _('… or shared out; add mine as ", Ann gets rope"')),
        ]
        if not self.fault and self.play.game.setup.board:
            lines += [
                (_("hall / corridor"), _("where my pawn is, if the advice has it wrong")),
                (_("3 to hall"), _("… it is three steps from that room")),
                (_("summoned hall"), _("… and someone's question brought it there")),
                (_("7 / reach hall study"), _("advice for this roll, or for the rooms that I can reach")),
            ]
        return [*(f"{example:<24} {meaning}" for example, meaning in lines), self.commands.listing()]
