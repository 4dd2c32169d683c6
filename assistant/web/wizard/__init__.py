"""Wizard on the page."""

from assistant.web.charts import Line, Plot, plot
from assistant.web.templating import offer_to_templates
from assistant.wizard.rules.cards import COLOURS, SUITS, colour_name
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.variants import USUAL, VARIANTS
from assistant.wizard.words import cards, game, pad, table


def race(game: Game) -> Plot:
    """A line for each seat, from the player's first round to their last."""
    totals = [(0,) * len(game.players), *(after for _round, after in game.scored)]
    last = max(1, len(totals) - 1)

    def line(seat: int) -> Line:
        counted = [played for played, _after in game.scored if seat in played.seated or played.adjust[seat]]
        if not counted:
            return []
        start = counted[0].number - 1, sum(played.brought[seat] for played in game.begun)
        return [start, *((number, totals[number][seat]) for number in range(counted[0].number, counted[-1].number + 1))]

    marks = [(number, number) for number in range(last, 0, -1 - (last - 1) // 10)]
    return plot([line(seat) for seat in range(len(game.players))], marks, 0, last, least_step=10)


def race_legend(game: Game) -> list[tuple[int, str, int]]:
    return [(game.players.index(player), player, total) for _place, player, total in game.standings]


offer_to_templates(
    wizard=game,
    wizard_cards=cards,
    wizard_pad=pad,
    wizard_table=table,
    wizard_variants=VARIANTS,
    usual_variants=USUAL,
    race_chart=race,
    race_legend=race_legend,
    colour_name=colour_name,
    wizard_colours=COLOURS,
    wizard_suits=SUITS,
)
