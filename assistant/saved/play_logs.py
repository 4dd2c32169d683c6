"""The plays that people log in BG Stats and on BoardGameGeek, and the link by which one is sent to BG Stats."""

import datetime
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import quote

from assistant.games import GAMES, title
from assistant.journal.names import fold, tidy
from assistant.journal.refusal import Refusal, Unreadable
from assistant.journal.stamp import Stamp
from assistant.saved.remembered import Summary
from assistant.words.language import N_

# Each game's number on BoardGameGeek, and its whole names, for one that was entered by hand.
KNOWN_AS = {"wizard": (1465, ("wizard",)), "cluedo": (1294, ("cluedo", "clue"))}
IGNORED, INCOMPLETE = N_("It is marked to be ignored."), N_("It is marked as incomplete.")


class Seat(NamedTuple):
    player: str
    score: str
    """As it was typed, which may be a sum."""
    has_won: bool

    @property
    def points(self) -> int | None:
        """None if there is no score."""
        typed = self.score.replace(" ", "").replace("−", "-")
        if typed and not re.fullmatch(r"[-+]?\d{1,6}(\.0*)?([-+]\d{1,6}){0,200}", typed):
            raise Unreadable(
                'The score of {player} is "{text}", and no whole number.', player=self.player, text=typed[:40]
            )
        return sum(map(int, re.findall(r"[-+]?\d+", re.sub(r"\.0*", "", typed)))) if typed else None


class Logged(NamedTuple):
    game: str | None
    """None for any other game."""
    name: str
    identity: str
    date: datetime.date | None
    seats: Sequence[Seat]
    why_not: str = ""
    """Why it does not count."""
    program: str = "BG Stats"
    times: int = 1


def plays_in(data: bytes) -> list[Logged] | None:
    """None if the file is of neither program. Nothing else of it is kept, such as an e-mail address."""
    start = data[:2000].lstrip(b"\xef\xbb\xbf \t\r\n")
    try:
        if start.startswith(b"<") and b"<plays" in start:
            from defusedxml import ElementTree

            return list(map(_of_boardgamegeek, ElementTree.fromstring(data.strip()).iter("play")))
        log: dict[str, Any] = {}
        with suppress(ValueError, RecursionError):
            log = json.loads(data) if start.startswith(b"{") else {}
        return list(_of_bg_stats(log)) if {"games", "players", "plays"} <= log.keys() else None
    except (SyntaxError, ValueError, TypeError, LookupError, AttributeError):
        raise Unreadable("This is a log of plays, and it is damaged or cut short.") from None


def _of_bg_stats(log: Mapping[str, Any]) -> Iterator[Logged]:
    games, players = ({each["id"]: each for each in log[part]} for part in ("games", "players"))
    for play in log["plays"]:
        game, seats = games[play["gameRefId"]], []
        for seat in play.get("playerScores") or ():
            player = players[seat["playerRefId"]]
            name = seat.get("anonymousName") if player.get("isAnonymous") else player["name"]
            seats.append(
                Seat(name or "", "" if seat.get("score") is None else str(seat["score"]), bool(seat.get("winner")))
            )
        yield _logged(
            game.get("bggId"), game["name"], play["uuid"], play["playDate"], seats, IGNORED * bool(play.get("ignored"))
        )


def _of_boardgamegeek(play: Any) -> Logged:
    item = play.find("item")
    seats = [
        Seat(p.get("name") or p.get("username", ""), p.get("score", ""), p.get("win") == "1")
        for p in play.iter("player")
    ]
    seats = [seat._replace(player="") if fold(seat.player) == "anonymous player" else seat for seat in seats]
    why_not = INCOMPLETE if play.get("incomplete") == "1" else IGNORED * (play.get("nowinstats") == "1")
    logged = _logged(
        int(item.get("objectid")), item.get("name"), play.attrib["id"], play.get("date", ""), seats, why_not
    )
    return logged._replace(program="BoardGameGeek", times=int(play.get("quantity") or 1))


def _logged(number: int | None, name: str, identity: str, day: str, seats: list[Seat], why_not: str) -> Logged:
    game = next(
        (key for key, (own, names) in KNOWN_AS.items() if own == number or (not number and fold(name) in names)), None
    )
    date = None
    with suppress(ValueError):
        date = datetime.date.fromisoformat(day[:10])
    # Each guest without a name is someone else, here and on any phone.
    mark = Stamp.named_after(identity).identity[:4]
    named = [seat._replace(player=_as_a_name(seat.player) or f"Guest {mark}{n}") for n, seat in enumerate(seats, 1)]
    return Logged(game, str(name), str(identity), date, named, why_not)


def _as_a_name(text: str) -> str:
    return tidy(re.sub("[,;:#]", " ", text))


def link_to_bg_stats(game: str, seen: Summary, places: Mapping[str, int], points: Mapping[str, int]) -> str:
    """With every field, since Android refuses a play that lacks one. By its identity, it is logged only once."""
    if not seen.over:
        raise Refusal("Only a finished game can be sent to BG Stats.")
    players = [
        {"name": player, "sourcePlayerId": fold(player), "score": points.get(player, 0), "rank": places[player]}
        | {"winner": player in seen.winners, "startPlayer": False, "role": ""}
        for player in seen.players
    ]
    play = {
        "sourceName": " & ".join(map(title, GAMES)),
        "sourcePlayId": seen.identity,
        "playDate": f"{seen.date or datetime.date.today()} 12:00:00",  # UTC; that day nearly everywhere.
        **{
            "durationMin": 0,
            "location": "",
            "board": "",
            "comments": " · ".join(filter(None, [seen.event, seen.title])),
        },
        "game": {
            "name": title(game),
            "sourceGameId": game,
            "bggId": KNOWN_AS[game][0],
            "highestWins": True,
            "noPoints": not points,
        },
        "players": players,
    }
    return "https://app.bgstatsapp.com/createPlay.html?data=" + quote(json.dumps(play, separators=(",", ":")), safe="")
