"""Rating scales, seeds, colours, acceleration and bans by column, from a plain entry list."""

from math import sqrt
from pathlib import Path
from random import Random
from statistics import NormalDist

import pytest

from pairwatch import api
from pairwatch.core.errors import InputError, Question
from pairwatch.core.strength.priors import prior_of
from pairwatch.job.load import job_from
from support.running import pairwatch

CASES = Path(__file__).parents[1] / "cases"
TWELVE = "name,rating\n" + "".join(f"P{at:02},{2000 - 20 * at}\n" for at in range(1, 13))
CLASSES = "Name,Year Group,School\nAmy,5A,Elm\nBob,6B,Elm\nCat,5a,Oak\nDan,6B,Oak\n"


@pytest.fixture
def folder(tmp_path):
    def saved(entries, settings="system: knockout", results=None):
        (tmp_path / "entries.csv").write_text(entries, "utf-8")
        (tmp_path / "pairwatch.yaml").write_text(settings)
        if results:
            (tmp_path / "results.csv").write_text(results)
        return tmp_path

    return saved


def job(folder, **options):
    return job_from(sorted(folder.glob("*.csv")), **options)


def byes(job):
    return {job.event.by_id[who].name for who in job.pair().byes}


def boards(job):
    named = job.event.by_id
    return [(named[board.home].name, named[board.away].name) for board in job.pair().boards]


def prior(job):
    return prior_of(job.event, job.settings.options)


@pytest.mark.parametrize(
    ("case", "scale", "likeliest"),
    [
        ("utr", "utr", {"Abe", "Bea"}),
        ("trueskill", "trueskill", {"Eve", "Bea"}),  # with her sigma, Bea may well be the best
        ("ranking-points", "points", {"Arnvik", "Brisco"}),
    ],
)
def test_numbers_that_cannot_be_elo_raise_a_question(case, scale, likeliest):
    with pytest.raises(Question) as asked:
        job(CASES / case)
    assert asked.value.answers[0].value == scale
    for answer in asked.value.answers:
        assert job(CASES / case, rating_scale=answer.value).pair().boards
    assert byes(job(CASES / case, rating_scale=scale)) == likeliest


@pytest.mark.parametrize(
    ("heading", "better", "worse", "chance"),
    [
        ("Elo", 1900, 1700, 0.76),
        ("UTR", 9.5, 8.5, 0.76),
        ("TrueSkill", 29.167, 25, 0.76),
        ("Ranking points", 800, 400, 0.665),
        ("World ranking", 7, 14, 0.598),
    ],
)
def test_a_heading_names_the_scale(folder, heading, better, worse, chance):
    first, second = prior(job(folder(f"name,{heading}\nAa,{worse}\nBb,{better}\n"))).mean
    assert NormalDist().cdf(second - first) == pytest.approx(chance, abs=0.002)


def test_sigma_is_trueskills_uncertainty():
    variances = prior(job(CASES / "trueskill", rating_scale="trueskill")).variance
    assert sqrt(variances[1]) == pytest.approx(8.3 / (sqrt(2) * 25 / 6))


def test_a_rating_off_its_scale_is_named_with_its_line(folder):
    with pytest.raises(InputError, match="Bb, 1500") as error:
        job(folder("name,utr\nAa,9\nBb,1500\n"))
    assert error.value.notice.line == 3


def test_two_files_never_mix_their_scales(folder):
    source = folder("name,rating\nAa,1500\nBb,1800\n")
    (source / "more.csv").write_text("player,rank\nAa,1\nBb,2\n")
    assert [entrant.rating for entrant in job(source).event.entrants] == [1500, 1800]
    (source / "more.csv").write_text("player,utr\nAa,9\nBb,8\n")
    with pytest.raises(Question, match="different scales"):
        job(source)
    assert [entrant.rating for entrant in job(source, rating_scale="utr").event.entrants] == [9, 8]


def test_six_figure_points_keep_their_thousands(folder):
    event = job(folder('name,ranking points\nAa,"110,250"\nBb,"98,500"\n')).event
    assert [entrant.rating for entrant in event.entrants] == [110_250, 98_500]


def test_a_rank_that_is_a_grade_is_no_rating(folder):
    assert job(folder("player,rank\nAa,2 dan\nBb,5 kyu\n")).event.priors.scale is None


def test_the_unrated_are_uncertain_in_proportion_to_the_spread(folder):
    def deviation(step):
        rows = "".join(f"P{at},{1000 + step * at}\n" for at in range(5))
        return sqrt(prior(job(folder(f"name,rating\n{rows}New,\n"))).variance[-1])

    assert deviation(400) == pytest.approx(2 * deviation(200))


@pytest.mark.parametrize("system", ["knockout", "standard", "hwang", "schwenk"])
@pytest.mark.parametrize("case", ["id-and-seed", "band-seeds"])
def test_the_top_seeds_have_the_byes(case, system):
    assert byes(job(CASES / case, system=system)) == {"Eve", "Cal"}


def test_seeds_make_the_bracket_beside_ratings():
    assert byes(job(CASES / "seed-and-rating", system="standard")) == {"Abe", "Bea"}


def test_strength_falls_with_the_seed():
    seeded = job(CASES / "seeds-only")
    means = [mean for _, mean in sorted(zip(seeded.event.by_id, prior(seeded).mean, strict=True))]
    assert means == sorted(set(means), reverse=True)


@pytest.mark.parametrize("seed", range(12))
def test_any_seeded_few_get_the_byes_in_order(folder, seed):
    dice = Random(seed)
    size = dice.randint(9, 15)
    count = dice.randint(16 - size, size)
    rows = [f"P{at},{at if at <= count else ''}\n" for at in range(1, size + 1)]
    entries = "name,seed\n" + "".join(dice.sample(rows, size))
    system = dice.choice(["knockout", "standard"])
    assert byes(job(folder(entries), system=system)) == {f"P{at}" for at in range(1, 17 - size)}


def test_reasons_quote_the_first_seeds_in_later_rounds(folder):
    entries = "name,seed\nAa,1\nBb,[2]\nCc,3/4\nDd,3 to 4\nEe,WC\nFf,\n"
    results = "round,home,away,result\n1,Cc,Ff,0-1\n1,Dd,Ee,1-0\n"
    pairing = job(folder(entries, "system: standard", results)).pair()
    assert [board.reason.partition(",")[0] for board in pairing.boards] == [
        "Seed 1 meets seed 3/4",
        "Seed 2 meets unseeded Ff",
    ]


@pytest.mark.parametrize(("cell", "cause"), [("04-Mar", "is a date"), ("top", "not a number")])
def test_a_seed_that_cannot_be_read_is_refused(folder, cell, cause):
    with pytest.raises(InputError, match=cause):
        job(folder(f"name,seed\nAa,1\nBb,{cell}\n"))


@pytest.mark.parametrize("to", ["csv", "xlsx", "bracket-xml"])
def test_seeds_and_scale_outlive_a_conversion(folder, tmp_path_factory, to):
    source = folder("name,seed,rank\nAa,3/4,40\nBb,1,2\nCc,,\nDd,3/4,9\n")
    target = tmp_path_factory.mktemp("to") / f"event.{to.rpartition('-')[2]}"
    assert pairwatch("convert", source, "--to", to, "-o", target).code == 0
    before, after = job(source).event, job_from([target]).event
    assert (after.entrants, after.priors) == (before.entrants, before.priors)


def test_the_page_shows_ratings_as_typed_and_no_other_column(folder, tmp_path_factory):
    source = folder("name,utr,email\nAa,9.25,aa@example.org\nBb,7.5,bb@example.org\n")
    page = tmp_path_factory.mktemp("to") / "page.html"
    assert pairwatch("report", source, "-o", page).code == 0
    assert ">9.25" in page.read_text("utf-8") and "example.org" not in page.read_text("utf-8")


@pytest.mark.parametrize("system", ["swiss", "dutch"])
def test_first_colour_and_baku(folder, system):
    settings = f"system: {system}\nrounds: 5\nfirst_colour: black\nacceleration: baku"
    assert boards(job(folder(TWELVE, settings)))[:2] == [("P04", "P01"), ("P02", "P05")]


def test_baku_and_the_first_colour_reach_a_trf(folder, tmp_path_factory):
    source = folder(TWELVE, "system: dutch\nrounds: 5\nfirst_colour: black\nacceleration: baku")
    target = tmp_path_factory.mktemp("to") / "event.trf"
    assert pairwatch("convert", source, "-o", target).code == 0
    assert boards(job_from([target])) == boards(job(source))
    assert boards(job_from([target], acceleration="none"))[0] == ("P07", "P01")


def test_baku_needs_the_number_of_rounds(folder):
    with pytest.raises(InputError, match="number of rounds"):
        job(folder(TWELVE, "system: swiss\nacceleration: baku"))


@pytest.mark.parametrize(
    ("ban", "apart"),
    [
        ("same: year group", [{1, 3}, {2, 4}]),
        ("Year Group: 5a", [{1, 3}]),
        ("same: school", [{1, 2}, {3, 4}]),
    ],
)
def test_a_ban_names_any_column(folder, ban, apart):
    banned = job(folder(CLASSES, f"system: swiss\nbans:\n  - {ban}"))
    assert [ban.entrants for ban in banned.event.constraints.bans] == apart
    assert ("Year Group" in banned.files[0].used_columns) == ("school" not in ban)
    assert not any({board.home, board.away} in apart for board in banned.pair().boards)


@pytest.mark.parametrize(
    ("ban", "meant"), [("same: yeer group", "Year Group"), ("{same: club, ronds: 1}", "rounds")]
)
def test_a_misspelt_ban_gets_a_suggestion(folder, ban, meant):
    with pytest.raises(InputError) as error:
        job(folder(CLASSES, f"system: swiss\nbans:\n  - {ban}"))
    assert meant in error.value.notice.remedy


@pytest.mark.parametrize(
    ("entries", "settings", "chess"),
    [
        (TWELVE, "system: swiss", False),
        (TWELVE, "system: swiss\nsport: Chess", True),
        (TWELVE, "system: dutch", True),
        (TWELVE, "system: dutch\nsport: squash", False),
        (f"Elm School Chess Club\n\n{TWELVE}", "system: swiss", True),
        (TWELVE.replace("rating", "USCF rating"), "system: swiss", True),
    ],
)
def test_a_chess_sheet_has_boards_colours_and_one_result(folder, entries, settings, chess):
    header = pairwatch("pair", folder(entries, settings), "--to", "csv").text.split()[0]
    assert (header.lstrip("\ufeff") == "round,board,white,black,result") == chess


def test_a_chess_event_reads_a_sheet_in_home_and_away_columns(folder):
    results = "round,home,away,home_points,away_points\n1,Aa,Bb,1,0\n1,Cc,Dd,0.5,0.5\n"
    event = job(folder("player\nAa\nBb\nCc\nDd\n", "system: dutch", results)).event
    assert (event.chess, list(event.points.values())) == (True, [1, 0, 0.5, 0.5])


def test_only_trueskill_may_be_negative(tmp_path):
    file, copy = tmp_path / "entries.csv", tmp_path / "copy.xml"
    file.write_text("name,trueskill\nAda,-2.5\nBo,20\nCy,30\n")
    job = api.load(file, system="standard")
    assert job.event.entrants[0].rating == -2.5
    assert job.pair().byes == (3,)
    copy.write_bytes(api.write(job.report(), "bracket-xml").data)
    assert api.load(copy).event.entrants[0].rating == -2.5
    file.write_text("name,rating\nAda,-2.5\nBo,1800\nCy,1900\n")
    with pytest.raises(InputError, match=r"line 2: The rating of Ada, -2\.5, is below 0"):
        api.load(file)


def test_ranks_are_read_as_a_ranking_list_prints_them(folder):
    entries = "name,rank\nAda,120\nBo,NR\nCy,=7\nDi,T45\nEd,1st\nFlo,#3\n"
    event = job(folder(entries)).event
    assert [entrant.rating for entrant in event.entrants] == [120, None, 7, 45, 1, 3]


@pytest.mark.parametrize(
    ("cell", "fault"), [("strong", "not a number"), ("-1500", "too low"), ("123456789", "too high")]
)
def test_an_impossible_rating_is_refused_in_plain_words(folder, cell, fault):
    with pytest.raises(InputError, match=f'line 2: The rating "{cell}" is {fault}. Correct'):
        job(folder(f"name,rating\nAda,{cell}\nBo,1500\n"))


def test_a_ranking_list_says_how_to_have_its_points_read(folder):
    entries = "Rank,Player,Country,Points\n1,Ada,ITA,9000\n2,Bo,ESP,5000\n3,Cy,GER,70\n"
    assert 'head it "ranking points"' in pairwatch("pair", folder(entries)).messages
    event = job(folder(entries.replace("Points", "ranking points"))).event
    assert [entrant.rating for entrant in event.entrants] == [9000, 5000, 70]
