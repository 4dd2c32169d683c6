"""A new game: what is chosen for it, and its first lines."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from assistant.journal.changes import Rewrite
from assistant.journal.lines import VERSION, items, listed
from assistant.journal.names import Names, check_names
from assistant.journal.set_up import EVENT, differing, label_lines, name_after, restated
from assistant.journal.snapshot import Snapshot
from assistant.wizard.journal import replay
from assistant.wizard.notation.figures import RESERVED, name_of_a_joiner
from assistant.wizard.notation.header import TOURNAMENT, chosen_schedule, read_players
from assistant.wizard.notation.kinds import Pen, write_entry
from assistant.wizard.rules.entries import Result, Variants
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.seating import TOURNAMENTS, Schedule, still_dealt
from assistant.wizard.rules.variants import NAMES, in_order, read_variants


@dataclass(frozen=True)
class NewGame:
    """Everything is as someone typed it."""

    players: Sequence[str]
    dealer: str | None = None
    """By default the last player, so that the first one bids first."""
    variants: Sequence[str] = ()
    schedule: str | None = None
    """Numbers, "tournament", or the name of a variant that has its own rounds."""
    event: str = ""

    @classmethod
    def of(cls, game: Game) -> Self:
        """What would have to be chosen for the set-up that a game has now. Variants are entries, and no part of it."""
        schedule = TOURNAMENT if game.planned == TOURNAMENTS.get(len(game.founders)) else listed(game.planned)
        dealer = game.players[game.first_dealer]
        return cls(game.founders, dealer, (), schedule if game.plan_is_stated else None, game.event)

    @classmethod
    def after(cls, game: Game) -> Self:
        """A rematch for those who are still at the table. The first deal moves on by one seat."""
        seating, schedule = game.seating, cls.of(game).schedule
        if schedule and (schedule != TOURNAMENT or len(seating.seated) not in TOURNAMENTS):
            schedule = listed(still_dealt(game.planned, game.deck_size, [len(seating.seated)]))
        dealer = game.players[seating.next_seated(game.begun[0].dealer)]
        return cls(game.names(seating.seated), dealer, in_order(game.variants), schedule, game.event)

    def for_players(self, players: Sequence[str]) -> Self:
        """The same options at another table. The dealer stays only if they are at it."""
        return replace(self, players=players, dealer=self.dealer if self.dealer in players else None)

    def usual_schedule(self) -> Schedule:
        """Of this table and these variants."""
        return replay(replace(self, schedule=None).lines(None)).schedule

    def lines(self, today: datetime.date | None) -> list[str]:
        seats = read_players(self.players)
        lines = [f"wizard {VERSION}", *([f"date {today.isoformat()}"] if today else [])]
        lines += [*label_lines(EVENT, self.event), f"players {listed(seats)}"]
        lines.append(f"dealer {seats[-1] if self.dealer is None else Names.of(seats).find(self.dealer)}")
        variants = [name for text in self.variants for name in items(text)]
        if self.schedule is not None:
            lines.append(f"schedule {listed(chosen_schedule(self.schedule, len(seats)))}")
            variants += NAMES.exactly(self.schedule)
        if chosen := read_variants(variants):
            lines.append(write_entry(Variants(chosen)))
        return lines


def with_set_up(
    journal: Snapshot[Game], chosen: NewGame, date: datetime.date | None, names: Mapping[str, str]
) -> Rewrite:
    """A game that has begun, as if it had been started like this. `names` are the players' names from now on."""
    game = journal.game
    _format, *was = NewGame.of(game).lines(game.date)
    _format, *now = chosen.lines(date)
    entries = {}
    names = {player: player for player in game.players if player not in game.founders} | dict(names)
    check_names(list(names.values()))
    if read_players(chosen.players) != game.founders or any(old != new for old, new in names.items()):
        # Bare numbers follow the seats, so they get names too.
        pen = Pen(lambda player: name_after(player, names))
        entries = {entry.line: write_entry(entry, pen) for entry in game.entries}
    return restated(journal.lines, journal.set_up_lines, differing(was, now), entries)


def with_result(journal: Snapshot[Game], result: Result, date: datetime.date | None) -> Rewrite:
    game = journal.game
    stated = {entry.line: write_entry(result) for entry in game.entries if isinstance(entry, Result)}
    # A game that was ended before any round takes totals too, in place of its bids and its end.
    void = [entry for entry in game.entries if game.ended_unplayed and not isinstance(entry, Variants)]
    dated = {} if date == game.date else {"date": [f"date {date}"] if date else []}
    lines = restated(journal.lines, journal.set_up_lines, dated, stated | {entry.line: "" for entry in void}).lines
    return Rewrite(lines if stated else [*lines, write_entry(result)])


def with_name(journal: Snapshot[Game], player: str, name: str) -> Rewrite:
    game = journal.game
    renamed_players = check_names([name if other == player else other for other in game.players], RESERVED)
    if player not in game.founders:
        name_of_a_joiner(name, ())
    names, chosen = dict(zip(game.players, renamed_players, strict=True)), NewGame.of(game)
    chosen = replace(
        chosen, players=[names[founder] for founder in game.founders], dealer=renamed_players[game.first_dealer]
    )
    return with_set_up(journal, chosen, game.date, names)
