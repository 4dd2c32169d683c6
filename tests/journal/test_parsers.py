"""Generated input: a result or a refusal, never a traceback; and what is written reads back the same."""

import datetime
from dataclasses import fields
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import cluedo, wizard
from assistant.cli.cluedo.commands import app
from assistant.cli.cluedo.prompt import Session
from assistant.cli.prompt import Commands
from assistant.cluedo.journal import FORMAT
from assistant.cluedo.notation import kinds as cluedo_grammar
from assistant.cluedo.notation.header import read_edition
from assistant.cluedo.notation.readers import Reader
from assistant.cluedo.notation.shorthand import read_whole_turn
from assistant.cluedo.opening import NewGame
from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules import entries as case
from assistant.cluedo.rules.deck import edition
from assistant.journal.encoding import decode
from assistant.journal.lines import split_lines
from assistant.journal.snapshot import Snapshot
from assistant.wizard import journal as wizard_journal
from assistant.wizard import opening as wizard_opening
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.rules import entries as pad
from assistant.wizard.sheets.export import export_csv
from tests.support.fuzzing import JOURNALS, examples, journals_of, mangled, result_or_refusal
from tests.support.games import CLASSIC, import_sheet, in_memory
from tests.support.sample_files import LAYOUTS, as_csv, as_xlsx


@examples(400)
@given(mangled(journals_of("cluedo")))
def test_cluedo_journals(text):
    if game := result_or_refusal(cluedo.load, text):
        for entry in game.entries:
            assert cluedo_grammar.read_entry(cluedo_grammar.write_entry(entry), Reader(game.setup)) == entry


@examples(400)
@given(mangled(journals_of("wizard")))
def test_wizard_journals(text):
    assert len(Snapshot("g", wizard_journal.FORMAT, split_lines(text)).public) == len(split_lines(text))
    if game := result_or_refusal(wizard.load, text):
        assert import_sheet(export_csv(game)).game.rounds == game.rounds


@pytest.mark.parametrize("name", JOURNALS)
def test_playing_on_gives_the_same_game_as_replaying_the_whole(name):
    lines = split_lines(JOURNALS[name])
    format = FORMAT if name.endswith("cluedo") else wizard_journal.FORMAT
    whole = format.replay(lines)
    starts = [start for length in range(len(lines)) if not (start := Snapshot(name, format, lines[:length])).fault]
    assert starts
    for start in starts:
        game = start.followed_by(lines[len(start.lines) :]).game
        assert all(getattr(game, field.name) == getattr(whole, field.name) for field in fields(whole))
        assert [entry.line for entry in game.entries] == [entry.line for entry in whole.entries]


KNOWN = [cluedo.load(CLASSIC + rules) for rules in ("", "rules everyone-answers")]


@examples(400)
@given(
    mangled(["b: plu rop hal c? d=rop", "a: mr green lead pipe hal -", "d: sca kni kit wrong"]), st.sampled_from(KNOWN)
)
def test_prompt_lines(text, known):
    if entry := result_or_refusal(read_whole_turn, text, known):
        assert cluedo_grammar.read_entry(cluedo_grammar.write_entry(entry), Reader(known.setup)) == entry


@examples(400)
@given(
    mangled(
        [
            "suspects A a, B\nweapons C, Dé\nrooms E, F\nalias e: g\nrules everyone",
            '{"suspects": ["A", "B"], "weapons": ["C", "D"], "rooms": ["E", "F"]}',
        ]
    )
)
def test_edition_files(text):
    deck = result_or_refusal(read_edition, text)
    lines = deck and result_or_refusal(NewGame(["Ann", "Bob"], deck).lines, datetime.date.min)
    if game := lines and result_or_refusal(cluedo.load, "\n".join(lines)):
        assert game.setup.deck.cards == deck.cards
        assert all(deck.find(deck.code(card)) == deck.find(card.key) == card for card in deck.cards)


EXPORTED = [export_csv(wizard.load(JOURNALS[f"{name}.wizard"])).decode() for name in ("every-entry", "club", "result")]


@examples(800)
@given(mangled([*EXPORTED, *(as_csv(rows).decode() for rows in LAYOUTS.values())]))
def test_sheets(text):
    if imported := result_or_refusal(import_sheet, text.encode()):
        assert wizard.load("\n".join(imported.lines)).totals == imported.game.totals


WORKBOOK = as_xlsx(LAYOUTS["long"])


@given(st.integers(0, len(WORKBOOK)), st.binary(max_size=30))
def test_damaged_bytes(at, noise):
    if imported := result_or_refusal(import_sheet, WORKBOOK[:at] + noise + WORKBOOK[at + len(noise) :]):
        assert imported.game.totals == (50, 40, 0)
    assert "\0" not in (result_or_refusal(decode, noise) or "")


WORDS = (
    "Ann Bob has hand me one of shows nobody suggests skipped bids tricks round cloud end players table 1 2 -1 é 李 . ="
)
NAMES = st.lists(
    st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=3).map(" ".join) | st.text(max_size=3),
    min_size=3,
    max_size=3,
)


@examples(1000)
@given(NAMES)
def test_any_accepted_names_read_back_in_cluedo(names):
    deck = edition("classic")
    if lines := result_or_refusal(lambda: NewGame(names, deck, me=names[0]).lines(datetime.date.min)):
        a, b, c = cluedo.load("\n".join(lines)).setup.players
        asked, held = deck.triple(["plum", "rope", "hall"]), deck.cards[:5] + deck.cards[-1:]
        written = [
            case.Hand(a, held),
            case.Suggestion(a, asked, (case.Show(c, asked[1]),), (b,)),
            case.Note(b, "has one of", asked),
        ]
        written += [
            case.Suggestion(c, asked, (case.Show(b),)),
            case.Note(c, "lacks", held),
            case.Accusation(b, asked, False),
            case.Reveal(a, held),
        ]
        assert list(cluedo.load("\n".join([*lines, *map(cluedo_grammar.write_entry, written)])).entries) == written


@examples(1000)
@given(NAMES)
def test_any_accepted_names_read_back_in_wizard(names):
    if lines := result_or_refusal(lambda: wizard_opening.NewGame(names, schedule="2,2").lines(None)):
        a, b, c = wizard.load("\n".join(lines)).players
        written = [
            pad.Bids(((a, 1),)),
            pad.Bids(((b, 2), (c, 0))),
            pad.Tricks(((c, 1), (a, 1), (b, 0))),
            pad.Adjust(b, -1),
        ]
        game = wizard.load("\n".join([*lines, *map(write_entry, written)]))
        assert list(game.entries) == written and import_sheet(export_csv(game)).game.players == game.players


@examples(400)
@given(
    mangled(["d: plu pip din d", "b: sca rop hal c? a rop", "d: plu pip stu wrong", "Bob has one of rope", "why rope"])
)
def test_the_live_preview_and_completion(text):
    session = Session(SimpleNamespace(), in_memory(CluedoPlay, CLASSIC), Commands(app, "cluedo", "g"))
    for typed in (text[: len(text) // 2], text[:-1], text):
        assert result_or_refusal(session._preview, typed) != ""
        assert session._choices(typed)
