"""The `wizard` commands. Those that need openpyxl, Jinja or the prompt import them when they run."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.common import last_play, name_of, open_play, say_outcome, say_started
from assistant.cli.journal_commands import add_journal_commands, add_rules_command, add_view_commands
from assistant.cli.options import Again, AsJson, Force, GameFile, NewEvent, NewPlayers, StartAnew, group
from assistant.cli.output import add_row, print_json, say, show, table, warn
from assistant.cli.reports import tell
from assistant.cli.season import add_season_commands
from assistant.cli.sharing import add_share_command
from assistant.cli.wizard import referee as wizard_referee
from assistant.cli.wizard import tournament, views
from assistant.cli.wizard.figures import NEGATIVE_NUMBERS, ExactBids, Figures, joined, save_result
from assistant.cli.wizard.sheets import export, import_sheet
from assistant.journal.lines import check_one_line, is_number, number
from assistant.journal.names import tidy
from assistant.journal.refusal import Unreadable
from assistant.storage.files import Files
from assistant.wizard.notation.corrections import Correction
from assistant.wizard.notation.figures import read_clouds, read_figures
from assistant.wizard.opening import NewGame
from assistant.wizard.outcome import situation
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.card_names import read_typed_trump
from assistant.wizard.rules.entries import Adjust, Leave
from assistant.wizard.rules.variants import VARIANTS
from assistant.wizard.views import VIEWS
from assistant.wizard.words import game as words
from assistant.words.language import _

app = group(_("Keep the score of a game of Wizard."))

Player = Annotated[str, typer.Argument(help=_("Who speaks."))]
ShowSecrets = Annotated[bool, typer.Option("--force", help=_("Do it even if that shows secret bids."))]


def _enter(game: Path | None, text: str, *, force: bool = False) -> None:
    say_outcome(open_play(WizardPlay, game).add(text, force=force))


@app.command(help=_("Play at a live prompt, round by round."))
def play(new: StartAnew = False, game: GameFile = None) -> None:
    from assistant.cli.wizard.prompt import play

    play(app, game, new=new)


@app.command(help=_("Start a game."))
def new(
    players: NewPlayers = None,
    dealer: Annotated[str | None, typer.Option(help=_("Who deals first; by default the last player."))] = None,
    variant: Annotated[list[str] | None, typer.Option(help=_('A variant; see "wizard variants".'))] = None,
    schedule: Annotated[str | None, typer.Option(help=_("Cards a round: 1,3,5 or 1-10 or tournament."))] = None,
    event: NewEvent = None,
    again: Again = False,
    game: GameFile = None,
) -> None:
    last = last_play(WizardPlay, players, again=again)
    was = last.rematch() if last else NewGame(())
    was = was.for_players(players) if players else was
    chosen = NewGame(
        was.players,
        dealer=was.dealer if dealer is None else dealer,
        variants=variant or was.variants,
        schedule=was.schedule if schedule is None else schedule,
        event=was.event if event is None else event,
    )
    say_started(started := WizardPlay.start(Files(), chosen, name_of(game)), by_name=bool(game))
    if last and not players:
        last.goes_on_in(started.play)
    pad = started.play.game
    warn(*words.warnings(pad))
    say(_("Clockwise: {players}.", players=pad.players))
    say(*([words.variants(pad.variants)] if pad.variants else []))
    tell(situation(pad))


@app.command(help=_("Enter several bids."), context_settings=NEGATIVE_NUMBERS)
def bids(figures: Figures, game: GameFile = None) -> None:
    _enter(game, f"bids {joined(figures)}")


@app.command(help=_("Enter one bid. Without the number, it is typed unseen."), context_settings=NEGATIVE_NUMBERS)
def bid(
    player: Player,
    tricks: Annotated[int | None, typer.Argument(help=_("The bid."))] = None,
    game: GameFile = None,
) -> None:
    play = open_play(WizardPlay, game)
    name = play.find_player(player)
    if tricks is None:
        question = _("{player}'s bid", player=name)
        typed = typer.prompt(question, hide_input=True) if sys.stdin.isatty() else sys.stdin.readline()
        if not is_number(typed.strip()):
            raise Unreadable("A bid is a whole number.")
        tricks = number(typed.strip())
    say_outcome(play.bid(name, tricks))


@app.command(help=_("Enter the tricks that each player took."), context_settings=NEGATIVE_NUMBERS)
def tricks(figures: Figures, game: GameFile = None) -> None:
    _enter(game, f"tricks {joined(figures)}")


@app.command(
    help=_("Enter only the final scores, of a game that was scored on paper."), context_settings=NEGATIVE_NUMBERS
)
def result(
    figures: Figures,
    date: Annotated[str | None, typer.Option(metavar="DATE", help=_("When it was played, as in 2026-12-24."))] = None,
    exact: ExactBids = "",
    game: GameFile = None,
) -> None:
    say_outcome(save_result(open_play(WizardPlay, game), figures, exact, date))


@app.command(help=_("Note the round's trump: a colour, or none."))
def trump(colour: Annotated[str, typer.Argument(help=_("The trump colour."))], game: GameFile = None) -> None:
    _enter(game, f"trump {colour}")


@app.command(help=_("Give a penalty or a bonus."), context_settings=NEGATIVE_NUMBERS)
def adjust(
    player: Player,
    points: Annotated[int, typer.Argument(help=_("Points, such as -20."))],
    round: Annotated[int | None, typer.Option(min=1, help=_("Its round, if not the latest with a bid."))] = None,
    game: GameFile = None,
) -> None:
    play = open_play(WizardPlay, game)
    say_outcome(play.enter(Adjust(play.find_player(player), points), round))
    if not round and (playing := play.game.current) and play.game.entries[-1].round < playing.number:
        say(_('If it is for round {round}, as after a misdeal, "undo" and add --round {round}.', round=playing.number))


@app.command(help=_("Seat a newcomer, or someone who comes back, from the next round without a bid."))
def join(
    player: Annotated[str, typer.Argument(help=_("Who joins."))],
    after: Annotated[str | None, typer.Option(help=_("After whom they sit; by default in the last seat."))] = None,
    points: Annotated[int, typer.Option("--with", metavar="N", help=_("A newcomer's total to start from."))] = 0,
    game: GameFile = None,
) -> None:
    play = open_play(WizardPlay, game)
    say_outcome(play.enter(play.joining(player, after, points)))


@app.command(help=_("Let a player leave or sit out, from the next round without a bid."))
def leave(player: Annotated[str, typer.Argument(help=_("Who leaves."))], game: GameFile = None) -> None:
    play = open_play(WizardPlay, game)
    say_outcome(play.enter(Leave(play.find_player(player))))


@app.command(help=_('Add any journal line, such as "Bob cloud -1".'), context_settings=NEGATIVE_NUMBERS)
def note(
    line: Annotated[list[str], typer.Argument(help=_("The new line."))],
    force: ShowSecrets = False,
    game: GameFile = None,
) -> None:
    _enter(game, " ".join(line), force=force)


@app.command(help=_("Stop early, and name the winner."))
def end(game: GameFile = None) -> None:
    _enter(game, "end")


@app.command(help=_("Correct the bids, tricks, trump or Cloud of any round."))
def correct(
    round: Annotated[int, typer.Argument(help=_("The round's number."))],
    bids: Annotated[str, typer.Option(help=_('New bids: "Bob 2", or one number each.'))] = "",
    tricks: Annotated[str, typer.Option(help=_('New tricks: "Ann 1, Bob 2", or one number each.'))] = "",
    trump: Annotated[str, typer.Option(help=_("The trump colour."))] = "",
    cloud: Annotated[str, typer.Option(help=_('Who took the Cloud: "Bob +1", or nobody.'))] = "",
    force: Force = False,
    game: GameFile = None,
) -> None:
    if not (bids or tricks or trump or cloud):
        raise typer.BadParameter(_("Give at least one of --bids, --tricks, --trump and --cloud."))
    play = open_play(WizardPlay, game)
    check_one_line(bids + tricks + trump + cloud)
    players, seated = play.game.players, play.game.seated_in(round)
    new_bids, new_tricks = (dict(read_figures(tidy(text), players, seated)) if text else {} for text in (bids, tricks))
    new_cloud = read_clouds(tidy(cloud), play.game.players) if cloud else None
    new = Correction(new_bids, new_tricks, read_typed_trump(trump) if trump else None, new_cloud)
    say_outcome(play.correct(round, new, force=force))


@app.command(help=_("Show the scorepad."))
def scores(as_json: AsJson = False, game: GameFile = None) -> None:
    played = open_play(WizardPlay, game).game
    warn(*words.warnings(played))
    if as_json:
        print_json(played.to_json())
    else:
        show(*views.scores(played))


@app.command(help=_("Explain the variants, or change them in mid-game."))
def variants(
    on: Annotated[list[str] | None, typer.Option(help=_("Turn this variant on."))] = None,
    off: Annotated[list[str] | None, typer.Option(help=_("Turn this variant off."))] = None,
    since: Annotated[int | None, typer.Option("--from", metavar="ROUND", min=1, help=_("From this round on."))] = None,
    force: ShowSecrets = False,
    game: GameFile = None,
) -> None:
    if on or off:
        play = open_play(WizardPlay, game)
        say_outcome(play.change_variants(on or (), off or (), since, force=force))
        return
    listing = table("", "", left=2)
    for key in VARIANTS:
        add_row(listing, key, words.variant_line(key))
    show(listing)


app.command(help=_("Say who wins a trick, or what may be played."))(wizard_referee.trick)
app.command(help=_("The odds that my unseen card wins, in a one-card round."))(wizard_referee.clairvoyance)
add_view_commands(app, WizardPlay, VIEWS)
add_rules_command(app, WizardPlay)
add_share_command(app, WizardPlay)
add_season_commands(app, WizardPlay, _("Rankings, records and statistics over many games."))
app.add_typer(tournament.app, name="tournament")
app.command("import", help=_("Bring in games from spreadsheets, BG Stats, BoardGameGeek or Wizard Block."))(
    import_sheet
)
app.command(help=_("Write the game as a spreadsheet."))(export)
add_journal_commands(app, WizardPlay)
