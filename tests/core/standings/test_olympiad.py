"""The 2010 Olympiad. Csató's tables are checked with the command `compare`."""

from functools import cache

import pytest

from pairwatch.core.model import MATCH_SCORING, Entrant, Game, Tournament
from pairwatch.core.options import Options
from pairwatch.core.standings.table import standings
from support.olympiads import rows_of
from support.shared import needs_shared

pytestmark = needs_shared


@cache
def olympiad():
    ids = {row["team"]: int(row["start"]) for row in rows_of("csato_table5.csv")}
    games = tuple(
        Game(
            int(row["round"]),
            ids[row["home"]],
            ids[row["away"]],
            float(row["home_points"]),
            float(row["away_points"]),
        )
        for row in rows_of("olympiad2010.csv")
    )
    entrants = tuple(Entrant(id_, name) for name, id_ in ids.items())
    return Tournament(entrants=entrants, games=games, matches=True, scoring=MATCH_SCORING)


@pytest.mark.parametrize(
    ("scale", "least"), [("A", 151.241851), ("B", 152.547399), ("C", 149.875662), ("D", 152.321813)]
)
def test_lambda_max(scale, least):
    table = standings(olympiad(), Options(method="em", scale=scale))
    assert table.lambda_max == pytest.approx(least, abs=1e-6)


@pytest.mark.parametrize("method", ["llsm", "em"])
def test_every_round_has_a_full_table(method):
    for number in range(12):
        table = standings(olympiad().after_round(number), Options(method=method))
        values = [row.value for row in table.rows if row.value is not None]
        assert len(table.rows) == 149
        assert sum(values) == pytest.approx(1 if number > 2 else 0)
