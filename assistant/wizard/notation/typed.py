"""An entry as a player would type it, such as "Ann annonce 1", put into the journal's words."""

from assistant.journal.lines import is_number
from assistant.journal.names import fold, is_among
from assistant.journal.typed import after_keyword, after_name
from assistant.language import typed_words
from assistant.wizard.notation.grammar import names_of


def in_journal_words(text: str, players: tuple[str, ...]) -> str:
    """Text that is no such entry stays as it is."""
    verbs = {
        "bids": typed_words("typed after a name, in Wizard", "bids"),
        "cloud": typed_words("typed after a name, in Wizard", "cloud"),
        "adjust": typed_words("typed after a name, in Wizard", "adjust"),
    }
    keywords = {
        "bids": typed_words("typed first, in Wizard", "bids"),
        "tricks": typed_words("typed first, in Wizard", "tricks"),
        "result": typed_words("typed first, in Wizard", "result"),
        "trump": typed_words("typed first, in Wizard", "trump"),
        "round": typed_words("typed first, in Wizard", "round"),
        "variants": typed_words("typed first, in Wizard", "variants"),
        "dealer": typed_words("typed first, in Wizard", "dealer"),
        "title": typed_words("typed in an entry", "title"),
        "event": typed_words("typed in an entry", "event"),
        "end": typed_words("typed in an entry", "end"),
    }
    said = after_name(text, verbs, lambda who: bool(names_of(players).matching(who)))
    if said and is_number(said.rest):
        return " ".join(said)
    if any(fold(text).startswith(f"{fold(player)} ") for player in players):
        keywords = {word: typed for word, typed in keywords.items() if word not in ("result", "title", "event")}
    if (said := after_keyword(text, keywords)) and bool(said.rest) != (said.word == "end"):
        return f"{said.word} {said.rest}".strip()
    return _as_a_move(text) or text


def _as_a_move(text: str) -> str | None:
    """As in "Léa arrive après Ann avec -10"."""
    verbs = {
        "joins": typed_words("typed after a name, in Wizard", "joins"),
        "leaves": typed_words("typed after a name, in Wizard", "leaves"),
    }
    links = {
        "after": typed_words("typed before a player, when someone joins", "after"),
        "with": typed_words("typed before points, when someone joins", "with"),
    }
    if not (said := after_name(text, verbs, lambda who: True)):
        return None
    rest = [next((link for link, typed in links.items() if is_among(word, typed)), word) for word in said.rest.split()]
    return " ".join([said.who, said.word, *rest])
