import re

import pytest

from notation import ScorpionError, deal
from notation.cards import PACK
from notation.deals import MAX_SEED, read_seed
from notation.layout import all_cards

# Columns 1 and 7 and the stock, as PySolFC deals them.
PINNED = {
    1: "Jd 5h Kh As 4h 10h 8d | 7c Qc Js Qh 4s 8s 6s | 9c 2h 6h",
    42: "5s 10s 5h 9c Kh 7d 3h | 4c Qh 3s 8d 2c 6h 3d | 8c Ah Qc",
    31999: "Jd Jc 8d 6c 2s 10d 9s | 6d 2h 7s 4c 4h 4d Qs | 2d Qd 3s",
    32000: "7s 10h 9c 9h Ad Jh 2d | 3d Ac 10s Qs 4s 2h 7c | 8h Kc As",
    81770119583970787981: "10d 7s 5c 9h 7c 4d Qh | 10c 2s 5d 7d Qs 6c Jc | 5h Kd 6h",
}


@pytest.mark.parametrize("seed", PINNED)
def test_a_deal_number_never_changes(seed):
    columns, _, stock = deal(seed)
    assert " | ".join(map(" ".join, (columns[0], columns[6], stock))) == PINNED[seed]


@pytest.mark.parametrize("seed", [0, 31999, 32000, MAX_SEED])
def test_a_deal_is_one_pack(seed):
    assert sorted(all_cards(deal(seed))) == sorted(PACK)


@pytest.mark.parametrize(("variant", "down"), [("classic", 3), ("hard", 4), ("easy", 3)])
def test_variants_share_their_cards(variant, down):
    assert deal(7, variant) == deal(7)._replace(face_down=(down, down, down, down, 0, 0, 0))


@pytest.mark.parametrize(
    ("text", "seed"),
    [
        ("#42", 42),
        ("0042", 42),
        ("010", 10),
        ("1234-5678", 12345678),
        ("0", 0),
        ("9" * 20, MAX_SEED),
    ],
)
def test_decoration_is_dropped(text, seed):
    assert read_seed(text) == seed


@pytest.mark.parametrize(
    "text", ["", "-1", "4.2", "1e3", "0x10", "1_0", "1" + "0" * 20, "9" * 5000]
)
def test_other_text_is_no_deal_number(text):
    with pytest.raises(ScorpionError, match="not a deal number"):
        read_seed(text)


@pytest.mark.parametrize("seed", [-1, MAX_SEED + 1])
def test_deals_end_where_the_numbers_do(seed):
    with pytest.raises(ScorpionError, match="not a deal number"):
        deal(seed)


def test_pysolfcs_title_names_a_deal():
    assert [read_seed(text) for text in ("#ms42", "MS 31999", "ms32000")] == [42, 31999, "ms32000"]
    assert " ".join(deal("ms32000").columns[0]) == "Qd 10h 5d Ac 3c Ad 10s"
    assert deal("ms32000") != deal(32000)


@pytest.mark.parametrize("text", ["ms0", f"ms{2**33}", "ms"])
def test_a_number_that_pysolfc_has_no_ms_deal_for(text):
    with pytest.raises(ScorpionError):
        read_seed(text)


def test_ms_deals_are_counted_on_and_need_format_2(scorpion):
    out = scorpion("deal --seed ms32000 --count 2").out
    assert re.findall(r"scorpion: 2\n.*\n.*\nseed: (.*)", out) == ["ms32000", "ms32001"]
