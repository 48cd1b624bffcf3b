"""What a short command imports, since that is most of its time."""

import subprocess
import sys
from dataclasses import replace

import pytest

from support import events
from support.shared import copy_example

HEAVY = {
    "bs4.element",
    "clingo",
    "filelock",
    "flask",
    "gacrux",
    "importlib.metadata",
    "jinja2",
    "lxml",
    "numpy.ma",
    "numpy.random",
    "pairwatch.cli.commands.simulate",
    "pairwatch.daemon",
    "psutil",
    "python_calamine",
    "rich.console",
    "scipy",
    "soupsieve",
    "watchdog",
    "xlsxwriter",
    "yaml",
}


def python(script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def imported_by(program, *arguments):
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.__stdout__))\n"
        f"from pairwatch.cli.{program} import main; main()"
    )
    return set(python(script, *arguments).splitlines()[-1].split())


@pytest.fixture
def trf(tmp_path):
    """An open in its steered rounds, with an unrated player."""
    event = events.played(events.field(60), 4)
    entrants = (*event.entrants[:-1], replace(event.entrants[-1], rating=None))
    path = tmp_path / "open.trf"
    path.write_bytes(events.trf(replace(event, entrants=entrants)))
    return path


def test_pairing_a_trf_imports_nothing_heavy_but_numpy(trf):
    modules = imported_by("main", "pair", trf, "--system", "swiss")
    assert "numpy" in modules
    assert not modules & HEAVY


def test_the_engine_does_without_typer_too(trf):
    modules = imported_by("engine.main", "--fast", trf, "-p")
    assert "numpy" in modules
    assert not modules & {*HEAVY, "typer"}


@pytest.mark.parametrize("example", ["club-cup", "correlated-cup"])
def test_a_knockout_imports_only_the_parts_of_scipy_that_it_uses(example, tmp_path):
    modules = imported_by("main", "pair", copy_example(example, tmp_path / "cup"))
    assert "scipy.special._ufuncs" in modules
    assert not modules & {"scipy.special._orthogonal", "scipy.stats.distributions"}


def test_the_page_of_a_swiss_needs_no_scipy(trf, tmp_path):
    modules = imported_by("main", "report", trf, "-o", tmp_path / "page.html")
    assert "jinja2" in modules
    assert "scipy" not in modules


@pytest.mark.parametrize("first", ["bs4", "bs4.element", "bs4.builder"])
def test_a_plugin_still_gets_the_whole_of_a_deferred_package(first):
    script = (
        "from pairwatch.cli.startup import tune_for_a_short_run as tune; tune()\n"
        f"import bs4.dammit, {first}\n"
        "print(bs4.BeautifulSoup('<p><b>Ann</b></p>', 'lxml').select_one('p b').text)"
    )
    assert python(script).strip() == "Ann"


def test_the_rest_of_scipy_is_there_when_it_is_asked_for():
    script = (
        "from pairwatch.cli.startup import tune_for_a_short_run as tune; tune()\n"
        "from scipy.special import ndtr, comb\n"
        "from scipy.stats import norm\n"
        "print(ndtr(0), comb(5, 2), norm.cdf(0))"
    )
    assert python(script).split() == ["0.5", "10.0", "0.5"]
