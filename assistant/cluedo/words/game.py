"""Cluedo's entries, findings and repairs as sentences."""

from collections.abc import Collection, Sequence

from assistant.cluedo.explain.repairs import Doubt, Repair
from assistant.cluedo.notation.kinds import numbered
from assistant.cluedo.paper import Paper
from assistant.cluedo.rules.answering import RULES
from assistant.cluedo.rules.deck import ROOM, Card
from assistant.cluedo.rules.entries import Accusation, Note, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE, TABLE, Setup
from assistant.cluedo.rules.ways import WayToPlay
from assistant.cluedo.solve.findings import Cell, Findings
from assistant.cluedo.words.entries import SIGNS, after, all_of, clause, holding, label, labels, mention, when
from assistant.words.figures import percent, whole
from assistant.words.language import _, ngettext, together


def category_names() -> tuple[str, str, str]:
    return _("Suspects"), _("Weapons"), _("Rooms")


def heading(owner: str) -> str:
    return {ENVELOPE: _("Envelope"), TABLE: _("Table")}.get(owner, owner)


def size(sizes: tuple[int, int]) -> str:
    return "-".join(map(str, dict.fromkeys(sizes)))


def edition_line(key: str) -> str:
    """What tells its box apart comes first."""
    return {
        "classic": _("With Mrs. White, in English"),
        "orchid": _("With Dr. Orchid (2016 to 2022)"),
        "french": _("With Madame Leblanc, in French"),
        "german": _("With Frau Weiß, in German"),
        "2023": _("With Chef White (since 2023)"),
        "modern": _("With a garage and a bathroom"),
        "secrets": _("With a spa and an observatory (2008)"),
        "master-detective": _("With 30 cards (Master Detective, Super Cluedo)"),
        "playing-cards": _("With 21 ordinary playing cards"),
    }[key]


def not_for_juniors() -> str:
    return _("Cluedo Junior is another game, without hands or questions, and the assistant cannot help with it.")


def board_line(key: str) -> str:
    return {
        "classic": _("The classic house, with two dice"),
        "one-die": _("The classic house, with one die"),
        "modern": _("The modern house, with the garage"),
        "other": _("Another house"),
        "none": _("Any room may be named on any turn"),
    }[key]


def way_line(way: WayToPlay) -> str:
    return {
        WayToPlay.ASSISTANT: _("The assistant deduces, gives the odds, and advises."),
        WayToPlay.FAIR_PLAY: _("Fair play: it keeps your notes, and deduces nothing until the game is over."),
        WayToPlay.PLAIN_SHEET: _("A plain sheet: no turns are entered, and you make the marks yourself."),
    }[way]


def about_the_way(game: Game) -> list[str]:
    """For the result. Nothing for a game with the assistant from its start."""
    who = game.setup.me or _("The onlooker")
    if line := game.assistant_called_at:
        return [_("{player} turned the assistant on {when}.", player=who, when=after(line, game))]
    is_unaided = game.over and game.way not in (None, WayToPlay.ASSISTANT)
    return [_("{player} played without the assistant.", player=who)] if is_unaided else []


def open_cell(sheet: Findings | Paper, owner: str, card: Card) -> str:
    """What stands in a cell that has neither a tick nor a cross."""
    if isinstance(sheet, Findings):
        return percent(sheet.odds(owner, card))
    if sheet.tick(owner, card) == "maybe":
        return SIGNS["maybe"]
    return ",".join(
        str(number) for number, fact in enumerate(sheet.one_of, 1) if fact.owner == owner and card in fact.cards
    )


def notes_of_one(paper: Paper) -> list[str]:
    """Each under the number that stands in its cells."""
    return [f"{number}. {clause(fact)}" for number, fact in enumerate(paper.one_of, 1)]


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
    if setup.way:
        lines.append(way_line(setup.way))
    if hand:
        lines.append(
            ngettext(
                "You hold {n} card: {cards}.", "You hold {n} cards: {cards}.", len(hand.cards), cards=all_of(hand.cards)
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
    if setup.board and setup.board.by_order:
        rooms = labels(setup.deck.categories[ROOM])
        lines.append(_("Clockwise from the Kitchen's corner, your rooms are taken to be: {rooms}.", rooms=rooms))
    if setup.face_up:
        lines.append(_("Face up: {cards}.", cards=labels(setup.face_up)))
    for sizes in {sizes for sizes in map(setup.size, setup.players) if len(set(sizes)) > 1}:
        if setup.cards:
            lines.append(_("The hands that you did not count have {sizes} cards.", sizes=size(sizes)))
        else:
            lines.append(_("Hands have {sizes} cards, and nothing is assumed about who has more.", sizes=size(sizes)))
    if setup.face_down:
        lines.append(ngettext("{n} card lies face down.", "{n} cards lie face down.", setup.face_down))
    return lines + [f"{rule_line(rule)}." for rule in setup.rules_in_force]


def marks(cells: Sequence[Cell], setup: Setup, gave_away: Collection[str] = ()) -> list[str]:
    """One sentence for each owner's cards, then one for each owner's crosses."""
    return [
        _("{player} was dealt {cards}.", player=owner, cards=all_of(cards))
        if holds and owner in gave_away
        else holding(owner, cards, holds)
        for holds in (True, False)
        for owner in setup.owners
        if (cards := [cell.card for cell in cells if (cell.owner, cell.holds) == (owner, holds)])
    ]


def taken_back(cells: Sequence[Cell], setup: Setup, most: int = 3) -> list[str]:
    """One line, or none."""
    lost = marks(cells, setup)
    shown = " ".join([*lost[:most], *(["…"] if lost[most:] else [])])
    return [_("No longer certain: {marks}", marks=shown)] if lost else []


def verdict(findings: Findings) -> str:
    game, known = findings.game, labels(card for card in findings.solution if card)
    if game.winner:
        return _("{player} won: {cards}.", player=game.winner, cards=known)
    if findings.check:
        return _("Solved, if every answer was right: {cards}.", cards=known)
    if findings.solved:
        if game.over or game.setup.me not in game.still_in:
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
    return [*lines, what_the_odds_leave_out()] if game.progress.shares else lines


def what_the_odds_leave_out() -> str:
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


def repair(offered: Repair, game: Game) -> str:
    doubts = offered.doubts
    if doubts[0].part == "someone":
        return _("Someone overlooked one of these cards, and I do not know who")
    if doubts[1:] and all(doubt.part == "whole" and isinstance(doubt.entry, Suggestion) for doubt in doubts):
        return _("Remove turns {turns}", turns=_turns(doubts, game))
    if doubts[0].part != "stuck":
        return " + ".join(_doubt(doubt, game) for doubt in doubts)
    if isinstance(doubts[-1].entry, Note):
        return _("{player} overlooked {card}, at the check too", player=doubts[0].player, card=doubts[0].card)
    return _("{player} overlooked the same card on turns {turns}", player=doubts[0].player, turns=_turns(doubts, game))


def _turns(doubts: Sequence[Doubt], game: Game) -> str:
    return together([str(game.turn_at(doubt.entry.line)) for doubt in doubts])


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
            return [players, solved, *about_the_way(game)]
    end = _("{player} won.", player=game.winner) if game.winner else _("The game is over.")
    state = end if game.over else ngettext("{n} turn", "{n} turns", turns)
    return [players, state, *about_the_way(game)]
