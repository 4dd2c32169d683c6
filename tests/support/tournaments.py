"""A tournament's standings worked out the plain way, which shares nothing with the program; and one to look at."""

from assistant.storage.files import Files
from assistant.web.visit import game_id


def plain_standings(tables, final=None, points=(45, 30, 20, 10, 5), of_three=(45, 25, 10)):
    """Each table has its players' (total, exact bids). Gives each player's (place, points, total, games)."""
    sums = {}
    for table in tables:
        prizes = of_three if len(table) == 3 else [*points, 0, 0, 0, 0]
        for player, own in table.items():
            better = sum(other > own for other in table.values())
            level = sum(other == own for other in table.values())
            so_far = sums.get(player, (0, 0, 0))
            won = sum(prizes[better : better + level]) / level
            sums[player] = (round(so_far[0] + won, 6), so_far[1] + own[0], so_far[2] + 1)
    final = final or {}
    merit = {player: (player in final, final.get(player, own[:2])) for player, own in sums.items()}
    return {player: (1 + sum(other > merit[player] for other in merit.values()), *sums[player]) for player in sums}


def screens_of_a_tournament(run, players):
    """Its first game is played and then corrected, and one table of its second is in. The views are the lobby's."""
    run(["wizard", "tournament", "new", "Gone", *players])
    run("wizard tournament list 1 --delete")
    run(["wizard", "tournament", "new", "Championnat régional", *players, "--swiss", "--games", "5", "--seed", "1"])

    def hand_in(table, *more):
        totals = [f"{-1200 * (seat // 2)}" for seat, _player in enumerate(table["players"])]
        run(["wizard", "tournament", "result", table["table"], *totals[:: -1 if more else 1], *more])

    for table in (first := run("wizard tournament draw --json").json["tables"]):
        hand_in(table)
    second = run("wizard tournament draw --json").json["tables"]
    hand_in(second[0])
    hand_in(first[0], "--stage", "1")
    run(["wizard", "tournament", "leave", players[-1]])
    own = f"?t={game_id(Files().current('tournament'))}"
    views = ["", "-seats", "-standings", "-players", "-set-up", "-large", "-codes"]
    more = ["-large{}&stage=2", "-table{}&table=1", "-table{}&table=2"]
    game = game_id(second[0]["journal"])
    return [
        *(f"tournament{view}{own}" for view in views),
        *("tournament" + view.format(own) for view in more),
        *("", "deleted", "new-tournament", f"paste{own}", "stats-wizard?event=Championnat+régional"),
        *("stats-wizard?order=wins", f"{game}/", f"{game}/result", f"{game}/hand-in"),
    ]
