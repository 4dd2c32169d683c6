"""Players' names where there is little room. No two of a table ever get the same."""

from collections.abc import Callable, Sequence

from assistant.journal.names import fold


def initials(names: Sequence[str]) -> dict[str, str]:
    """A letter each. Those who share one get the initial of a surname, or else two letters."""
    ways: list[Callable[[str], str]] = [
        lambda name: name[0].upper(),
        lambda name: _last_name(name)[0].upper(),
        lambda name: name[:2].title(),
        lambda name: (name[0] + name[-1]).title(),
    ]
    return _told_apart(names, ways)


def cut_to(letters: int, names: Sequence[str]) -> dict[str, str]:
    """A name that is too long is cut. Those that then read alike go by their last word, or by both ends."""

    def cut(name: str) -> str:
        return name if len(name) <= letters else name[: letters - 1].rstrip(" .-") + "."

    ways: list[Callable[[str], str]] = [
        cut,
        lambda name: cut(_last_name(name)),
        lambda name: name if len(name) <= letters else f"{name[: max(1, letters - 3)]}.{name[-2:]}",
    ]
    return _told_apart(names, ways)


def with_own_starts(letters: int, names: Sequence[str]) -> dict[str, str]:
    """Whole, for a screen to cut where it must. Only those that start with the same so many letters are short."""
    starts, short = [fold(name[:letters]) for name in names], cut_to(letters, names)
    return {name: name if starts.count(start) == 1 else short[name] for name, start in zip(names, starts, strict=True)}


def _last_name(name: str) -> str:
    """Claire for Marie-Claire, and Grand for Grand-père."""
    return next((word for word in reversed(name.replace("-", " ").split()) if not word.islower()), name)


def _told_apart(names: Sequence[str], ways: Sequence[Callable[[str], str]]) -> dict[str, str]:
    """Each name in the first way that gives it something of its own; failing all, with the number of its seat."""
    short: dict[str, str] = {}
    for way in ways:
        tried = {name: way(name) for name in names if name not in short}
        taken = [fold(each) for each in (*short.values(), *tried.values())]
        short |= {name: each for name, each in tried.items() if taken.count(fold(each)) == 1}
    return {name: short.get(name) or f"{name[0].upper()}{seat}" for seat, name in enumerate(names, 1)}
