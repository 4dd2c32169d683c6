"""The rules of Wizard, short enough to be read at the table."""

from assistant.wizard.rules.game import Game
from assistant.wizard.rules.variants import VARIANTS, in_order
from assistant.wizard.words.game import variant_line, variant_name
from assistant.words.language import _
from assistant.words.report import Folded, Lead, Part, Report, Section


def report(game: Game | None) -> Report:
    """With a game, the variants that are on come before the others."""
    on = in_order(game.variants) if game else []
    rest = [
        Folded(_("Special cards"), _special_cards()),
        Folded(_("Variants"), [_variant(key) for key in VARIANTS if key not in on]),
        Folded(
            _("With ordinary playing cards"),
            [_("The four suits are the colours, with the ace high. Add four cards as wizards, and four as jesters.")],
        ),
    ]
    aim = _("Bid your tricks. An exact bid earns 20, plus 10 a trick. A miss costs 10 for each trick over or under.")
    sections = [Section("", _a_round()), Section(_("At this table"), list(map(_variant, on))), Section("", rest)]
    return Report(_("The rules of Wizard"), [Lead(aim)], sections)


def _a_round() -> list[Part]:
    return [
        _(
            "Each round has one card more. The next card is turned up for trump: with a jester there is none, and"
            " with a"
            " wizard the dealer picks. The player on the dealer's left bids and plays first."
        ),
        _(
            "Follow the first colour played if you can, unless a wizard came before it. A wizard or a jester may always"
            " be played."
        ),
        _(
            "The first wizard takes the trick, else the highest trump, else the highest card of that colour. Of jesters"
            " alone, the first. The winner plays next."
        ),
        _("Play from one card each until all are dealt, when there is no trump. The highest total wins."),
    ]


def _variant(key: str) -> str:
    return _("{title}: {summary}", title=variant_name(key), summary=variant_line(key))


def _special_cards() -> list[Part]:
    return [
        _("The Dragon beats every card but the Fairy. Led, it counts as a wizard."),
        _("The Fairy is below a jester, but wins if the Dragon is in the trick. Led, she counts as a jester."),
        _("With the Bomb, nobody takes the trick. Whoever would have plays next. Led, it counts as a jester."),
        _("The Juggler is a 7½ of a colour that its player names."),
        _("The Cloud is a 9¾ of a colour that its player names. Whoever takes it changes their bid by 1."),
        _("The Shapeshifter is a wizard or a jester, as its player chooses."),
        _("The Werewolf is swapped for the turned-up card before the bids, and its holder picks the trump, or none."),
        _("The Vampire copies the turned-up card."),
        _("The Witch is the lowest card. After the trick, her player swaps a card in hand for one from it."),
    ]
