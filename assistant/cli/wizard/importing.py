"""Importing in a terminal: the games are shown first if someone is there, and saved at once if not."""

import sys
from collections.abc import Sequence
from pathlib import Path

import typer

from assistant.cli.common import expanded, say_started
from assistant.cli.output import refuse, say, say_plainly, warn
from assistant.cli.prompt import YES
from assistant.cli.questions import settle
from assistant.journal.refusal import Refusal, Unsure, located
from assistant.play import Started
from assistant.saved import imports
from assistant.saved.meeting import Fate
from assistant.saved.questions import Answer
from assistant.saved.receipts import in_short, not_imported, of_an_import, what_would_happen
from assistant.saved.receiving import LARGEST_FILE
from assistant.storage.disk import read_bytes
from assistant.storage.files import Files, Folder
from assistant.wizard.intake import Intake, read_files
from assistant.wizard.play import WizardPlay
from assistant.wizard.sheets.infer.importing import Given
from assistant.wizard.words import game as words
from assistant.wizard.words.imports import meaning_of, meanings
from assistant.words.language import _, ngettext

IN_A_FOLDER = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".bgsplay", ".xml")

Named = Sequence[tuple[str, bytes]]


def read_all(paths: Sequence[Path]) -> Named:
    if not (found := expanded(paths, IN_A_FOLDER)):
        raise Refusal("There is no spreadsheet in this folder.")
    return [(str(path), read_bytes(path, LARGEST_FILE)) for path in found]


def meaning_typed(typed: str) -> tuple[str, str]:
    heading, _sign, meaning = (part.strip() for part in typed.rpartition("="))
    if not heading or meaning.lower() not in meanings():
        raise typer.BadParameter(
            _("Write a heading or a letter, then = and one of: {meanings}.", meanings=list(meanings()))
        )
    return heading, meaning.lower()


def import_files(
    files: Named, given: Given, into: Path | None = None, answer: Answer | None = None, *, asks: bool = True
) -> bool:
    """False if anything could not be read."""
    storage = Folder(into) if into else Files()
    intake, given = _read(files, given, is_for_a_folder=bool(into))
    is_shown = asks and sys.stdin.isatty() and sys.stdout.isatty()
    while is_shown and (changed := _looked_at(storage, intake, given)):
        try:
            intake, given = _read(files, changed, is_for_a_folder=bool(into))
        except Refusal as refusal:
            refuse(refusal)
    has_games = any(batch.games for batch in intake.batches)
    if has_games:
        _save(storage, intake, answer, is_a_folder=bool(into), was_shown=is_shown)
    refused = _say_what_is_refused(intake)
    warn(*([not_imported(refused)] if refused and has_games else []))
    warn(*(remark for batch in intake.batches for remark in batch.remarks if not has_games))
    return not refused


def _read(files: Named, given: Given, *, is_for_a_folder: bool = False) -> tuple[Intake, Given]:
    """Where nobody can be asked, a single game goes without an ambiguous date."""
    can_ask = sys.stdin.isatty()
    while (intake := read_files(files, given, may_drop_a_date=not can_ask and not is_for_a_folder)).unsure and can_ask:
        given = given.answered(intake.unsure.option, _chosen(intake.unsure))
    intake.check_has(given.columns if intake.sheets else ())
    return intake, given


def _chosen(unsure: Unsure) -> str:
    values = {str(number): value for number, value in enumerate(unsure.choices, 1)}
    say(str(unsure), *(f"  {number}. {unsure.choices[value]}" for number, value in values.items()))
    while (typed := typer.prompt(_("1 or 2")).strip()) not in values:
        pass
    return values[typed]


def _looked_at(storage: Files, intake: Intake, given: Given) -> Given | None:
    """None to save the games as they are."""
    games = sum(len(batch.games) for batch in intake.batches)
    if not games and not intake.columns:
        return None
    for batch, arrivals in zip(intake.batches, imports.try_out(storage, intake.batches), strict=True):
        say(batch.file, style="bold")
        for found, arrival in zip(batch.games, arrivals, strict=True):
            say(f"  {in_short(found)} {what_would_happen(arrival.fate)}".rstrip())
            say(*(f"      {line}" for line in found.remarks if batch.games[1:]), style="dim")
        say(*batch.remarks)
    _say_what_is_refused(intake)
    if intake.columns:
        say(
            _("Columns: {columns}.", columns=[f"{each.key} ({meaning_of(each.role)})" for each in intake.columns]),
            style="dim",
        )
        say(_("To change one, type its heading, = and one of: {meanings}.", meanings=list(meanings())), style="dim")
    asked = (
        ngettext("Enter saves {n} game, and q stops", "Enter saves {n} games, and q stops", games)
        if games
        else _("Enter stops")
    )
    while (typed := typer.prompt(asked, "", show_default=False).strip()) and not YES.fits(typed):
        if "=" not in typed:
            say(_("Nothing is saved."))
            raise typer.Exit(1)
        try:
            return given.answered("column", "=".join(meaning_typed(typed)))
        except typer.BadParameter as mistake:
            warn(mistake.message)
    if not games:
        raise typer.Exit(1)
    return None


def _save(storage: Files, intake: Intake, answer: Answer | None, *, is_a_folder: bool, was_shown: bool) -> None:
    received = of_an_import(storage, intake.batches, imports.save(storage, intake.batches), was_shown=was_shown)
    if not (arrival := received.game):
        say(*received.said)
        say_plainly([_("Folder: {path}", path=storage.games_folder)])
    elif arrival.fate is Fate.NEW and arrival.game == "wizard":
        play = WizardPlay(storage, arrival.name)
        say_started(Started(play) if is_a_folder else play.made_current(), by_name=is_a_folder)
        _say_of_one_game(received.said, intake, play)
    else:
        if not is_a_folder and arrival.fate is not Fate.DELETED and arrival.game == "wizard":
            WizardPlay(storage, arrival.name).made_current()
        say(*received.said, arrival.name)
    settle(storage, received.in_question, answer)


def _say_what_is_refused(intake: Intake) -> int:
    for batch in intake.batches:
        for refusal in batch.refused:
            refusal.file = batch.file
            refuse(refusal)
    return sum(len(batch.refused) for batch in intake.batches)


def into_one_journal(files: Named, given: Given, path: Path) -> None:
    intake, _given = _read(files, given)
    with located(file=intake.batches[0].file):
        lines, said = intake.as_one_journal()
        started = WizardPlay.create(Files(), lines, str(path))
    imports.LastImport(Files()).forget()
    say_started(started, by_name=True)
    _say_of_one_game(said, intake, started.play)


def _say_of_one_game(said: Sequence[str], intake: Intake, play: WizardPlay) -> None:
    warn(*(warnings := words.warnings(play.game)))
    say(*(line for line in said if line not in warnings))
    inferred = {key for contents in intake.sheets for found in contents.games for key in found.inferred}
    if "dealer" in inferred:
        say(_("If someone else dealt first, give --dealer."))
    if "ambiguous-date" in inferred:
        say(_("To keep the date, give --dates day-first or --dates month-first."))
    say(words.standings(play.game))


def undo() -> None:
    say(*imports.LastImport(Files()).undo())


def import_as_they_are(files: Named, answer: Answer | None) -> bool:
    """For `assistant receive`, which has none of the options."""
    return import_files(files, Given(), answer=answer)
