"""Reading the files that someone wants to import: spreadsheets, and other programs' logs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from assistant.journal.refusal import Refusal, Unsure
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
