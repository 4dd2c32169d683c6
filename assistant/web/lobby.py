"""The host's first page: the saved games, and new ones."""

from assistant.games import GAMES, title
from assistant.listing import Listed, listed
from assistant.storage.interface import Storage
from assistant.web.form import Form
from assistant.web.places import Place, game_id, pages_of
from assistant.web.visit import NotFound, Page, Reply

MOST_LISTED_OF_A_GAME = 15
MOST_NAMES_OFFERED = 12


class Lobby:
    def __init__(self, storage: Storage, given: str | None) -> None:
        self.storage = storage
        self._given = Place(storage.game_of(given), given) if given else None
        self._known: dict[str, Place] = {}

    def find(self, wanted: str) -> Place:
        if wanted not in self._known:
            for game in GAMES:
                self._known |= {game_id(journal): Place(game, journal) for journal in self._journals(game)}
        if wanted not in self._known:
            raise NotFound
        return self._known[wanted]

    def page(self, view: str) -> Page:
        if view:
            fields, values = pages_of(game := _new_game_of(view)).new_game_page()
            values |= {"fields": fields, "new_game_name": title(game), "known": self._recent_players()}
            return Page("new", values)
        for game in GAMES:
            pages_of(game)  # The lobby shows parts of each game's templates, which need its words.
        saved = {
            game: [(game_id(entry.name), self.storage.title(entry.name), entry.summary) for entry in self._shown(game)]
            for game in GAMES
        }
        return Page("lobby", {"games": [(game, title(game), saved[game]) for game in GAMES]})

    def start(self, action: str, form: Form) -> Reply:
        game = _new_game_of(action)
        pages = pages_of(game)
        play = pages.play.start(self.storage, pages.new_game(form)).play
        self._known[game_id(play.name)] = Place(game, play.name)
        return Reply(pages.started(play), go=f"{game_id(play.name)}/")

    def _journals(self, game: str) -> list[str]:
        """The given one, then the latest first."""
        given = [self._given.journal] if self._given and self._given.game == game else []
        return self.storage.distinct([*given, *reversed(self.storage.saved_games(game))])

    def _shown(self, game: str) -> list[Listed]:
        return listed(self.storage, game, self._journals(game))[:MOST_LISTED_OF_A_GAME]

    def _recent_players(self) -> list[str]:
        players = (player for game in GAMES for entry in self._shown(game) for player in entry.players)
        return list(dict.fromkeys(players))[:MOST_NAMES_OFFERED]


def _new_game_of(name: str) -> str:
    """The game of a view or an action such as "new-wizard"."""
    if not name.startswith("new-") or name.removeprefix("new-") not in GAMES:
        raise NotFound
    return name.removeprefix("new-")
