"""`wizard play`: one question at a time, through each round."""

import re
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path

import typer
from rich.text import Text

from assistant.cli.common import say_changed
from assistant.cli.output import refuse, say, show, warn
from assistant.cli.prompt import AGAIN, BACK, END, HELP, Commands, Prompt, begun, resumed
from assistant.cli.wizard import views
from assistant.cli.wizard.start import ask_for_a_game
from assistant.journal.changes import Change
from assistant.journal.lines import around, is_number, listed, number
from assistant.journal.names import is_among, tidy
from assistant.journal.refusal import Illegal, Refusal, Unreadable
from assistant.language import _
from assistant.wizard.notation.grammar import MOVES, read_clouds, read_figures, said_by_player
from assistant.wizard.notation.typed import in_journal_words
from assistant.wizard.play import WizardPlay
from assistant.wizard.questions import Question, Questions
from assistant.wizard.rules.card_names import read_typed_trump
from assistant.wizard.rules.cards import COLOURS, NO_TRUMP, SUITS, colour_name
from assistant.wizard.rules.entries import Bids, Figures, Trump
from assistant.wizard.rules.game import Game
from assistant.wizard.words import game as words


def play(app: typer.Typer, path: Path | None, *, new: bool) -> None:
    prompt = Prompt()
    with suppress(EOFError, KeyboardInterrupt):
        if new or not (playing := resumed(WizardPlay, path)):
            playing = begun(WizardPlay, ask_for_a_game(prompt), path)
        while True:
            playing.pinned = True  # An answer is for the question that was asked, and no other.
            Session(prompt, playing, Commands(app, "wizard", playing.name)).run()
            playing = begun(WizardPlay, playing.rematch(), None)


class Session:
    def __init__(self, prompt: Prompt, play: WizardPlay, commands: Commands) -> None:
        self.prompt, self.play, self.commands = prompt, play, commands
        self.questions = Questions(play)
        self.announced = ""
        """What the table was last told of the round, or of the result."""
        self.explained = Text()
        """The pad's legend, as it was last shown."""
        prompt.redraw = lambda: None if self.fault else show(*views.scores(play.game))

    @property
    def fault(self) -> Refusal | None:
        return self.play.journal.fault

    def run(self) -> None:
        """Until the table wants a rematch."""
        if self.play.game.rounds:
            self._show_the_pad()
        say(*([words.variants(self.play.game.variants)] if self.play.game.variants else []))
        warn(*words.warnings(self.play.game))
        say(
            _('"back" corrects the last answer, "help" lists the commands. Ctrl-D leaves, and all is saved.'),
            style="dim",
        )
        while True:
            question = self._next_question()
            asked = _wording(question, self.play.game) if question else "> "
            secret = bool(question and question.about == "bid" and question.round.secret)
            try:
                line = self.prompt.ask(
                    asked, secret=secret, choices=self._choices, preview=partial(self._status, question)
                )
                if self.play.over and is_among(line, AGAIN):
                    return
                self._obey(tidy(line), question)
            except Refusal as refusal:
                self.prompt.refuse(refusal)

    def _show_the_pad(self) -> None:
        legend = views.legend(self.play.game)
        show(views.pad(self.play.game), *([legend] if legend != self.explained else []))
        self.explained = legend

    def _next_question(self) -> Question | None:
        if self.fault:
            refuse(self.fault)
            return None
        question, game = self.questions.next(), self.play.game
        news = words.dealing(game, question.round) + listed(game.seated) if question else words.standings(game)
        if news != self.announced:
            _announce(question, self.play)
        self.announced = news
        return question

    def _obey(self, line: str, question: Question | None) -> None:
        changed_elsewhere = self.play.reload()
        players = () if self.fault else self.play.game.players
        entry = in_journal_words(line, players)
        by_a_player = said_by_player(entry, players)
        # Also a faulty one, so that its own refusal is shown, and not that of a bid.
        is_a_move = not self.fault and not self.commands.knows(line, players) and any(around(entry, MOVES))
        if is_among(line, HELP):
            say(self.commands.listing())
        elif is_among(line, END):
            self._end()
        elif self.commands.knows(line, players) and not by_a_player:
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
        elif is_a_move:
            say(*words.news(change := self.play.add(line)), style="bold")
            _warn_of(change)
            self.questions.interrupted()
        elif entry != line and not self.fault:
            views.say_entry(self.play, self.play.add(line))
            self.questions.interrupted()
        elif question:
            self._answer(question, line)
        elif self.fault:
            warn(_('Mend it with "log", "edit" and "drop".'))
        else:
            say(_('The game is over. Type "again" for a rematch.'))

    def _end(self) -> None:
        if self.prompt.confirms_the_end():
            self.play.end()
            self.questions.interrupted()
            self._show_the_pad()
        else:
            say(_("The game goes on."))

    def _answer(self, question: Question, line: str) -> None:
        match question.about:
            case _ if figures := self._all_at_once(question, line):
                self._take_all(question, figures)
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
        self._sum_up_the_bids(question)

    def _all_at_once(self, question: Question, line: str) -> Figures:
        """Empty unless the line has more than one number."""
        if not question.all_at_once or len(re.findall(r"\d+", line)) < 2:
            return ()
        if question.about == "cloud" and not all(map(is_number, re.split("[ ,;]+", line))):
            return ()  # Two players may have taken it.
        return read_figures(line, self.play.game.players, question.all_at_once)

    def _take_all(self, question: Question, figures: Figures) -> None:
        if question.about in ("cloud", "tricks"):
            self._scored(self.questions.answer_all_tricks(dict(figures)))
            return
        _warn_of(change := self.play.enter(Bids(figures)))
        if (playing := self.play.game.current) and playing.waiting:
            say(*words.news(change), style="bold")
        self._sum_up_the_bids(question)

    def _sum_up_the_bids(self, question: Question) -> None:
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
            self._scored(change)

    def _scored(self, change: Change[Game]) -> None:
        _warn_of(change)
        say(words.said(self.play.game.entries[-1], self.play.game))
        self._show_the_pad()

    def _choices(self, before: str) -> dict[str, str]:
        colours = {key: colour_name(key) for key in (*COLOURS, NO_TRUMP, *SUITS)}
        return {} if before.strip() else colours | {"back": ""} | self.commands.help

    def _status(self, question: Question | None, line: str) -> str:
        """Numbers get their names while they are typed, before anything is saved."""
        if self.fault or not question:
            return ""
        typed = re.split("[ ,;]+", line.strip(" ,;"))
        if question.all_at_once and all(map(is_number, typed)) and (len(typed) > 1 or line.endswith((" ", ","))):
            return listed(f"{player} {n}" for player, n in zip_longest(question.all_at_once, typed, fillvalue="…"))
        return words.bidding(self.play.game, question.round)


def _announce(question: Question | None, play: WizardPlay) -> None:
    game = play.game
    if not question:
        say(words.standings(game), words.result(game), style="bold")
        views.say_records(play)
        say(_('The game is over. Type "again" for a rematch.'), style="dim")
        return
    say("", words.dealing(game, question.round), *words.reminders(question.round), style="bold")
    if trump := question.round.fixed_trump:
        say(_("Trump: {colour}.", colour=colour_name(trump)))
    say(_("Several numbers on one line go in this order: {players}.", players=game.seated), style="dim")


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
