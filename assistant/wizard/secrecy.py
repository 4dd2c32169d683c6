"""Changes to a game while bids are secret. What comes of one must not depend on those bids, nor show them early."""

from dataclasses import dataclass, replace

from assistant.journal.changes import carry_out
from assistant.journal.refusal import Illegal, Way
from assistant.journal.snapshot import Snapshot
from assistant.play import Drafter
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.rules.entries import Bids
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.words.language import _

# Every round allows it, and so does the Cloud's change in either direction.
STAND_IN_BID = 1


@dataclass(frozen=True)
class ShowBids(Way):
    def words(self) -> str:
        return _("Change it anyway, and show the bids")


def check_secrecy(draft: Drafter[Game], journal: Snapshot[Game], *, force: bool) -> None:
    """Try the change with other bids in place of the secret ones, so that a refusal tells nothing of them."""
    if journal.fault or not journal.game.secret_bids:
        return
    blind = _with_stand_ins(journal)
    part, playing = carry_out(draft(blind), blind, force=force).after.sound_part, blind.game.unfinished
    if not part or not playing or not (then := _same_round(playing, part.game)):
        return
    if then.cards < playing.cards or (playing.only_warns and not then.only_warns):
        raise Illegal("Bids that are still secret might not fit that. Finish round {round} first.", round=then.number)
    if not force and shows_early(blind.game, part.game):
        raise Illegal(
            "Not changed, because everyone would see the secret bids of round {round} before they are due.",
            round=then.number,
        ).remedied_by(ShowBids())


def shows_early(before: Game, after: Game) -> bool:
    playing = before.unfinished
    if not playing or not before.secret_bids or not (then := _same_round(playing, after)):
        return False
    return then.has_a_bid and not then.secret and replace(then, variants=playing.variants).secret


def without_secret_bids(journal: Snapshot[Game]) -> Snapshot[Game]:
    """Refused where more hangs on them, such as a Cloud, or someone's leaving after their round."""
    if journal.public == list(journal.lines):
        return journal
    if not journal.fault:
        secret = {entry.line for entry in journal.game.secret_bids}
        rest = journal.with_lines([line for number, line in enumerate(journal.lines, 1) if number not in secret])
        if not rest.fault and rest.items.keys() == journal.items.keys():
            return rest
    raise Illegal("This game holds bids that are still secret. Finish its round first.")


def _same_round(playing: Round, game: Game) -> Round | None:
    return next((played for played in game.begun if played.number == playing.number), None)


def _with_stand_ins(journal: Snapshot[Game]) -> Snapshot[Game]:
    lines = list(journal.lines)
    for entry in journal.game.secret_bids:
        lines[entry.line - 1] = write_entry(Bids(tuple((player, STAND_IN_BID) for player, _bid in entry.figures)))
    return journal.with_lines(lines)
