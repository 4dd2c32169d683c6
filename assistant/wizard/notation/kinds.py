"""Entries from text and back, and in words. Each kind has one record."""

import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar, assert_never

from assistant.journal.lines import items, listed, number
from assistant.journal.names import Names, fold
from assistant.journal.refusal import Unreadable
from assistant.journal.statements import Grammar, Kind, Statement, Word, check_nothing_follows
from assistant.wizard.notation.figures import name_of_a_joiner, read_figures
from assistant.wizard.notation.version_1 import as_stored
from assistant.wizard.rules.card_names import read_trump, read_typed_trump
from assistant.wizard.rules.cards import colour_name
from assistant.wizard.rules.entries import (
    Adjust,
    Bids,
    Cloud,
    End,
    Entry,
    Figures,
    Heading,
    Join,
    Leave,
    Result,
    Tricks,
    Trump,
    Variants,
)
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.variants import in_order, read_variants
from assistant.wizard.words import game as words
from assistant.words.figures import signed
from assistant.words.language import _

E = TypeVar("E", bound=Entry)


class Reader(NamedTuple):
    game: Game
    typed: bool = False
    """By a player, in any language. A file is in English."""

    def player(self, text: str) -> str:
        return Names.of(self.game.players).find(text)

    def figures(self, text: str) -> Figures:
        return read_figures(text, self.game.players, self.game.seated)


class Pen(NamedTuple):
    """How players and bids are written. Another pen renames them, or hides them."""

    name: Callable[[str], str] = str
    bid: Callable[[int], str] = str


class WizardKind(Kind[E, Reader, Pen, Game]):
    """Each subclass is found by itself."""


def kind_of(entry: Entry) -> WizardKind[Any]:
    match entry:
        case Bids():
            return Bidding()
        case Tricks():
            return TricksTaken()
        case Heading():
            return Headings()
        case Trump():
            return Trumps()
        case Cloud():
            return Clouds()
        case Adjust():
            return Adjustments()
        case Join():
            return Joinings()
        case Leave():
            return Leavings()
        case Variants():
            return VariantChanges()
        case Result():
            return Results()
        case End():
            return Ends()
    assert_never(entry)


def _without(ending: str, text: str) -> tuple[str, bool]:
    """The text less these last words, and whether it had them."""
    return (text[: -len(ending)].strip(), True) if text.lower().endswith(f" {ending}") else (text, False)


class Bidding(WizardKind[Bids]):
    verbs = (Word("typed after a name, in Wizard", "bids, bid"),)
    keywords = (Word("typed first, in Wizard", "bids"),)
    REMARKS: tuple[Literal["as played", "corrected"], ...] = ("as played", "corrected")

    def read(self, said: Statement, reader: Reader) -> Bids:
        for remark in self.REMARKS:
            rest, is_there = _without(remark, said.rest)
            if is_there:
                return Bids(self._figures(said.who, rest, reader), remark)
        return Bids(self._figures(said.who, said.rest, reader))

    def _figures(self, who: str, rest: str, reader: Reader) -> Figures:
        return ((reader.player(who), number(rest)),) if who else reader.figures(rest)

    def write(self, entry: Bids, pen: Pen) -> str:
        bids = [(pen.name(player), pen.bid(bid)) for player, bid in entry.figures]
        written = f"bids {listed(words.figures(bids))}" if len(bids) != 1 else " bids ".join(bids[0])
        return f"{written} {entry.remark}".rstrip()

    def say(self, entry: Bids, game: Game) -> str:
        if any(entry is secret for secret in game.secret_bids):
            made = _("Round {round}, secret bid: {players}.", round=entry.round, players=list(dict(entry.figures)))
        else:
            made = _("Round {round}, bids: {bids}.", round=entry.round, bids=words.figures(entry.figures))
        return made + " " + _("Corrected by the scorer.") if entry.remark == "corrected" else made


class TricksTaken(WizardKind[Tricks]):
    keywords = (Word("typed first, in Wizard", "tricks"),)

    def read(self, said: Statement, reader: Reader) -> Tricks:
        """As in "tricks Ann 1, Bob 2?, Cyd 0?"."""
        parts = items(said.rest)
        if not any(marks := [part.endswith("?") for part in parts]):
            return Tricks(reader.figures(said.rest))
        won = reader.figures(listed(part.removesuffix("?") for part in parts))
        if len(won) != len(marks):
            return Tricks(reader.figures(said.rest))
        return Tricks(won, frozenset(player for (player, _tricks), mark in zip(won, marks, strict=True) if mark))

    def _marked(self, entry: Tricks, name: Callable[[str], str]) -> list[str]:
        return [f"{name(player)} {tricks}{'?' * (player in entry.guessed)}" for player, tricks in entry.figures]

    def write(self, entry: Tricks, pen: Pen) -> str:
        return f"tricks {listed(self._marked(entry, pen.name))}"

    def say(self, entry: Tricks, game: Game) -> str:
        return _("Round {round}, tricks: {tricks}.", round=entry.round, tricks=self._marked(entry, str))


class Headings(WizardKind[Heading]):
    keywords = (Word("typed first, in Wizard", "round"),)

    def read(self, said: Statement, reader: Reader) -> Heading:
        return Heading(number(said.rest))

    def write(self, entry: Heading, pen: Pen) -> str:
        return f"round {entry.number}"

    def say(self, entry: Heading, game: Game) -> str:
        return ""


class Trumps(WizardKind[Trump]):
    keywords = (Word("typed first, in Wizard", "trump"),)

    def read(self, said: Statement, reader: Reader) -> Trump:
        return Trump(read_typed_trump(said.rest) if reader.typed else read_trump(said.rest))

    def write(self, entry: Trump, pen: Pen) -> str:
        return f"trump {entry.colour}"

    def say(self, entry: Trump, game: Game) -> str:
        return _("Round {round}, trump: {colour}.", round=entry.round, colour=colour_name(entry.colour))


class Clouds(WizardKind[Cloud]):
    verbs = (Word("typed after a name, in Wizard", "cloud"),)

    def read(self, said: Statement, reader: Reader) -> Cloud:
        return Cloud(reader.player(said.who), number(said.rest))

    def write(self, entry: Cloud, pen: Pen) -> str:
        return f"{pen.name(entry.player)} cloud {entry.change:+}"

    def say(self, entry: Cloud, game: Game) -> str:
        values = {"round": entry.round, "player": entry.player, "change": signed(entry.change)}
        return _("Round {round}: the Cloud changes {player}'s bid by {change}.", **values)


class Adjustments(WizardKind[Adjust]):
    verbs = (Word("typed after a name, in Wizard", "adjust"),)

    def read(self, said: Statement, reader: Reader) -> Adjust:
        points, before_bids = _without("before bids", said.rest)
        return Adjust(reader.player(said.who), number(points), before_bids)

    def write(self, entry: Adjust, pen: Pen) -> str:
        return f"{pen.name(entry.player)} adjust {entry.points:+}" + " before bids" * entry.before_bids

    def say(self, entry: Adjust, game: Game) -> str:
        values = {"round": entry.round, "player": entry.player, "points": signed(entry.points)}
        return _("Round {round}: {points} points for {player}.", **values)


class Joinings(WizardKind[Join]):
    verbs = (Word("typed after a name, in Wizard", "joins"),)
    AFTER = Word("typed before a player, when someone joins", "after")
    WITH = Word("typed before points, when someone joins", "with")

    def read(self, said: Statement, reader: Reader) -> Join:
        after, with_ = ("|".join(word.spellings(typed=reader.typed)) for word in (self.AFTER, self.WITH))
        pattern = rf"(?i)(?:(?:{after}|{fold(after)}) (.+?))?(?:,? ?\b(?:{with_}) (\S+))?"
        if not (found := re.fullmatch(pattern, said.rest)):
            raise Unreadable('Write it as "Dee joins", or "Dee joins after Ann with -10".')
        player = name_of_a_joiner(said.who, reader.game.players)
        return Join(player, reader.player(found[1]) if found[1] else None, number(found[2] or "0"))

    def write(self, entry: Join, pen: Pen) -> str:
        after = f" after {pen.name(entry.after)}" if entry.after else ""
        return f"{pen.name(entry.player)} joins{after}" + (f" with {entry.points}" if entry.points else "")

    def say(self, entry: Join, game: Game) -> str:
        values = {"round": entry.round, "player": entry.player}
        plays = _("From round {round}, {player} plays.", **values)
        if entry.after:
            plays = _("From round {round}, {player} plays, seated after {other}.", other=entry.after, **values)
        return plays + " " + _("The total starts at {points}.", points=entry.points) if entry.points else plays


class Leavings(WizardKind[Leave]):
    verbs = (Word("typed after a name, in Wizard", "leaves"),)

    def read(self, said: Statement, reader: Reader) -> Leave:
        check_nothing_follows(said)
        return Leave(reader.player(said.who))

    def write(self, entry: Leave, pen: Pen) -> str:
        return f"{pen.name(entry.player)} leaves"

    def say(self, entry: Leave, game: Game) -> str:
        if entry.round > len(game.schedule):
            return _("{player} leaves after the last round, and keeps their place.", player=entry.player)
        return _("From round {round}, {player} is away, and keeps their total.", round=entry.round, player=entry.player)


class VariantChanges(WizardKind[Variants]):
    keywords = (Word("typed first, in Wizard", "variants"),)

    def read(self, said: Statement, reader: Reader) -> Variants:
        return Variants(read_variants(items(said.rest) if reader.typed else map(as_stored, items(said.rest))))

    def write(self, entry: Variants, pen: Pen) -> str:
        return f"variants {listed(in_order(entry.variants)) or 'none'}"

    def say(self, entry: Variants, game: Game) -> str:
        chosen = words.variants(entry.variants)
        return _("From round {round} on. {variants}", round=entry.round, variants=chosen) if entry.round > 1 else chosen


class Results(WizardKind[Result]):
    keywords = (Word("typed first, in Wizard", "result"),)

    def read(self, said: Statement, reader: Reader) -> Result:
        """As in "result Ann 270, Bob 250, Cyd 270; exact bids: Ann 6, Cyd 7"."""
        return Result(*map(reader.figures, re.split(r"(?i) ?; ?exact bids ?:", said.rest, maxsplit=1)))

    def write(self, entry: Result, pen: Pen) -> str:
        totals, exact = (
            listed(f"{pen.name(player)} {figure}" for player, figure in part) for part in (entry.figures, entry.exact)
        )
        return f"result {totals}" + f"; exact bids: {exact}" * bool(exact)

    def say(self, entry: Result, game: Game) -> str:
        totals = _("Final scores: {totals}.", totals=words.figures(entry.figures))
        return totals + " " + _("Exact bids: {counts}.", counts=words.figures(entry.exact)) if entry.exact else totals


class Ends(WizardKind[End]):
    keywords = (Word("typed in an entry", "end"),)

    def read(self, said: Statement, reader: Reader) -> End:
        check_nothing_follows(said)
        return End()

    def write(self, entry: End, pen: Pen) -> str:
        return "end"

    def say(self, entry: End, game: Game) -> str:
        return _("Game over: {result}", result=words.result(game)) if game.winners else words.result(game)


GRAMMAR: Grammar[Entry, Reader] = Grammar(WizardKind)
AS_IT_IS = Pen()


def read_entry(text: str, game: Game, *, typed: bool = False) -> Entry:
    """A whole name comes first, so a player may be called Result; then a keyword; then any other name."""
    ways = GRAMMAR.ways_to_read(text, typed=typed)
    if ways[1:]:
        ways.sort(key=lambda said: (not Names.of(game.players).exactly(said.who), bool(said.who)))
    if not (entry := GRAMMAR.read(ways, Reader(game, typed))):
        raise Unreadable(
            'Cannot read "{text}". Entries look like "Bob bids 2", "bids 1, 0, 2", "tricks 1, 0, 2", "trump red",'
            ' "Bob cloud -1", "Bob adjust -20", "Dee joins" or "Lou leaves".',
            text=text[:80],
        )
    return entry


def write_entry(entry: Entry, pen: Pen = AS_IT_IS) -> str:
    return kind_of(entry).write(entry, pen)


def said(entry: Entry, game: Game) -> str:
    return kind_of(entry).say(entry, game)
