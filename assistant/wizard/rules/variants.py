"""The variants. Each is one class here, with its names, its words and its effect."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from assistant.journal.names import Names, fold
from assistant.journal.refusal import Illegal, Refusal, Way
from assistant.wizard.rules.cards import DECK_SIZE, NO_TRUMP
from assistant.wizard.rules.seating import Schedule
from assistant.words.language import N_, _


class Bid(NamedTuple):
    """What a variant may object to."""

    player: str
    tricks: int
    cards: int
    total: int | None
    """Of all the bids, if this one is the last."""
    dealers_bid: int | None
    dealer_leads: bool
    """Alone, among those who play the round."""


class Variant:
    """The standard game. A variant overrides what it changes."""

    key: str
    """As journals have it; it never changes."""
    aliases: tuple[str, ...] = ()
    """Other names that a journal may use."""
    name: str
    meaning: str

    keeps_secrets = False
    binds_the_sum = False
    """Its objections depend on the other players' bids."""
    tricks_may_come_first = False
    lost_tricks = 0
    """How many of a round's tricks may go to nobody."""
    adds_cards = False
    replays_cards = False
    """A special card can be played a second time in a round."""
    only_warns = False
    """Figures that cannot be right are kept, with a warning."""
    needs: str | None = None
    """The variant without which this one changes nothing."""
    sets_the_rounds = False
    """It has a schedule and trumps of its own."""
    breaks_ties = False
    """It changes nothing but the places at the end, so it can still be chosen then."""

    def schedule(self, players: int) -> Schedule | None:
        """For a game that states none."""
        return None

    def trump(self, number: int) -> str | None:
        """The round's trump, if no card is turned up for it."""
        return None

    def note(self, variants: frozenset[str]) -> Refusal | None:
        """What to warn of when it is turned on."""
        if self.needs and self.needs not in variants:
            other = VARIANTS[self.needs]
            return Illegal("“{rule}” changes nothing without “{other}”.", rule=_(self.name), other=_(other.name))
        return None

    def misfit(self, players: int, cards: int) -> Refusal | None:
        """What to warn of at a table of this size, whose next round has this many cards."""
        return None

    def hides_bids(self, *, all_have_bid: bool, is_scored: bool) -> bool:
        return False

    def objection(self, bid: Bid) -> Refusal | None:
        """Why the bid may not be made."""
        return None

    def waives(self, other: "Variant", cards: int) -> bool:
        """Does it lift another variant's objections in a round of this many cards?"""
        return False

    def reminder(self, number: int) -> str:
        """What to tell the table while it bids for this round."""
        return ""


class PlusMinusOne(Variant):
    key = "plus-minus-one"
    aliases: tuple[str, ...] = ("plus ou moins un", "plus or minus one", "plus ou moins 1", "±1")
    name = N_("Plus or minus one")
    meaning = N_("The bids must not add up to the tricks.")
    binds_the_sum = True

    def objection(self, bid: Bid) -> Refusal | None:
        if bid.total != bid.cards:
            return None
        return Illegal(
            "{player} may not bid {bid}: with “{rule}”, the bids may not add up to {cards}.",
            player=bid.player,
            bid=bid.tricks,
            rule=_(self.name),
            cards=bid.cards,
        )


class HiddenBids(Variant):
    key = "hidden-bids"
    aliases = ("annonce cachée", "annonces cachées")
    name = N_("Hidden bids")
    meaning = N_("Bids are secret until all are in.")
    keeps_secrets = True

    def hides_bids(self, *, all_have_bid: bool, is_scored: bool) -> bool:
        return not all_have_bid


class SecretPrediction(Variant):
    key = "secret-prediction"
    aliases = ("prédiction secrète", "prédictions secrètes")
    name = N_("Secret prediction")
    meaning = N_("Bids are secret until the round is scored.")
    keeps_secrets = True
    tricks_may_come_first = True

    def hides_bids(self, *, all_have_bid: bool, is_scored: bool) -> bool:
        return not is_scored


class Clairvoyance(Variant):
    key = "clairvoyance"
    name = N_("Clairvoyance")
    meaning = N_("In round 1 you see every card but your own.")

    def reminder(self, number: int) -> str:
        if number == 1:
            return _("Clairvoyance: hold your card to your forehead. You see everyone's card but your own.")
        return ""


class FreeFirstRound(Variant):
    key = "free-first-round"
    aliases = ("première manche libre",)
    name = N_("Free first round")
    meaning = N_("With plus or minus one: a one-card round is exempt.")
    needs = PlusMinusOne.key

    def waives(self, other: Variant, cards: int) -> bool:
        return other.key == self.needs and cards == 1


class Canadian(PlusMinusOne):
    key = "canadian"
    aliases = ("canadien", "canadienne")
    name = N_("Canadian")
    meaning = N_("A dealer who alone has the top score must not make the bids add up, except with 0.")

    def objection(self, bid: Bid) -> Refusal | None:
        return super().objection(bid) if bid.dealer_leads and bid.dealers_bid != 0 else None


class Bomb(Variant):
    key = "bomb"
    aliases = ("bombe",)
    name = N_("Bomb")
    meaning = N_("The tricks may add up to one fewer.")
    adds_cards = True
    lost_tricks = 1


class CloudCard(Variant):
    """It allows the entry `Cloud`, which has rules of its own."""

    key = "cloud"
    aliases = ("nuage",)
    name = N_("Cloud")
    meaning = N_("Who takes the Cloud changes their bid by 1.")
    adds_cards = True


class Witch(Variant):
    key = "witch"
    aliases = ("sorcière", "hexe")
    name = N_("Witch")
    meaning = N_("The Bomb or the Cloud can come twice in a round.")
    adds_cards = True
    replays_cards = True


class SpecialCards(Variant):
    """Those that change nothing on the pad but the size of the deck."""

    key = "special-cards"
    aliases = ("cartes spéciales", "anniversary", "dragon", "werewolf", "loup-garou", "vampire")
    name = N_("Other special cards")
    meaning = N_("With the Dragon, Werewolf or the like, the last round can have a trump.")
    adds_cards = True


class Einfarbig(Variant):
    key = "einfarbig"
    aliases = ("one colour", "unicolore")
    name = N_("Einfarbig")
    meaning = N_("One colour each and no trump: 12 rounds of 4 to 15 cards.")
    sets_the_rounds = True

    def schedule(self, players: int) -> Schedule:
        return tuple(range(4, 16))

    def trump(self, number: int) -> str:
        return NO_TRUMP

    def misfit(self, players: int, cards: int) -> Refusal | None:
        if players in (3, 4):
            return None
        return Illegal("“{rule}” is published for three or four players.", rule=_(self.name))


class Maximus(Variant):
    key = "maximus"
    name = N_("Maximus")
    meaning = N_("Five rounds of all the cards. Trump: blue, red, green, yellow, none.")
    sets_the_rounds = True
    _TRUMPS = ("blue", "red", "green", "yellow", NO_TRUMP)

    def schedule(self, players: int) -> Schedule:
        return (DECK_SIZE // players,) * len(self._TRUMPS)

    def trump(self, number: int) -> str:
        return self._TRUMPS[(number - 1) % len(self._TRUMPS)]

    def misfit(self, players: int, cards: int) -> Refusal | None:
        if cards >= DECK_SIZE // players:
            return None
        return Illegal(
            "“{rule}” deals all the cards, and this game deals only {cards} to each.", rule=_(self.name), cards=cards
        )


class TieBreak(Variant):
    key = "tie-break"
    aliases = ("tiebreak",)
    name = N_("Tie-break")
    meaning = N_("At the end, level totals go to the most exact bids.")
    breaks_ties = True


class Unchecked(Variant):
    key = "unchecked"
    aliases = ("sans contrôle",)
    name = N_("Unchecked")
    meaning = N_("Wrong sums and ranges only warn.")
    only_warns = True


_IN_ORDER = (
    *(PlusMinusOne, HiddenBids, SecretPrediction, Clairvoyance, FreeFirstRound, Canadian, TieBreak),
    *(Bomb, CloudCard, Unchecked, Witch, SpecialCards, Einfarbig, Maximus),
)
VARIANTS: dict[str, Variant] = {kind.key: kind() for kind in _IN_ORDER}
USUAL = (PlusMinusOne.key, HiddenBids.key, SecretPrediction.key, Clairvoyance.key)
"""Those that are offered first."""
NAMES = Names({key: (key, *variant.aliases) for key, variant in VARIANTS.items()})


@dataclass(frozen=True)
class TurnOn(Way):
    """Play with this variant from this round on."""

    variant: str
    round: int

    def words(self) -> str:
        return _("Turn on “{variant}” from round {round}", variant=_(VARIANTS[self.variant].name), round=self.round)


@cache
def rules_of(keys: frozenset[str]) -> tuple[Variant, ...]:
    return tuple(variant for key, variant in VARIANTS.items() if key in keys)


def in_order(keys: Iterable[str]) -> list[str]:
    return [variant.key for variant in rules_of(frozenset(keys))]


def own_schedule(keys: Iterable[str], players: int) -> Schedule | None:
    return next(filter(None, (VARIANTS[key].schedule(players) for key in keys)), None)


def keep_secrets(keys: Iterable[str]) -> bool:
    return any(VARIANTS[key].keeps_secrets for key in keys)


def find_variant(text: str) -> str:
    """By its key or an alias; failing those, by its whole name in the reader's language."""
    if not NAMES.matching(text):
        for key, variant in VARIANTS.items():
            if fold(_(variant.name)) == fold(text):
                return key
    return NAMES.find(text)


def read_variants(names: Iterable[str]) -> frozenset[str]:
    keys = frozenset(find_variant(name) for name in names if fold(name) not in ("none", "aucune", "keine"))
    secret = sorted(key for key in keys if VARIANTS[key].keeps_secrets)
    on_the_sum = sorted(key for key in keys if VARIANTS[key].binds_the_sum)
    if secret and on_the_sum:
        raise Illegal(
            "“{rule}” cannot go with “{secret}”: the last bidder would have to know the sum of bids that are secret.",
            rule=_(VARIANTS[on_the_sum[0]].name),
            secret=_(VARIANTS[secret[0]].name),
        )
    if len(rivals := [_(rule.name) for rule in rules_of(keys) if rule.sets_the_rounds]) > 1:
        raise Illegal("“{rule}” cannot go with “{other}”: each has its own rounds.", rule=rivals[0], other=rivals[1])
    return keys
