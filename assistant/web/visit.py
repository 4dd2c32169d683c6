"""What a game's pages are, what a view or an action is given, and what it gives back."""

import hashlib
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from assistant.journal.refusal import Stale
from assistant.play import Opening, Play
from assistant.saved.imports import Batch
from assistant.saved.listing import Listed, listed_afresh
from assistant.saved.naming import title_to_send
from assistant.storage.interface import Storage
from assistant.web.form import Form
from assistant.web.links import Links, Role
from assistant.web.trials import Trial
from assistant.words.report import Report
from assistant.words.report import View as ReportView

P = TypeVar("P", bound=Play[Any])


class NotFound(Exception):
    """No such link, game, view or action."""


@dataclass(frozen=True)
class Visit(Generic[P]):
    role: Role
    links: Links
    form: Form
    pages: "Pages"
    play: P
    origin: str | None
    """What goes before a path to make a link for a guest; None in the app, which has no guests."""
    device: str = ""
    """The same for every request from one browser, and known to no other."""
    app: str = ""
    """The app's own address, if this is the app."""
    outdated: bool = False
    """The game has changed since the page was drawn from which this action comes."""

    def stated(self, name: str) -> str:
        """A field by which an action says what it is meant for. Only an action from a fresh page may do without."""
        if self.outdated and not self.form.text(name):
            raise Stale
        return self.form.text(name)

    def edit_address(self, line: int, back: str | None = None, mark: str = "") -> str:
        """`back` is the tab to return to. The entry's `mark` finds it again if its line moves."""
        return f"edit?line={line}&was={mark or self.play.marks()[line]}" + ("" if back is None else f"&back=./{back}")

    @property
    def alone(self) -> bool:
        """In the app, one phone does for the whole table."""
        return self.origin is None

    @property
    def is_a_trial(self) -> bool:
        return isinstance(self.play.storage, Trial)

    @property
    def is_the_first_game(self) -> bool:
        """Of its kind on this phone. It gets hints."""
        return self.play.storage.saved_games(self.play.format.game) == [self.play.name]

    @property
    def title(self) -> str:
        """Of the game, as the start of a file's name."""
        return title_to_send(self.listed)

    @property
    def listed(self) -> Listed:
        return listed_afresh(self.play.storage, self.play.format.game, [self.play.name])[0]

    @property
    def offer(self) -> int | None:
        """The number of the repair that was tapped, if this request is sent again for one."""
        return self.form.number("repair") + 1 if self.form.text("repair") else None


class Page(NamedTuple):
    template: str
    values: dict[str, Any]


class File(NamedTuple):
    """A view that is not shown, but downloaded or shared."""

    name: str
    kind: str
    data: bytes


@dataclass(frozen=True)
class Reply:
    said: Sequence[str] = ()
    go: str | None = None
    """The page to show next, relative to this one."""
    keeps_this_page: bool = False
    """Back then returns to it. A form that has been sent is not worth returning to, but the list of games is."""
    refused: bool = False
    repairs: Sequence[str] = ()
    links: Sequence[tuple[str, str]] = ()
    """Labels, and the pages that they lead to."""
    headline: bool = False
    """The first thing said is the event of the evening."""
    in_sight: int | None = None
    """How many of the things said matter now. The rest is folded."""
    brief: str | None = None
    """For the line of news at the table. By default it is the first thing said."""
    warns: bool = False
    """It opens over the table without being asked."""
    version: str = ""
    """Of the game that the repairs are for."""
    outdated: bool = False
    """It is refused, and the game had changed since the page was drawn."""


class Importer(NamedTuple):
    """It reads other programs' files, by their names, as the form says."""

    preview: Callable[[Storage, Sequence[tuple[str, bytes]], Form], Page]
    batches: Callable[[Sequence[tuple[str, bytes]], Form], Sequence[Batch]]


View = Callable[[Visit[Any]], Page | File]
Action = Callable[[Visit[Any]], Reply]


class Guest(NamedTuple):
    """All that one kind of guest may see and do."""

    views: Mapping[str, View]
    actions: Mapping[str, Action]
    sees_alone: Callable[[Visit[Any]], str] = lambda visit: ""
    """What its pages show beyond the public game, so that they are drawn again when that changes."""
    follow: Callable[[Storage, Role], Role] = lambda storage, role: role
    """What a link's role has become since it was given out."""


@dataclass(frozen=True)
class Pages:
    """One game on the site. Views and actions go by the last part of their address."""

    play: type[Play[Any]]
    new_game_page: Callable[[Storage], Page]
    """The fields of its form."""
    new_game: Callable[[Form], Opening]
    tabs: Sequence[tuple[str, str]]
    """Each tab's view, and its label before translation."""
    views: Mapping[str, View]
    actions: Mapping[str, Action]
    help: Mapping[str, Sequence[str]]
    """By view, before translation."""
    rules: Callable[[Any], Report]
    """For a game, or for None."""
    trial: Callable[[], str]
    """The journal of a game that is half played."""
    reports: Mapping[str, ReportView[Any, Any]] = field(default_factory=dict)
    """Each has a page, which More links to, and a file."""
    started: Callable[[Any], list[str]] = lambda play: []
    """What to tell the table of a new game."""
    opens_on: Callable[[Any], str] = lambda play: ""
    """The view with which a new game opens."""
    rematched: Callable[[Visit[Any], Any], tuple[list[str], str]] = lambda visit, new: ([], "")
    """What to tell the table of a rematch, and the view with which it opens."""
    subtitle: Callable[[Any], str] = lambda play: ""
    """What the header says of how this game is played."""
    ending: Callable[[Any], list[str]] = lambda game: []
    """What would come of ending the game now."""
    players: Callable[[Any], Sequence[str]] = lambda game: ()
    cards: Callable[[Any], Sequence[str]] = lambda game: ()
    """Forms send players and cards by their place in these."""
    by_seat_alone: Collection[str] = ()
    """The actions that still mean the same after someone has joined or been renamed."""
    views_of_a_faulty_journal: Collection[str] = ("edit", "about", "game-file", "help")
    """Every other view shows the history instead, where it can be mended."""
    importer: Importer | None = None
    guests: Mapping[str, Guest] = field(default_factory=dict)


def game_id(journal: str) -> str:
    """So that no request names a file."""
    return hashlib.sha256(os.fsencode(journal)).hexdigest()[:12]
