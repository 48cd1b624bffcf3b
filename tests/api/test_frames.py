from pathlib import Path

import pandas as pd
import pytest

from pairwatch import api

CLUB = Path(__file__).parents[2] / "examples" / "club-swiss"
FILES = CLUB / "entries.csv", CLUB / "results.csv"


def test_frames_give_what_their_files_give():
    frames = [pd.read_csv(path) for path in FILES]
    expected = api.load(*FILES).standings()
    named_index = frames[0].set_index(frames[0].columns[0])
    for given in (frames, [FILES[0], frames[1]], [named_index, frames[1]]):
        assert api.load(*given).standings() == expected


def test_a_gap_in_a_frame_is_an_empty_cell():
    frame = pd.DataFrame({"name": ["Čapek", "Bo, Jr", "Cy"], "rating": [2100, None, 1900]})
    entrants = api.load(frame).event.entrants
    assert [(one.name, one.rating) for one in entrants] == [
        ("Čapek", 2100),
        ("Bo, Jr", None),
        ("Cy", 1900),
    ]
    with pytest.raises(api.InputError, match="DataFrame 1, line 3"):
        api.load(frame.assign(rating=[2100, "high", 1900]))


def test_every_result_is_a_frame():
    job = api.load(*FILES)
    event, entries = job.event, api.load(pd.read_csv(FILES[0])).event
    table = api.to_frame(job.standings())
    assert table.llsm_weight.tolist() == [row.weights["llsm"] for row in job.standings().rows]
    assert "value_low" in api.to_frame(api.standings(event, api.Options(method="bayes")))
    assert api.to_frame(job.pair()).home.tolist() == [
        *(one.home for one in job.pair().boards),
        *job.pair().byes,
    ]
    assert len(api.to_frame(event)) == len(event.games)
    assert api.to_frame(api.odds(entries)).wins.sum() == pytest.approx(1)
    assert list(api.to_frame(api.compare(event, ["start", "points"])))[2:] == ["Start", "Points"]
    assert api.to_frame(api.simulate(entries, ["hwang"], 10)).system.tolist() == ["hwang"]
    assert api.to_frame(api.simulate(event, ["swiss"], 2)).tau.between(-1, 1).all()


def test_a_frame_with_sections_holds_several_events():
    frame = pd.DataFrame({"name": list("ABCD"), "section": ["Open", "Minor"] * 2})
    assert [one.name for one in api.load(frame, event="Minor").event.entrants] == ["B", "D"]


def test_named_columns_of_games_are_read_in_any_order():
    games = [(0, 1), (1, 2), (0, 2)]
    frame = pd.DataFrame(games, columns=["Winner", "Loser"]).assign(venue="here")
    scores = {"away": [1, 2, 2], "away_points": 0, "home": [0, 1, 0], "home_points": 1}
    expected = api.llsm(3, games)
    for given in (frame[["Loser", "Winner"]], frame, pd.DataFrame(scores), iter(games), {*games}):
        assert api.llsm(3, given) == pytest.approx(expected)


def test_labels_in_different_orders_are_refused():
    mu = pd.Series([0.5, 0.0], ["a", "b"])
    covariance = pd.DataFrame([[1, 0], [0, 2]], mu.index, mu.index)
    assert api.best_probabilities(mu, covariance)[0] > 0.5
    for wrong in (covariance.iloc[::-1, ::-1], pd.Series([2, 1], ["b", "a"])):
        with pytest.raises(api.InputError, match="different orders"):
            api.best_probabilities(mu, wrong)
    with pytest.raises(api.InputError, match="different orders"):
        api.llsm_from_matrix(pd.DataFrame([[1, 0], [0, 1]], ["a", "b"], ["b", "a"]))


def test_a_series_is_a_ranking_and_joins_the_named_ones():
    event = api.load(*FILES).event
    jury = pd.Series({id_: -id_ for id_ in event.by_id})
    found = api.compare(event, ["start"], {"jury": jury})
    assert (found.rankings, found.spearman[0][1]) == (("Start", "Jury"), pytest.approx(-1))


def test_a_study_names_the_systems_that_it_has():
    study = api.simulate_knockout([0.5, 0], 1, ["Standard"], 5)
    assert study.shares("Standard") == study.shares("standard")
    with pytest.raises(api.InputError, match="Choose from standard"):
        study.difference("standard", "hwang")


@pytest.mark.parametrize(
    "columns",
    [
        ["white", "black"],
        ["round", "home", "away", "result"],
        ["home", "away", "away_points", "goals"],
    ],
)
def test_a_column_of_games_is_not_read_against_its_name(columns):
    frame = pd.DataFrame([[0, 1, 1, 0][: len(columns)]], columns=columns)
    with pytest.raises(api.InputError, match="stands where"):
        api.llsm(2, frame)


def test_columns_with_other_names_go_by_position():
    frame = pd.DataFrame([[0, 1, 0, 1]], columns=["white", "black", "w", "b"])
    assert api.llsm(2, frame) == pytest.approx([1 / 3, 2 / 3])


def test_rankings_with_labels_in_different_orders_are_refused():
    ranks = pd.Series([1, 2, 3], list("abc"))
    assert api.rank_distances([ranks, ranks]).spearman[0, 1] == pytest.approx(1)
    with pytest.raises(api.InputError, match="different orders"):
        api.rank_distances([ranks, ranks[::-1]])


def test_missing_values_of_pandas():
    with pytest.raises(api.InputError, match=r"games\[1, 0\] is nan"):
        api.llsm(2, pd.DataFrame([(0, 1), (None, 1)], dtype="Int64"))
    ratios = pd.DataFrame([[1, 3], [None, 1]], dtype=object)
    assert api.llsm_from_matrix(ratios) == pytest.approx([0.75, 0.25])


def test_a_setting_may_be_an_array():
    job = api.load(*FILES, tiebreaks=pd.Series(["SB", "BH"]))
    assert job.standings() == api.load(*FILES, tiebreaks="SB, BH").standings()


def test_a_bye_has_the_keys_of_a_board():
    board, *_, bye = api.to_records(api.load(*FILES).pair())
    assert (list(bye), bye["away"]) == (list(board), None)
