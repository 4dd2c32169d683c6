"""Reading the files that someone wants to import: spreadsheets, and other programs' logs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from assistant.journal.refusal import Choose, Refusal, Unsure
from assistant.journal.stamp import Stamp, with_stamp
from assistant.saved.imports import Batch, Found, batch_of_a_log
from assistant.saved.play_logs import plays_in
from assistant.wizard.sheets.contents import Contents, read_tabs, tabs_of
from assistant.wizard.sheets.infer.importing import Given
from assistant.wizard.sheets.layouts.layout import Column
from assistant.wizard.sheets.read import wizard_block
from assistant.wizard.summary import summary_of_a_game
from assistant.wizard.words import imports as words


@dataclass
class Intake:
    batches: list[Batch] = field(default_factory=list)
    sheets: list[Contents] = field(default_factory=list)
    unsure: Unsure | None = None
    """The first question. Its file is refused until it is answered."""

    @property
    def columns(self) -> list[Column]:
        """Each heading once, however many tabs have it."""
        every = [column for each in self.sheets for column in (*each.meant.values(), *(each.columns or each.headings))]
        return sorted({column.key: column for column in every}.values(), key=lambda column: column.heading.column)

    def check_has(self, headings: Iterable[str]) -> None:
        for heading in headings:
            if not self.unsure and not any(heading in contents.meant for contents in self.sheets):
                raise Refusal('No column is headed "{heading}".', heading=heading)

    def as_one_journal(self) -> tuple[list[str], list[str]]:
        """The lines of its only game, and what there is to say of it."""
        batch, *others = self.batches
        if self.sheets and not others:
            self.sheets[0].only_game()
            batch = batch_of(batch.file, self.sheets[0])
        if batch.refused:
            raise batch.refused[0]
        if others or [found.game for found in batch.games] != ["wizard"]:
            games = sum(len(each.games) for each in self.batches)
            raise Refusal("This file holds {count} games.", count=games).remedied_by(Choose("into", "FOLDER"))
        [found] = batch.games
        # It is not a new game: unless it is an export, its copies are to be known by what they hold.
        exported = Stamp() if found.is_logged else Stamp.read(found.identity.partition(" ")[0])
        return with_stamp(found.lines, exported.or_that_of(found.lines)), [*found.remarks, *batch.remarks]


def read_files(files: Sequence[tuple[str, bytes]], given: Given, *, may_drop_a_date: bool = False) -> Intake:
    """By their names. One that is refused keeps no other from being read."""
    intake, parts = Intake(), {name: part for name, data in files if (part := wizard_block.part_in(data))}
    for name, data in files:
        if name in parts and name != max(parts):
            continue
        try:
            if (plays := plays_in(data)) is not None:
                intake.batches.append(batch_of_a_log(name, plays))
                continue
            tabs = [wizard_block.joined(dict(parts.values()))] if name in parts else tabs_of(data)
            intake.sheets.append(contents := read_tabs(tabs, given, may_drop_a_date=may_drop_a_date))
            intake.batches.append(batch_of(name, contents))
        except Refusal as refusal:
            intake.batches.append(Batch(name, refused=[refusal]))
            intake.unsure = intake.unsure or (refusal if isinstance(refusal, Unsure) else None)
    return intake


def batch_of(file: str, contents: Contents) -> Batch:
    if why := contents.why_no_game:
        return Batch(file, refused=[why], remarks=words.columns_not_read(contents))
    is_alone = not contents.games[1:] and not contents.refused
    games = [
        Found(
            "wizard",
            found.lines,
            summary_of_a_game(found.game),
            words.place_of(found),
            words.of_one_game(found) if is_alone else words.worth_a_look(found),
            found.tab,
            found.identity,
        )
        for found in contents.games
    ]
    return Batch(file, games, contents.refused, words.not_read(contents))
