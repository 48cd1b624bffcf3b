from itertools import permutations

import pytest

from pairwatch.adapters.merge.events import combine
from pairwatch.core.errors import InputError
from support.chess_results import CROSSTABLE, pasted
from support.running import pairwatch
from support.tables import points_by_name

START = """Starting rank
No.||Name|FideID|Rtg
1|IM|Berg, Anna|101|2400
2||Ode, Carl|102|2200
3||Dora Lind|103|2000
4||Falk, Emil Johan|104|1800
5||Gran, Fay|105|0
"""
RANKED = """Ranking crosstable after Round 2
Rk.||Name|Rtg|1.Rd|2.Rd|Pts.
1||Ode Carl|2200|5b+|2w½|1,5
||Berg Anna|2400|4w1|1b½|1,5
3||Gran Fay|0|-1|4b0|1
4||Lind Dora|2000|2b0|3w1|1
5||Falk Emil|1800|1w-|-½|0,5
"""
HEADER = "Bo.|No.||White|Rtg|Pts.|Result|Pts.||Black|Rtg|No.\n"
THIRD = f"""Round 3 on 2031/05/03
{HEADER}1|5||Gran, Fay|0|1|0 - 1|1½||Berg, Anna|2400|1
2|3||Lind, Dora|2000|1|½ - ½|1½||Ode, Carl|2200|2
3|4||Falk, Emil|1800|½|1|||bye||
"""


def test_views_combine_in_any_order_under_the_real_start_numbers():
    for views in permutations([START, RANKED, THIRD]):
        event, _ = combine([pasted(view) for view in views])
        assert event.points == {1: 2.5, 2: 2, 3: 1.5, 4: 1.5, 5: 1}
        assert event.by_id[4].fide_id == "104" and not event.origin.gaps


def test_a_ranking_crosstable_has_no_start_numbers_but_borrows_them():
    alone = pasted(RANKED)
    assert not alone.numbered and "no start numbers" in str(combine([alone])[1][0])
    event, notices = combine([pasted(CROSSTABLE), pasted(RANKED)])
    assert event.by_id[1].name == "Berg Anna" and not notices


def test_namesakes_are_told_apart_by_number_or_rating():
    table = pasted("No.|Name|Rtg|1.Rd\n1|Li Wei|2000|2w1\n2|Li Wei|1900|1b0")
    page = pasted("Round 2\nBo.|White|Rtg|Result|Black|Rtg\n1|Li, Wei|1900|0 - 1|Li, Wei|2000")
    assert combine([table, page])[0].points == {1: 2, 2: 0}


def test_a_later_download_corrects_a_page_but_not_silently():
    corrected = pasted(THIRD.replace("0 - 1", "1 - 0"), "new.txt")
    event, notices = combine([pasted(CROSSTABLE), pasted(THIRD), corrected])
    assert points_by_name(event)["Gran Fay"] == 2 and "Set aside" in str(notices[0])


def test_a_stranger_on_a_page_is_an_error():
    with pytest.raises(InputError, match='"Holm, Ida" is not in'):
        combine([pasted(CROSSTABLE), pasted(THIRD.replace("Gran, Fay", "Holm, Ida"))])


def test_a_bye_that_vanished_from_its_page_is_missed():
    first = f"Round 1\n{HEADER}1|1||A|0|0|1 - 0|0||B|0|2"
    second = f"Round 2\n{HEADER}1|3||C|0|1|1 - 0|1||A|0|1\n2|2||B|0|0|1|||bye||"
    [gap] = map(str, combine([pasted(first), pasted(second)])[0].origin.gaps)
    assert "C has 1 before round 2, but the earlier pages give 0" in gap


def test_one_round_converts_but_is_neither_paired_nor_ranked(tmp_path):
    page = tmp_path / "round3.txt"
    page.write_text(THIRD.replace("|", "\t"), "utf-8")
    assert len(pairwatch("convert", page, "--to", "json").json["games"]) >= 2
    for command in ("pair", "standings"):
        ran = pairwatch(command, page)
        assert (ran.code, ran.data) == (3, b"") and "rounds 1, 2" in ran.messages
