"""Where a run starts: sample files, what our writers make of them, and the readers' own words."""

import ast
import re
from importlib.util import find_spec
from pathlib import Path

from fuzzing.mutators import unzipped, zipped
from fuzzing.targets import ROOT, SMALL, named_errors_allowed, small_event, small_readings
from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.controls import CONTROLS
from pairwatch.job.settings.file import Configuration
from pairwatch.job.settings.keys import KEYS, Settings

LONGEST = 40_000  # bytes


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
    found = _with_rules(parser)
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
