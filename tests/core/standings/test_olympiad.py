"""Csató's results for the 2010 Olympiad."""

import csv
from functools import cache

import numpy as np
import pytest

from pairwatch.core.model import MATCH_SCORING, Entrant, Game, Tournament
from pairwatch.core.options import Options
from pairwatch.core.standings.ratios import SCALES, match_log_ratios
from pairwatch.core.standings.table import standings
from support.shared import DATA, needs_shared

pytestmark = needs_shared


def rows_of(name):
    return list(csv.DictReader((DATA / name).read_text(encoding="utf-8").splitlines()))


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


@pytest.mark.parametrize("scale", "ABCD")
def test_every_llsm_rank_of_table_5(scale):
    table = standings(olympiad(), Options(scale=scale))
    printed = {r["team"]: int(r[f"{scale.lower()}_llsm"]) for r in rows_of("csato_table5.csv")}
    assert len(printed) == 149
    assert {row.name: row.rank for row in table.rows} == printed


@pytest.mark.parametrize(
    ("scale", "printed"),
    [
        ("A", [0.0336, 0.0002, 158.62, 0.0067, 0.0068, 3.2650, 4.2818]),
        ("B", [0.0422, 0.0001, 576.08, 0.0067, 0.0082, 4.5300, 4.2074]),
        ("C", [0.0210, 0.0007, 28.02, 0.0067, 0.0045, 2.1325, 4.4012]),
        ("D", [0.0417, 0.0002, 249.83, 0.0067, 0.0078, 3.7291, 4.1946]),
    ],
)
def test_table_4(scale, printed):
    weights = np.array([row.value for row in standings(olympiad(), Options(scale=scale)).rows])
    home, away = np.array([(g.home_points, g.away_points) for g in olympiad().games]).T
    win = np.exp(np.abs(match_log_ratios(home, away, SCALES[scale])))[home != away].mean()
    spread = weights.max() / weights.min()
    found = [weights.max(), weights.min(), round(spread, 2), weights.mean(), weights.std(), win]
    assert [*found, np.log(spread) / np.log(win)] == pytest.approx(printed, abs=5e-5)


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
