"""Cluedo on the page."""

from assistant.cluedo.words import entries, game, grounds, review
from assistant.web.cluedo.charts import staircase
from assistant.web.cluedo.replay import replay_of
from assistant.web.templating import offer_to_templates

offer_to_templates(
    cluedo=game,
    cluedo_entries=entries,
    cluedo_grounds=grounds,
    cluedo_review=review,
    replay_of=replay_of,
    staircase=staircase,
)
