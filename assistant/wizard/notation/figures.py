"""The parts of an entry from text: names, and names with their numbers."""

from collections.abc import Sequence

from assistant.journal.lines import first_word, is_number, items, number
from assistant.journal.names import Names, check_names
from assistant.journal.refusal import Illegal, Unreadable
from assistant.journal.set_up import LABELS
from assistant.journal.statements import Word
from assistant.wizard.rules.entries import Cloud, Figures

SET_UP = ("date", "players", "dealer", "schedule")
RESERVED = (*SET_UP, "bids", "cloud", "adjust", "round", "trump", "tricks", "variants", "end", "wizard")
NOBODY = Word("typed in a short turn", "nobody")


def name_of_a_joiner(typed: str, players: tuple[str, ...]) -> str:
    """Only a whole name is someone who comes back: Al may join while Alice is away."""
    if known := Names.of(players).exactly(typed):
        return known[0]
    [name] = check_names([typed], RESERVED)
    keyword = first_word(name)[0]
    # The set-up is read first, and would take their lines for its own.
    if keyword in SET_UP or (keyword in LABELS and name.lower() != keyword):
        raise Illegal('"{name}" is a word of the journal. Choose another name.', name=name.split()[0])
    return name


def read_figures(text: str, players: tuple[str, ...], seated: Sequence[str]) -> Figures:
    """Names with their numbers, or bare numbers for those who are `seated`, in their order."""
    parts = [part.replace(":", " ").split() for part in items(text)]
    words = [word for part in parts for word in part]
    are_bare = ":" not in text and all(map(is_number, words))
    if are_bare and (len(words) == len(seated) or not _numbers_are_names(words, players)):
        figures = [number(word) for part in parts for word in part or [""]]
        # "bids 1 2, 2 0" gives two bids to players who are called 1 and 2.
        if len(figures) == len(seated) and not (len(parts) > 1 and all(len(part) == 2 for part in parts)):
            return tuple(zip(seated, figures, strict=True))
        if not _numbers_are_names(words, players):
            raise Illegal(
                "Expected one number each for {players}, and found {count}. Or give names with the numbers.",
                players=seated,
                count=len(figures),
            )
    named = [pair for part in parts for pair in _pairs(part, Names.of(players))]
    seen = [player for player, _ in named]
    for player in seen:
        if seen.count(player) > 1:
            raise Illegal("{player} is named twice.", player=player)
    return tuple(named)


def read_clouds(text: str, players: tuple[str, ...]) -> list[Cloud]:
    """Who took the Cloud, with the change to their bid; empty for nobody."""
    if NOBODY.fits(text):
        return []
    return [_read_cloud(part, players) for part in items(text)]


def _read_cloud(text: str, players: tuple[str, ...]) -> Cloud:
    player, _space, change = text.rpartition(" ")
    if not player:
        raise Unreadable('Give the player and the change, as in "Bob +1".')
    return Cloud(Names.of(players).find(player), number(change))


def _numbers_are_names(words: Sequence[str], players: tuple[str, ...]) -> bool:
    return len(words) > 1 and any(Names.of(players).exactly(" ".join(words[:n])) for n in range(1, 4))


def _pairs(words: Sequence[str], names: Names[str]) -> list[tuple[str, int]]:
    pairs: list[tuple[str, int]] = []
    while words or not pairs:
        ends = [end for end in range(1, min(len(words), 40)) if is_number(words[end])]
        if not ends:
            raise Unreadable('Expected a name and a number, and found "{text}".', text=" ".join(words)[:80])
        # A name may hold a number itself: "Player 2 1".
        end = next((end for end in reversed(ends) if names.exactly(" ".join(words[:end]))), ends[0])
        pairs.append((names.find(" ".join(words[:end])), number(words[end])))
        words = words[end + 1 :]
    return pairs
