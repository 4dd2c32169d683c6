"""How often does the true mistake come first among the repairs?  python -m benchmarks.mistakes"""

import random
from dataclasses import replace

from assistant.cluedo.explain.clashes import Clash, check_possible
from assistant.cluedo.explain.repairs import Repair, repairs
from assistant.cluedo.rules.entries import Suggestion
from assistant.cluedo.rules.game import Game
from benchmarks.simulation import ask, random_game, seat, seen_by

GAMES = 1000


def planted(kind: str, players: int, seed: int) -> tuple[Clash, int, str | None] | None:
    """A 40-turn game with one false "pass" or wrong "card": its clash, the false line, and who passed."""
    rng, setup = random.Random(seed), seat(players)
    hands, entries = random_game(setup, 40, rng)
    turn = rng.choice([entry for entry in entries[:16] if isinstance(entry, Suggestion) and entry.shows])
    if kind == "pass":
        liar: str | None = turn.shows[0].player
        false = seen_by(setup.me, ask(setup, hands | {turn.shows[0].player: ()}, turn.asker, turn.cards, rng))
    else:
        liar, right = None, rng.choice(turn.cards)
        wrong = rng.choice([card for card in setup.deck.categories[right.category] if card != right])
        suspect, weapon, room = (wrong if card == right else card for card in turn.cards)
        shows = tuple(show._replace(card=wrong) if show.card == right else show for show in turn.shows)
        false = replace(turn, cards=(suspect, weapon, room), shows=shows)
    logged = tuple(replace(false, line=turn.line) if entry is turn else entry for entry in entries)
    try:
        check_possible(Game(setup, logged))
    except Clash as clash:
        return clash, turn.line, liar
    return None


def is_culprit(repair: Repair, line: int, player: str | None) -> bool:
    return any(
        doubt.entry.line == line and ((doubt.part, doubt.player) == ("pass", player) or not player)
        for doubt in repair.doubts
    )


def main() -> None:
    print("mistake | clashes | at once | later | listed | first | in the first three | repairs (mean)")
    for kind in ("pass", "card"):
        caught = [found for seed in range(GAMES) if (found := planted(kind, 3 + seed % 4, seed))]
        later = [(repairs(clash), line, player) for clash, line, player in caught if clash.line != line]
        hits = [[is_culprit(repair, line, player) for repair in listed] for listed, line, player in later]
        shares = [f"{sum(any(hit[:top]) for hit in hits) / len(hits):.0%}" for top in (None, 1, 3)]
        mean = sum(map(len, hits)) / len(hits)
        print(kind, len(caught), len(caught) - len(later), len(later), *shares, f"{mean:.1f}", sep=" | ")


if __name__ == "__main__":
    main()
