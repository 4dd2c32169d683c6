"""The site: from a request to a page or a reply. It knows no socket, thread or file; an adapter brings the requests.

    TOKEN/[VIEW]          the host's lobby; or the one page of a guest
    TOKEN/GAME/[VIEW]     the host's pages of one game

Asking shows a view. Posting makes an action of the same shape, and is answered in JSON.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

from assistant.games import GAMES, title
from assistant.journal.refusal import Refusal, Stale
from assistant.journal.set_up import renamings
from assistant.journal.undo import digest
from assistant.play import At
from assistant.storage.interface import Storage
from assistant.web import help_pages, import_pages, journal_pages, tournament_pages, transfers, trials
from assistant.web.answers import refused, refused_page, told_to
from assistant.web.form import Form
from assistant.web.import_pages import Imports
from assistant.web.links import HOST, Links, Role
from assistant.web.lobby import READ_THE_GAMES, TRIALS, Lobby, Place, pages_of
from assistant.web.replies import Replies
from assistant.web.templating import ASSETS, asset, render
from assistant.web.tournament_pages import Desk
from assistant.web.trials import Trial
from assistant.web.visit import File, Guest, NotFound, Page, Reply, Visit, game_id
from assistant.words.language import LANGUAGES, language, speaking

T = TypeVar("T")

SITE_TITLE = " & ".join(map(title, GAMES))


class Request(NamedTuple):
    path: str
    """Without the first slash."""
    fields: str = ""
    """The query, or the posted form, encoded as in an address."""
    posted: bool = False
    language: str = "en"
    origin: str = ""
    """What goes before a path to make a link for someone else. In the app, its whole address."""
    upload: bytes = b""
    """A posted file; its fields are then those of the query."""
    device: str = ""
    """What the adapter knows the browser by, if it serves more than one."""


class Response(NamedTuple):
    status: int
    body: str | bytes = ""
    kind: str | None = "text/html"
    headers: Mapping[str, str] = {}


def turned_away(status: int, code: str) -> Response:
    with speaking(code):
        return Response(status, render("unknown", title=SITE_TITLE))


def can_be_left_to_another(path: str) -> bool:
    """Does this view take long, and need only what is stored? A trial game is in one site's memory alone."""
    game, _slash, view = path.rpartition("/")
    return view in ("tips", "advice", READ_THE_GAMES) and game not in TRIALS


@dataclass(frozen=True)
class _Address:
    role: Role
    place: Place | None
    """None in the lobby."""
    name: str
    """Of the view or the action."""

    @property
    def allowed(self) -> Guest:
        assert self.place
        pages = pages_of(self.place.game)
        if self.place.is_a_trial:
            return Guest(_for_a_trial(pages.views), _for_a_trial(pages.actions))
        return Guest(pages.views, pages.actions) if self.role == HOST else pages.guests[self.role.kind]


def _for_a_trial(offered: Mapping[str, Callable[[Visit[Any]], T]]) -> dict[str, Callable[[Visit[Any]], T]]:
    def refuse(_visit: Visit[Any]) -> T:
        raise Refusal(trials.ONLY_A_TRIAL)

    return {name: refuse if name in trials.KEPT_OUT else each for name, each in offered.items()}


@dataclass(frozen=True)
class Unsaved:
    """What a site holds in memory alone. The app hands it on when it has to read its games again."""

    imports: Imports = field(default_factory=Imports)
    trials: dict[str, Trial] = field(default_factory=dict)


class Site:
    """Views may be asked for at the same time; actions must come one at a time."""

    def __init__(
        self, storage: Storage, journal: str | None = None, *, alone: bool = False, unsaved: Unsaved | None = None
    ) -> None:
        """The host's link opens on `journal`, if one is given. `alone` is the app: one phone, and no guests."""
        unsaved = unsaved or Unsaved()
        self.storage, self.alone, self.lobby = storage, alone, Lobby(storage, journal, unsaved.trials)
        self.links = Links.without_a_secret() if alone else Links(storage)
        self.host_path = f"/{self.links.token(HOST)}/" + (f"{game_id(journal)}/" if journal else "")
        self._language, self._imports = language(), unsaved.imports
        self._replies = Replies(storage)

    def language_for(self, chosen: str | None, accepted: Iterable[str]) -> str:
        """The phone's own choice, else a language that the site was started in, else the browser's."""
        wishes = [chosen, self._language if self._language != "en" else None]
        wishes += [wish.strip()[:2].lower() for wish in accepted]
        return next((wish for wish in wishes if wish in LANGUAGES), "en")

    def largest_upload(self, path: str) -> int:
        """In bytes. Only the host may send a file, and only to the lobby."""
        token, _slash, action = path.partition("/")
        return transfers.LARGEST_UPLOAD if action == "open" and self.links.role(token) == HOST else 0

    def respond(self, request: Request) -> Response:
        try:
            with speaking(request.language):
                return self._respond(request)
        except NotFound:
            return turned_away(404, request.language)

    def _respond(self, request: Request) -> Response:
        token, *parts = request.path.split("/")
        if token == "static" and len(parts) == 1:
            return _asset(parts[0])
        if not parts and not request.posted and self.links.role(token):
            return Response(307, kind=None, headers={"Location": f"/{token}/"})
        address, form = self._address(token, parts), Form(request.fields)
        if request.posted:
            reply = self._act_once(address, form, request)
            return Response(409 if reply.refused else 200, json.dumps(asdict(reply)), "application/json")
        try:
            return self._view(address, form, request)
        except Refusal as refusal:
            return self._drawn(address, refused_page(refusal, address.role))

    def _address(self, token: str, parts: list[str]) -> _Address:
        match self.links.role(token), parts:
            case Role("host"), [name]:
                return _Address(HOST, None, name)
            case Role("host"), [game, name]:
                return _Address(HOST, self.lobby.find(game), name)
            case Role(kind, str(game)) as given, [name]:
                guest = pages_of(game).guests[kind].follow(self.storage, given)
                return _Address(guest, Place(game, str(guest.journal)), name)
        raise NotFound

    def _visit(self, address: _Address, form: Form, request: Request) -> Visit[Any]:
        assert address.place
        pages, origin = pages_of(address.place.game), None if self.alone else request.origin
        play = pages.play(
            self.lobby.storage_of(address.place), address.place.journal, At.PHONE if address.role == HOST else At.GUEST
        )
        return Visit(
            address.role, self.links, form, pages, play, origin, request.device, request.origin if self.alone else ""
        )

    def _version(self, address: _Address, visit: Visit[Any]) -> str:
        return self.links.sealed(visit.play.version + address.allowed.sees_alone(visit))

    def _view(self, address: _Address, form: Form, request: Request) -> Response:
        if not address.place:
            return self._drawn(address, self._in_the_lobby(address.name, form, request.origin if self.alone else ""))
        view = _found(address.allowed.views, address.name)
        visit = self._visit(address, form, request)
        if form.text("since") == (version := self._version(address, visit)):
            return Response(204, kind=None)
        journal, pages = visit.play.journal, visit.pages
        if journal.fault and address.name not in pages.views_of_a_faulty_journal:
            view = journal_pages.history
        try:
            if journal.fault and address.role != HOST:
                raise journal.fault
            page = view(visit)
        except Refusal as refusal:
            page = refused_page(refusal, address.role, visit)
        game = None if journal.fault else journal.game
        return self._drawn(
            address,
            page,
            version=version,
            table=_table(visit),
            places="-".join(_places(visit)),
            title=visit.play.given_title or title(address.place.game),
            subtitle=pages.subtitle(visit.play) if game else "",
            players=pages.players(game) if game else (),
            game=game,
            bg_stats=visit.play.link_to_bg_stats if address.role == HOST else None,
            is_a_trial=visit.is_a_trial,
            playing=not journal.fault and not visit.play.over,
        )

    def _drawn(self, address: _Address, page: Page | File, **of_the_journal: object) -> Response:
        if isinstance(page, File):
            return Response(
                200,
                page.data,
                page.kind,
                {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(page.name, safe='')}"},
            )
        place = address.place
        frame = {
            "role": address.role,
            "view": address.name,
            "kind": place and place.game,
            "key": place and game_id(place.journal),
            "pages": place and pages_of(place.game),
            "game_name": title(place.game) if place else "",
            "title": title(place.game) if place else SITE_TITLE,
            "subtitle": "",
            "players": (),
            "table": "",
            "places": "",
            "address": "",
            "alone": self.alone,
            "version": "",
            "playing": False,
            "is_a_trial": False,
        }
        return Response(200, render(page.template, **frame | of_the_journal | page.values))

    def _in_the_lobby(self, view: str, form: Form, app: str) -> Page | File:
        if view in tournament_pages.VIEWS:
            return tournament_pages.VIEWS[view](Desk(self.storage, form, app))
        if view == "share-app" and app:
            return help_pages.share_the_app(app)
        if view == "import":
            return self._imports.page(self.storage, form)
        if view in transfers.VIEWS:
            return transfers.VIEWS[view](self.storage, form)
        return self._backup() if view == "backup" else self.lobby.page(view, form)

    def _backup(self) -> File:
        # In the app there is no other way to a backup, and one abandoned round must not put every game at risk.
        if not self.alone:
            transfers.check_no_secrets(self.storage)
        return transfers.backup_file(self.storage)

    def _act_once(self, address: _Address, form: Form, request: Request) -> Reply:
        """By its address rather than its link, which may have been renewed since the request first came."""
        try:
            if not (reply := self._replies.to(repr(address), form)):
                reply = self._act(address, form, request)
                self._replies.keep(repr(address), form, reply)
        except Refusal as refusal:
            return Reply([told_to(address.role, refusal)], refused=True)
        return reply

    def _act(self, address: _Address, form: Form, request: Request) -> Reply:
        """An action from an outdated page goes ahead if its players and cards still mean the same. It must then say
        what it is meant for, and the game refuses it if that no longer fits.
        """
        if not address.place:
            return self._act_in_the_lobby(address.name, form, request.upload)
        action = _found(address.allowed.actions, address.name)
        visit = self._visit(address, form, request)
        version = self._version(address, visit)
        outdated = address.role == HOST and form.text("version") != version
        try:
            if outdated and (form.text("repair") or not _still_fits(visit, address.name)):
                raise Stale
            return action(replace(visit, outdated=outdated))
        except Refusal as refusal:
            return replace(refused(visit, refusal), version=version, outdated=outdated)

    def _act_in_the_lobby(self, action: str, form: Form, upload: bytes) -> Reply:
        if action in tournament_pages.ACTIONS:
            return tournament_pages.ACTIONS[action](Desk(self.storage, form, ""))
        if action == "open":
            return transfers.open_upload(self.storage, upload, form, self._imports)
        if action == "import":
            received = self._imports.save(self.storage, form)
            return transfers.reply_to(self.storage, [received], received.said)
        return import_pages.undo(self.storage) if action == "undo-import" else self.lobby.act(action, form)


def _table(visit: Visit[Any]) -> str:
    """It changes with the players or the cards."""
    game = None if visit.play.journal.fault else visit.play.game
    return digest([*visit.pages.players(game), "", *visit.pages.cards(game)] if game else [])[:12]


def _places(visit: Visit[Any]) -> list[str]:
    """A mark for the cards, and then one for each player."""
    game = None if visit.play.journal.fault else visit.play.game
    parts = [visit.pages.cards(game), *([player] for player in visit.pages.players(game))] if game else []
    return [digest(part)[:6] for part in parts]


def _still_fits(visit: Visit[Any], action: str) -> bool:
    """Do the places by which an action names players and cards still mean what they did on its page?"""
    if visit.form.text("table") == _table(visit):
        return True
    then, now = visit.form.text("places").split("-"), _places(visit)
    renamed = renamings(then, now)
    keep_their_places = then[:1] == now[:1] and [renamed.get(mark) for mark in then] == now[: len(then)]
    return keep_their_places and action in visit.pages.by_seat_alone


def _asset(name: str) -> Response:
    kind = _found(ASSETS, name)
    return Response(200, asset(name), kind)


def _found(table: Mapping[str, T], name: str) -> T:
    if name not in table:
        raise NotFound
    return table[name]
