"""Changing the set-up of a game that has begun, and labelling a game with a title or an event."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from assistant.journal.changes import Rewrite
from assistant.journal.lines import Line, check_one_line, first_word, meaningful, with_comment
from assistant.journal.names import LONGEST_NAME, tidy
from assistant.journal.refusal import Illegal
from assistant.journal.statements import Word

TITLE, EVENT = LABELS = ("title", "event")
LABEL_WORDS = (Word("typed in an entry", "title"), Word("typed in an entry", "event"))
A_FINAL = Word("the whole title of a final", "final, the final, grand final, finals")


class SetUpLine(NamedTuple):
    """A typed line that is no entry, as the program writes it. It is empty for one that is only a comment."""

    text: str


def read_label(text: str) -> str:
    if "#" in text or len(tidy(text)) > LONGEST_NAME:
        raise Illegal("The name of a game or an event has at most {most} characters, and no #.", most=LONGEST_NAME)
    return tidy(text)


def label_lines(keyword: str, typed: str) -> list[str]:
    """An empty label has no line."""
    check_one_line(typed)
    return [f"{keyword} {label}"] if (label := read_label(typed)) else []


def renamings(players: Sequence[str], rows: Sequence[str]) -> dict[str, str]:
    """Each player's name from now on, given the list of names as it was typed over. A row may be left empty.

    A name that is still there is the same player, in whichever seat. A new name in place of one that is gone is that
    player renamed. Anyone else has left, and is missing from the result.
    """
    rows = list(map(tidy, rows))
    renamed = {old: new for old, new in zip(players, rows, strict=False) if new and new not in players}
    return renamed | {player: player for player in players if player in rows}


def name_after(player: str, names: Mapping[str, str]) -> str:
    if player not in names:
        raise Illegal(
            "{player} has already played in this game, and cannot be left out. To correct a name, type over it.",
            player=player,
        )
    return names[player]


def by_keyword(lines: Iterable[str]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for line in lines:
        grouped.setdefault(first_word(line)[0], []).append(line)
    return grouped


def restated(
    lines: Sequence[str], stated: Sequence[Line], wanted: Mapping[str, Sequence[str]], entries: Mapping[int, str] = {}
) -> Rewrite:
    """The journal with the `wanted` lines, by keyword, in place of those of the set-up that is `stated`.

    `entries` is new text for other lines. Comments stay, and a new keyword follows the set-up at the top.
    """
    replaced = {number: [text] for number, text in entries.items()}
    missing = dict(wanted)
    for number, text in stated:
        if (keyword := first_word(text)[0]) in wanted:
            replaced[number] = list(missing.pop(keyword, ()))
    first, *others = meaningful(lines)
    last_at_the_top = [first, *takewhile(stated.__contains__, others)][-1].number
    rewritten: list[str] = []
    for number, line in enumerate(lines, 1):
        head, *more = replaced.get(number) or [""]
        rewritten += filter(None, [with_comment(head, like=line), *more]) if number in replaced else [line]
        if number == last_at_the_top:
            rewritten += [text for texts in missing.values() for text in texts]
    return Rewrite(rewritten)


def differing(was: Sequence[str], now: Sequence[str]) -> dict[str, list[str]]:
    """The new lines of each keyword whose lines differ. With other players, all of them: a default may have moved."""
    old, new = by_keyword(was), by_keyword(now)
    everything = old["players"] != new["players"]
    changed = [keyword for keyword in {**new, **old} if everything or old.get(keyword) != new.get(keyword)]
    return {keyword: new.get(keyword, []) for keyword in changed}
