import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.merge.events import combine
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from pairwatch.job.priors import apply_priors, split_priors
from pairwatch.job.settings.keys import Settings
from support.running import pairwatch

TABLE = "name,mu,Ann,Bo,Cy\nAnn,0.3,1,0.5,0\nBo,0,0.5,2,0.1\nCy,-0.1,0,0.1,0.25\n"
SEASON = "round,home,away,result\n1,Anna,Bo,1-0\n1,Cy,Di,1-0\n2,Cy,Anna,0-1\n2,Di,Bo,0-1\n"


def prepared(prior_from=None, **files):
    settings = Settings(prior_from=prior_from)
    sources = (
        Source(f"{name.replace('_', '/')}.csv", text.encode()) for name, text in files.items()
    )
    own, priors = split_priors([registry.read(one) for one in sources], settings)
    return apply_priors(combine(own)[0], priors, settings)


def test_a_table_is_the_entry_list_where_there_is_no_other():
    event, _ = prepared(results="round,home,away,result\n1,Cy,Bo,1-0\n", table=TABLE)
    assert [(one.id, one.mu) for one in event.entrants] == [(1, 0.3), (2, 0), (3, -0.1)]
    assert (event.games[0].home, event.priors.covariance[2]) == (3, (0, 0.1, 0.25))


def test_a_table_follows_the_entry_list():
    event, _ = prepared(table=TABLE, entries="name,rating\nCY,1500\nBo,1600\n")
    assert event.priors.covariance == ((0.25, 0.1), (0.1, 2))


def test_earlier_results_give_priors_but_no_entrants_or_games():
    event, notices = prepared("Season.csv", cup_season=SEASON, entries="name\nBo\nAnna\nDii\n")
    assert ([one.name for one in event.entrants], event.games) == (["Bo", "Anna", "Dii"], ())
    assert event.entrants[1].mu > event.entrants[0].mu
    assert event.priors.covariance[0][1] > 0 == event.priors.covariance[0][2]
    assert 'Dii. Did you mean "Di"?' in str(notices[-1])


def test_folders_tell_namesakes_apart():
    final = "round,home,away,result\n1,Anna,Cy,\n"
    event, _ = prepared("old/games.csv", new_games=final, old_games=SEASON)
    assert len(event.games) == 1


@pytest.mark.parametrize(
    ("prior_from", "files", "message"),
    [
        (None, {"table": TABLE, "entries": "name\nAnne\nBo\n"}, 'no row for "Anne".*"Ann"'),
        (None, {"table": TABLE.replace("0.5", "3")}, "table.csv: The matrix is not a covariance"),
        ("seson.csv", {"season": SEASON}, 'Did you mean "season.csv"'),
        ("season.csv", {"season": SEASON}, "there is no other"),
        ("season.csv", {"season": SEASON, "table": TABLE}, "both here and in table.csv"),
        ("season.csv", {"season": SEASON, "entries": "name\nX\nY\n"}, "none of the event's"),
    ],
)
def test_what_cannot_be_used_is_named(prior_from, files, message):
    with pytest.raises(InputError, match=message):
        prepared(prior_from, **files)


ENTRIES = "name\nAnna\nBo\nCy\nDi\n"


def written(folder, files):
    paths = [folder / name for name in files]
    for path, text in zip(paths, files.values(), strict=True):
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return paths


# macOS may store an accent apart from its letter, and neither it nor Windows minds the case.
@pytest.mark.parametrize("name", ["\u00c9t\u00e9.CSV", "e\u0301te\u0301.csv"])
@pytest.mark.parametrize("watched", [False, True])
def test_earlier_results_are_known_however_the_system_spells_their_name(tmp_path, name, watched):
    settings = "system: knockout\nprior_from: \u00e9t\u00e9.csv"
    _, *files = written(tmp_path, {"pairwatch.yaml": settings, "list.csv": ENTRIES, name: SEASON})
    ran = pairwatch("pair", *([tmp_path] if watched else files), "--to", "json")
    assert ran.json["round"] == 1
    assert "fitted to its 4 results" in ran.messages


def test_earlier_results_in_another_folder_may_have_the_name_of_this_events(tmp_path):
    own = "round,home,away,result\n1,Anna,Di,1-0\n1,Bo,Cy,1-0\n"
    earlier, *files = written(
        tmp_path, {"last/results.csv": SEASON, "list.csv": ENTRIES, "results.csv": own}
    )
    for given in (files, [*files, earlier]):
        options = "--system", "knockout", "--prior-from", earlier, "--to", "json"
        ran = pairwatch("pair", *given, *options)
        assert ran.json["round"] == 2
        assert "fitted to its 4 results" in ran.messages
