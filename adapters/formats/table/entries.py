"""Read an entry list from a grid."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, islice, pairwise, tee, zip_longest

from pairwatch.adapters.common.cells import (
    BadCell,
    parse_number,
    parse_whole,
    quoted,
    tidy,
    unguard,
)
from pairwatch.adapters.common.entrant_cells import is_total, parse_name, parse_prior
from pairwatch.adapters.common.fide_ids import fide_id_of
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.common.results import bye_kind
from pairwatch.adapters.common.seeds import parse_seed
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.table.chart.cells import POINTS, names_game, parse_entry
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Answer, Notice, UnknownFormat
from pairwatch.core.mistakes import Mistakes, collecting
from pairwatch.core.model import Entrant, Origin, Tournament, name_key
from pairwatch.core.seeding import TITLES
from pairwatch.core.validate import PRIOR_RANGES

TEXT_FIELDS = ("club", "federation", "fide_id", "title", "sex", "birth")
PRIOR_FIELDS = tuple(PRIOR_RANGES)
_LOWEST_ELO = 100
_SEED_IN_NAME = re.compile(r"[\[(](\d\d?)[\])]$|^[\[(](\d\d?)[\])]")
_SENTENCE = re.compile(
    r"[:£$€*]|^(?=(?:\S+ ){3}).* [a-z]{4}|^(?:\S+ ){6}| [a-z]{4}.*[.!]$"
    r"|(?i:^(?:last )?(?:updated|printed) |^\d+ (?:players|teams|entries|entrants)\b)"
)
_WORDS = re.compile(r"(?!(?:yes|no|true|false)$)[^\W\d]\D*", re.I)
_GROUPED = re.compile(r"\d{3}[.,]\d{3}")


def _full_name(row: Mapping[str, str]) -> str:
    """The whole name from a row's cells.

    Beside a surname or a first name, "Name" is the other part, unless it holds both.
    """
    name, surname, forename = (row.get(role, "") for role in ("name", "surname", "forename"))
    if name and surname:
        whole = forename or (name_key(surname) in name_key(name) and " " in name.replace(",", " "))
        return (
            name if whole or name == surname or not surname[0].isalpha() else f"{surname}, {name}"
        )
    return ", ".join(filter(None, (surname or name, forename)))


def parse_entrant(row: Mapping[str, str]) -> Entrant:
    name = parse_name(_full_name(row))
    rating, rd, mu, variance = (parse_prior(field, row.get(field, "")) for field in PRIOR_FIELDS)
    if (sigma := parse_prior("sigma", row.get("sigma", ""))) is not None:
        rd, variance = (sigma, variance) if mu is None else (rd, sigma**2)
    if variance is not None and mu is None:
        raise BadCell(f"{name} has a variance but no mu.", "Give both, or a rating and its rd.")
    club, federation, fide_id, title, sex, birth = (
        unguard(tidy(row.get(field, ""))) for field in TEXT_FIELDS
    )
    fide_id = fide_id_of(fide_id)
    return Entrant(0, name, rating, rd, mu, variance, club, federation, fide_id, title, sex, birth)


def _start_numbers(cells: Sequence[str]) -> list[int] | None:
    """The ids, if they are start numbers. Those left blank follow the highest."""
    given = {cell: parse_whole(cell) or 0 for cell in cells if cell}
    if not given or min(given.values()) < 1:
        return None
    spare = count(max(given.values()) + 1)
    return [given[cell] if cell else next(spare) for cell in cells]


def _with_thousands(entrants: list[Entrant], cells: Sequence[str]) -> list[Entrant]:
    """Read a rating such as 110,250 as a whole number, if any other is 10,000 or more."""
    if all((entrant.rating or 0) < 10_000 for entrant in entrants):
        return entrants
    return [
        replace(entrant, rating=float(cell[:3] + cell[4:])) if _GROUPED.fullmatch(cell) else entrant
        for entrant, cell in zip(entrants, cells, strict=True)
    ]


def _with_seeds_from_names(entrants: list[Entrant]) -> list[Entrant]:
    """A draw sheet has "Ruiz [1]". Unless 1 and 2 are there, such numbers are something else."""
    marks = [_SEED_IN_NAME.search(entrant.name) for entrant in entrants]
    seeds = [int(mark[1] or mark[2]) if mark else None for mark in marks]
    names = {name_key(_SEED_IN_NAME.sub("", entrant.name)) for entrant in entrants}
    if seeds.count(1) != 1 or seeds.count(2) != 1 or len(names) < len(entrants):
        return entrants
    # Ages and divisions run past the field, or repeat where no band such as 3-4 starts.
    given = sorted(filter(None, seeds))
    if given[-1] > len(entrants) or any(a == b and a % 2 == 0 for a, b in pairwise(given)):
        return entrants
    return [replace(old, seed=seed or None) for old, seed in zip(entrants, seeds, strict=True)]


def _seeds_assumed(entrants: list[Entrant], source: Source) -> Iterator[Notice]:
    if top := next((entrant.name for entrant in entrants if entrant.seed == 1), None):
        message = f"The numbers in brackets, as in {quoted(top)}, were taken for seeds."
        yield Notice(message, 'If they are not, add an empty column headed "seed".', source.name)


def check_distinct(entrants: Sequence[Entrant], lines: Sequence[int], source: Source) -> None:
    seen: dict[tuple[str, str], int] = {}
    with collecting() as mistakes:
        for entrant, line in zip(entrants, lines, strict=True):
            marks = {"name": entrant.name, "id": str(entrant.id), "FIDE id": entrant.fide_id}
            for what, mark in marks.items():
                if mark and (first := seen.setdefault((what, name_key(mark)), line)) != line:
                    message = f"The {what} {quoted(mark)} is also on line {first}."
                    remedy = f"Delete one of the lines, or give each entrant their own {what}."
                    mistakes.add(source.error(message, remedy, line))
                    break


def is_standings(header: Header, grid: Iterable[Line]) -> bool:
    """Whether a list of names has a column of points in which somebody has scored."""
    at = None if header.rounds else header.columns.get("score")
    return at is not None and any(
        parse_number(line.cell(at)) for line in grid if line.number > header.line.number
    )


def with_ranking_points(header: Header, grid: Sequence[Line], source: Source) -> Header:
    """Ask whether the points of a list without ratings are ranking points, and read them so."""
    columns = dict(header.columns)
    if not is_standings(header, grid):
        return header
    _check_no_games(header, [*filter(header.is_row, grid[:200])], source)
    if columns.keys() & {"rating", "mu"}:
        return header
    source.ask(
        "The points in this table make it standings, unless they are ranking points.",
        [Answer("ranking points, where more is better", "rating_scale", "points")],
        header.line.number,
    )
    columns["rating"] = columns.pop("score")
    return replace(header, columns=columns)


def _lone(line: Line) -> bool:
    return sum(map(bool, line.cells)) == 1


def _is_sums(header: Header, line: Line, below: Line | None) -> bool:
    """Whether a line holds the sums. A team called "Total" has details, or others right below."""
    row = header.by_role(line)
    label = row.get("name") or row.get("id") or row.get("seed", "")
    if not is_total(re.sub(r"[:=] ?\d+$", "", label)):
        return False
    if "name" not in row or re.search(r"\d|:$|\w{4} \w", label):
        return True
    if len(header.line.cells) == 1 == len(line.cells) or parse_whole(row.get("id", "")):
        return False
    follows = below and below.number == line.number + 1 and header.by_role(below).get("name")
    details = sum(bool(_WORDS.fullmatch(cell)) for cell in line.cells) > 1
    return not (details or (follows and not is_total(follows)))


def _check_no_games(header: Header, body: Sequence[Line], source: Source) -> None:
    """Refuse an entry list with an unknown column that seems to hold games."""
    for at in sorted(
        {*range(max((len(line.cells) for line in body), default=0))} - {*header.columns.values()}
    ):
        cells = [line.cell(at) for line in body]
        games = [parse_entry(cell) for cell in cells if names_game(cell)]
        points = {POINTS.get(game.mark) for game in games}
        opponents = {game.opponent for game in games}
        if points >= {0, 1} and len(games) == len(opponents) > len(cells) / 2:
            label = quoted(header.line.cell(at)) if header.line.cell(at) else at + 1
            raise source.error(
                f"The column {label} seems to hold games, but its heading names no round.",
                "Head the rounds R1, R2 and so on.",
                header.line.number,
            )


def read_entries(header: Header, grid: Iterable[Line], source: Source, format: str) -> Reading:
    header.require_entrants(source)
    with collecting() as mistakes:
        body, sample = tee(header.body(grid, source, mistakes))
        entrants, lines, notices, numbered = _read_rows(header, body, source, mistakes)
        check_distinct(entrants, lines, source)
    if not entrants:
        message = "The entry list has a header but no entrants."
        raise source.error(message, "Add a line for each entrant.", header.line.number)
    _check_no_games(header, list(islice(sample, 200)), source)
    chess = header.of_chess or any(entrant.title.upper() in TITLES for entrant in entrants)
    event = Tournament(entrants=tuple(entrants), chess=chess, origin=Origin(numbered=numbered))
    event = event.with_priors(scale=header.scale)
    places = {entrant.id: line for entrant, line in zip(entrants, lines, strict=True)}
    return Reading(event, source, format, whole=False, lines=places, notices=tuple(notices))


def _read_rows(
    header: Header, body: Iterable[Line], source: Source, mistakes: Mistakes
) -> tuple[list[Entrant], list[int], list[Notice], bool]:
    """The entrants, their lines, any notices, and whether the ids are start numbers."""
    entrants, ids, ratings, notices = [], [], [], []
    lines: list[int] = []
    width = len(header.line.cells)
    below = False  # a gap has been passed
    others = {
        unguard(tidy(heading)): at
        for at, heading in enumerate(header.line.cells)
        if heading and at not in header.columns.values()
    }
    body, later = tee(body)
    for whole_line, following in zip_longest(body, islice(later, 1, None)):
        line, row = whole_line.number, header.by_role(whole_line)
        if parse_number(row.pop("score", "")):
            raise UnknownFormat(
                "The points in this table make it standings, which hold no games.",
                "To use it as an entry list, delete the column of points. "
                'If they show who is stronger, head it "ranking points".',
                source.name,
                line,
            )
        if row.keys() <= {"id", "seed", "rating"} and row.get("rating", "0") in ("0", "-"):
            continue  # a numbered line that is still to be filled in, or a remark
        label = row.get("name") or row.get("id") or row.get("seed", "")
        if bye_kind(label) and (parse_number(row.get("rating", "")) or 0) >= _LOWEST_ELO:
            message = f"{quoted(label)} has a rating, but in results that word is no name."
            mistakes.add(source.error(message, "Lengthen the name, or delete the line.", line))
            continue
        if bye_kind(label) or _is_sums(header, whole_line, following):
            message = f"{quoted(label)} was not taken for an entrant."
            notices.append(Notice(message, "If it is one, lengthen its name.", source.name, line))
            continue
        below = below or bool(lines and line > lines[-1] + 1)
        if below and _lone(whole_line) and _SENTENCE.search(label[:200]):
            message = f"{quoted(label)} was taken for a remark."
            notices.append(Notice(message, "If it is an entrant, move it up.", source.name, line))
            continue
        try:
            entrant = parse_entrant(row)
            if "seed" in row:
                seed, seed_to = parse_seed(row["seed"])
                entrant = replace(entrant, seed=seed, seed_to=seed_to)
        except BadCell as bad:
            mistakes.add(source.error(bad.message, bad.remedy, line))
            continue
        if lines and line > lines[-1] + 1 and width > 1 and _lone(whole_line):
            message = f"{quoted(entrant.name)} stands apart, but was taken for an entrant."
            notices.append(Notice(message, 'Start a remark with "# ".', source.name, line))
        cells = [(heading, whole_line.cell(at)) for heading, at in others.items()]
        # A note may stand to the right of the last heading.
        cells.append((f"column {width + 1}", " ".join(whole_line.cells[width:])))
        columns = tuple((heading, unguard(tidy(cell))) for heading, cell in cells if cell)
        entrants.append(replace(entrant, columns=columns) if columns else entrant)
        lines.append(line)
        ids.append(row.get("id", "" if "id" in header.columns else row.get("seed", "")))
        ratings.append(row.get("rating", ""))
        source.check_limits(entrants=len(entrants))
    entrants = _with_thousands(entrants, ratings)
    if "seed" not in header.columns:
        entrants = _with_seeds_from_names(entrants)
        notices += _seeds_assumed(entrants, source)
    numbers = _start_numbers(ids)
    if numbers and "id" not in header.columns and len(set(numbers)) < len(numbers):
        numbers = None  # entrants may share a seed
    in_order = zip(entrants, numbers or count(1), strict=False)
    entrants = [replace(entrant, id=number) for entrant, number in in_order]
    return entrants, lines, notices, bool(numbers)
