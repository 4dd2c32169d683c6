"""The names that real boxes print."""

import json

import pytest

from assistant.cluedo import deduce, load
from assistant.cluedo.journal import spell
from assistant.cluedo.notation.shorthand import read_turn
from assistant.cluedo.rules.deck import EDITIONS, custom_deck, edition, find_edition
from assistant.cluedo.words.game import opening
from assistant.journal.refusal import Refusal
from assistant.words.language import LANGUAGES, speaking

PRINTED = {
    "classic": "Col. Mustard=mustard, Prof. Plum=plum, Prof.Plum=plum, Ms. Scarlet=scarlet, Dr. Green=green, "
    "ball room=ballroom, diningroom=dining, Pistol=revolver, Monkey Wrench=wrench, Billiards Room=billiard",
    "orchid": "Docteur Orchidée=orchid, M. Olive=green, Mlle Rose=scarlet, Mme Pervenche=peacock, Pr Violet=plum, "
    "Barre de fer=pipe, Salle de réception=ballroom, Jardin d’hiver=conservatory, Entrée=hall, Salon=lounge, "
    "Dr. Orchidee=orchid, Gloria=scarlet, Rohrzange=wrench, Kueche=kitchen",
    "2023": "Chef White=white, Cheffe Leblanc=white, Köchin Weiß=white, Mayor Green=green, Maître Pervenche=peacock",
    "french": "barre de fer=pipe, Révérend Olive=green, Col. Moutarde=mustard, M. Olive=green",
    "master-detective": "Sgt. Gray=gray, Sgt. Legris=gray, M. Prunelle=brunette, Mlle Pêche=peach, Mme Chose=rose, "
    "Mme Rose=rose, rose=rose, Mlle Rose=scarlet, Mademoiselle Rose=scarlet, Rev. Green=green, Dr Olive=green, "
    "Fer à cheval=horseshoe, Fiole de poison=poison, Poignard=knife",
    "playing-cards": "Pik Bube=spade-jack, Herz-Dame=heart-queen, Gatow=heart-king, Wohnzimmer=heart-2",
    "german": "Direktor Grün=green, Fräulein Ming=scarlet, Oberst Gatow=mustard, Veranda=conservatory",
}


@pytest.mark.parametrize("key", PRINTED)
def test_printed_names_find_their_cards(key):
    for pair in PRINTED[key].split(", "):
        name, card = pair.split("=")
        assert edition(key).find(name).key == card, name


def test_a_title_is_a_rule_for_own_cards_too_and_never_swallows_a_card():
    assert custom_deck([["Captain Hook", "Smee"], ["Plank"], ["Deck"]]).find("Capt. Hook").key == "captain-hook"
    game = load("cluedo 1\nedition master-detective\nplayers Ann, Bob, Eli")
    assert spell(game, "Bob has Col. Mustard Prof. Plum rope") == "Bob has mustard, plum, rope"
    assert spell(game, "Bob suggests rev green studio: Ann shows") == "Bob suggests green, revolver, studio: Ann shows"
    for doubtful in ("Bob has Col. Plum", "Bob has one of rpoe plum", "Bob has rev green"):
        with pytest.raises(Refusal):
            spell(game, doubtful)


def test_a_short_turn_takes_titles():
    game = load("cluedo 1\nedition classic\nplayers Ann, Bob, Eli")
    for typed in ("b: prof plum pip ball room e", "b: Prof. Plum bal pip e", "b: plu pip bal e"):
        turn = read_turn(typed, game)
        assert [card.key for card in turn.cards] == ["plum", "pipe", "ballroom"] and turn.shows[0].player == "Eli"
    assert read_turn("b: plum rope hall -", game).shows == ()


@pytest.mark.parametrize("key", EDITIONS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_code_finds_its_card(key, language):
    with speaking(language):
        assert all(edition(key).find(edition(key).code(card)) == card for card in edition(key).cards)


def test_a_start_that_two_names_share_is_refused_with_both():
    with pytest.raises(Refusal, match="could be: Revolver, Lead Pipe"):
        spell(load("cluedo 1\nedition classic\nplayers Ann, Bob"), "Bob has pi")


def test_an_edition_goes_by_the_name_on_its_box():
    assert find_edition("super cluedo").edition == "master-detective"


def test_the_faults_folder_and_the_published_lists(cases):
    for name, cards in {"titles": "Ann mustard, Ann plum", "french-30-cards": "Bob mustard, Cyd gray"}.items():
        findings = deduce(game := load((cases / f"faults/{name}.cluedo").read_text(encoding="utf-8")))
        assert all(findings.owner(game.setup.deck.find(c)) == owner for owner, c in map(str.split, cards.split(", ")))
    listed = json.loads((cases.parent / "editions.json").read_text(encoding="utf-8"))["french_30_cards"]
    names = [name for names in listed.values() for name in names if name != "Rose"]
    assert len({edition("master-detective").find(name) for name in names}) == 29


def test_a_key_that_reads_as_another_card_is_pointed_out(run):
    said = run("cluedo new A B C --edition master-detective --lang fr")
    assert "désigne Madame Chose. Pour Mademoiselle Rose" in " ".join((said.out + said.err).split())
    for key in EDITIONS:
        said = run(f"cluedo new A B C --edition {key}")
        assert "In this edition" not in said.out + said.err


def test_the_reported_boxes(cases):
    german = (cases / "reports/german-orchid.cluedo").read_text("utf-8").replace("edition german", "edition orchid")
    for text, card in ((german, "orchid"), ((cases / "reports/french-2023.cluedo").read_text("utf-8"), "pipe")):
        assert deduce(game := load(text)).owner(game.setup.deck.find(card)) == "Cyd"


@pytest.mark.parametrize(
    ("key", "written", "card"), [("orchid", "po", "knife"), ("orchid", "or", "orchid"), ("french", "ba", "ballroom")]
)
def test_a_stored_start_keeps_its_meaning_beside_newer_names(key, written, card):
    """The Poignard came before Baronin von Porz."""
    [note] = load(f"cluedo 1\nedition {key}\nplayers Ann, Bob\nBob has {written}").entries
    assert [each.key for each in note.cards] == [card]


def own_house(rooms):
    return load(f"cluedo 1\nsuspects A, B\nweapons C, D\nrooms {rooms}\nplayers Ann, Bob\nboard classic")


def passages(game):
    return {str(one): str(other) for one, other in game.setup.board.passages.items()}


def test_a_translated_deck_finds_its_rooms_on_the_classic_board_in_any_order():
    game = own_house(
        "Halle, Salon, Speisezimmer, Küche, Musikzimmer, Wintergarten, Billardzimmer, Bibliothek, Arbeitszimmer"
    )
    assert passages(game).items() >= {"Küche": "Arbeitszimmer", "Salon": "Wintergarten"}.items()
    assert "Clockwise from" not in " ".join(opening(game))


def test_a_home_made_deck_lies_round_the_classic_board_in_its_order_and_says_so():
    game = own_house("Attic, Barn, Cellar, Den, Loft, Mill, Nook, Porch, Shed")
    assert passages(game).items() >= {"Attic": "Mill", "Cellar": "Porch"}.items()
    assert "your rooms are taken to be: Attic, Barn" in " ".join(opening(game))
    with pytest.raises(Refusal, match="another house"):
        own_house("Attic, Barn, Cellar")
