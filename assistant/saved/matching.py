"""Which of the journals that are here each arriving one is a copy of."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from assistant.journal.lines import date, with_day_for_month
from assistant.saved.likeness import BEYOND_CHANCE, Index, Likeness, Pair, Traits
from assistant.saved.meeting import Arriving, is_from_that_sheet

Closeness = tuple[bool, bool, Likeness, bool, bool]


def matches(here: Sequence[Traits], arriving: Mapping[Traits, Arriving]) -> dict[Traits, Traits]:
    """The closest pairs come first. A saved game stands for one of them: an evening may have had one result twice."""
    by_key: dict[object, list[Traits]] = defaultdict(list)
    for saved in here:
        for key in (*_names_of(saved), *_weak_clues(saved), _table_of(saved), *_unbegun_at(saved)):
            by_key[key].append(saved)
    found: dict[Traits, Traits] = {}

    def match(pairs: list[Pair]) -> None:
        ranked = [(closeness, pair) for pair in pairs if (closeness := _closeness(pair, arriving[pair.other]))]
        ranked.sort(key=lambda each: each[0], reverse=True)
        claimed = set(found.values())
        for _closeness_of_it, pair in ranked:
            if pair.other not in found and pair.one not in claimed:
                claimed.add(found.setdefault(pair.other, pair.one))
        claimants = {saved: new for new, saved in found.items()}
        for _closeness_of_it, pair in ranked:
            if pair.other not in found and Pair(claimants[pair.one], pair.other).are_copies:  # Its sender had it twice.
                found[pair.other] = pair.one

    def sharing(keys: Sequence[object]) -> list[Traits]:
        return [saved for key in keys for saved in by_key.get(key, ())]

    match([Pair(saved, new) for new in arriving for saved in dict.fromkeys(sharing(_names_of(new)))])
    if unknown := [new for new in arriving if new not in found]:
        index, pairs = Index(here), []
        for new in unknown:
            table = _table_of(new)
            keys = [*_weak_clues(new), ("unbegun", table), *([table] if _unbegun_at(new) else [])]
            pairs += [Pair(saved, new) for saved in dict.fromkeys([*index.like(new), *sharing(keys)])]
        match(pairs)
        # A sheet whose other games are known may have had a name, a date or a column mended.
        claimed, is_known = set(found.values()), any(pair.seen.imported for pair in found.values())
        for pair in pairs:
            if (
                pair.other not in found
                and pair.one not in claimed
                and _was_mended(pair, arriving[pair.other], is_known)
            ):
                claimed.add(found.setdefault(pair.other, pair.one))
    return found


def _was_mended(pair: Pair, arriving: Arriving, is_a_known_sheet: bool) -> bool:
    if arriving.sheet is None or not pair.one.seen.is_as_imported or pair.one.is_labelled_unlike(pair.other):
        return False
    if pair.are_two_logged_plays:
        return False
    is_that_sheet = is_from_that_sheet(pair.one, arriving)
    if pair.have_one_table and pair.have_one_date:
        return is_that_sheet and not pair.one.seen.moves and pair.agreeing_totals > 0
    if pair.have_one_table:
        is_long = pair.likeness is Likeness.THE_MOVES and len(pair.one.clues) > BEYOND_CHANCE
        is_equal = pair.likeness >= Likeness.SLIGHT and pair.one.clues == pair.other.clues
        return is_equal and (is_a_known_sheet or (is_long and is_that_sheet))
    ours, theirs = pair.one, pair.other
    has_one_new_name = len(set(ours.people) ^ set(theirs.people)) == 2 and len(ours.people) > 2
    is_no_chance = is_that_sheet or arriving.title != arriving.sheet  # It is one of several.
    is_renamed = has_one_new_name and ours.seen.totals == theirs.seen.totals
    has_other_columns = pair.agreeing_totals == min(len(ours.people), len(theirs.people))
    are_points = not ours.seen.moves and not set(ours.seen.totals) <= {0, 1}
    return is_no_chance and pair.have_one_date and (is_renamed or (are_points and has_other_columns))


def _names_of(journal: Traits) -> list[object]:
    return [name for name in (journal.seen.identity, journal.seen.imported) if name]


def _weak_clues(journal: Traits) -> Iterator[object]:
    """By one of them a result is found whose other totals have changed."""
    if journal.seen.over:
        yield from ((journal.seen.date, *total) for total in zip(journal.people, journal.seen.totals, strict=False))


def _table_of(journal: Traits) -> object:
    return journal.seen.date, frozenset(journal.people)


def _unbegun_at(journal: Traits) -> list[object]:
    return [] if journal.seen.moves or journal.seen.over else [("unbegun", _table_of(journal))]


def _closeness(pair: Pair, arriving: Arriving) -> Closeness | None:
    """None for two games, and for two players' journals of one."""
    ours, theirs = pair.one.seen, pair.other.seen
    if not ours.players or not theirs.players:  # It needs mending.
        return (True, False, Likeness.NONE, False, False) if ours.identity == theirs.identity else None
    if not pair.have_one_logger or pair.are_two_logged_plays:
        return None
    has_its_identity = pair.have_one_stamp
    has_its_source = bool(ours.imported) and ours.imported == theirs.imported
    are_of_two_events = not ours.date and pair.likeness < Likeness.THE_MOVES and pair.one.is_labelled_unlike(pair.other)
    if not has_its_identity and (are_of_two_events or not (has_its_source or _seems_the_same(pair, arriving))):
        return None
    return has_its_identity, has_its_source, pair.likeness, pair.have_one_date, ours == theirs


def _seems_the_same(pair: Pair, arriving: Arriving) -> bool:
    ours, theirs = pair.one.seen, pair.other.seen
    if (pair.one.began_at_a_table and pair.other.began_at_a_table) or not pair.likeness:
        return False
    if pair.likeness is Likeness.NEARLY_THE_RESULT:
        is_of_one_evening = ours.date or is_from_that_sheet(pair.one, arriving)
        return pair.have_one_date and bool(is_of_one_evening) and not pair.one.is_labelled_unlike(pair.other)
    if pair.have_one_date:
        return (
            pair.likeness is not Likeness.SLIGHT
            or bool(ours.imported or theirs.imported)
            or not pair.one.is_labelled_unlike(pair.other)
        )
    # A sheet may have had no date, or have been read with the day for the month.
    may_be_one_day = not ours.date or not theirs.date or str(with_day_for_month(date(ours.date))) == theirs.date
    is_alike = (
        pair.likeness >= Likeness.SLIGHT and ours.over and theirs.over and not pair.one.is_labelled_unlike(pair.other)
    )
    return bool(ours.imported or theirs.imported) and may_be_one_day and is_alike
