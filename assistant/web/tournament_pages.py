"""The organiser's pages. They belong to the lobby, and name their tournament in the field `t`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode

from assistant.games import IN_TOURNAMENTS
from assistant.journal.lines import listed
from assistant.journal.refusal import Refusal
from assistant.saved.naming import safe_title
from assistant.season import standings_words
from assistant.season.roster import regulars
from assistant.season.standings import Points
from assistant.season.tournament import shelf, words
from assistant.season.tournament.night import Night, Table
from assistant.season.tournament.organiser import Organiser, names_in_a_list, usual_options
from assistant.season.tournament.plan import MOST_GAMES, TABLE_SIZES, Options, Stage
from assistant.season.tournament.text import KIND, read_points, read_points_of_three, read_seed
from assistant.storage.interface import Storage
from assistant.web.form import OUT_OF_DATE, Form
from assistant.web.pictures import picture
from assistant.web.send_pages import ways_to_send
from assistant.web.templating import offer_to_templates, standing_alone
from assistant.web.visit import File, NotFound, Page, Reply, game_id
from assistant.words.language import _

MOST_REGULARS_OFFERED = 40


def address(name: str, view: str = "", **fields: object) -> str:
    """Of the tournament with this name in the storage, from the lobby."""
    query = urlencode({"t": game_id(name), **{field: value for field, value in fields.items() if value}})
    return f"{KIND}{'-' * bool(view)}{view}?{query}"


offer_to_templates(
    tournament=words, tournament_address=address, game_id=game_id, points_figure=standings_words.figure, listed=listed
)


class Desk:
    """One request about a tournament."""

    def __init__(self, storage: Storage, form: Form, app: str) -> None:
        """`app` is the app's own address, if this is the app."""
        self.storage, self.form, self.app = storage, form, app

    @cached_property
    def organiser(self) -> Organiser:
        for name in self.storage.saved_games(KIND):
            if game_id(name) == self.form.text("t"):
                return Organiser(self.storage, name)
        raise NotFound

    @property
    def night(self) -> Night:
        return self.organiser.night

    @property
    def stage_number(self) -> int | None:
        return self.form.number("stage") if self.form.text("stage") else None

    @property
    def stage(self) -> Stage:
        return self.night.stage(self.stage_number)

    @property
    def table(self) -> Table:
        return self.night.table(self.form.number("table"), self.stage_number)

    def address(self, view: str = "", **fields: object) -> str:
        return address(self.organiser.name, view, **fields)

    def page(self, template: str, **values: object) -> Page:
        night = self.night
        own = {"night": night, "plan": night.plan, "t": self.form.text("t"), "to": self.address, "title": night.name}
        return Page(f"tournament/{template}", own | values)

    def reply(self, said: Sequence[str], view: str = "") -> Reply:
        return Reply(said, go=self.address(view))


# Views


def new_page(desk: Desk) -> Page:
    known = regulars(desk.storage, IN_TOURNAMENTS, MOST_REGULARS_OFFERED)
    return Page("tournament/new", {"known": known, "title": _("New tournament"), **_choices(usual_options(""))})


def _choices(options: Options) -> dict[str, Any]:
    return {"options": options, "game_counts": range(1, MOST_GAMES + 1), "final_sizes": TABLE_SIZES}


def tables_page(desk: Desk) -> Page:
    """A stage whose draw is taken back may still be asked for, by Back."""
    stages = desk.night.plan.stages
    stage = next((stage for stage in stages if stage.number == desk.stage_number), stages[-1] if stages else None)
    return desk.page("tables", stage=stage)


def table_page(desk: Desk) -> Page:
    table = desk.table
    play = desk.organiser.game_at(table) if table.game else None
    sending = ways_to_send(play.to_send().data, desk.app) if play and not table.is_over else None
    takes_totals = play and (not play.has_begun or (table.is_over and not table.has_rounds))
    return desk.page("table", table=table, sending=sending, takes_totals=takes_totals)


class Code(NamedTuple):
    table: Table
    picture: str


def codes_page(desk: Desk) -> Page:
    out = [table for table in desk.night.tables_of(desk.stage) if table.game and not table.is_over]
    codes = [Code(table, ways_to_send(desk.organiser.game_at(table).to_send().data, desk.app).picture) for table in out]
    return desk.page("codes", stage=desk.stage, codes=codes)


def players_page(desk: Desk) -> Page:
    plan = desk.night.plan
    known = regulars(desk.storage, IN_TOURNAMENTS, MOST_REGULARS_OFFERED + len(plan.players))
    return desk.page("players", known=[name for name in known if not plan.has(name)][:MOST_REGULARS_OFFERED])


def standings_page(desk: Desk) -> Page:
    """Its games go by their days too, since next year's may have the same name."""
    dates = sorted(date for table in desk.night.tables if table.game and (date := table.game.date))
    days = {"from": dates[0], "to": dates[-1]} if dates else {}
    return desk.page("standings", games_of_the_night=urlencode({"event": desk.night.name, **days}))


def large_page(desk: Desk) -> Page:
    return desk.page("large", stage=desk.stage if desk.stage_number else None)


def file(desk: Desk) -> File:
    """Of the seats of a stage, or else of the standings."""
    night, stage = desk.night, desk.stage if desk.stage_number else None
    name = safe_title(f"{night.name} {words.stage_name(stage) if stage else _('Standings')}")
    if desk.form.text("as") == "picture":
        return picture(
            name, words.seating_postcard(night, stage) if stage else words.standings_postcard(night), None, ()
        )
    report = words.seating_report(night, stage) if stage else words.standings_report(night)
    return File(f"{name}.html", "text/html", standing_alone(report).encode())


VIEWS: dict[str, Callable[[Desk], Page | File]] = {
    f"new-{KIND}": new_page,
    KIND: tables_page,
    f"{KIND}-table": table_page,
    f"{KIND}-codes": codes_page,
    f"{KIND}-seats": lambda desk: desk.page("seats", stage=desk.night.stage()),
    f"{KIND}-standings": standings_page,
    f"{KIND}-players": players_page,
    f"{KIND}-set-up": lambda desk: desk.page("set-up", **_choices(desk.night.plan.options)),
    f"{KIND}-large": large_page,
    f"{KIND}-file": file,
}


# Actions


def _options(form: Form, was: Options) -> Options:
    points = Points(read_points(form.text("points")), read_points_of_three(form.text("points-of-three")))
    seed = read_seed(form.text("seed").strip()) if form.text("seed") else was.seed
    return Options(
        form.text("name"), form.number("games"), points, form.number("final"), form.text("draw") == "swiss", seed
    )


def _players(form: Form) -> list[str]:
    return [*form.texts("regular"), *names_in_a_list(form.lines("players"))]


def start(desk: Desk) -> Reply:
    organiser = Organiser.start(desk.storage, _options(desk.form, usual_options("")), _players(desk.form))
    return Reply(go=address(organiser.name))


def draw(desk: Desk) -> Reply:
    _drawn, *remarks = desk.organiser.draw(desk.stage_number, without_waiting=bool(desk.form.text("without-waiting")))
    return desk.reply(remarks)


def seat(desk: Desk) -> Reply:
    table = desk.form.number("table") or None
    return desk.reply(desk.organiser.seat(desk.form.chosen("player"), table, desk.stage_number))


def start_the_game_again(desk: Desk) -> Reply:
    desk.organiser.game_at(table := desk.table)
    return Reply(go=desk.address("table", stage=table.stage.number, table=table.number))


def change_the_players(desk: Desk, said: Sequence[str]) -> Reply:
    """With the way to the seats, where the change does not reach a game that is drawn."""
    links = [(_("Change the seats"), desk.address("seats"))] if said[1:] else []
    return replace(desk.reply(said, "players"), links=links)


def delete(desk: Desk) -> Reply:
    return Reply([shelf.delete(desk.storage, _picked(desk, shelf.listed(desk.storage, ())))], go="./")


def bring_back(desk: Desk) -> Reply:
    return Reply(go=address(shelf.brought_back(desk.storage, _picked(desk, shelf.deleted(desk.storage)))))


def _picked(desk: Desk, among: Sequence[shelf.Kept]) -> shelf.Kept:
    if not (kept := next((each for each in among if game_id(each.name) == desk.form.text("t")), None)):
        raise Refusal(OUT_OF_DATE)
    return kept


ACTIONS: dict[str, Callable[[Desk], Reply]] = {
    f"new-{KIND}": start,
    f"{KIND}-draw": draw,
    f"{KIND}-take-back": lambda desk: desk.reply(desk.organiser.take_back_the_draw(desk.stage_number)),
    f"{KIND}-swap": lambda desk: desk.reply(
        desk.organiser.swap(desk.form.chosen("one"), desk.form.chosen("other"), desk.stage_number)
    ),
    f"{KIND}-seat": seat,
    f"{KIND}-start-again": start_the_game_again,
    f"{KIND}-join": lambda desk: change_the_players(desk, desk.organiser.join(_players(desk.form))),
    f"{KIND}-leave": lambda desk: change_the_players(desk, desk.organiser.leave([desk.form.chosen("player")])),
    f"{KIND}-rename": lambda desk: desk.reply(
        desk.organiser.rename(desk.form.chosen("player"), desk.form.text("name")), "players"
    ),
    f"{KIND}-set-up": lambda desk: desk.reply(desk.organiser.set_options(_options(desk.form, desk.night.plan.options))),
    f"{KIND}-delete": delete,
    f"{KIND}-bring-back": bring_back,
}
