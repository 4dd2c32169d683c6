"""Each game's season, by its key. A game need not have one."""

from importlib import import_module
from importlib.util import find_spec

from assistant.season.season import Season


def season_of(game: str) -> type[Season]:
    kind: type[Season] = import_module(f"assistant.{game}.season").SEASON
    return kind


def has_a_season(game: str) -> bool:
    return find_spec(f"assistant.{game}.season") is not None
