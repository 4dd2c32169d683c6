"""An export reads back to the same game, whatever was entered and in whatever order."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from assistant.journal.refusal import Refusal
from assistant.wizard import load
from assistant.wizard.rules.variants import VARIANTS
from assistant.wizard.sheets.export import export_csv, export_xlsx
from tests.support.games import ROOT, import_sheet


def anything_goes(seed):
    """Entries at random, of which those are kept that the game takes."""
    rng = random.Random(seed)
    text = "wizard 1\nplayers A, B b, C\n" + rng.choice(["", "schedule 2, 3, 1\n", "title T\nevent =E\ndealer A\n"])
    game = load(text)
    for _try in range(rng.randrange(70)):
        player, cards = rng.choice([*game.players, *game.seated]), game.begun[-1].cards
        won = [rng.choice(game.seated) for _trick in range(cards - (rng.random() < 0.2))]
        variants = {
            *rng.sample(sorted(VARIANTS), rng.randrange(3)),
            *rng.sample(["cloud", "secret-prediction", "witch"], rng.randrange(3)),
        }
        line = rng.choice(
            [
                *[f"{player} bids {rng.randint(0, cards)}"] * 8,
                *["tricks " + ", ".join(f"{name} {won.count(name)}" for name in game.seated)] * 4,
                *[f"variants {', '.join(sorted(variants)) or 'none'}"] * 3,
                *[f"{player} cloud {rng.choice(['+1', '-1'])}"] * 2,
                rng.choice([f"{player} adjust -20", f"{player} adjust +10 before bids", "trump red"]),
                rng.choice(
                    ["D joins with 30", f"{player} leaves", f"{player} joins", "end" if rng.random() < 0.2 else ""]
                ),
            ]
        )
        with suppress(Refusal):
            game, text = load(f"{text}{line}\n"), f"{text}{line}\n"
    return text


def as_seen(game):
    """All but the bids that are still secret. Only the journal tells in what order things happened within a round."""
    rounds = [(each.dealer, each.seated, each.trump, each.bids, each.tricks, each.points) for each in game.begun]
    return game.players, game.standings, game.winners, game.schedule, game.title, game.event, game.date, rounds


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 400, 100))
def test_any_game_reads_back(first):
    for seed in range(first, first + 100):
        game = load(text := anything_goes(seed))
        try:
            data = export_csv(game)
        except Refusal as refusal:
            assert "still secret" in str(refusal) and game.unfinished.secret and game.next_deal > game.unfinished.number
            continue
        again = import_sheet(data)
        assert as_seen(again.game) == as_seen(game) and not again.slips, text


@pytest.mark.parametrize(
    "entries",
    [
        "date 2026-05-07\ntitle Final\nevent Cup\ndealer Ann\nvariants bomb\nresult 345, -20, 0",
        "schedule 5\nbids 1, 2, 2\ntricks Ann 1, Bob 3?, Cyd 1?",
        "variants cloud, witch\nschedule 3, 3\nbids 1, 1, 1\nAnn cloud -1\nAnn cloud +1\ntricks 1, 1, 1",
    ],
)
@pytest.mark.parametrize("export", [export_csv, export_xlsx])
def test_what_is_rarely_in_a_game_reads_back(entries, export):
    game = load(f"wizard 1\nplayers Ann, Bob, Cyd\n{entries}")
    assert as_seen(import_sheet(export(game)).game) == as_seen(game)


def test_the_releases_exports_open_with_their_column_of_steps():
    for path in sorted((ROOT / "tests" / "kept_2").glob("export-*.csv")):
        game = load(path.with_suffix(".wizard").read_text(encoding="utf-8"))
        assert b",steps" in path.read_bytes() and b"steps" not in export_csv(game)
        assert as_seen(import_sheet(path.read_bytes()).game) == as_seen(game), path


def test_a_tsv_has_tabs(run):
    run("wizard new Ann Bob Cyd")
    run("wizard export x.tsv --lang fr")
    assert Path("x.tsv").read_text("utf-8-sig").startswith("round\tplayer\tbid\t")


@pytest.mark.parametrize("name", ["export-penalty", "export-refused"])
def test_the_shared_games_read_back(cases, name):
    game = load((cases / "faults" / f"{name}.wizard").read_text())
    assert as_seen(import_sheet(export_csv(game)).game) == as_seen(game)


def test_scripts_keep_their_file_names_and_the_name_of_the_tab(run):
    run("wizard new Ann Bob Cyd")
    run("wizard export x.json")
    run("wizard export x.xlsx")
    assert "Read 0 rounds" in run("wizard import x.xlsx --sheet Sheet -g g").out
