"""The host's first page: the saved games, and new ones."""

import datetime
from importlib import import_module
from itertools import chain
from typing import NamedTuple

from assistant.games import GAMES, title
from assistant.journal.names import fold
from assistant.journal.refusal import Refusal
from assistant.saved import keeping
from assistant.saved.doubles import logged_twice
from assistant.saved.imports import LastImport
from assistant.saved.keeping import Shelf
from assistant.saved.listing import Listed, latest_first, listed, listed_from_the_bin
from assistant.saved.questions import Answer, answer, open_questions
from assistant.season.people import people_or_none
from assistant.season.roster import regulars
from assistant.season.tournament import shelf
from assistant.season.tournament.text import KIND
from assistant.storage import bin
from assistant.storage.interface import Storage
from assistant.web import help_pages, season_pages, trials
from assistant.web.form import Form
from assistant.web.season_pages import SEASONS, season_page
from assistant.web.trials import Trial
from assistant.web.visit import File, NotFound, Page, Pages, Reply, game_id
from assistant.words.language import _, ngettext


class Place(NamedTuple):
    game: str
    journal: str
    is_a_trial: bool = False


def pages_of(game: str) -> Pages:
    pages: Pages = import_module(f"assistant.web.{game}.pages").PAGES
    return pages


# Of each part of the list. The others are a tap or a search away.
MOST_AT_FIRST = 20
MOST_EVENTS_OFFERED = 3
MOST_IN_SIGHT = 3
# Each question is sent by its key, and a request has only so much room.
MOST_AT_A_TIME = 500
READ_THE_GAMES = "read-the-games"
"""After a large restore the lobby reads only the latest games, and its page then asks for this whole one."""
TRIALS = {game_id(trials.name_of(game)): Place(game, trials.name_of(game), is_a_trial=True) for game in GAMES}


class Row(NamedTuple):
    id: str
    entry: Listed


class Lobby:
    def __init__(self, storage: Storage, given: str | None, being_tried: dict[str, Trial]) -> None:
        self.storage = storage
        self._given = Place(storage.game_of(given), given) if given else None
        self._known = dict(TRIALS)
        self._trials = being_tried

    def storage_of(self, place: Place) -> Storage:
        if place.is_a_trial and place.game not in self._trials:
            self._trials[place.game] = Trial(place.game, pages_of(place.game).trial())
        return self._trials[place.game] if place.is_a_trial else self.storage

    def find(self, wanted: str) -> Place:
        if wanted not in self._known:
            for game in GAMES:
                self._known |= {game_id(journal): Place(game, journal) for journal in self._journals(game)}
        if wanted not in self._known:
            raise NotFound
        return self._known[wanted]

    def page(self, view: str, form: Form) -> Page | File:
        if view in SEASONS:
            return season_page(self.storage, view, form, next(iter(self._given_journals(SEASONS[view])), None))
        if view == "players":
            return season_pages.players_page(self.storage)
        if view == "deleted":
            games = {each.entry.name for game in GAMES for each in Shelf(self.storage, game).deleted}
            binned = {"rows": self._deleted(), "whole_games": games, "tournaments": shelf.deleted(self.storage)}
            return Page("deleted", binned | {"today": datetime.date.today()})
        if view == "help":
            return help_pages.of_the_lobby(form)
        if view in (rules := {f"rules-{game}": game for game in GAMES}):
            return Page("rules", {"report": pages_of(rules[view]).rules(None)})
        if view == READ_THE_GAMES:
            return self._list(form, most_to_read=None)
        if view == "copies":
            return self._copies()
        if view:
            fields, values = pages_of(game := _new_game_of(view)).new_game_page(self.storage)
            saved = self._saved()
            values |= {
                "fields": fields,
                "new_game_name": title(game),
                "known": regulars(self.storage, game, among=saved),
            }
            events = dict.fromkeys(entry.known.event for entry in saved if entry.known.event)
            values["events"] = list(events)[:MOST_EVENTS_OFFERED]
            return Page("new", values)
        return self._list(form)

    def _list(self, form: Form, most_to_read: int | None = MOST_AT_FIRST) -> Page:
        saved, deleted, search = self._saved(most_to_read), self._deleted(), form.text("search")
        people = people_or_none(self.storage)
        unread = sum(len(self._journals(game)) for game in GAMES) - len(saved)
        questions = [] if unread else open_questions(self.storage)
        spare = {question.other.name for question in questions if question.is_a_double}
        tournaments = [] if unread else shelf.listed(self.storage, saved)
        # Games that are played at other phones are found through their tournament.
        tables = [table for kept in tournaments if kept.night and not search for table in kept.night.tables]
        spare |= {table.game.name for table in tables if table.game and not table.has_begun}
        shown = (entry for entry in saved if entry.name not in spare and (not search or entry.matches(search, people)))
        found = [Row(game_id(entry.name), entry) for entry in shown]
        today, in_progress = datetime.date.today(), [row for row in found if not row.entry.known.over]
        # An evening may go on past midnight.
        tonight = [row for row in in_progress if row.entry.date and (today - row.entry.date).days in (0, 1)]
        # A game that has just arrived does not take the place of mine.
        current = {self.storage.current(game) for game in GAMES} if tonight[1:] else set()
        tonight.sort(key=lambda row: row.entry.name not in current)
        values = {
            "last_import": LastImport(self.storage).can_be_undone,
            "to_choose": len(questions),
            "logged_twice": logged_twice(self.storage, people, saved),
            "games": {game: title(game) for game in GAMES},
            "seasons": SEASONS,
            "has_games": bool(saved),
            "view": "",  # Also where it is asked for as READ_THE_GAMES.
            "unread": unread,
            "read_the_games": READ_THE_GAMES,
            "untried": [game for game in GAMES if not any(entry.game == game for entry in saved)],
            "search": search,
            "today": today,
            "tonight": tonight,
            "open": [row for row in in_progress if row not in tonight],
            "finished": [row for row in found if row.entry.known.over],
            "most": None if form.text("all") else MOST_AT_FIRST,
            "deleted": len(deleted) + len(shelf.deleted(self.storage)),
            "tournaments": [kept for kept in tournaments if fold(search) in fold(kept.title)],
            "just_deleted": next((row for row in deleted if row.id == form.text("deleted")), None),
        }
        return Page("lobby", values)

    def act(self, action: str, form: Form) -> Reply:
        if action in season_pages.ACTIONS:
            return season_pages.ACTIONS[action](self.storage, form)
        if action == "try":
            self._trials.pop(game := form.pick("game", list(GAMES)), None)
            return Reply(go=f"{game_id(trials.name_of(game))}/", keeps_this_page=True)
        if action == "bring-back":
            if not (entry := dict(self._deleted()).get(form.text("game"))):
                raise Refusal("There is no such game.")
            keeping.bring_back(self.storage, entry.game, entry.name, as_another_game=bool(form.text("both")))
            return Reply([_("“{title}” is back.", title=entry.called)], go="./")
        if action == "empty-the-bin":
            gone = sum(keeping.empty_the_bin(self.storage, game) for game in GAMES) + bin.empty(self.storage, KIND)
            return Reply([ngettext("{n} game is gone for good.", "{n} games are gone for good.", gone)], go="./")
        if action == "choose":
            said = answer(self.storage, form.texts("question"), form.pick("answer", list(Answer)))
            return Reply(said, go="copies" if open_questions(self.storage) else "./", in_sight=MOST_IN_SIGHT)
        return self._start(action, form)

    def _copies(self) -> Page:
        questions = open_questions(self.storage)[:MOST_AT_A_TIME]
        plain = [question for question in questions if question.is_plain]
        asked = [question for question in questions if question not in plain or not plain[1:]][:MOST_AT_FIRST]
        values = {"plain": plain if plain[1:] else [], "asked": asked, "answers": list(Answer)}
        return Page("copies", values | {"today": datetime.date.today()})

    def _start(self, action: str, form: Form) -> Reply:
        game = _new_game_of(action)
        pages = pages_of(game)
        play = pages.play.start(self.storage, pages.new_game(form)).play
        self._known[game_id(play.name)] = Place(game, play.name)
        return Reply(
            pages.started(play),
            go=f"{game_id(play.name)}/{pages.opens_on(play)}",
            brief="",
            links=[(_("Change the set-up"), "set-up?back=./")],
        )

    def _given_journals(self, game: str) -> list[str]:
        given = [self._given.journal] if self._given and self._given.game == game else []
        return [name for name in given if self.storage.changed_at(name) is not None]

    def _journals(self, game: str) -> list[str]:
        return self.storage.distinct([*self._given_journals(game), *self.storage.saved_games(game)])

    def _saved(self, most_to_read: int | None = MOST_AT_FIRST) -> list[Listed]:
        by_game = (listed(self.storage, game, self._journals(game), most_to_read=most_to_read) for game in GAMES)
        return latest_first(self.storage, chain.from_iterable(by_game))

    def _deleted(self) -> list[Row]:
        return [Row(game_id(entry.name), entry) for game in GAMES for entry in listed_from_the_bin(self.storage, game)]


def _new_game_of(name: str) -> str:
    """The game of a view or an action such as "new-wizard"."""
    if not name.startswith("new-") or name.removeprefix("new-") not in GAMES:
        raise NotFound
    return name.removeprefix("new-")
