"""`share`: one game for a chat, or for another phone."""

from typing import Annotated

import typer

from assistant.cli.common import P, open_play
from assistant.cli.options import GameFile
from assistant.cli.output import console, say_plainly, warn
from assistant.words.language import _

AsCode = Annotated[bool, typer.Option("--code", help=_("Print the whole game as one line of text."))]
AsLink = Annotated[str, typer.Option(metavar="APP", help=_("Print it as a link to the app at this address."))]
AsQrCode = Annotated[bool, typer.Option("--qr", help=_("Draw it as a QR code, in a large window."))]


def add_share_command(app: typer.Typer, kind: type[P], *, has_hands: bool = False) -> None:
    no_hand = typer.Option("--no-hand", help=_("Send only what the whole table knows."), hidden=not has_hands)

    @app.command(help=_("Print the result for a chat, or the whole game for another phone."))
    def share(
        code: AsCode = False,
        link: AsLink = "",
        qr: AsQrCode = False,
        without_hand: Annotated[bool, no_hand] = False,
        bgstats: Annotated[bool, typer.Option("--bgstats", help=_("Print a link that logs it in BG Stats."))] = False,
        game: GameFile = None,
    ) -> None:
        check_the_link(link)
        play = open_play(kind, game)
        if bgstats or not (code or link or qr or without_hand):
            say_plainly([play.link_to_bg_stats()] if bgstats else play.postcard().text().split("\n"))
            return
        print_code(play.to_send(with_my_cards=not without_hand).data, link, qr=qr)
        if not (has_hands and without_hand) and (warnings := play.before_sending()):
            warn(*warnings, *([_("To send it without, add --no-hand.")] if has_hands else []))


def check_the_link(link: str) -> None:
    if link and not link.startswith(("https://", "http://")):
        raise typer.BadParameter(_("Give --link the app's whole address, which starts with https."))


def print_code(journal: bytes, link: str, *, qr: bool) -> None:
    from assistant.saved.codes import code_of, link_of, qr_code_of

    text = code_of(journal)
    text = link_of(text, link) if link else text
    if qr:
        from assistant.cli.qr_codes import drawn

        console().print(picture := drawn(qr_code_of(text)), soft_wrap=True)
        if (rows := picture.plain.count("\n") + 1) > console().height and console().is_terminal:
            warn(_("It takes {rows} rows. Make the window larger, or its letters smaller.", rows=rows))
    else:
        say_plainly([text])
