"""The Olympiad's own order and Csató's three rankings, against the published tables."""

import pytest

from pairwatch.core.fide.tiebreaks import official_order
from support.olympiads import olympiad_2010, olympiad_2024, rows_of
from support.shared import needs_shared

pytestmark = needs_shared


def by_name(event, code):
    order = official_order(event, [code])
    return {
        team.name: (order.ranks[team.id], *(column[team.id] for column in order.columns.values()))
        for team in event.entrants
    }


def test_the_nine_published_rows_after_round_10_of_2010():
    table = by_name(olympiad_2010().after_round(10), "OLYMPIAD-2010")
    rows = rows_of("olympiad2010_round10_published.csv")
    assert [table[row["team"]][:3] for row in rows] == [
        (int(row["rank"]), float(row["sonneborn_berger"]), float(row["game_points"]))
        for row in rows
    ]


def test_the_final_ranks_of_2010_but_for_one_late_arrival():
    table = by_name(olympiad_2010(), "OLYMPIAD-2010")
    final = {row["team"]: int(row["final"]) for row in rows_of("csato_table5.csv")}
    del final["Sao Tome and Principe"]
    assert sorted(final, key=final.get) == sorted(final, key=lambda team: table[team][0])


def test_every_ranked_row_of_2024():
    table = by_name(olympiad_2024(), "olympiad")
    rows = [row for row in rows_of("olympiad2024_official.csv") if row["rank"]]
    columns = "rank", "tb2_sonneborn_berger", "tb3_game_points", "tb4_buchholz"
    assert len(rows) == 189
    for row in rows:
        assert table[row["team"]] == tuple(float(row[column]) for column in columns)


@pytest.mark.parametrize(
    ("code", "zambia", "germany"),
    [("OLYMPIAD-2010", 47, 64), ("CSATO-SB", 72, 37), ("CSATO-BH", 75, 60), ("CSATO-MIX", 79, 45)],
)
def test_the_papers_ranks_of_zambia_and_germany(code, zambia, germany):
    table = by_name(olympiad_2010(), code)
    assert (table["Zambia"][0], table["Germany"][0]) == (zambia, germany)
