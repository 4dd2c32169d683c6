"""Every limit on the solvers' work: what each protects, and what happens past it.

Budgets count steps, not seconds, so every machine gives the same answer. None ever makes a mark false.
`python -m benchmarks.limits` times whole commands on the positions that strain them most.
"""


class PastBudget(Exception):
    """A solver gave up."""


class Budget:
    """Steps that several searches share."""

    def __init__(self, steps: int | None = None) -> None:
        self.left = MOST_STEPS if steps is None else steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise PastBudget


# Search

MOST_STEPS = 25_000
"""Branching can take exponential time, and a step takes about a tenth of a millisecond. Past this a doubtful cell
stays open, a proof or a clash may cite spare lines, and an entry that cannot be checked is refused."""

CLAUSES_A_STEP = 50
MOST_STEPS_FOR_CLAUSES = 20
"""A branch reads every clause, so it costs one more step for each `CLAUSES_A_STEP` of them. Past this many more it
costs no more, which leaves a very long journal enough branches to be checked."""


# Planning a count

MOST_HAND_STATES = 300_000
"""States of one holder before they are merged. Each half-placed clause can double them, and all are kept in memory.
Past this there are no odds and no advice, and search gives the marks."""

OTHER_ORDERS = 30
STATES_AN_ORDER_IS_WORTH = 300_000
"""Another order of the cards may give a smaller plan, but costs a plan to try. One is tried for each so many states
of the first plan, and `OTHER_ORDERS` at most. Then the smallest plan so far is used."""

CLAUSES_OF_A_QUICK_PLAN = 8
"""If a holder has more open clauses, planning itself may be slow, and no other order is tried."""

FEWEST_TWINS = 3
"""Pooling sorts every state, and a pair of twins would at best halve their number. Fewer twins are counted apart."""


# Carrying out a count

WORTH_ARRAYS = 15_000
"""Each call of numpy has a fixed cost, so dictionaries are faster on a small plan. Past this size arrays count it."""

WORTH_IMPORTING_NUMPY = 300_000
"""The same while numpy is not imported yet, since the arrays must then also repay the import. Nearly every grid of a
classic game is below it, so the app shows those while numpy is still being downloaded."""

MOST_MOVES = 40_000_000
"""The tables keep four bytes a move, so 160 MB. Past this there are no odds and no advice; search gives the marks."""

HOPELESS_PLAN = 400_000_000
"""A plan's size only bounds its states from above. Past this size the tables are not begun, which spares the wait
for them to reach `MOST_MOVES`. The outcome is the same."""

POOLING_ALLOWANCE = 1000
"""Pooling n twins divides the states by up to n!, so a plan with twins may be this many times `HOPELESS_PLAN`."""

TWO_PASSES_SUFFICE = 2**96
"""Up to this many deals, a count in floats is off by far less than 2⁶³, and a second one in 64-bit integers mends it.
Past this the count is made in Python's long integers."""

MOST_MOVES_WITH_LONG_NUMBERS = 4_000_000
"""Long integers are an object each, and numpy adds them one by one. Past this it is as past `MOST_MOVES`."""

SPAN_A_KEY_TO_TICK_OFF = 8
SPAN_A_KEY_TO_LOOK_UP = 32
"""An array with a place for every possible key spares a sort, or a binary search, but wastes memory on sparse keys.
Past this many places for each key at hand, the keys are sorted, or searched. The result is the same."""


# Clashes

MOST_QUOTED = 40
"""Lines that the message of a clash quotes, to keep it readable. The rest become "…"."""

SHORT_RUNS = (100, 1000)
"""Every search reads all its lines, so a long journal is first cut to its first so many, if those clash already.
Otherwise all of it is used."""

MOST_ROUNDS = 150
MOST_CHOICES = 60_000
MOST_FACTS_FOR_SMALLEST = 1500
"""Finding the fewest lines that clash takes rounds. Each makes up to a search for every line, and chooses lines among
exponentially many sets. Past any of the three, the clash has no spare line, but a smaller one may exist."""


# Repairs

MOST_TRIED = 300
"""Single doubts that are tried, at a search each. Past this, those of the oldest lines are not offered."""

MOST_WEIGHED = 60
LARGEST_PLAN = 300_000
"""Ranking takes a count for each repair, while the table waits. With more repairs than `MOST_WEIGHED`, or a larger
plan for one of them, all are ranked by their kind of slip alone."""

MOST_DROPPED = 6
"""Whole lines that one repair may drop; each costs finding a clash anew. A repair that needs more is not offered."""


# Proofs

MOST_CARD_SETS = 400
"""The counting argument tries unions of clauses, which can be exponentially many. Past this it adds no more, and the
proof may need cases."""

MOST_SEATS_FOR_ANY_GROUP = 9
LARGEST_GROUP_OF_MANY_SEATS = 3
"""Counting places tries every group of hands and places in the envelope: 511 groups for the nine of a classic game of
six. With more seats it tries small groups only, and the proof may need cases."""

SETS_ARGUED_BY_CASES = 2
"""Cases are the slowest argument, so only the shortest sets of lines get them. A longer set is not tried."""

DEEPEST_CASES = 3
"""Cases within the first one, which a reader must all keep in mind."""

CELLS_SUPPOSED = 30
CELLS_SUPPOSED_WITH_COUNTING = 8
CELLS_SUPPOSED_WITH_CASES = 1
"""Cells that one case tries to rule out: the dearer the argument, the fewer."""

MOST_TRIES = 1800
TRY_WITH_COUNTING = 8
"""Suppositions for one set of lines. One that may use the slower counting arguments costs `TRY_WITH_COUNTING`.
Where this, the depth or the cells do not suffice, the proof only says that every other deal was tried."""


# Advice

DEALS_WEIGHED = 18_000
DEALS_WEIGHED_IF_EVERYONE_ANSWERS = 24_000
DEALS_WEIGHED_ON_A_LARGE_DECK = 40_000
"""Every hypothesis is played out in each deal, so time grows with them, and the error of the bits shrinks. More
answers and more solutions need more deals. Where more fit, this many are drawn, and the advice is an estimate.
`python -m benchmarks.advice` measures both the time and the error."""

CLASSIC_CARDS = 21
CLASSIC_SOLUTIONS = 324
"""A deck is large with more solutions left than the classic one has, or with more cards if everyone answers."""

COST_OF_LISTING_IF_EVERYONE_ANSWERS = 3
"""Weighing all the deals means six orders of showing for each, which is slow where everyone answers. There, deals are
drawn as soon as they outnumber the usual draws divided by this."""

MOST_CELLS_A_DEAL = 0.75
"""Drawn deals that are spread over more pairs of an answer and a solution would overstate the bits. Past this, the
bits of everyone's answers are estimated in parts."""

FEWEST_DRAWS_TO_SETTLE = 3
"""An answer drawn once or twice says nothing about the solutions that it leaves, so it is not taken to settle them."""

DEALS_IMAGINED = 400
"""The deals in which the asker's grid is rebuilt, for each card that I could show. A preview waits for it."""

FEWEST_VIEWS_TRIED = 2000
"""Where fewer deals fit, each is tried several times, since an opponent may have been shown different cards in it."""

QUESTIONS_JUDGED = 12
"""Each question by which a player is read rebuilds their grid in every deal. Older ones still count for the grid."""


# Reviews

MOST_SEARCHES = 500
"""The cards that an opponent may have been shown multiply with each turn. Past this many searches for one opponent,
the review gives outer bounds for when they could have known."""

MOST_ENTRIES = 1000
"""A review counts the deals again after every entry. A longer game is refused."""

MOST_UNCOUNTED = 20
"""Positions too large to count, each of which may spend a whole budget. A game with more of them is refused."""
