"""Prize lists against sums worked by hand, and against what any fair list must keep to."""

from itertools import permutations
from random import Random

import pytest

from pairwatch.core.results import Row
from pairwatch.core.standings.prizes import Category, Prize, awards
from support.running import pairwatch

ENTRIES = """name,rating,birth,sex
Ann,2100,1980,F
Bob,2000,1975,M
Cat,1590,2015,girl
Dan,1600,2014,boy
Eve,,2016,female
Fay,1400,,
Gus,1300,1960,male
Hal,1200,2015,m"""
# Ann and Dan share rank 1, and Bob and Cat rank 3, all on 1½. Eve and Hal have 1.
RESULTS = """round,white,black,result
1,Ann,Eve,1-0
1,Fay,Bob,0-1
1,Cat,Gus,1-0
1,Hal,Dan,0-1
2,Bob,Ann,½-½
2,Dan,Cat,½-½
2,Eve,Fay,1-0
2,Gus,Hal,0-1"""


def paid(folder, *lines, sharing="equal"):
    prizes = "".join(f"\n  {line}" for line in lines)
    settings = f"system: swiss\nstart_date: 2027-01-02\nprize_sharing: {sharing}\nprizes:{prizes}"
    for name, text in (("a.csv", ENTRIES), ("b.csv", RESULTS), ("pairwatch.yaml", settings)):
        (folder / name).write_text(text, "utf-8")
    rows = pairwatch("prizes", folder, "--to", "json").json["prizes"]
    return {row["name"]: row["amount"] for row in rows}


@pytest.mark.parametrize(
    ("sharing", "leaders", "bob"), [("equal", 63.33, 63.33), ("hort", 71.67, 46.67)]
)
def test_one_of_a_tie_takes_a_rating_prize_and_the_rest_share(tmp_path, sharing, leaders, bob):
    given = paid(tmp_path, "places: 100, 60, 30", "rating under 1600: 50", sharing=sharing)
    assert given == {"Ann": leaders, "Dan": leaders, "Bob": bob, "Cat": 50}


def test_a_prize_is_not_passed_down_by_those_who_share_a_smaller_sum(tmp_path):
    given = paid(tmp_path, "places: 100, 100, 100, 100, 30", "age under 12: 20")
    assert (given["Eve"] + given["Hal"], len(given)) == (50, 6)


@pytest.mark.parametrize("prize", ["100 zł", "100 kr.", "Rs 100", "US$100", "$100 + trophy"])
def test_money_is_shared_in_any_currency(tmp_path, prize):
    assert set(paid(tmp_path, f"places: {prize}").values()) == {25}


@pytest.mark.parametrize(
    ("category", "winner"),
    [
        ("best woman", "Eve"),
        ("U12 girls", "Eve"),
        ("veterans 50+", "Gus"),
        ("rating 1350 to 1599", "Fay"),
    ],
)
def test_categories_as_a_prize_list_words_them(tmp_path, category, winner):
    given = paid(tmp_path, "places: 100, 100, 100, 100", f"{category}: 10")
    assert [name for name, amount in given.items() if amount == 10] == [winner]


def random_list(dice):
    points = sorted((dice.randint(0, 3) for _ in range(9)), reverse=True)
    rows = [Row(at + 1, at, str(at), own, own) for at, own in enumerate(points)]
    categories = []
    for share in (1, 0.5, 0.3):
        amounts = sorted(dice.sample(range(10, 200, 10), dice.randint(1, 3)), reverse=True)
        eligible = {row.id for row in rows if dice.random() < share}
        categories.append(Category(str(share), [Prize(str(a), a) for a in amounts], eligible))
    return rows, categories


@pytest.mark.parametrize("sharing", ["equal", "hort", "none"])
def test_the_funds_add_up_and_no_lower_score_takes_a_prize_that_a_higher_one_would_prefer(sharing):
    for seed in range(1000):
        rows, categories = random_list(Random(seed))
        given = awards(rows, categories, sharing, by_points=True)
        amounts = {award.row.id: award.amount for award in given}
        assert len(amounts) == len(given)
        for category in categories:
            own = {award.row.id for award in given if award.category == category.name}
            fund = sum(prize.amount for prize in category.prizes[: len(own)])
            assert sum(map(amounts.get, own)) == pytest.approx(fund, abs=0.05)
            for higher, lower in permutations(category.eligible, 2):
                if rows[higher].points > rows[lower].points and lower in own:
                    assert amounts.get(higher, 0) >= amounts[lower], seed
