import pickle

import pytest

from notation import Card, UnreadableMoveError
from notation.cards import PACK

SPELLINGS = {
    "10h": ["10h", "10H", "Th", "tH", "10♥", "T♡", "10♥️", "10ч", " 10h ", "１０ｈ"],
    "Ac": ["ac", "A♣", "A♧", "Тт", "т♣", "Aт"],
    "Jd": ["JD", "J♦", "J♢", "Вб", "вБ"],
    "Qs": ["qs", "Q♠", "Q♤", "Дп"],
    "Kh": ["KH", "Кч", "К♥", "Кh"],
}


@pytest.mark.parametrize(("card", "typed"), SPELLINGS.items(), ids=SPELLINGS)
def test_every_spelling_is_one_card(card, typed):
    assert [Card(text) for text in typed] == [card] * len(typed)


@pytest.mark.parametrize("text", ["", "1h", "11h", "0h", "Hh", "9x", "9", "h9", "9hh"])
def test_other_text_is_no_card(text):
    with pytest.raises(UnreadableMoveError):
        Card(text)


def test_cyrillic_te_before_a_latin_suit_offers_both_readings():
    with pytest.raises(UnreadableMoveError, match="As or 10s"):
        Card("Тs")


def test_a_card_knows_its_neighbours():
    ten = Card("10h")
    assert (ten.rank, ten.suit, ten.builds_on, ten.takes) == (10, "h", "Jh", "9h")
    assert Card("Kh").builds_on is None
    assert Card("Ah").takes is None


def test_a_card_is_the_same_object_in_another_process():
    assert len(set(PACK)) == 52
    assert all(pickle.loads(pickle.dumps(card)) is card for card in PACK)
