"""A bidding habit as sentences."""

from assistant.wizard.records.habits import LONG_ROUND, Habit
from assistant.words.language import _


def told(player: str, habit: Habit) -> list[str]:
    """What to do, and then the figures behind it."""
    when = {
        "always": _("Over all rounds"),
        "as dealer": _("As dealer"),
        "in long rounds": _("With {cards} cards or more", cards=LONG_ROUND),
        "when over-bid": _("When the table is over-bid"),
        "when under-bid": _("When the table is under-bid"),
    }[habit.when]
    values = {"when": when, "player": player, "high": habit.too_high, "low": habit.too_low, "rounds": habit.rounds}
    lower = _("{when}, {player} bids too high. When in doubt, bid one less.", **values)
    higher = _("{when}, {player} bids too low. When in doubt, bid one more.", **values)
    figures = _("Of those {rounds} bids, {high} were too high and {low} too low.", **values)
    return [lower if habit.too_high > habit.too_low else higher, figures]


def none_found() -> str:
    return _("No way of missing bids stands out from chance so far.")
