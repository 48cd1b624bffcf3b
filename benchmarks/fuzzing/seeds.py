"""Where a run starts: sample files, what our writers make of them, and the readers' own words."""

import ast
import re
from importlib.util import find_spec
from pathlib import Path

from fuzzing.mutators import unzipped, zipped
from fuzzing.targets import ROOT, SMALL, named_errors_allowed, small_event, small_readings
from pairwatch.adapters import registry
from pairwatch.adapters.common import workbook
from pairwatch.adapters.source import Source
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.controls import CONTROLS
from pairwatch.job.settings.file import Configuration
from pairwatch.job.settings.keys import KEYS, Settings

LONGEST = 40_000  # bytes
_CHARTS = (
    "No,Name,R1,R2,R3,Pts\n1,A,2w1,+B3,H,2\n2,B,1b0,bye,wd,1\n3,C,U,-W1,,0\n",
    "No,Name,Round 1,,,Pts\n,,Opp,Col,Res,\n1,A,B,w,1,1\n2,B,1,b,0,0\n3,C,bye,,½,.5\n",
    "#,Name,Rd 1,Rd 2\n1,A,W 2,B 2\n,1800,1.0,1.5\n2,B,B 1,W 1\n,unr.,0.0,0.5\n",
    "Name,Rating,1,2,3,Pts\nA,1850P,X,1,½,1.5\nB,,0,X,,0\nC,,½,,X,½\n",
    "No  Name      Rtg  Total  1    2\n1.  Berg, A   2264 1.5    2:W  0:D\n"
    "2.  Ode            0      1:L   :\n",
)


def home_of(parser):
    """The folder or file that holds a parser's code."""
    if parser == "settings":
        return ROOT / "job/settings"
    module = "pairwatch.adapters.formats.rankings"
    path = Path(
        find_spec(module if parser == "rankings" else registry.FORMATS[parser].module).origin
    )
    return path if path.parent.name == "formats" else path.parent


def dictionary(parser):
    """The short strings in a parser's source, which include every word that it looks for."""
    home = home_of(parser)
    paths = home.glob("*.py") if home.is_dir() else [home]
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_bytes())))
    texts = (node.value for node in nodes if isinstance(node, ast.Constant))
    pieces = (piece for text in texts if isinstance(text, str) for piece in text.split("|"))
    return sorted({piece for piece in pieces if 0 < len(piece) <= 24})


def seeds(parser):
    if parser == "settings":
        return _settings()
    if parser == "rankings":
        return _rankings()
    found = _with_rules(parser) + _tables(parser)
    found += _pgn() if parser == "pgn" else []
    for source in _samples():
        with named_errors_allowed():
            entry = registry.detect(source)
            found += [source.data] * (entry.name == parser)
            if len(source.data) < 5000 or entry.name == parser:
                found += _written(entry.adapter.read(source), parser)
    return [_slim(data) for data in dict.fromkeys(found) if len(data) <= LONGEST]


def _samples():
    for folder in (ROOT / "examples", ROOT.parent / "shared/corpus"):
        for path in sorted(folder.glob("*/*")):
            if path.stat().st_size <= LONGEST:
                yield Source(path.name, path.read_bytes())


def _written(reading, parser):
    found = []
    if len(reading.event.entrants) <= SMALL:
        with named_errors_allowed():
            job = prepare([reading], Settings())
            found.append(registry.write(job.report(), parser).data)
            if reading.source.name.startswith(("lakeside", "entries", "harbour")):
                found.append(registry.write(job.report(pairing=job.pair()), parser).data)
    return found


def _with_rules(parser):
    """An event with bans, forced colours, priors and the like, which few samples have."""
    settings = Configuration([Source("pairwatch.yaml", _settings()[0])]).settings()
    with named_errors_allowed():
        return [registry.write(prepare(small_readings(), settings).report(), parser).data]
    return []


def _tables(parser):
    """Wall charts and other people's tables, which no writer of ours makes."""
    if parser not in ("csv", "xlsx"):
        return []
    cases = ("wall-chart", "swiss-perfect", "uscf", "football", "name-class", "rating-suffix")
    paths = (path for case in cases for path in sorted((ROOT / "tests/cases" / case).iterdir()))
    texts = [*_CHARTS, *(path.read_text("utf-8") for path in paths if path.suffix != ".yaml")]
    if parser == "csv":
        return [text.encode() for text in texts]
    sheets = ([line.split(",") for line in text.splitlines()] for text in texts)
    return [workbook.write_sheets([workbook.Sheet("Chart", rows)]) for rows in sheets]


def _pgn():
    """The example without round numbers, as a team match, and with FIDE ids and a bye."""
    rounds = [path.read_text("utf-8") for path in sorted(ROOT.glob("examples/pgn/*.pgn"))]
    text, match = "\n".join(rounds), rounds[0]
    for letters, team in (("AEC", "Rooks"), ("BDF", "Pawns")):
        match = re.sub(rf'\[(White|Black) "[{letters}].*', rf'\g<0>\n[\1Team "{team}"]', match)
    unnumbered = re.sub(r'Round "[\d.]+', 'Round "?', text)
    with_ids = re.sub(r'Elo ("\d+")', r"FideId \1", text).replace("Eskin, Eli", "bye")
    return [seed.encode() for seed in (text, match, unnumbered, with_ids)]


def _slim(data):
    """A workbook without the parts that no reader opens."""
    if not data.startswith(b"PK"):
        return data
    unread = re.compile("theme|docProps|media|printer")
    return zipped({name: part for name, part in unzipped(data).items() if not unread.search(name)})


def _settings():
    manual = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
    texts = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    texts += [f"{name}: {key.example}\n" for name, key in KEYS.items()]
    texts += [f"{name}:\n{shape.example}\n" for name, shape in CONTROLS.items()]
    texts += [f"system: {name}\n{texts[0]}" for name in ("dutch", "ladder", "knockout")]
    return [text.encode() for text in texts]


def _rankings():
    rows = list(enumerate((one.name for one in small_event().entrants), 1))
    layouts = [
        ("", "{1}"),
        ("name,rank\n", "{1},{0}"),
        ("My list\n\nNo;Place;Name;Other;Points\n", '{0};{0}.;"{1}";={0};{0},5'),
    ]
    return [
        (header + "\n".join(line.format(*row) for row in rows)).encode() for header, line in layouts
    ]
