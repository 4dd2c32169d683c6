"""The winner against the runner-up, round by round."""

from typing import NamedTuple

from assistant.wizard.rules.game import Game

CLOSE = 20
"""The least that an exact bid earns."""
FAR = 40
"""A lead that is worth telling of."""


class Gap(NamedTuple):
    round: int
    points: int
    """By which the winner was ahead after it. Behind, they are negative."""


class Duel(NamedTuple):
    winner: str
    rival: str
    gaps: list[Gap]
    """From the first round by which both had played."""

    @property
    def margin(self) -> int:
        return self.gaps[-1].points

    @property
    def comeback(self) -> Gap | None:
        """Where the winner was furthest behind, if that was far."""
        return _far_behind(self.gaps)

    @property
    def ahead_for_good(self) -> list[Gap]:
        last_behind = max((place for place, gap in enumerate(self.gaps) if gap.points <= 0), default=-1)
        return self.gaps[last_behind + 1 :]

    @property
    def melted_lead(self) -> Gap | None:
        """The largest since the winner got ahead for good, if most of it was lost again."""
        best = max(reversed(self.ahead_for_good), key=lambda gap: gap.points)
        return best if best.points >= max(FAR + self.margin, 2 * self.margin) else None


def duel(game: Game) -> Duel | None:
    """None unless one player has won on points, over several rounds.

    Of equal runners-up, the rival was furthest ahead once.
    """
    if len(game.winners) != 1 or len(game.rounds) < 2 or game.is_won_by_the_tie_break:
        return None
    [winner] = game.winners
    duels = [Duel(winner, rival, _gaps(game, winner, rival)) for place, rival, _total in game.standings if place == 2]
    return min(duels, key=lambda each: min(gap.points for gap in each.gaps))


def furthest_from_the_lead(game: Game, player: str) -> Gap | None:
    """If that was far."""
    seat = game.players.index(player)
    gaps = [
        Gap(played.number, totals[seat] - max(totals[other] for other in played.seated))
        for played, totals in zip(game.rounds, game.running_totals, strict=True)
        if seat in played.seated
    ]
    return _far_behind(gaps)


def _far_behind(gaps: list[Gap]) -> Gap | None:
    worst = min(reversed(gaps), key=lambda gap: gap.points, default=None)
    return worst if worst and worst.points <= -FAR else None


def _gaps(game: Game, winner: str, rival: str) -> list[Gap]:
    one, other = game.players.index(winner), game.players.index(rival)
    first = max(next(played.number for played in game.rounds if seat in played.seated) for seat in (one, other))
    return [Gap(played.number, totals[one] - totals[other]) for played, totals in game.scored if played.number >= first]
