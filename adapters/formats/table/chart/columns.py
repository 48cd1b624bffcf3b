"""Find the columns that a wall chart has for each round."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from pairwatch.adapters.common.entrant_cells import label_key
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.common.rounds import ANY_ROUND_WORD

# Each round's columns by part: "cell" for the whole game, or "opponent", "colour" and "result".
RoundColumns = Mapping[int, Mapping[str, int]]

DIAGONAL = "xX×*#-–—\\/■ "
RANK_LABELS = {"rank", "rk", "place", "pl", "pos", "position", "rang", "platz"}
_PARTS = {
    label: part
    for part, labels in {
        "opponent": "opponent opp oppno opponentno vs v against gegner rival adversaire",
        "colour": "colour color col clr c wb bw side farbe couleur",
        "result": "result res wld wdl ergebnis erg resultado resultat",
        "points": "points pts score",
    }.items()
    for label in labels.split()
}
_PART = "|".join(_PARTS)
_ROUND = f"{ANY_ROUND_WORD}|game|g"
_HEADING = re.compile(
    rf"({_PART})?(?:{_ROUND})?(?:no)?(\d{{1,3}})(?:st|nd|rd|th)?(?:{_ROUND})?({_PART})?", re.A
)
_DATE_AFTER = re.compile(r"(?<=\d)\s*[(\n].*", re.S)  # "Round 1 (3 May)"


def _heading(label: str) -> tuple[int, str]:
    """The round that a heading names, or 0, and the part that it names, if any."""
    key = label_key(_DATE_AFTER.sub("", label[:80])) if label else ""
    if found := _HEADING.fullmatch(key):
        return int(found[2]), _PARTS.get(found[1] or found[3], "cell")
    return 0, _PARTS.get(key, "")


def with_second_line(line: Line, under: Line | None) -> Line | None:
    """One header of two lines: "Round" above "1", or "Round 1" above "Opp" and "Result"."""
    if under is None or under.number != line.number + 1:
        return None
    pairs = list(zip_longest(line.cells, under.cells, fillvalue=""))
    numbers = any(
        low == "1" and re.fullmatch(f"(?:{_ROUND})[sn]?", label_key(top)) for top, low in pairs
    )
    round_one = any("1" in label_key(top) and _heading(top)[0] == 1 for top in line.cells)
    parts = round_one and any(_heading(low)[1] == "opponent" for low in under.cells)
    if not (numbers or parts):
        return None
    cells = [low if numbers and low == "1" else f"{top} {low}".strip() for top, low in pairs]
    return Line(under.number, cells, max(line.width, under.width))


def with_opponents_numbered(line: Line, rows: Sequence[Line]) -> Line:
    """A round robin's grid may have the entrants' names above its columns, in place of 1, 2, 3."""
    for at in (0, 1) if rows[2:] and line.cells[3:] else ():
        names = [row.cell(at).casefold() for row in rows]
        above = [cell.casefold() for cell in line.cells]
        for start in range(at + 1, min(len(above), at + 4)) if names[0][:1].isalpha() else ():
            size = 0
            for name, top, row in zip(names, above[start:], rows, strict=False):
                own = row.cell(start + size)
                # A heading may be a short form of the name, if a mark shows the diagonal.
                if own.strip(DIAGONAL) or not (top == name or (own and top[:1] == name[:1] != "")):
                    break
                size += 1
            if size > 2:
                cells = list(line.cells)
                cells[start : start + size] = map(str, range(1, size + 1))
                cells[at] = "" if "name" in above[at + 1 : start] else "Name"
                return line._replace(cells=cells)
    return line


def round_columns(labels: Sequence[str], width: int) -> RoundColumns:
    """A part without a number belongs to the round before it, or is numbered by repetition."""
    headings = [_heading(label) for label in labels]
    rounds: dict[int, dict[str, int]] = defaultdict(dict)
    if not any(number for number, _ in headings):
        uses = Counter(part for _, part in headings)
        for at, (_, part) in enumerate(headings):
            if part and uses[part] == uses["opponent"] > 1:
                rounds[1 + sum(part in held for held in rounds.values())][part] = at
        return dict(rounds)
    current = 0
    for at, (number, part) in enumerate(headings):
        if number and part in rounds[number]:
            part = f"repeated {at}"
        elif not number and not (current and part and part not in rounds[current]):
            current = 0
            continue
        current = number or current
        rounds[current][part] = at
    if len(rounds) == 1 and 1 not in rounds:
        return {}
    last = rounds[max(rounds)]
    alone = len(rounds) == 1 or "points" not in rounds[min(rounds)]
    if alone and "points" in last and not headings[last["points"]][0]:
        del last["points"]  # the total
    _add_merged_columns(rounds, labels, width)
    return dict(rounds)


def repeats_a_round(rounds: RoundColumns) -> bool:
    return any(part.startswith("repeated") for parts in rounds.values() for part in parts)


def _add_merged_columns(
    rounds: Mapping[int, dict[str, int]], labels: Sequence[str], width: int
) -> None:
    """A heading that spans several columns is saved in the first, and leaves the rest blank."""
    for parts in rounds.values():
        if parts.keys() == {"cell"}:
            for more, part in enumerate(("second", "third"), 1):
                at = parts["cell"] + more
                if at >= max(width, len(labels)) or (at < len(labels) and labels[at]):
                    break
                parts[part] = at
