"""The live prompt that both games use. With piped input it simply reads lines."""

import inspect
import shlex
import sys
import textwrap
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

import typer
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.styles import Style

from assistant.cli.common import P, name_of, say_started
from assistant.cli.output import refuse, run, say, text
from assistant.journal.encoding import decode_our_own
from assistant.journal.lines import names_in
from assistant.journal.names import fold
from assistant.journal.refusal import Refusal, Unreadable
from assistant.journal.statements import Word
from assistant.play import At, Opening
from assistant.season.roster import regulars
from assistant.storage.files import Files
from assistant.words.language import _, convention

Choices = Callable[[str], Mapping[str, str]]
"""From the line so far, the words that may come next, each with its meaning."""
Chosen = dict[str, Any]
Asked = tuple[str, str, Callable[[str], Any]]
"""What was asked for, the answer, and how to read it."""

BACK = Word("typed at the prompt", "back")
HELP = Word("typed at the prompt", "help, ?")
QUIT = Word("typed at the prompt", "quit, exit")
YES = Word("typed at the prompt", "yes, y")
AGAIN = Word("typed at the prompt", "again")
END = Word("typed in an entry", "end")
COMMAND_WORDS = (
    Word("typed at the prompt", "undo"),
    Word("typed at the prompt", "rules"),
    Word("typed at the prompt", "redo"),
    Word("typed at the prompt", "why"),
    Word("typed at the prompt", "advise"),
    Word("typed at the prompt", "sheet"),
    Word("typed at the prompt", "read"),
    Word("typed at the prompt", "confirm"),
    Word("typed at the prompt", "trust"),
    Word("typed at the prompt", "way"),
)
"""The commands that also go by other languages' words."""


def always(words: Mapping[str, str]) -> Choices:
    return lambda before: words


class _Hide(Exception):
    pass


class _Words(Completer):
    def __init__(self, choices: Choices) -> None:
        self.choices = choices

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        typed = document.get_word_before_cursor(WORD=True).rpartition(":")[2]
        before = document.text_before_cursor.removesuffix(typed)
        for word, meaning in self.choices(before).items():
            if not typed or f" {fold(typed)}" in f" {fold(word)} {fold(meaning)}":
                yield Completion(f"{word} ", -len(typed), word, meaning)


class Prompt:
    """Raises EOFError when the user leaves."""

    def __init__(self) -> None:
        self.live = sys.stdin.isatty() and sys.stdout.isatty()
        self.at = At.PROMPT if self.live else At.COMMAND
        self.redraw: Callable[[], None] = lambda: None
        if self.live:
            import_module("filelock")  # Now, rather than while the table waits for the first entry.
            keys = KeyBindings()

            @keys.add("c-o")
            @keys.add("f2")
            def hide(event: KeyPressEvent) -> None:
                event.app.exit(exception=_Hide())

            style = Style.from_dict({"bottom-toolbar": "noreverse ansicyan"})
            self._open = PromptSession[str](key_bindings=keys, style=style, reserve_space_for_menu=0)
            self._secret = PromptSession[str](key_bindings=keys, style=style, history=DummyHistory(), is_password=True)

    def ask(
        self,
        question: str,
        *,
        secret: bool = False,
        choices: Choices = lambda before: {},
        preview: Callable[[str], str] = lambda typed: "",
    ) -> str:
        answer = self._typed(text(question).plain, secret, choices, preview) if self.live else self._piped(question)
        if QUIT.fits(answer):
            raise EOFError
        return answer.strip()

    def fill_in(self, ask: Callable[[Chosen], Asked | None], check: Callable[[Chosen], object], **given: Any) -> Chosen:
        """The choices for a new game. "back" takes the last one back."""
        answered: list[Chosen] = [given]
        while asked := ask(answered[-1]):
            choice, answer, read = asked
            try:
                if BACK.fits(answer):
                    answered = answered[:-1] or answered
                else:
                    check(tried := answered[-1] | {choice: read(answer)})
                    answered.append(tried)
            except Refusal as refusal:
                self.refuse(refusal)
        return answered[-1]

    def ask_for_players(self, game: str) -> str:
        """The regulars are offered: Tab completes their names."""
        if names := regulars(Files(), game):
            say(_("The regulars: {players}. Tab completes a name.", players=names), style="dim")
        # Once one name has a space in it, only commas can tell the names apart.
        between = "," if any(" " in name for name in names) else ""
        return self.ask(
            _("Players, clockwise: "),
            choices=lambda before: {name + between: "" for name in names if name not in names_in(before)},
        )

    def resumed(self, kind: type[P], path: Path | None) -> P | None:
        """The given game or the current one, if there is one."""
        files = Files()
        name = name_of(path) or files.current(kind.format.game)
        return kind(files, name, self.at) if name and Path(name).exists() else None

    def begun(self, kind: type[P], opening: Opening, path: Path | None) -> P:
        say_started(started := kind.start(Files(), opening, name_of(path)))
        return kind(started.play.storage, started.play.name, self.at)

    def confirms_the_end(self) -> bool:
        """Piped input is taken at its word."""
        return not self.live or YES.fits(self.ask(_("End the game now? (yes or no) ")))

    def refuse(self, refusal: Refusal) -> None:
        """At a live prompt everyone knows which file it is."""
        refuse(refusal, with_place=not self.live)

    def _piped(self, question: str) -> str:
        say(question.rstrip())
        if not (line := sys.stdin.buffer.readline()):
            raise EOFError
        return decode_our_own(line).rstrip("\r\n")

    def _typed(self, question: str, secret: bool, choices: Choices, preview: Callable[[str], str]) -> str:
        session, typed = self._secret if secret else self._open, ""

        def toolbar() -> str:
            try:
                told = preview("" if secret else session.default_buffer.text)
            except Refusal as refusal:
                told = str(refusal)
            width = max(20, session.output.get_size().columns - 1)
            return textwrap.fill(text(told).plain, width, max_lines=3, placeholder=" …")

        while True:
            try:
                return session.prompt(
                    question,
                    default=typed,
                    completer=_Words(choices),
                    complete_while_typing=False,
                    bottom_toolbar=toolbar,
                )
            except KeyboardInterrupt:
                if not session.default_buffer.text:
                    raise EOFError from None
                typed = ""
            except _Hide:
                typed = session.default_buffer.text
                self._hide()

    def _hide(self) -> None:
        output = self._open.output
        output.erase_screen()
        output.write_raw("\x1b[3J")  # The scrollback too.
        output.cursor_goto(0, 0)
        output.flush()
        try:
            self._secret.prompt(_("Hidden. Press Enter to come back."), bottom_toolbar=lambda: "")
        except _Hide:
            pass
        except KeyboardInterrupt:
            raise EOFError from None
        self.redraw()


class Commands:
    """A game's other commands, called by name from its prompt."""

    def __init__(self, app: typer.Typer, game: str, path: str) -> None:
        self.app, self.game, self.path = app, game, path
        listed = {c.name or c.callback.__name__: (c, c.callback) for c in app.registered_commands if c.callback}
        self.help = {
            name: command.help or "" for name, (command, _f) in listed.items() if name not in ("play", "new", "import")
        }
        self._on_a_game = {
            name for name, (_c, function) in listed.items() if "game" in inspect.signature(function).parameters
        }

    def knows(self, line: str) -> bool:
        return self.name(line) in self.help

    def name(self, line: str) -> str:
        word = fold(line.strip().partition(" ")[0])
        return next((command.written for command in COMMAND_WORDS if command.fits(word)), word)

    def run(self, line: str) -> None:
        # Only double quotes group words: names and French have apostrophes.
        lexer = shlex.shlex(line, posix=True)
        lexer.whitespace_split, lexer.quotes, lexer.escape, lexer.commenters = True, '"', "", ""
        try:
            _name, *arguments = lexer
        except ValueError:
            raise Unreadable("A quotation mark is not closed.") from None
        on_game = ["-g", self.path] if self.name(line) in self._on_a_game else []
        run(self.app, [self.name(line), *on_game, *arguments], self.game)

    def listing(self) -> str:
        names = [convention("typed at the prompt", name).split(",")[0] for name in self.help]
        return _("Commands: {names}, quit. Add --help to any of them.", names=names)
