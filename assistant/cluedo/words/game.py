"""Cluedo's entries, findings and repairs as sentences."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from assistant.cluedo.explain.repairs import Doubt, Proposal
from assistant.cluedo.rules.answering import RULES
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Accusation
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE, TABLE, Setup
from assistant.cluedo.solve.findings import Cell, Findings
from assistant.cluedo.solve.news import News
from assistant.cluedo.words.entries import clause, holding, label, labels, mention, numbered, when
from assistant.figures import percent, whole
from assistant.journal.refusal import Refusal
from assistant.language import _, ngettext
from assistant.play import offers


def category_names() -> tuple[str, str, str]:
    return _("Suspects"), _("Weapons"), _("Rooms")


def heading(owner: str) -> str:
    return {ENVELOPE: _("Envelope"), TABLE: _("Table")}.get(owner, owner)


def size(sizes: tuple[int, int]) -> str:
    return "-".join(map(str, dict.fromkeys(sizes)))


def edition_line(key: str) -> str:
    return {
        "classic": _("The classic game, with its US, UK and 2023 names"),
        "orchid": _("The 2016 game, with Dr. Orchid for Mrs. White"),
        "french": _("The classic game in French"),
        "german": _("The classic game in German"),
        "modern": _("The house with a garage and a bathroom, in English and French"),
        "secrets": _("Discover the Secrets (2008)"),
        "master-detective": _("Master Detective, or Super Cluedo: everyone who can shows a card"),
        "playing-cards": _("With 21 ordinary playing cards"),
    }[key]


def board_line(key: str) -> str:
    return {
        "classic": _("The classic house, with two dice"),
        "one-die": _("The classic house, with one die"),
        "modern": _("The modern house, with the garage"),
        "other": _("Another house"),
        "none": _("Any room may be named on any turn"),
    }[key]


def forgetful_line(players: Sequence[str]) -> str:
    return _("May forget to show a card: {players}. Their passes count as likely, and make no mark.", players=players)


def pawn_line(pawn: Card) -> str:
    return _("Your pawn is {pawn}.", pawn=label(pawn))


def rule_line(rule: str) -> str:
    return _(RULES[rule].meaning)


def still_to_note(last: Game, new: Game) -> list[str]:
    """In a rematch. Cards that lie face up unnoted would be taken to be in someone's hand."""
    if not last.setup.face_up or new.setup.face_up:
        return []
    return [_("The last game had cards face up. If this one has too, add them to its set-up before the first turn.")]


def opening(game: Game) -> list[str]:
    """The set-up and my hand, read back so that a slip shows at once."""
    setup, hand = game.setup, game.my_hand
    lines = [_("Clockwise: {players}.", players=setup.players)]
    lines.append(_("You are {player}.", player=setup.me) if setup.me else _("You are an onlooker."))
    if hand:
        lines.append(
            ngettext(
                "You hold {n} card: {cards}.", "You hold {n} cards: {cards}.", len(hand.cards), cards=labels(hand.cards)
            )
        )
    elif setup.me:
        lines.append(_("Your cards are not noted yet."))
    if setup.me and setup.board and setup.pawn:
        lines.append(pawn_line(setup.pawn))
    if setup.forgetful:
        lines.append(forgetful_line(setup.forgetful))
    if setup.stated_board:
        lines.append(f"{board_line(setup.stated_board)}.")
    if setup.face_up:
        lines.append(_("Face up: {cards}.", cards=labels(setup.face_up)))
    if len(set(setup.size(setup.players[0]))) > 1:
        lines.append(
            _(
                "Hands have {sizes} cards, and nothing is assumed about who has more.",
                sizes=size(setup.size(setup.players[0])),
            )
        )
    if setup.face_down:
        lines.append(ngettext("{n} card lies face down.", "{n} cards lie face down.", setup.face_down))
    return lines + [f"{rule_line(rule)}." for rule in setup.rules_in_force]


def marks(cells: Sequence[Cell], setup: Setup, gave_away: Collection[str] = ()) -> list[str]:
    """One sentence for each owner's cards, then one for each owner's crosses."""
    return [
        _("{player} was dealt {cards}.", player=owner, cards=labels(cards))
        if holds and owner in gave_away
        else holding(owner, cards, holds)
        for holds in (True, False)
        for owner in setup.owners
        if (cards := [cell.card for cell in cells if (cell.owner, cell.holds) == (owner, holds)])
    ]


class Telling(NamedTuple):
    """The news of a change, by how much it matters."""

    headline: Sequence[str] = ()
    """That it is time to accuse."""
    found: Sequence[str] = ()
    """Cards that have found their owner, or lost it."""
    rest: Sequence[str] = ()


def news(learnt: News | None, said: str = "") -> Telling:
    """`said` is the entry itself, which is no news."""
    if not learnt:
        return Telling()
    setup = learnt.findings.game.setup
    gave_away = [share.entry.player for share in learnt.findings.game.progress.shares]
    found = marks([cell for cell in learnt.marks if cell.holds], setup, gave_away)
    found += taken_back([cell for cell in learnt.taken_back if cell.holds], setup)
    rest = [*marks([cell for cell in learnt.marks if not cell.holds], setup), *map(clause, learnt.clauses)]
    headline = [verdict(learnt.findings)] if learnt.solves else []
    return Telling(headline, [line for line in found if line != said], [line for line in rest if line != said])


def taken_back(cells: Sequence[Cell], setup: Setup, most: int = 3) -> list[str]:
    """One line, or none."""
    lost = marks(cells, setup)
    shown = " ".join([*lost[:most], *(["…"] if lost[most:] else [])])
    return [_("No longer certain: {marks}", marks=shown)] if lost else []


def verdict(findings: Findings) -> str:
    game, known = findings.game, labels(card for card in findings.solution if card)
    if game.winner:
        return _("{player} won: {cards}.", player=game.winner, cards=known)
    if findings.solved:
        if game.over or game.setup.me in game.progress.out:
            return _("The solution is {cards}.", cards=known)
        return _("Accuse: {cards}.", cards=known)
    start = _("The game is over, unsolved.") if game.over else _("The solution is not certain yet.")
    return start + " " + _("In the envelope: {cards}.", cards=known) if known else start


def extent(findings: Findings) -> str:
    """How much is left to find out."""
    if not findings.complete:
        return _("This position is too large: odds are unavailable, and some certain marks may be missing.")
    if findings.deals is None:
        return _("This position is too large to count: odds are unavailable. The marks are certain.")
    return ngettext("{n} solution is possible.", "{n} solutions are still possible.", len(findings.solutions))


def who_has_left(game: Game) -> list[str]:
    lines = [_("Left the table: {players}.", players=list(game.progress.away))] if game.progress.away else []
    return [*lines, _what_the_odds_leave_out()] if game.progress.shares else lines


def about_sharing(before: Game, after: Game) -> list[str]:
    if len(after.progress.shares) <= len(before.progress.shares):
        return []
    share, me = after.progress.shares[-1], after.setup.me
    unsaid = _("The cards that you got are not noted. Add them to this entry, or your own questions will prove little.")
    return [_what_the_odds_leave_out(), *([unsaid] if me in share.takers and not share.entry.gets else [])]


def _what_the_odds_leave_out() -> str:
    return _(
        "The grid shows the hands as they were dealt, and its marks stay certain. The odds are now rough: they do not"
        " know who got the shared cards, and learn little from a card that is shown to someone else."
    )


def about_reveals(game: Game) -> list[str]:
    return [
        _("Check this: {card} is not among the cards that you noted as yours.", card=label(card))
        if owner == game.setup.me
        else _(
            "Check this: {card} is revealed with {owner}, but is in your own hand.",
            card=label(card),
            owner=mention(owner),
        )
        for owner, card in game.revealed_against_my_hand()
    ]


def deals(findings: Findings) -> str:
    """For those who ask for details."""
    if findings.deals is None:
        return ""
    return ngettext("{count} deal fits.", "{count} deals fit.", min(findings.deals, 2), count=whole(findings.deals))


def likeliest(findings: Findings, most: int = 3) -> list[tuple[str, str]]:
    """Odds and cards; nothing where the solution is certain, or none stands out."""
    solutions = findings.solutions
    if findings.solved or not solutions or solutions[0].odds < 0.01:
        return []
    if len(solutions) > most and solutions[0].deals == solutions[-1].deals:
        return []
    return [(percent(solution.odds), labels(solution.cards)) for solution in solutions[:most]]


def repairs(refusal: Refusal) -> list[str]:
    """What each of the refusal's offers would do, in their order."""
    return [_proposal(offer.what) for offer in offers(refusal) if isinstance(offer.what, Proposal)]


def _proposal(proposal: Proposal) -> str:
    doubts = " + ".join(_doubt(doubt, proposal.game) for doubt in proposal.repair.doubts)
    return "\n".join([doubts, *taken_back(proposal.taken_back(), proposal.game.setup)])


def _doubt(doubt: Doubt, game: Game) -> str:
    place = _("just now") if doubt.is_new else when(doubt.entry.line, game)
    match doubt.part:
        case "pass":
            return _("{player} forgot to show a card {when}", player=doubt.player, when=place)
        case "shown":
            return _(
                "{player} showed another card than {card} {when}", player=doubt.player, card=doubt.card, when=place
            )
        case "card":
            return _("{card} was noted by mistake {when}", card=doubt.card, when=place)
        case "missing":
            return _("{player} also holds {card}: add it to the hand", player=doubt.player, card=doubt.card)
        case "gets":
            return _("The cards that were shared out {when} were noted wrongly", when=place)
        case "asker":
            return _("It was {player} who asked {when}", player=doubt.player, when=place)
    return _("Remove this: {entry}", entry=numbered(doubt.entry, game))


def postcard_lines(game: Game) -> list[str]:
    """Only what the whole table has heard."""
    players, turns = ", ".join(game.setup.players), game.turn_at(game.entries[-1].line) if game.entries else 0
    for entry in game.entries:
        if isinstance(entry, Accusation) and entry.right:
            solved = _(
                "{player} solved it on turn {turn}: {cards}.",
                player=entry.accuser,
                turn=turns,
                cards=labels(entry.cards),
            )
            return [players, solved]
    return [players, _("The game is over.") if game.over else ngettext("{n} turn", "{n} turns", turns)]
