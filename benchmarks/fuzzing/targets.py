"""What is done with each input: all that the daemon would do, with no net under it."""

from contextlib import contextmanager
from functools import cache
from math import isfinite
from pathlib import Path
from zlib import crc32

from pairwatch.adapters import registry
from pairwatch.adapters.formats.rankings import read_rankings
from pairwatch.adapters.source import Source
from pairwatch.core.errors import PairwatchError, Unexpected
from pairwatch.core.model import MAX_ROUNDS
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.file import Configuration
from pairwatch.job.settings.keys import Settings

ROOT = Path(__file__).resolve().parents[2]
PARSERS = [*(name for name, one in registry.FORMATS.items() if one.reads), "rankings", "settings"]
SMALL = 24  # entrants in an event that is also ranked and paired

# Files that may lie beside the input, since some formats make an event only together.
_TABLES = ("club-swiss/entries.csv", "club-swiss/results.csv")
_SWISS_MANAGER = ("swiss-manager/players.txt", "swiss-manager/pairings.txt")
_VIEWS = tuple(
    f"chess-results/{name}" for name in ("crosstable.html", "round-3.txt", "starting-rank.xlsx")
)
_RESPONSES = tuple(
    f"challonge-2.1/{name}.json" for name in ("tournament", "participants", "matches")
)
_BESIDE = {
    "pgn": ("pgn/entries.csv", "pgn/round-1.pgn", "pgn/round-2.pgn"),
    "csv": _TABLES,
    "xlsx": _TABLES,
    "swiss-manager": _SWISS_MANAGER,
    "swiss-manager-xml": _SWISS_MANAGER,
    "vega": ("vega/SortedPairs.txt", "vega/crosstable.txt", "vega/engine26.trf"),
    "brackets-manager": ("brackets-manager/ratings.csv",),
    "chess-results-xlsx": _VIEWS,
    "chess-results-html": _VIEWS,
    "chess-results-csv": _VIEWS,
}


@contextmanager
def named_errors_allowed():
    try:
        yield
    except Unexpected:
        raise
    except PairwatchError:
        pass


@cache
def example(name):
    path = ROOT / "examples" / name
    return registry.read(Source(path.name, path.read_bytes()))


def small_readings():
    return [example(name) for name in _TABLES]


@cache
def small_event():
    return prepare(small_readings(), Settings()).event


def exercise(parser, data, on_read, thorough=False):
    """Use an input, and pass it to `on_read` if the parser accepts it.

    What is done now and then depends only on the input, so that a finding can be replayed.
    """
    dice = 0 if thorough else crc32(data)
    with named_errors_allowed():
        if parser == "rankings":
            read_rankings(Source("input.csv", data), small_event())
            on_read(data)
        elif parser == "settings":
            settings = Configuration([Source("pairwatch.yaml", data)]).settings("Spring Open B")
            on_read(data)
            _use(small_readings(), settings, "csv", dice % 2 == 0)
        else:
            _read(parser, data, on_read, dice)


def _read(parser, data, on_read, dice):
    entry = registry.FORMATS[parser]
    source = Source(f"input{entry.suffix}", data)
    if dice % 32 == 0:
        registry.detect(source)
    if not entry.adapter.recognises(source):
        return
    readings = [entry.adapter.read(source)]
    on_read(data)
    beside = _BESIDE.get(parser, ())
    if (pick := (dice >> 8) % (len(beside) + 1)) < len(beside):
        with named_errors_allowed():
            _use([example(beside[pick]), *readings], Settings(), parser, dice % 8 == 1)
    if parser == "challonge-json" and not readings[0].whole:
        with named_errors_allowed():
            _use([*map(example, _RESPONSES), *readings], Settings(), parser, dice % 8 == 2)
    _use(readings, Settings(), parser, dice % 8 == 0)


def _use(readings, settings, own_format, rank_and_pair):
    job = prepare(readings, settings)
    _check_sense(job.event)
    _write(job.report(), own_format)
    if rank_and_pair and len(job.event.entrants) <= SMALL:
        with named_errors_allowed():
            _write(job.report(standings=job.standings()), own_format)
        if settings.options.effort == 1:  # more is slow because the user asks for it
            _write(job.report(pairing=job.pair()), own_format)


def _write(report, own_format):
    for name in dict.fromkeys((own_format, "trf", "json")):
        with named_errors_allowed():
            registry.write(report, name)


def _check_sense(event):
    """Nonsense that a reader lets through need not raise anything, so it is looked for."""
    ids, games = event.by_id, event.games
    assert len(ids) == len(event.entrants), "an id is used twice"
    assert all(one.name for one in event.entrants), "an entrant has no name"
    assert all(one.home in ids and one.away in ids for one in games), "a game against nobody"
    assert all(one.home != one.away for one in games), "a game against oneself"
    assert all(one.entrant in ids for one in (*event.byes, *event.adjustments)), "a stranger"
    assert all(1 <= one.round <= MAX_ROUNDS for one in (*games, *event.byes)), "no such round"
    results = {each for one in games for each in (one.home_points, one.away_points)}
    assert event.matches or results <= {0, 0.5, 1}, "no result of a single game"
    priors = (each for one in event.entrants for each in (one.rating, one.rd, one.mu, one.variance))
    assert all(map(isfinite, (*filter(None, priors), *event.points.values()))), "no number"
    if event.players:
        _check_sense(event.players)
