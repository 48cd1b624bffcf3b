import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.formats import covariance
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, TooLarge

CLEAN = "name,mu,Ann,Bo,Cy\nAnn,0.3,1,0.5,-0.2\nBo,0,0.5,2,0\nCy,-0.1,-0.2,0,0.25\n"


def source(text):
    return Source("prior.csv", text.encode())


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace(".", ","),
        "Spring cup\n\n" + CLEAN.replace("name", "") + "\nFitted in May\n",
        "".join(f",{line},\n" for line in CLEAN.splitlines()),
        "Bo,mu,Cy,Ann,name,Remarks\n0.5,0.3,-0.2,1,Ann,late\n2,0,0,0.5,Bo\n0,-0.1,0.25,-0.2,Cy\n",
        ",CY,ann,Bo,Mean\nAnn,-0.2,1,0.5,0.3\nBo,0,0.5,2,0\nCy,0.25,-0.2,0,-0.1\n",
        "name,mu,Ann,Bo,Cy\nAnn,0.3,1\nBo,0,0.5,2\nCy,-0.1,-2e-1,0,0.25\n",
    ],
)
def test_the_ways_of_writing_one_table(text):
    event = registry.read(source(text)).event
    assert [(one.name, one.mu) for one in event.entrants] == [("Ann", 0.3), ("Bo", 0), ("Cy", -0.1)]
    assert event.priors.covariance == ((1, 0.5, -0.2), (0.5, 2, 0), (-0.2, 0, 0.25))


@pytest.mark.parametrize(
    "text",
    [
        "name,mu,variance\nAnn,0.3,1\nBo,0,2\n",
        "round,home,away,home_points,away_points\n1,Ann,Bo,2,1\n1,Cy,Di,1,0\n2,Bo,Cy,1,2\n",
        ",Ann,Bo\nAnn,x,1\nBo,0,x\n",
        ",Ann,Bo\nAnn,0,1\nBo,0,0\n",
    ],
)
def test_other_tables_are_left_to_their_readers(text):
    assert not covariance.recognises(source(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("\nCy", "\nCyy"), 'line 4: The row "Cyy" has no column. Did you mean "Cy"'),
        (CLEAN.rsplit("Cy", 1)[0], 'line 1: The column "Cy" has no row'),
        (CLEAN + "Bo,0,0,1,0\n", "line 5.*also on line 3"),
        (CLEAN.replace("2,0\n", "2,x\n"), 'line 3: "x" is not a number'),
        (CLEAN.replace("0.5", ""), "line 2.*Ann and Bo is empty"),
        (CLEAN.replace("Bo,0,", "Bo,,"), "line 3: The mu is missing"),
        (CLEAN.replace("0.25", "0,25"), "line 4.*6 cells"),
        (",Ann,Bo\nAnn,2500,0\nBo,0,900\n", "Elo squared"),
    ],
)
def test_a_fault_is_placed_and_named(text, message):
    with pytest.raises(InputError, match=message):
        registry.read(source(text))


def test_the_limit():
    with pytest.raises(TooLarge):
        registry.read(source("".join(f",P{n}" for n in range(1025)) + "\nP0,1\nP1,0,1\n"))
