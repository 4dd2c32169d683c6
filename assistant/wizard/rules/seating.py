"""Who sits at the table."""

from assistant.journal.refusal import Illegal, Refusal

FEWEST_PLAYERS, MOST_PLAYERS = 2, 10
PUBLISHED_TABLES = range(3, 7)


def check_table_size(count: int) -> None:
    if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
        raise Illegal(
            "Wizard is for {fewest} to {most} players, not {count}.",
            fewest=FEWEST_PLAYERS,
            most=MOST_PLAYERS,
            count=count,
        )


def note_on_table_size(count: int) -> Refusal | None:
    if count in PUBLISHED_TABLES:
        return None
    return Illegal("A table of {count} is a house rule: the published game is for 3 to 6.", count=count)
