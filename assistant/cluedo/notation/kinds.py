"""Entries from text and back, and in words. Each kind has one record."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeVar, assert_never

from assistant.cluedo.notation.readers import EVERYONE, Reader
from assistant.cluedo.rules.board import CORRIDOR
from assistant.cluedo.rules.deck import UNHEARD, Card
from assistant.cluedo.rules.entries import (
    Accusation,
    End,
    Entry,
    Fact,
    Hand,
    Leaves,
    Note,
    Pencil,
    Returns,
    Reveal,
    Show,
    Sighting,
    Stands,
    Suggestion,
    Switch,
    Tick,
)
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.rules.ways import find_way
from assistant.cluedo.words.entries import (
    SIGNS,
    all_of,
    asks,
    clause,
    holding,
    label,
    labels,
    mention,
    subject,
    way_name,
    where,
)
from assistant.journal.lines import items, listed
from assistant.journal.refusal import Illegal, Unreadable
from assistant.journal.statements import Grammar, Kind, Statement, Word, check_nothing_follows
from assistant.words.language import _, ngettext, together

E = TypeVar("E", bound=Entry)

HAS = Word("typed in a Cluedo entry", "has")
RIGHT, WRONG = Word("typed in a short turn", "right"), Word("typed in a short turn", "wrong")


class Pen(NamedTuple):
    """How owners and cards are written. Another pen renames them."""

    name: Callable[[str], str] = str
    key: Callable[[Card], str] = lambda card: card.key

    def keys(self, cards: Iterable[Card]) -> str:
        return listed(map(self.key, cards))


class CluedoKind(Kind[E, Reader, Pen, Game]):
    """Each subclass is found by itself."""


def kind_of(entry: Entry) -> CluedoKind[Any]:
    match entry:
        case Suggestion():
            return Suggestions()
        case Accusation():
            return Accusations()
        case Hand():
            return Hands()
        case Note():
            return Notes()
        case Sighting():
            return Sightings()
        case Stands():
            return Pawns()
        case Leaves():
            return Leavings()
        case Returns():
            return Comebacks()
        case Reveal():
            return Reveals()
        case Pencil():
            return PencilMarks()
        case Switch():
            return Switches()
        case End():
            return Ends()
    assert_never(entry)


class Suggestions(CluedoKind[Suggestion]):
    verbs = (Word("typed in a Cluedo entry", "suggests"),)
    SHOWS, SKIPPED = Word("typed in a Cluedo entry", "shows, shows a card"), Word("typed in a Cluedo entry", "skipped")
    NOBODY = Word("typed in a Cluedo entry", "nobody, nobody shows")

    def read(self, said: Statement, reader: Reader) -> Suggestion:
        named, _colon, answers = said.rest.partition(":")
        asker, cards = reader.player(said.who), reader.heard(named)
        shows, skipped, nobody = [], [], False
        for text in items(answers):
            if reader.means(text, self.NOBODY) and not reader.setup.player_names.exactly(text):
                nobody = True
            elif not (answer := reader.by_someone(text, self.SHOWS, self.SKIPPED)):
                raise Unreadable(
                    'Cannot read the answer "{text}". Write "Dee shows", "Dee shows pipe", "Dee skipped"'
                    ' or "nobody shows".',
                    text=text[:80],
                )
            elif answer.word == self.SHOWS:
                shows.append(Show(reader.player(answer.who), reader.card(answer.rest) if answer.rest else None))
            elif answer.rest:
                raise Unreadable('Nothing may follow "{text}".', text=text.removesuffix(answer.rest).strip())
            else:
                skipped.append(reader.player(answer.who))
        if not shows and not nobody:
            raise Unreadable('Say who showed a card: end with ": Dee shows" or ": nobody shows".')
        if shows and nobody:
            raise Illegal("Either somebody showed a card or nobody did, not both.")
        return Suggestion(asker, cards, tuple(shows), tuple(skipped)).filled_in()

    def write(self, entry: Suggestion, pen: Pen) -> str:
        skipped = [f"{pen.name(player)} skipped" for player in entry.skipped]
        shows = [f"{pen.name(player)} shows {pen.key(card) if card else ''}".rstrip() for player, card in entry.shows]
        answers = skipped + (shows or ["nobody shows"])
        cards = listed(pen.key(card) if card else UNHEARD for card in entry.by_category)
        return f"{pen.name(entry.asker)} suggests {cards}: {listed(answers)}"

    def say(self, entry: Suggestion, game: Game) -> str:
        parts = [asks(entry)]
        if passed := game.passed(entry):
            parts.append(ngettext("{players} passes.", "{players} pass.", len(passed), players=together(passed)))
        if entry.skipped:
            parts.append(_("Answer missed: {players}.", players=entry.skipped))
        for player, card in entry.shows:
            if card:
                parts.append(_("{player} shows {card}.", player=player, card=label(card)))
            else:
                parts.append(_("{player} shows a card.", player=player))
        return " ".join(parts if entry.shows else [*parts, _("Nobody shows a card.")])


class Accusations(CluedoKind[Accusation]):
    verbs = (Word("typed in a Cluedo entry", "accuses"),)

    def read(self, said: Statement, reader: Reader) -> Accusation:
        named, _colon, verdict = said.rest.partition(":")
        entry = Accusation(reader.player(said.who), reader.triple(named), reader.means(verdict, RIGHT))
        if not entry.right and not reader.means(verdict, WRONG):
            raise Unreadable('End an accusation with ": right" or ": wrong".')
        return entry

    def write(self, entry: Accusation, pen: Pen) -> str:
        return f"{pen.name(entry.accuser)} accuses {pen.keys(entry.cards)}: {'right' if entry.right else 'wrong'}"

    def say(self, entry: Accusation, game: Game) -> str:
        values = {"player": entry.accuser, "cards": labels(entry.cards)}
        if entry.right:
            return _("{player} accuses {cards}: right. {player} wins.", **values)
        return _("{player} accuses {cards}: wrong. {player} now only answers.", **values)


def _owner_and_cards(said: Statement, reader: Reader) -> tuple[str, tuple[Card, ...]]:
    owner, colon, cards = said.rest.partition(":")
    if not colon:
        raise Unreadable('Write it as "{keyword} Ann: plum, rope, hall".', keyword=said.word.written)
    return reader.owner(owner), reader.cards(cards)


class Hands(CluedoKind[Hand]):
    keywords = (Word("typed in a Cluedo entry", "hand"),)

    def read(self, said: Statement, reader: Reader) -> Hand:
        return Hand(*_owner_and_cards(said, reader))

    def write(self, entry: Hand, pen: Pen) -> str:
        return f"hand {pen.name(entry.owner)}: {pen.keys(entry.cards)}"

    def say(self, entry: Hand, game: Game) -> str:
        return _("{owner} has {cards}, and no other card.", owner=subject(entry.owner), cards=all_of(entry.cards))


class Reveals(CluedoKind[Reveal]):
    keywords = (Word("typed in a Cluedo entry", "reveal"),)

    def read(self, said: Statement, reader: Reader) -> Reveal:
        return Reveal(*_owner_and_cards(said, reader))

    def write(self, entry: Reveal, pen: Pen) -> str:
        return f"reveal {pen.name(entry.owner)}: {pen.keys(entry.cards)}"

    def say(self, entry: Reveal, game: Game) -> str:
        return _("For the review: {owner} had {cards}.", owner=mention(entry.owner), cards=all_of(entry.cards))


_NOTED: dict[Word, Literal["has", "lacks", "has one of"]] = {
    HAS: "has",
    Word("typed in a Cluedo entry", "lacks"): "lacks",
    Word("typed in a Cluedo entry", "has one of"): "has one of",
}


class Notes(CluedoKind[Note]):
    verbs = tuple(_NOTED)

    def read(self, said: Statement, reader: Reader) -> Note:
        cards = reader.cards if said.word == HAS else reader.any_cards
        return Note(reader.owner(said.who), _NOTED[said.word], cards(said.rest))

    def write(self, entry: Note, pen: Pen) -> str:
        return f"{pen.name(entry.owner)} {entry.verb} {pen.keys(entry.cards)}"

    def say(self, entry: Note, game: Game) -> str:
        if entry.verb == "has one of":
            return clause(Fact(entry.owner, "one", entry.cards))
        return holding(entry.owner, entry.cards, entry.verb == "has")


class Sightings(CluedoKind[Sighting]):
    verbs = (Word("typed in a Cluedo entry", "sees, sees that, see, see that"),)

    def read(self, said: Statement, reader: Reader) -> Sighting:
        # With all the verbs of a note, so that "has one of" is not taken for "has".
        seen = reader.by_someone(said.rest, *_NOTED)
        if seen and not seen.rest:
            seen = reader.with_its_verb_last(seen)
        if not seen or seen.word != HAS:
            raise Unreadable('Write it as "Ann sees Bob has rope", or "everyone sees Bob has rope".')
        return Sighting(reader.viewers(said.who), reader.owner(seen.who), reader.cards(seen.rest))

    def write(self, entry: Sighting, pen: Pen) -> str:
        viewers = listed(map(pen.name, entry.viewers)) or EVERYONE.written
        return f"{viewers} sees {pen.name(entry.owner)} has {pen.keys(entry.cards)}"

    def say(self, entry: Sighting, game: Game) -> str:
        values = {"players": together(entry.viewers), "owner": mention(entry.owner), "cards": all_of(entry.cards)}
        if not (count := len(entry.viewers)):
            return _("Everyone sees that {owner} has {cards}.", **values)
        return ngettext(
            "{players} sees that {owner} has {cards}.", "{players} see that {owner} has {cards}.", count, **values
        )


class Pawns(CluedoKind[Stands]):
    """With a keyword, the pawn is mine."""

    IS_SUMMONED = Word("typed in a Cluedo entry", "is summoned to")
    SUMMONED = Word("typed in a Cluedo entry", "summoned, summoned to")
    verbs = (Word("typed in a Cluedo entry", "is in"), IS_SUMMONED)
    keywords = (Word("typed in a Cluedo entry", "in, I am in"), SUMMONED)

    def read(self, said: Statement, reader: Reader) -> Stands:
        player = reader.player(said.who) if said.who else reader.setup.as_me()
        named, _colon, detail = (part.strip() for part in said.rest.partition(":"))
        place = reader.place(named)
        if place.inside and (said.word in (self.IS_SUMMONED, self.SUMMONED) or reader.means(detail, self.SUMMONED)):
            return Stands(player, place._replace(summoned=True))
        if place == CORRIDOR and (on_the_way := reader.on_the_way(detail)):
            return Stands(player, on_the_way)
        if detail:
            raise Unreadable(
                'Write it as "Ann is in hall", "Ann is in hall: summoned", "Ann is in a corridor"'
                ' or "Ann is in a corridor: 3 to hall".'
            )
        return Stands(player, place)

    def write(self, entry: Stands, pen: Pen) -> str:
        (room, steps, summoned), start = entry.place, f"{pen.name(entry.player)} is in"
        if not room:
            return f"{start} a corridor"
        if steps:
            return f"{start} a corridor: {steps} to {pen.key(room)}"
        return f"{start} {pen.key(room)}: summoned" if summoned else f"{start} {pen.key(room)}"

    def say(self, entry: Stands, game: Game) -> str:
        return _("The pawn of {player} is {place}.", player=entry.player, place=where(entry.place))


class Leavings(CluedoKind[Leaves]):
    verbs = (Word("typed in a Cluedo entry", "leaves, goes to bed"),)
    SHARED = Word("typed in a Cluedo entry", "shared, shared out")
    GETS, NOTHING = Word("typed in a Cluedo entry", "gets, got"), Word("typed in a Cluedo entry", "nothing, none")

    def read(self, said: Statement, reader: Reader) -> Leaves:
        player, (stray, _colon, detail) = reader.player(said.who), said.rest.partition(":")
        check_nothing_follows(said._replace(rest=stray.strip()))
        how, *rest = items(detail) or [""]
        shared = reader.means(how, self.SHARED)
        if not rest and (shared or not how):
            return Leaves(player, shared)
        if not shared or not (got := reader.by_someone(listed(rest), self.GETS)) or not got.rest:
            raise Unreadable(
                'If the cards were shared out, write "Dee leaves: shared". To add all that you got,'
                ' write "Dee leaves: shared, Ann gets rope, hall" or "… Ann gets nothing".'
            )
        is_nothing = reader.means(got.rest, self.NOTHING) and not reader.deck.names.exactly(got.rest)
        return Leaves(player, shared, Hand(reader.player(got.who), () if is_nothing else reader.cards(got.rest)))

    def write(self, entry: Leaves, pen: Pen) -> str:
        gets = f", {pen.name(entry.gets.owner)} gets {pen.keys(entry.cards) or 'nothing'}" if entry.gets else ""
        return f"{pen.name(entry.player)} leaves" + (f": shared{gets}" if entry.shared or gets else "")

    def say(self, entry: Leaves, game: Game) -> str:
        if not entry.shared:
            return _("{player} leaves, and no longer asks or answers.", player=entry.player)
        shared = _("{player} leaves, and their cards are shared out unseen.", player=entry.player)
        if not entry.gets:
            return shared
        if not entry.cards:
            return shared + " " + _("{player} gets none.", player=entry.gets.owner)
        return shared + " " + _("{player} gets {cards}.", player=entry.gets.owner, cards=all_of(entry.cards))


class Comebacks(CluedoKind[Returns]):
    verbs = (Word("typed in a Cluedo entry", "returns, is back"),)

    def read(self, said: Statement, reader: Reader) -> Returns:
        check_nothing_follows(said)
        return Returns(reader.player(said.who))

    def write(self, entry: Returns, pen: Pen) -> str:
        return f"{pen.name(entry.player)} returns"

    def say(self, entry: Returns, game: Game) -> str:
        return _("{player} is back, and answers again.", player=entry.player)


_TICKS: dict[Tick, Word] = {
    "yes": Word("typed for a mark", "yes, ✓"),
    "no": Word("typed for a mark", "no, ✗, x"),
    "maybe": Word("typed for a mark", "maybe, ?"),
    "blank": Word("typed for a mark", "blank"),
}


class PencilMarks(CluedoKind[Pencil]):
    keywords = (Word("typed in a Cluedo entry", "pencil"),)

    def read(self, said: Statement, reader: Reader) -> Pencil:
        cell, _colon, mark = said.rest.partition(":")
        card, *owners = items(cell) or [""]
        ticks = [tick for tick, word in _TICKS.items() if reader.means(mark, word)]
        if not ticks or owners[1:]:
            raise Unreadable('Write it as "pencil rope: no" or "pencil rope, Bob: yes"; also "maybe" or "blank".')
        return Pencil(reader.card(card), ticks[0], *map(reader.owner, owners))

    def write(self, entry: Pencil, pen: Pen) -> str:
        owner = "" if entry.owner == ENVELOPE else f", {pen.name(entry.owner)}"
        return f"pencil {pen.key(entry.card)}{owner}: {entry.tick}"

    def say(self, entry: Pencil, game: Game) -> str:
        cell = label(entry.card) + ("" if entry.owner == ENVELOPE else f", {mention(entry.owner)}")
        if entry.tick == "blank":
            return _("The mark is rubbed out: {cell}.", cell=cell)
        return _("Marked {mark}: {cell}.", mark=SIGNS[entry.tick], cell=cell)


class Switches(CluedoKind[Switch]):
    keywords = (Word("typed in a Cluedo entry", "switch to"),)

    def read(self, said: Statement, reader: Reader) -> Switch:
        return Switch(find_way(said.rest))

    def write(self, entry: Switch, pen: Pen) -> str:
        return f"switch to {entry.way}"

    def say(self, entry: Switch, game: Game) -> str:
        return _("The way to play is now: {way}.", way=way_name(entry.way))


class Ends(CluedoKind[End]):
    keywords = (Word("typed in an entry", "end"),)
    WINS = Word("typed in a Cluedo entry", "wins")

    def read(self, said: Statement, reader: Reader) -> End:
        player, _space, verb = said.rest.rpartition(" ")
        if player and reader.means(verb, self.WINS):
            return End(reader.player(player))
        check_nothing_follows(said)
        return End()

    def write(self, entry: End, pen: Pen) -> str:
        return f"end: {pen.name(entry.winner)} {self.WINS.written}" if entry.winner else "end"

    def say(self, entry: End, game: Game) -> str:
        return _("{player} won.", player=entry.winner) if entry.winner else _("The game is over.")


GRAMMAR: Grammar[Entry, Reader] = Grammar(CluedoKind)
AS_IT_IS = Pen()


def read_entry(text: str, reader: Reader) -> Entry:
    """A line is first somebody's, so a player may be called Pawn, or Hand Luke."""
    ways = GRAMMAR.ways_to_read(text, typed=reader.typed)
    if ways[1:]:
        ways = [said for said in ways if not said.who or reader.is_someone(said.who)] or ways[-1:]
    if not (entry := GRAMMAR.read(ways, reader)):
        raise Unreadable(
            'Cannot read "{text}". Entries look like "Bob suggests green, pipe, hall: Dee shows",'
            ' "Bob has rope", "Bob lacks rope" or "Bob accuses plum, pipe, study: wrong".',
            text=text[:80],
        )
    return entry


def write_entry(entry: Entry, pen: Pen = AS_IT_IS) -> str:
    return kind_of(entry).write(entry, pen)


def said(entry: Entry, game: Game) -> str:
    return kind_of(entry).say(entry, game)


def numbered(entry: Entry, game: Game) -> str:
    """The entry, with the number of its turn if it is one."""
    if isinstance(entry, Suggestion | Accusation):
        return _("Turn {turn}: {said}", turn=game.turn_at(entry.line), said=said(entry, game))
    return said(entry, game)
