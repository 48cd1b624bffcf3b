"""The lines that head a part of a table, such as "Round 2" or "Under 1400", and sheets' names."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import PureWindowsPath

from pairwatch.adapters.common.cells import quoted, tidy
from pairwatch.adapters.common.entrant_cells import label_key
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.common.rounds import MATCHDAY_WORD, ROUND_WORD
from pairwatch.adapters.common.stages import stage_size
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.table.bare_list import may_have_title
from pairwatch.adapters.formats.table.columns import TITLE_LINES, find_header
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.formats.table.labels import SIDES
from pairwatch.adapters.formats.table.sections import check_sections
from pairwatch.adapters.merge.entry_lists import LATE
from pairwatch.adapters.merge.sections import joined
from pairwatch.adapters.source import Source
from pairwatch.core.advice import under_settings
from pairwatch.core.errors import Answer, Notice
from pairwatch.core.mistakes import read_all
from pairwatch.core.model import MAX_ENTRANTS, name_key
from pairwatch.core.wording import listed

_ROUND_WORD = f"{ROUND_WORD}|{MATCHDAY_WORD}"
_ROUND = re.compile(
    rf"(?<![^\W\d_])(?:{_ROUND_WORD}|(r))[ _.-]*(\d{{1,3}})(?![a-z]?\d|[-–]\d\d?\b(?![-./]))"
    # "5th round" is a round, and "5 round Swiss" is an event.
    rf"|(?<![^\W_])(\d\d?)(?:\.|st|nd|rd|th|e|[èe]re|[èe]me|(?=[ _][^\W\d]+$))"
    rf"[ _]?(?:{_ROUND_WORD})\b(?!.robin)",
    re.I,
)
_SO_FAR = re.compile(r"(?<![a-z])(?:after|to|until|nach|bis|apr[èe]s)(?![a-z])", re.I)
_GROUP = re.compile(r"(?:group|pool|gruppe|groupe|grupo|poule|girone) \w\d?", re.I)
_SECTION = re.compile(
    r"(?:section|division|group|pool|gruppe|groupe|grupo|poule|class|klasse|years?|category)"
    r"\W+\w.{0,40}|.{1,30}\b(?:section|division|gruppe|turnier)"
    r"|(?:(?:open|major|minor|intermediate|premier|championship|novices?|beginners?|reserve"
    r"|juniors?|seniors?|boys|girls|men|women|ladies|herren|damen|(?:under|u|over)[ -]?\d{1,4}s?)"
    r"\W*)+[a-d]?",
    re.I,
)
_WAITING = re.compile(
    r"reserve list|wait(?:ing)? ?list|withdrawn|withdrawals|cancell?ed|not playing"
    r"|warteliste|abgemeldet|liste d.attente|lista de espera",
    re.I,
)
_LATE_ENTRIES = re.compile(r"(?:late|extra|additional) (?:entr|player|team)\w*|nachmeld\w+", re.I)
# Sections whose names no player or team has, unlike "Juniors" or "Pool Sharks".
_PLAIN_SECTION = re.compile(
    r"(?:section|group|pool|gruppe|groupe|grupo|poule) [a-h]|\w+ section"
    r"|(?:under|u)[ -]?\d\d?[05]0",
    re.I,
)
_GOES_ON = re.compile(rf"{LATE.pattern}|page\b", re.I)
_NUMBERED_SECTION = re.compile(r"^section(?: \d+)? ?[-:] ?(?=\w)", re.I)  # as US Chess has it
_DECORATION = re.compile(r"^\W+|\(.*\)$|[\s:*=-]+$")


def _bare(text: str) -> str:
    return _DECORATION.sub("", tidy(text[:200])).strip()


def is_group(text: str) -> bool:
    return bool(_GROUP.fullmatch(_bare(text)))


def is_section(text: str) -> bool:
    return bool(_SECTION.fullmatch(_bare(text)))


def is_waiting_list(text: str) -> bool:
    return bool(_WAITING.fullmatch(_bare(text))) or _bare(text).casefold() == "reserves"


def _round_in(text: str) -> str:
    """The one round that a heading or a name gives, as a round column would have it."""
    text = text[:200]
    if len(text) > 1 and stage_size(_bare(text)) is not None:
        return _bare(text)
    found = [] if _SO_FAR.search(text) else _ROUND.findall(text)
    return "".join(found[0]) if len(found) == 1 else ""


def _round_heading(header: Header, line: Line) -> str:
    """The round, if a line has only that and perhaps a date, or has it before the headings."""
    first, *others = filter(None, line.cells)
    sides = [line.cell(header.columns.get(side)) for side in SIDES]
    if all(sides) and sides == [header.line.cell(header.columns.get(side)) for side in SIDES]:
        return _round_in(first)
    if len(others) == 1 and re.fullmatch(_ROUND_WORD, first.rstrip(":"), re.I):
        return _round_in(f"{first.rstrip(':')} {others[0]}")
    named = all(sides) and not re.match(_ROUND_WORD, first, re.I)
    return "" if others[1:] or named or first.startswith("# ") else _round_in(first)


def with_rounds(
    header: Header, grid: Iterable[Line], source: Source
) -> tuple[Header, Iterable[Line], tuple[Notice, ...]]:
    """Put the round on each line of results, if only a heading, the sheet or the file names it."""
    if "round" in header.columns:
        return header, _filled_down(header, grid, "round"), ()
    grid = iter(grid)
    top = list(islice(grid, TITLE_LINES + 1))
    below = next((line.number for line in top if line.number > header.line.number), 0)
    titles = [line for line in top if line.number <= below]
    if "date" in header.columns:  # then "Updated in week 3" is no heading
        titles = [
            line
            for line in titles
            if not _ROUND.search(text := _lone_text(line)) or _ROUND.match(_bare(text))
        ]
    headings = [_round_heading(header, line) for line in titles]
    first, notices = next(filter(None, reversed(headings)), ""), []
    if not first and "date" not in header.columns:
        name = header.sheet if _round_in(header.sheet) else PureWindowsPath(source.name).stem
        if (first := _round_in(name)) and name != header.sheet:
            message = f"The round is taken from the name {quoted(name)}."
            notices.append(Notice(message, "If that is wrong, add a round column.", source.name))
    if not first:
        lines = chain(top, grid)
        return (
            header,
            _filled_down(header, lines, "date") if "date" in header.columns else lines,
            (),
        )
    at = max(header.line.width, len(header.line.cells))
    wider = replace(
        header, line=header.line._replace(width=at + 1), columns={**header.columns, "round": at}
    )
    return wider, _under_headings(header, chain(top, grid), first, at), tuple(notices)


def _with_cell(line: Line, at: int, text: str) -> Line:
    cells = [*line.cells, *[""] * (at + 1 - len(line.cells))]
    cells[at] = text
    return line._replace(cells=cells)


def _under_headings(header: Header, grid: Iterable[Line], current: str, at: int) -> Iterator[Line]:
    for line in filter(header.is_row, grid):
        if heading := _round_heading(header, line):
            current = heading
        elif len(line.cells) > at:
            yield line._replace(cells=[*line.cells, current])  # too long, and reported as such
        else:
            yield _with_cell(line, at, current)


def _filled_down(header: Header, grid: Iterable[Line], role: str) -> Iterator[Line]:
    """Fill empty cells of the round or date from above, until some value stands twice."""
    at, lines = header.columns[role], iter(grid)
    named, above = set[str](), ""
    for line in filter(header.is_row, lines):
        cell = line.cell(at)
        yield _with_cell(line, at, above) if above and not cell else line
        if cell in named:
            yield from lines
        elif cell:
            named.add(above := cell)


@dataclass
class _Block:
    title: str
    header: Header
    lines: list[Line] = field(default_factory=list)


def _lone_text(line: Line) -> str:
    return "" if any(line.cells[:-1]) else line.cells[-1]


def _title(lines: Sequence[Line]) -> str:
    """Of the lines above a header, the one that names a section, or else the last with a word."""
    texts = [text for text in map(_lone_text, lines) if re.search(r"\w", text)]
    named = [*filter(_NUMBERED_SECTION.match, texts), *filter(is_section, reversed(texts))]
    return _NUMBERED_SECTION.sub("", _bare(next(iter(named), texts[-1] if texts else "")))


def _is_heading(text: str) -> bool:
    return bool(text) and (_is_no_name(text) or is_section(text) or is_waiting_list(text))


def _is_no_name(text: str) -> bool:
    return bool(_WAITING.fullmatch(_bare(text)) or _LATE_ENTRIES.fullmatch(_bare(text)))


def _as_heading(header: Header, line: Line) -> Line:
    """A heading without the row number, or the tick box, that every line may have."""
    if line.cell(header.columns["rating"]):
        return line
    row = header.by_role(line)
    alone = row.keys() <= {"name", "id"} and _is_heading(row.get("name", ""))
    return line._replace(cells=[row["name"]]) if alone else line


def _blocks(header: Header, lines: Sequence[Line], source: Source) -> list[_Block]:
    """Cut a table at each heading, and at each further header that has a title."""
    body = [line for line in lines if line.number > header.line.number]
    seen = [_as_heading(header, line) for line in body] if "rating" in header.columns else body
    at = header.columns.get("name", header.columns.get("surname", 0))
    label = label_key(header.line.cell(at))
    blocks = [_Block(_title(lines[: len(lines) - len(body)][:-1]), header)]
    starts, doubtful = _headings(header, seen, is_section(blocks[0].title))
    for place, line in enumerate(body):
        own = blocks[-1].lines
        key = label_key(line.cell(at)) if line.cell(at)[:2] == header.line.cell(at)[:2] else ""
        later = body[place : place + TITLE_LINES] if key and label.startswith(key) else []
        if line.number <= blocks[-1].header.line.number:
            continue
        found = find_header(later)
        if found and found.line.number <= line.number + 1 and _is_further_header(found, blocks[-1]):
            above = _lines_apart(own, header)
            if own or not blocks[-1].title:
                blocks.append(_Block(_title(above) or blocks[-1].title, found))
            blocks[-1].header = found
        elif place in starts or (place in doubtful and _ask_if_heading(seen[place], source)):
            blocks.append(_Block(_title([seen[place]]), blocks[-1].header))
        else:
            own.append(line)
    return [block for block in blocks if any(map(block.header.is_row, block.lines))]


def _lines_apart(lines: list[Line], header: Header) -> list[Line]:
    """Take off the lines of one cell that end a block, from the first gap or rule among them."""
    start = len(lines)
    while start and _lone_text(lines[start - 1]):
        start -= 1
    while 0 < start < len(lines) and header.is_row(lines[start]):
        if lines[start].number > lines[start - 1].number + 1:
            break
        start += 1
    apart, lines[start:] = lines[start:], []
    return apart


def _is_further_header(found: Header, block: _Block) -> bool:
    """Whether a line is another header, and not the row of somebody called "Name" or "Team"."""
    if len(found.columns) > 1 or len(found.keys & block.header.keys - {""}) > 1:
        return True
    if len(found.keys) > 1:
        return False
    above = block.lines[-1] if block.lines else block.header.line
    return found.line.number > above.number + 1 or len(block.header.keys) == 1


def _headings(header: Header, body: Sequence[Line], titled: bool) -> tuple[set[int], set[int]]:
    """The places of the lines that head a part of a list, and of those that may be entrants.

    `titled` says that a section is named above the header.
    """
    texts = list(map(_lone_text, body))
    worded = {place for place, text in enumerate(texts) if _is_heading(text)}
    # In a row of such names, or as the last line, "Juniors" or "Class 5a" is a team.
    single = {place for place in worded - {len(body) - 1} if not worded & {place - 1, place + 1}}
    gaps = {place for place in single if place and body[place].number > body[place - 1].number + 1}
    sure = {place for place in single if texts[place].endswith(":")}
    sure |= {place for place in single if _PLAIN_SECTION.fullmatch(_bare(texts[place]))}
    names = [text for place, text in enumerate(texts) if place not in worded]
    # Where most entrants have more than a name, a lone name stands out.
    marked = single if 2 * names.count("") > len(names) else gaps | sure
    if marked - {0} and (titled or 0 in single):
        sure = marked | (single & {0})
    elif "team" not in header.keys:
        sure |= gaps
    sure |= {place for place in worded if _is_no_name(texts[place])}
    return sure, (single if 0 in single and len(single) > 1 else marked) - sure


def _ask_if_heading(line: Line, source: Source) -> bool:
    answers = [
        Answer("an entrant", "lone_names", "entrants"),
        Answer("a heading for the names below it", "lone_names", "headings"),
    ]
    message = f"Is {quoted(_lone_text(line))} an entrant or a heading?"
    return source.ask(message, answers, line.number) == "headings"


def read_blocks(
    header: Header,
    grid: Iterable[Line],
    source: Source,
    read: Callable[[Header, Iterable[Line]], Reading],
) -> Reading:
    """Read an entry list or a wall chart whose headings name sections, groups or reserves."""
    grid = iter(grid)
    lines = list(islice(grid, 3 * MAX_ENTRANTS))  # a chart may have three for each entrant
    doubtful = may_have_title(header, lines) and not _is_heading(lines[0].cell(0))
    if doubtful and _ask_if_heading(lines[0], source):
        header = replace(header, line=header.line._replace(number=lines[0].number))
    blocks = _blocks(header, lines, source)
    waiting = [block for block in blocks[1:] if is_waiting_list(block.title)]
    check_sections(len(waiting), source)
    notices = tuple(_left_out(block, source) for block in waiting)
    parts: dict[str, _Block] = {}
    title = ""
    for block in (block for block in blocks if not any(block is other for other in waiting)):
        if not (title and _GOES_ON.match(block.title)):
            title = block.title or "Main"
        parts.setdefault(name_key(title), _Block(title, block.header)).lines += block.lines
    check_sections(len(parts), source)
    groups = not header.rounds and all(is_group(part.title) for part in parts.values())
    if len(parts) > 1 and not groups and source.answer("sections") != "no":
        message = f"The headings make separate events: {listed(p.title for p in parts.values())}."
        remedy = under_settings(
            'If all play together, set "sections: no".', 'If all play together, change "Sections"'
        )
        notices += (Notice(message, remedy, source.name),)
        readings = read_all(lambda part: read(part.header, part.lines), parts.values())
        return joined(
            {
                part.title: replace(reading, notices=(*reading.notices, *notices))
                for part, reading in zip(parts.values(), readings, strict=True)
            }
        )
    titles = {line.number: part.title for part in parts.values() for line in part.lines}
    reading = read(header, chain((line for line in lines if line.number in titles), grid))
    if groups and len(parts) > 1:
        entrants = tuple(
            replace(entrant, group=titles[reading.lines[entrant.id]])
            for entrant in reading.event.entrants
        )
        reading = replace(reading, event=replace(reading.event, entrants=entrants))
    return replace(reading, notices=(*reading.notices, *notices))


def _left_out(block: _Block, source: Source) -> Notice:
    rows = map(block.header.by_role, filter(block.header.is_row, block.lines))
    names = listed(filter(None, (row.get("name") or row.get("surname") for row in rows)), 4)
    message = f"Under {quoted(block.title)}, and left out: {names}."
    remedy = "Move anyone who plays above that line."
    return Notice(message, remedy, source.name, block.lines[0].number)
