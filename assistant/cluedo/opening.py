"""A new game: what is chosen for it, what is worth asking, and its first lines."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from assistant.cluedo.journal import replay
from assistant.cluedo.notation.header import RESERVED
from assistant.cluedo.notation.kinds import Pen, write_entry
from assistant.cluedo.rules.answering import read_rules
from assistant.cluedo.rules.board import find_board
from assistant.cluedo.rules.deck import CATEGORIES, SUSPECT, Card, Deck, custom_deck
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE, TABLE, Setup, check_seats, written_sizes
from assistant.cluedo.rules.ways import WayToPlay
from assistant.journal.changes import Rewrite
from assistant.journal.lines import VERSION, Line, first_word, listed
from assistant.journal.names import check_names
from assistant.journal.refusal import Choose, Illegal, before_any_journal
from assistant.journal.set_up import EVENT, differing, label_lines, name_after, restated
from assistant.journal.snapshot import Snapshot


def usual_face_down(players: Sequence[str]) -> int:
    """Two players would each know the other's hand too soon, so they put four cards aside."""
    return 4 if len(players) == 2 else 0


@dataclass(frozen=True)
class NewGame:
    """Players and cards are as someone typed them."""

    players: Sequence[str]
    deck: Deck
    me: str | None = None
    hand: Sequence[str] = ()
    cards: Sequence[int | None] = ()
    rules: Sequence[str] = ()
    face_up: Sequence[str] = ()
    face_down: int | None = 0
    """None: as many as is usual for these players."""
    aliases: Sequence[str] = ()
    """Lines that give an edition's cards more names."""
    event: str = ""
    board: str = ""
    """Empty for the one in the edition's box."""
    pawn: str = ""
    forgetful: Sequence[str] = ()
    way: WayToPlay | None = None

    @classmethod
    def of(cls, game: Game) -> Self:
        """What would have to be chosen for the set-up that a game has now."""
        setup, hand = game.setup, game.my_hand
        return cls(
            setup.players,
            setup.deck,
            me=setup.me,
            hand=[card.key for card in hand.cards] if hand else (),
            cards=setup.cards or (),
            rules=sorted(setup.rules),
            face_up=[card.key for card in setup.face_up],
            face_down=setup.face_down,
            event=setup.event,
            forgetful=setup.forgetful,
            way=setup.way,
            board=setup.stated_board,
            pawn=setup.stated_pawn.key if setup.stated_pawn else "",
        )

    @classmethod
    def after(cls, journal: Snapshot[Game]) -> Self:
        """A rematch: all but what came of the deal."""
        chosen = cls.of(replay(journal.lines, check=False))
        aliases = [text for _number, text in journal.set_up_lines if first_word(text)[0] == "alias"]
        return replace(chosen, hand=(), cards=(), face_up=(), aliases=aliases if chosen.deck.edition else ())

    def for_players(self, players: Sequence[str]) -> Self:
        """The same options at another table. If I am not at it, I look on."""
        forgetful = [player for player in self.forgetful if player in players]
        return replace(self, players=players, me=self.me if self.me in players else None, forgetful=forgetful)

    def setup(self) -> Setup:
        """The table so far; refused if the game could not start like this."""
        with before_any_journal():
            return replay(self.lines(None)).setup

    def worth_asking(self) -> list[str]:
        """The choices that matter at this table, in the order in which to ask for them."""
        setup = self.setup()
        uneven = setup.dealt % len(setup.players)
        matters = {
            "me": True,
            "face_down": usual_face_down(self.players),
            "hand": setup.me,
            "face_up": uneven,
            "cards": uneven,
        }
        return [choice for choice, asked in matters.items() if asked]

    def lines(self, today: datetime.date | None) -> list[str]:
        deck, rules = self.deck, frozenset(rule for text in self.rules for rule in read_rules(text))
        setup = Setup(deck, check_names(self.players, RESERVED), rules=rules)
        check_seats(deck, self.players)
        if self.hand and self.me is None:
            raise Illegal("A hand needs its owner: say who you are.").remedied_by(Choose("me"))
        me = None if self.me is None else setup.find_player(self.me)
        optional = {
            "way": self.way,
            "rules": listed(setup.rules_in_force),
            "face-up": listed(card.key for card in deck.find_all(self.face_up)),
            "face-down": usual_face_down(self.players) if self.face_down is None else self.face_down,
            "cards": listed(written_sizes(self.cards)) if set(self.cards) - {None} else "",
            "board": self.board and find_board(self.board),
            "forgetful": listed(dict.fromkeys(map(setup.find_player, self.forgetful))),
            "me": me,
            "pawn": self.pawn and deck.find_in(SUSPECT, self.pawn).key,
            f"hand {me}:": listed(card.key for card in deck.find_all(deck.split(self.hand))),
        }
        return [
            f"cluedo {VERSION}",
            *([f"date {today.isoformat()}"] if today else []),
            *label_lines(EVENT, self.event),
            *_deck_lines(deck),
            *self.aliases,
            f"players {listed(setup.players)}",
            *(f"{keyword} {value}" for keyword, value in optional.items() if value),
        ]


def with_set_up(
    journal: Snapshot[Game], chosen: NewGame, date: datetime.date | None, names: Mapping[str, str]
) -> Rewrite:
    """A game that has begun, as if it had been started like this. `names` are the players' names from now on."""
    game = replay(journal.lines, check=False)
    _format, *was = NewGame.of(game).lines(game.setup.date)
    _format, *now = chosen.lines(date)
    setup = chosen.setup()
    hand = [Line(game.my_hand.line, "hand")] if game.my_hand else []
    entries = {}
    if setup.players != game.setup.players or setup.deck.cards != game.setup.deck.cards:
        pen = _pen(successors(game.setup.deck, setup.deck), names)
        entries = {entry.line: write_entry(entry, pen) for entry in game.entries if entry is not game.my_hand}
    return restated(journal.lines, [*journal.set_up_lines, *hand], differing(was, now), entries)


def with_name(journal: Snapshot[Game], player: str, name: str) -> Rewrite:
    game = replay(journal.lines, check=False)
    players = check_names([name if other == player else other for other in game.setup.players], RESERVED)
    names, chosen = dict(zip(game.setup.players, players, strict=True)), NewGame.of(game)
    me, forgetful = chosen.me and names[chosen.me], [names[other] for other in chosen.forgetful]
    return with_set_up(journal, replace(chosen, players=players, me=me, forgetful=forgetful), game.setup.date, names)


def with_forgetful(journal: Snapshot[Game], players: Sequence[str]) -> Rewrite:
    """These, and no others."""
    wanted = {"forgetful": [f"forgetful {listed(players)}"] if players else []}
    return restated(journal.lines, journal.set_up_lines, wanted)


def successors(old: Deck, new: Deck) -> dict[Card, Card]:
    """What each card is in the new deck. Among one's own cards, a new name in place of an old one is a correction."""
    same = {card: card for card in old.cards if card in new.cards}
    if old.edition or new.edition:
        return same
    in_one_place = (
        pair for rows in zip(old.categories, new.categories, strict=True) for pair in zip(*rows, strict=False)
    )
    return {was: now for was, now in in_one_place if now not in old.cards} | same


def with_names(deck: Deck, categories: Sequence[Sequence[str]]) -> Deck:
    """One's own cards, as their names were typed over. Each keeps its aliases."""
    new = custom_deck(categories)
    for was, now in successors(deck, new).items():
        new = new.with_aliases(now, was.aliases)
    return new


def _pen(cards: Mapping[Card, Card], names: Mapping[str, str]) -> Pen:
    """It writes the players' and the cards' new names, and refuses a card that the new deck lacks."""

    def key(card: Card) -> str:
        if card not in cards:
            raise Illegal("{card} is already named in this game, and that edition does not have it.", card=card)
        return cards[card].key

    return Pen(lambda owner: owner if owner in (ENVELOPE, TABLE) else name_after(owner, names), key)


def _deck_lines(deck: Deck) -> list[str]:
    """Custom cards are written out, so that the journal needs no other file."""
    if deck.edition:
        return [f"edition {deck.edition}"]
    lines = [f"{category} {listed(cards)}" for category, cards in zip(CATEGORIES, deck.categories, strict=True)]
    return lines + [f"alias {card.key}: {listed(card.aliases)}" for card in deck.cards if card.aliases]
