"""What a short command imports, since that is most of its time."""

import subprocess
import sys
from dataclasses import replace

import pytest

from support import events

HEAVY = {
    "bs4.element",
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
    "pysat",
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


@pytest.mark.parametrize("first", ["bs4", "bs4.element", "bs4.builder"])
def test_a_plugin_still_gets_the_whole_of_a_deferred_package(first):
    script = (
        "from pairwatch.cli.startup import tune_process; tune_process()\n"
        f"import bs4.dammit, {first}\n"
        "print(bs4.BeautifulSoup('<p><b>Ann</b></p>', 'lxml').select_one('p b').text)"
    )
    assert python(script).strip() == "Ann"
