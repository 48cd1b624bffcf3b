"""What becomes of a page once it is written in another format, or of an event written as one."""

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report
from pairwatch.core.errors import InputError, NotReady
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.keys import Settings
from support.hosts import read

CUT = "No.\tName\t1.Rd\n" + "".join(f"{n}\tP {n}\t{n + 150}w1\n" for n in range(1, 151))
ROUND_3 = "Round 3\nBo.\tWhite\tResult\tBlack\n1\tAda\t1 - 0\tBo\n"
RANKING = "Rk.\tName\t1.Rd\n1\tAda\t4w1\n2\tCy\t3b1\n3\tDi\t2w0\n4\tBo\t1b0\n"
START_LIST = "Starting rank\nNo.\tName\tRtg\n1\tBo\t1900\n2\tDi\t1800\n3\tCy\t1700\n4\tAda\t1600\n"


def job_of(*texts):
    return prepare([read(text, f"{at}.txt") for at, text in enumerate(texts)], Settings())


@pytest.mark.parametrize(
    ("page", "target", "words"),
    [
        *((CUT, target, "cut crosstable") for target in ("trf", "csv", "bracket-xml")),
        (ROUND_3, "trf", "round"),
    ],
    ids=["trf", "csv", "bracket-xml", "one round"],
)
def test_a_part_of_an_event_is_not_ranked_once_converted(page, target, words):
    converted = registry.write(job_of(page).report(), target).data
    with pytest.raises(NotReady, match=words):
        job_of(converted).standings()


@pytest.mark.parametrize("target", ["swiss-manager", "engine"])
def test_places_are_never_written_as_start_numbers(target):
    alone, numbered = job_of(RANKING), job_of(RANKING, START_LIST)
    with pytest.raises(InputError, match="Starting rank"):
        registry.write(alone.report(alone.pair()), target)
    assert registry.write(numbered.report(numbered.pair()), target).data


def test_a_goalless_draw_reads_back():
    event = job_of("round,home,away,result\n1,Ayr,Bury,3-1\n1,Celta,Dijon,0-0\n").event
    assert event.points[3] == 1
    back = read(registry.write(Report(event), "chess-results-csv").data).event
    assert back.points == event.points
