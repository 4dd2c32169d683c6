"""What it costs to know a game's copies, and how large a game is when it travels.  python -m benchmarks.exchange"""

import random
import statistics
from functools import partial

from assistant.saved.backup import back_up, restore
from assistant.saved.codes import code_of, link_of, qr_code_of
from assistant.saved.doubles import Doubles
from assistant.saved.listing import listed
from assistant.season.people import People
from assistant.storage.memory import Memory
from benchmarks import club
from benchmarks.timing import timed

APP = "https://example.org/cluedo-wizard/"


def phone_with(journals: list[str]) -> Memory:
    phone = Memory()
    for number, journal in enumerate(journals):
        phone.create(f"{number}.wizard", journal.encode())
    return phone


def main() -> None:
    rng = random.Random(0)
    journals = list(club.journals(club.members(rng), 2000, rng))
    mine, others = journals[:1000], journals[1000:]

    links = [link_of(code_of(journal.encode()), APP) for journal in mine[:100]]
    lengths, versions = list(map(len, links)), [int(qr_code_of(link).version) for link in links]
    print(f"a link: {min(lengths)} to {max(lengths)} characters, median {statistics.median(lengths):.0f}")
    print(f"its QR code: version {min(versions)} to {max(versions)}")

    phone = phone_with(mine)
    entries = listed(phone, "wizard", phone.saved_games("wizard"))
    print(f"looking for doubles among 1,000 games: {timed(partial(Doubles, phone, People(), entries)):.3f} s")
    named = [journal + "title Club night\n" for journal in mine]
    for kind, theirs in [("the same", mine), ("each with a title", named), ("other", others)]:
        phone = phone_with(mine)
        listed(phone, "wizard", phone.saved_games("wizard"))
        seconds = timed(partial(restore, phone, back_up(phone_with(theirs)).data))
        print(f"restoring 1,000 beside them, {kind}: {seconds:.1f} s, {len(phone.saved_games('wizard'))} games then")


if __name__ == "__main__":
    main()
