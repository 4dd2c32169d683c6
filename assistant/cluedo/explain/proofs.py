"""Why a mark is certain: journal lines with none to spare, and the simplest chain of steps from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.cluedo.explain.arguments import PLAIN, WITH_COUNTING, Argument
from assistant.cluedo.explain.clashes import within_budget
from assistant.cluedo.explain.grid import Contradiction, Grid, Mark, Reason
from assistant.cluedo.explain.lines import Lines
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.findings import Cell
from assistant.cluedo.solve.model import bits


@dataclass(frozen=True)
class Step:
    """From the marks it `uses`, the `facts` it cites and the set-up, a step `concludes` more marks.

    A step that concludes nothing is a contradiction. "suppose" opens a case, whose steps are one `depth`
    further in; "refuted" closes it with the opposite mark.
    """

    rule: str
    concludes: tuple[Cell, ...]
    uses: tuple[Cell, ...] = ()
    facts: tuple[Fact, ...] = ()
    owners: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    slots: tuple[int, ...] = ()
    depth: int = 0


@dataclass(frozen=True)
class Proof:
    claim: Cell
    lines: tuple[int, ...]
    steps: tuple[Step, ...]

    @property
    def cases(self) -> int:
        return sum(step.rule in ("suppose", "search") for step in self.steps)


def prove(game: Game, owner: str, card: Card) -> Proof | None:
    """A proof that the owner holds the card, or that it does not. None where that is open."""
    for holds in (True, False):
        lines = Lines(game.setup, game.facts, [Fact(owner, "none" if holds else "one", (card,))])
        with within_budget():
            follows = lines.clash(lines.facts)
        if follows:
            return _simplest(game.setup, lines, Cell(owner, card, holds))
    return None


def _simplest(setup: Setup, lines: Lines, claim: Cell) -> Proof:
    def argued(chosen: Sequence[int], *, cases: bool) -> Proof | None:
        steps = _argue(setup, [fact for line in chosen for fact in lines.facts[line]], claim, cases=cases)
        return Proof(claim, tuple(chosen), tuple(steps)) if steps else None

    def choices() -> Iterator[list[int]]:
        everything = list(lines.facts)
        if plain := argued(everything, cases=False):
            yield lines.minimal(sorted({fact.line for step in plain.steps for fact in step.facts}))
        yield lines.minimal(everything)
        yield lines.minimal(everything[::-1])
        yield lines.minimal(sorted(everything, key=lambda line: min(len(fact.cards) for fact in lines.facts[line])))

    sets = list(dict.fromkeys(map(tuple, choices())))
    proofs = [proof for chosen in sets if (proof := argued(chosen, cases=False))]
    shortest = sorted(sets, key=len)[: budgets.SETS_ARGUED_BY_CASES]
    proofs = proofs or [proof for chosen in shortest if (proof := argued(chosen, cases=True))]

    def effort(proof: Proof) -> tuple[bool, int, bool, int]:
        rules = {step.rule for step in proof.steps}
        return "search" in rules, proof.cases, bool(rules & {"count-places", "count-cards"}), len(proof.steps)

    return min(proofs, key=effort)


def _argue(setup: Setup, facts: Sequence[Fact], claim: Cell, *, cases: bool) -> list[Step]:
    grid = Grid(setup, facts)
    while not grid.mark_of(claim) and any(argument(grid) for argument in WITH_COUNTING):
        pass
    if mark := grid.mark_of(claim):
        return _steps(mark)
    if not cases:
        return []
    try:
        mark = Cases().refuted(grid, _opposite(claim), depth=budgets.DEEPEST_CASES)
    except PastBudget:
        mark = None
    # The last resort, for arguments too long to tell: the solver's word that no other deal fits.
    return _steps(mark) if mark else [Step("search", (claim,), facts=tuple(facts))]


def _opposite(cell: Cell) -> Cell:
    return cell._replace(holds=not cell.holds)


def _write(grid: Grid, cell: Cell, reason: Reason) -> None:
    (grid.give if cell.holds else grid.deny)(cell.owner, grid.bit[cell.card], reason)


class Cases:
    """Arguments of the form "suppose …; that is impossible", within a budget."""

    def __init__(self) -> None:
        self.tries = 0

    def refuted(self, grid: Grid, cell: Cell, depth: int, rules: Sequence[Argument] = WITH_COUNTING) -> Mark | None:
        """The opposite mark, if supposing this one leads to a contradiction within `depth` further cases."""
        self.tries += 1 if rules is PLAIN else budgets.TRY_WITH_COUNTING
        if self.tries > budgets.MOST_TRIES:
            raise PastBudget
        case, supposed = grid.copy(), Mark(cell, Reason("suppose"))
        try:
            _write(case, cell, supposed.reason)
            while any(argument(case) for argument in rules) or (depth and self._split(case, depth - 1)):
                pass
        except Contradiction as contradiction:
            return Mark(_opposite(cell), Reason("refuted", (contradiction.mark,), supposed=supposed))
        return None

    def _split(self, grid: Grid, depth: int) -> bool:
        """Rule out one more card, by the easiest case that does."""
        clauses = sorted((c for owner in grid.may for c in grid.open_clauses(owner)), key=lambda c: c[1].bit_count())
        choices = [(fact.owner, mask) for fact, mask in clauses]
        choices += sorted(((o, may & ~grid.has[o]) for o, may in grid.may.items()), key=lambda c: c[1].bit_count())
        cells = list(dict.fromkeys(Cell(owner, grid.deck[i], True) for owner, mask in choices for i in bits(mask)))
        tries = [(cell, 0, PLAIN) for cell in cells[: budgets.CELLS_SUPPOSED]]
        tries += [(cell, 0, WITH_COUNTING) for cell in cells[: budgets.CELLS_SUPPOSED_WITH_COUNTING]]
        tries += [(cell, depth, WITH_COUNTING) for cell in cells[: budgets.CELLS_SUPPOSED_WITH_CASES] if depth]
        for cell, deeper, rules in tries:
            if mark := self.refuted(grid, cell, deeper, rules):
                _write(grid, _opposite(cell), mark.reason)
                return True
        return False


def _steps(goal: Mark) -> list[Step]:
    """The marks that the goal rests on, in order, each in the outermost case that it depends on."""
    rests_on: dict[Reason, frozenset[Reason]] = {}

    def suppositions(reason: Reason) -> frozenset[Reason]:
        if reason not in rests_on:
            found = {reason} if reason.rule == "suppose" else set[Reason]()
            found.update(*(suppositions(mark.reason) for mark in reason.premises))
            rests_on[reason] = frozenset(found - {reason.supposed.reason} if reason.supposed else found)
        return rests_on[reason]

    # A case is its supposition, the steps inside it by their reason, and the cases that they closed.
    open_cases: list[tuple[Reason | None, dict[Reason, list[Step]]]] = [(None, {})]

    def visit(mark: Mark) -> None:
        reason = mark.reason
        depth = max(d for d, (supposed, _) in enumerate(open_cases) if not d or supposed in suppositions(reason))
        written = open_cases[depth][1]
        if reason not in written:
            inner: list[Step] = []
            premises = [_unless_obvious(premise, reason) for premise in reason.premises]
            if reason.supposed:
                outer = open_cases[depth + 1 :]
                open_cases[depth + 1 :] = [(reason.supposed.reason, {})]
                visit(reason.supposed)
                visit(premises[0])
                inner = [step for steps in open_cases.pop()[1].values() for step in steps]
                open_cases.extend(outer)
            else:
                for premise in premises:
                    visit(premise)
            uses = tuple(dict.fromkeys(premise.cell for premise in premises if premise.cell))
            step = Step(reason.rule, (), uses, reason.facts, reason.owners, reason.cards, reason.slots, depth)
            written[reason] = [*inner, step]
        step = written[reason][-1]
        if mark.cell and mark.cell not in step.concludes:
            written[reason][-1] = replace(step, concludes=(*step.concludes, mark.cell))

    visit(goal)
    return _merged([step for steps in open_cases[0][1].values() for step in steps])


def _unless_obvious(premise: Mark, reason: Reason) -> Mark:
    """That Bob lacks a card which Ann has needs no step of its own."""
    return premise.reason.premises[0] if premise.reason.rule == "taken" and reason.rule != "conflict" else premise


def _merged(steps: list[Step]) -> list[Step]:
    """One step for all that a line says of one owner."""
    merged: list[Step] = []
    first: dict[tuple[int, str], int] = {}
    for step in steps:
        at = first.setdefault((step.facts[0].line, step.facts[0].owner), len(merged)) if step.rule == "given" else None
        if at is None or at == len(merged):
            merged.append(step)
        else:
            facts = tuple(dict.fromkeys(merged[at].facts + step.facts))
            merged[at] = replace(merged[at], concludes=merged[at].concludes + step.concludes, facts=facts)
    return merged
