"""`wizard play`: one question at a time, through each round."""

import re
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path

import typer
from rich.text import Text

from assistant.cli.output import refuse, say, show, warn
from assistant.cli.prompt import AGAIN, BACK, END, HELP, Commands, Prompt
from assistant.cli.wizard import views
from assistant.cli.wizard.start import ask_for_a_game
from assistant.journal.lines import is_number, listed, without_comment
from assistant.journal.names import tidy
from assistant.journal.refusal import Illegal, Refusal
from assistant.outcome import Outcome
from assistant.wizard.notation.understanding import Answer, is_by_a_player, understand
from assistant.wizard.play import WizardPlay
from assistant.wizard.questions import Questions
from assistant.wizard.rules.cards import COLOURS, NO_TRUMP, SUITS, colour_name
from assistant.wizard.rules.due import Question
from assistant.wizard.rules.entries import Bids, End, Entry, Tricks
from assistant.wizard.rules.game import Game
from assistant.wizard.words import game as words
from assistant.wizard.words import prospects as prospect_words
from assistant.wizard.words.review import story
from assistant.words.language import _


def play(app: typer.Typer, path: Path | None, *, new: bool) -> None:
    prompt = Prompt()
    with suppress(EOFError, KeyboardInterrupt):
        if new or not (playing := prompt.resumed(WizardPlay, path)):
            playing = prompt.begun(WizardPlay, ask_for_a_game(prompt), path)
        while True:
            Session(prompt, playing, Commands(app, "wizard", playing.name)).run()
            last, playing = playing, prompt.begun(WizardPlay, playing.rematch(), None)
            last.goes_on_in(playing)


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
                if self.play.over and AGAIN.fits(line):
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
        if HELP.fits(line):
            say(self.commands.listing())
        elif END.fits(line):
            self._end()
        elif self.commands.knows(line) and (self.fault or not is_by_a_player(line, self.play.game)):
            self._command(line)
        elif changed_elsewhere:
            warn(_("The journal was changed elsewhere, and has been read again."))
        elif self.fault:
            warn(_('Mend it with "log", "edit" and "drop".'))
        elif BACK.fits(line):
            say(*(outcome.saved if (outcome := self.questions.back()) else ()))
        else:
            self._carry_out(line, question)

    def _command(self, line: str) -> None:
        # By the time of writing, since a secret bid that is corrected to itself leaves the lines as they were.
        written = self.play.storage.changed_at(self.play.name)
        self.commands.run(line)
        if self.play.reload() or written != self.play.storage.changed_at(self.play.name):
            self.questions.interrupted()

    def _end(self) -> None:
        if self.prompt.confirms_the_end():
            self.questions.enter(End())
            self._show_the_pad()
        else:
            say(_("The game goes on."))

    def _carry_out(self, line: str, question: Question | None) -> None:
        understood = understand(without_comment(line), self.play.game, question)
        if not isinstance(understood, Answer):
            self._tell(self.questions.enter(understood, typed=line))
        elif not question:
            say(_('The game is over. Type "again" for a rematch.'))
        else:
            # What answers the question as it was asked needs no saying back.
            is_plain = question.about != "tricks" and not any(map(_has_several_figures, understood.entries))
            for outcome in self._answered(question, understood):
                self._tell(outcome, is_plain=is_plain)

    def _answered(self, question: Question, answer: Answer) -> list[Outcome[Game]]:
        try:
            return self.questions.answer(question, answer)
        except Illegal as refusal:
            if answer.tricks is not None:
                refusal.add_note(_('"back" corrects an earlier answer.'))
            raise

    def _tell(self, outcome: Outcome[Game], *, is_plain: bool = False) -> None:
        before, game = outcome.before.game, outcome.after.game
        all_have_bid = before.current and before.current.waiting and game.current and not game.current.waiting
        if all_have_bid:
            say(*words.situation(game)[1:-1], style="bold")
            say(*prospect_words.near_the_end(game))
        elif not is_plain:
            say(*outcome.saved, style="bold")
        warn(*outcome.warnings)
        if (game.totals, len(game.rounds)) != (before.totals, len(before.rounds)):
            self._show_the_pad()
        if len(game.rounds) > len(before.rounds):
            say(*words.gains(game), style="bold")
        elif game.current and game.current.waiting and game.current.bids != before.begun[-1].bids:
            say(*prospect_words.told_to(game.players[game.current.waiting[0]], game))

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
        say(*story(game))
        say(*play.records_broken(), style="bold green")
        say(_('The game is over. Type "again" for a rematch.'), style="dim")
        return
    say("", words.dealing(game, question.round), *words.reminders(question.round), style="bold")
    if trump := question.round.fixed_trump:
        say(_("Trump: {colour}.", colour=colour_name(trump)))
    say(*prospect_words.near_the_end(game))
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


def _has_several_figures(entry: Entry) -> bool:
    return isinstance(entry, Bids | Tricks) and len(entry.figures) > 1
