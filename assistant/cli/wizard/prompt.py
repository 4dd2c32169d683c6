"""`wizard play`: one question at a time, through each round."""

from contextlib import suppress
from pathlib import Path

import typer

from assistant.cli.common import say_changed
from assistant.cli.output import refuse, say, show, warn
from assistant.cli.prompt import BACK, END, HELP, Commands, Prompt, always, begun, resumed
from assistant.cli.wizard import views
from assistant.journal.changes import Change
from assistant.journal.lines import is_number, names_in, number
from assistant.journal.names import is_among, tidy
from assistant.journal.refusal import Illegal, Refusal, Unreadable
from assistant.language import _
from assistant.wizard.notation.grammar import read_clouds, said_by_player
from assistant.wizard.notation.typed import in_journal_words
from assistant.wizard.opening import NewGame
from assistant.wizard.play import WizardPlay
from assistant.wizard.questions import Question, Questions
from assistant.wizard.rules.card_names import read_typed_trump
from assistant.wizard.rules.cards import COLOURS, NO_TRUMP, SUITS
from assistant.wizard.rules.entries import Trump
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.variants import NAMES, VARIANTS
from assistant.wizard.words import game as words
from assistant.wizard.words.cards import colour


def play(app: typer.Typer, path: Path | None, *, new: bool) -> None:
    prompt = Prompt()
    with suppress(EOFError, KeyboardInterrupt):
        if new or not (playing := resumed(WizardPlay, path)):
            playing = begun(WizardPlay, _ask_for_a_game(prompt), path)
        playing.pinned = True  # An answer is for the question that was asked, and no other.
        Session(prompt, playing, Commands(app, "wizard", playing.name)).run()


def _ask_for_a_game(prompt: Prompt) -> NewGame:
    players = names_in(prompt.until_accepted(_("Players, clockwise: "), lambda a: NewGame(names_in(a)).lines(None)))
    question = _("First dealer [{player}]: ", player=players[-1])
    dealer = prompt.until_accepted(question, lambda a: NewGame(players, a or None).lines(None)) or None
    say(_("Variants: {variants}.", variants=[words.variant_name(key) for key in VARIANTS]))
    chosen = prompt.until_accepted(
        _("Variants, with commas [none]: "),
        lambda a: NewGame(players, dealer, _variant_names(a)).lines(None),
        always({key: words.variant_line(key) for key in VARIANTS}),
    )
    return NewGame(players, dealer, _variant_names(chosen))


def _variant_names(answer: str) -> list[str]:
    return [answer] if NAMES.matching(answer) else names_in(answer)


class Session:
    def __init__(self, prompt: Prompt, play: WizardPlay, commands: Commands) -> None:
        self.prompt, self.play, self.commands = prompt, play, commands
        self.questions = Questions(play)
        self.announced: int | None = 0
        """The round that the table was last told of; None for the result."""
        prompt.redraw = lambda: None if self.fault else show(*views.scores(play.game))

    @property
    def fault(self) -> Refusal | None:
        return self.play.journal.fault

    def run(self) -> None:
        if self.play.game.rounds:
            show(views.pad(self.play.game))
        say(
            _('"back" corrects the last answer, "help" lists the commands. Ctrl-D leaves, and all is saved.'),
            style="dim",
        )
        while True:
            question = self._next_question()
            asked = _wording(question, self.play.game) if question else "> "
            secret = bool(question and question.about == "bid" and question.round.secret)
            try:
                line = self.prompt.ask(asked, secret=secret, choices=self._choices, preview=self._status)
                self._obey(tidy(line), question)
            except Refusal as refusal:
                self.prompt.refuse(refusal)

    def _next_question(self) -> Question | None:
        if self.fault:
            refuse(self.fault)
            return None
        question, game = self.questions.next(), self.play.game
        if question and question.round.number != self.announced:
            say("", words.dealing(game, question.round), *words.reminders(question.round), style="bold")
        elif not question and self.announced is not None:
            say(words.standings(game), words.result(game), style="bold")
        self.announced = question.round.number if question else None
        return question

    def _obey(self, line: str, question: Question | None) -> None:
        changed_elsewhere = self.play.reload()
        players = () if self.fault else self.play.game.players
        entry = in_journal_words(line, players)
        by_a_player = said_by_player(entry, players)
        if is_among(line, HELP):
            say(self.commands.listing())
        elif is_among(line, END):
            self._end()
        elif self.commands.knows(line) and not by_a_player:
            # By the time of writing, since a secret bid that is corrected to itself leaves the lines as they were.
            written = self.play.storage.changed_at(self.play.name)
            self.commands.run(line)
            if self.play.reload() or written != self.play.storage.changed_at(self.play.name):
                self.questions.interrupted()
        elif changed_elsewhere:
            warn(_("The journal was changed elsewhere, and has been read again."))
        elif is_among(line, BACK):
            if change := self.questions.back():
                say_changed(self.play, change)
        elif by_a_player:
            _warn_of(self.play.add(line))
        elif entry != line and not self.fault:
            views.say_entry(self.play, self.play.add(line))
            self.questions.interrupted()
        elif question:
            self._answer(question, line)
        elif self.fault:
            warn(_('Mend it with "log", "edit" and "drop".'))
        else:
            say(_('The game is over. For another, run "wizard play --new".'))

    def _end(self) -> None:
        if self.prompt.confirms_the_end():
            self.play.end()
            self.questions.interrupted()
            show(views.pad(self.play.game))
        else:
            say(_("The game goes on."))

    def _answer(self, question: Question, line: str) -> None:
        match question.about:
            case "trump" | "cloud" if not line:
                self.questions.pass_over(question)
            case "trump":
                _warn_of(self.play.enter(Trump(read_typed_trump(line))))
            case "bid":
                self._bid(question, line)
            case "cloud":
                self._cloud(question, line)
            case "tricks":
                self._tricks(question, line)

    def _bid(self, question: Question, line: str) -> None:
        if not is_number(line):
            raise Unreadable("A bid is a whole number.")
        _warn_of(self.play.bid(question.player, number(line)))
        playing = self.play.game.current
        if playing and playing.number == question.round.number and not playing.waiting:
            say(*words.situation(self.play.game)[1:-1], style="bold")

    def _cloud(self, question: Question, line: str) -> None:
        for cloud in (clouds := read_clouds(line, self.play.game.players)):
            _warn_of(self.play.enter(cloud))
        if not clouds:
            self.questions.pass_over(question)

    def _tricks(self, question: Question, line: str) -> None:
        try:
            change = self.questions.answer_tricks(question.round, number(line))
        except Illegal as refusal:
            refusal.add_note(_('"back" corrects an earlier answer.'))
            raise
        if change:
            _warn_of(change)
            say(words.said(self.play.game.entries[-1], self.play.game))
            show(views.pad(self.play.game))

    def _choices(self, before: str) -> dict[str, str]:
        colours = {key: colour(key) for key in (*COLOURS, NO_TRUMP, *SUITS)}
        return {} if before.strip() else colours | {"back": ""} | self.commands.help

    def _status(self, line: str) -> str:
        if self.fault or not (playing := self.play.game.current):
            return ""
        return words.bidding(self.play.game, playing)


def _wording(question: Question, game: Game) -> str:
    values = {"player": question.player, "cards": question.round.cards, "forbidden": game.forbidden_bid}
    match question.about:
        case "trump":
            return _("Trump (Enter skips): ")
        case "bid" if question.round.secret:
            return _("Pass the keyboard to {player}. Secret bid (0-{cards}): ", **values)
        case "bid" if game.forbidden_bid is not None:
            return _("Bid of {player} (0-{cards}, not {forbidden}): ", **values)
        case "bid":
            return _("Bid of {player} (0-{cards}): ", **values)
        case "cloud" if question.round.clouds:
            return _("If the Cloud came again, who took it (Enter: nobody): ")
        case "cloud":
            return _('Who took the Cloud, as in "Bob +1" (Enter: nobody): ')
    return _("Tricks of {player}: ", **values)


def _warn_of(change: Change[Game]) -> None:
    warn(*words.new_warnings(change))
