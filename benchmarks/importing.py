"""Whether an import's time grows with the file.  python -m benchmarks.importing"""

import io
import random
import statistics

import openpyxl

from assistant.saved import imports
from assistant.storage.memory import Memory
from assistant.wizard.intake import read_files
from assistant.wizard.sheets.infer.importing import Given
from benchmarks.timing import timed


def seconds_to_import(data: bytes, games: int) -> float:
    def twice() -> None:
        phone = Memory()
        for _time in range(2):
            imports.save(phone, read_files([("club", data)], Given()).batches)
        assert len(phone.saved_games("wizard")) == games

    return statistics.median(timed(twice) for _run in range(3))


def undated(games: int) -> list[list[object]]:
    rng = random.Random(0)
    rows = ([number, *(10 * rng.randrange(-5, 45) for _player in range(4))] for number in range(1, games + 1))
    return [["Game", "Ann", "Bob", "Cyd", "Dee"], *rows]


def workbook(*, with_a_last_cell: bool) -> bytes:
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in undated(100):
        book.worksheets[0].append(row)
    if with_a_last_cell:
        book.worksheets[0]["A1048576"].number_format = "0.00"
    book.save(data)
    return data.getvalue()


def main() -> None:
    few, many = (
        seconds_to_import("\n".join(",".join(map(str, r)) for r in undated(n)).encode(), n) for n in (100, 1000)
    )
    print(f"undated games, imported twice: 100 in {few:.2f} s, 1,000 in {many:.2f} s: {many / few:.1f} times")
    plain, long = (seconds_to_import(workbook(with_a_last_cell=last), 100) for last in (False, True))
    print(f"the same 100 from a workbook: {plain:.2f} s; with an empty cell in its last row {long:.2f} s")


if __name__ == "__main__":
    main()
