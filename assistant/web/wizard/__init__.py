"""Wizard on the page."""

from assistant.web.templating import offer_to_templates
from assistant.web.wizard.charts import race, race_legend
from assistant.wizard.rules.cards import COLOURS, SUITS, colour_name
from assistant.wizard.words import cards, game, pad, review

offer_to_templates(
    wizard=game,
    wizard_cards=cards,
    wizard_pad=pad,
    wizard_review=review,
    race_chart=race,
    race_legend=race_legend,
    colour_name=colour_name,
    wizard_colours=COLOURS,
    wizard_suits=SUITS,
)
