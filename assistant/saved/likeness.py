"""How alike two journals are: by their identity, or else by their date, their players and their entries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property

from assistant.journal.names import fold
from assistant.saved.listing import Listed
from assistant.season.people import People

# Two games may well begin alike by chance, but not for so many rounds or turns.
BEYOND_CHANCE = 4
# A corrected bid changes one player's figures, and corrected tricks those of two.
MOST_FIGURES_CORRECTED = 2

Move = tuple[str, frozenset[tuple[str, str]]]
"""A round or a turn: its label, and what each person did in it."""


class Likeness(IntEnum):
    NONE = 0
    UNBEGUN = 1
    """One of them has nothing to go by but its table."""
    NEARLY_THE_RESULT = 2
    NEARLY_THE_MOVES = 3
    SLIGHT = 4
    """The same totals, or the same single move. So might two real games be."""
    THE_MOVES = 5
    """As far as both go."""


class Traits:
    """What one journal is known by."""

    def __init__(self, entry: Listed, people: People) -> None:
        self.entry, self.seen = entry, entry.known
        self._people = people

    @cached_property
    def people(self) -> list[str]:
        return [self._person(player) for player in self.seen.players]

    @property
    def logger(self) -> str | None:
        return self.seen.logger and self._person(self.seen.logger)

    def _person(self, player: str) -> str:
        return fold(self._people.kept_name(player) or player)

    @cached_property
    def _rows(self) -> list[list[str]]:
        return [row.split(",") for row in self.seen.moves.split(";") if row]

    def moves(self, people: Sequence[str]) -> set[Move]:
        """With its players under these names."""
        return {
            (label, frozenset((who, did) for who, did in zip(people, row, strict=True) if did))
            for label, *row in self._rows
        }

    @cached_property
    def clues(self) -> set[object]:
        """Whatever its players are called, a like journal shares one of these. They spare comparing every pair."""
        moves = {(label, *sorted(row)) for label, *row in self._rows}
        return moves | ({tuple(sorted(self.seen.totals))} if self.seen.over and self.seen.totals else set())

    @property
    def began_at_a_table(self) -> bool:
        """It then has the only identity that its game can have."""
        return not self.seen.is_late and not self.seen.imported

    def is_labelled_unlike(self, other: "Traits") -> bool:
        pairs = [(self.seen.title, other.seen.title), (self.seen.event, other.seen.event)]
        return any(own and others and fold(own) != fold(others) for own, others in pairs)


class Pair:
    def __init__(self, one: Traits, other: Traits) -> None:
        self.one, self.other = one, other
        self.have_one_table = set(one.people) == set(other.people)
        self.have_one_date = one.seen.date == other.seen.date

    @cached_property
    def _names(self) -> Sequence[str]:
        """The other's players, as the one calls them: by their seats, if at most half go by other names."""
        ours, theirs = self.one.people, self.other.people
        if self.have_one_table or len(ours) != len(theirs):
            return theirs
        turned = [[*ours[first:], *ours[:first]] for first in range(len(ours))]
        return next((names for names in turned if 2 * sum(map(str.__eq__, names, theirs)) >= len(ours)), theirs)

    @cached_property
    def _moves(self) -> tuple[set[Move], set[Move]]:
        return self.one.moves(self.one.people), self.other.moves(self._names)

    @cached_property
    def _shared(self) -> int:
        return len(set.intersection(*self._moves))

    @property
    def _share_most_moves(self) -> bool:
        return 2 * self._shared > min(map(len, self._moves))

    @cached_property
    def agreeing_totals(self) -> int:
        ours, theirs = (set(zip(each.people, each.seen.totals, strict=False)) for each in (self.one, self.other))
        return len(ours & theirs)

    @property
    def one_has_all_the_scores(self) -> bool:
        ours, theirs = self._moves
        if not self.other.seen.over or (theirs and theirs < ours):
            return theirs <= ours and bool(ours or not self.one.seen.over)
        all_agree = self.agreeing_totals == len(self.other.people) and (bool(ours) or self.have_one_table)
        return theirs <= ours and self.one.seen.over and all_agree

    @property
    def have_one_logger(self) -> bool:
        ours, theirs = self.one.logger, self.other.logger
        if not ours or not theirs or ours == theirs:
            return ours == theirs or None in (ours, theirs)
        were_renamed = theirs not in self.one.people and ours not in self.other.people
        return were_renamed and self.one.people.index(ours) == self.other.people.index(theirs)

    @property
    def have_one_identity(self) -> bool:
        """Not if a journal served as the form for another day's game."""
        if not self.one.seen.identity or self.one.seen.identity != self.other.seen.identity:
            return False
        if self.have_one_date or not (self.one.seen.moves and self.other.seen.moves):
            return True
        by_seat = len(self.one.clues & self.other.clues)
        return by_seat > 0 and 2 * by_seat >= min(len(self.one.clues), len(self.other.clues)) - 1

    @cached_property
    def likeness(self) -> Likeness:
        """Whatever their dates."""
        if all(self._moves):
            return self._likeness_of_the_moves
        if not self.have_one_table:
            return Likeness.NONE
        if not (self.one.seen.over and self.other.seen.over):
            return Likeness.UNBEGUN if self.one.seen.is_late and self.other.seen.is_late else Likeness.NONE
        if self.agreeing_totals == len(self.one.people):
            return Likeness.SLIGHT
        are_points = not set(self.one.seen.totals) <= {0, 1}  # Not only who won.
        is_near = are_points and 2 * self.agreeing_totals >= len(self.one.people)
        return Likeness.NEARLY_THE_RESULT if is_near else Likeness.NONE

    @property
    def _likeness_of_the_moves(self) -> Likeness:
        shorter, longer = sorted(self._moves, key=len)
        was_corrected = self.one.seen.corrections or self.other.seen.corrections
        if not self.have_one_table and self._shared < (2 if was_corrected else BEYOND_CHANCE):
            return Likeness.NONE
        if shorter <= longer and self._shared > 1:
            return Likeness.THE_MOVES
        if shorter <= longer:
            first = self.one if shorter is self._moves[0] else self.other
            went_on = not first.seen.over and not (self.one.began_at_a_table or self.other.began_at_a_table)
            return Likeness.SLIGHT if went_on or (shorter == longer and self.one.seen.over) else Likeness.NONE
        if self._shared >= BEYOND_CHANCE:
            return Likeness.NEARLY_THE_MOVES if self._share_most_moves else Likeness.NONE
        is_a_correction = len(_figures(shorter) - _figures(longer)) <= MOST_FIGURES_CORRECTED
        is_near = self._shared > 1 and is_a_correction and self.one.seen.date
        return Likeness.NEARLY_THE_MOVES if is_near else Likeness.NONE

    @property
    def are_twins(self) -> bool:
        """One sheet had the same result twice in an evening. No earlier release saved such a game twice by mistake."""
        one, other = self.one.seen, self.other.seen
        return bool(one.imported) and one == other and len(self._moves[0]) < BEYOND_CHANCE and one.is_late

    @property
    def are_two_logged_plays(self) -> bool:
        """A log has an identity for each of its plays."""
        one, other = self.one.seen, self.other.seen
        return bool(one.log) and one.log == other.log and one.identity != other.identity

    @property
    def are_two_games(self) -> bool:
        one, other = self.one.seen, self.other.seen
        are_told_apart = not one.is_late and not other.is_late and one.identity != other.identity
        return self.are_twins or self.are_two_logged_plays or (are_told_apart and self.have_one_logger)

    @property
    def are_copies(self) -> bool:
        """Of one journal, and so surely that only one of them is counted."""
        if not self.have_one_logger or self.are_two_games:
            return False
        if self.have_one_stamp:
            return True
        if not self.have_one_date or not (self.one.seen.is_late or self.other.seen.is_late):
            return False
        if self.likeness is Likeness.SLIGHT:
            has_a_source = self.one.seen.date or (self.one.seen.imported and self.other.seen.imported)
            return bool(has_a_source) and not self.one.is_labelled_unlike(self.other)
        return self.likeness in (Likeness.THE_MOVES, Likeness.NEARLY_THE_MOVES)

    @property
    def may_be_scored_twice(self) -> bool:
        """By two scorers, each of whom started it. Only they can say so."""
        is_long = self.have_one_date and self.have_one_table and self._shared >= BEYOND_CHANCE
        return is_long and self.are_two_games and self._share_most_moves

    @property
    def have_one_stamp(self) -> bool:
        """Journals that were never stamped share an identity whenever they hold the same, and that proves less."""
        return self.have_one_identity and (self.one.seen.is_stamped or self.other.seen.is_stamped)

    @property
    def are_logs_of_one_game(self) -> bool:
        """By two of its players, either of whom may have missed or mistaken some turns."""
        if self.have_one_logger:
            return False
        if self.have_one_identity:
            return True
        if not self.have_one_date or not self._share_most_moves:
            return False
        names = dict(zip(self.other.seen.players, self._names, strict=True))
        ours = [self.one.people[self.one.seen.players.index(winner)] for winner in self.one.seen.winners]
        theirs = [names[winner] for winner in self.other.seen.winners]
        return ours == theirs or not ours or not theirs or self._shared >= BEYOND_CHANCE


def _figures(moves: Iterable[Move]) -> set[tuple[str, tuple[str, str]]]:
    return {(label, figure) for label, figures in moves for figure in figures}


class Index:
    """Finds the few journals that are worth comparing with another."""

    def __init__(self, journals: Iterable[Traits] = ()) -> None:
        self._by_clue: dict[object, list[Traits]] = defaultdict(list)
        for each in journals:
            self.add(each)

    def add(self, journal: Traits) -> None:
        for clue in journal.clues:
            self._by_clue[clue].append(journal)

    def like(self, journal: Traits) -> Iterator[Traits]:
        """Those with its totals, or with about half of their moves in common."""
        shared = Counter[Traits]()
        for clue in journal.clues:
            shared.update(self._by_clue.get(clue, ()))
        for other, count in shared.items():
            if 2 * (count + 1) > min(len(journal.clues), len(other.clues)):
                yield other
