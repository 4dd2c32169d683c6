"""The only list of games.

A game is found by its key, and each part is imported only when it is needed:

    assistant/KEY/        its rules; `play.py` with its `PLAY`, and `summary.py` for the list of saved games;
                          `season.py` with its `SEASON`, if it has rankings
    assistant/cli/KEY/    `commands.py`, with its Typer `app`
    assistant/web/KEY/    `pages.py`, with its `PAGES`, and `templates/`
"""

GAMES = ("cluedo", "wizard")
IN_TOURNAMENTS = "wizard"
"""The one whose play can set a tournament's tables."""


def title(game: str) -> str:
    return game.capitalize()
