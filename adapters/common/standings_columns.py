"""The columns of a table of standings, as the text, the page and the exports show them."""

from collections.abc import Iterator

from pairwatch.core.model import Tournament, is_chess
from pairwatch.core.results import WEIGHTED, Standings
from pairwatch.core.wording import points_text


def value_text(code: str, value: float | None) -> str:
    """A method's or a tie-break's number, to the digits that tell entrants apart."""
    if value is None:
        return ""
    if code.upper().removeprefix("OTHER_") in ("LLSM", "EM"):
        return f"{value:#.4g}" if value >= 1e-4 else f"{value:.3e}"
    return str(round(value)) if code == "bayes" else f"{round(value, 4):.10g}"


def standings_columns(event: Tournament, standings: Standings) -> list[tuple[str, list[str]]]:
    rows = standings.rows
    columns = [
        ("Rank", [str(row.rank) for row in rows]),
        ("No.", [str(row.id) for row in rows]),
        ("Name", [row.name for row in rows]),
        ("Played", [f"{'*' * row.few_games}{row.played}" for row in rows]),
    ]
    if any(row.won is not None for row in rows):
        columns.append(("Won", [str(row.won) for row in rows]))
        columns.append(("Drawn", [str(row.drawn) for row in rows]))
        columns.append(("Lost", [str(row.lost) for row in rows]))
    columns.append(("Pts", [points_text(row.points) for row in rows]))
    if event.matches and (is_chess(event) or "GF" not in standings.tiebreaks):
        columns.append(("Game pts", [points_text(row.game_points or 0) for row in rows]))
    columns += _strength_columns(standings) if standings.method == "bayes" else []
    columns += [
        (code, [value_text(code, row.tiebreaks[at]) for row in rows])
        for at, code in enumerate(standings.tiebreaks)
        if code.lower() not in WEIGHTED
    ]
    if any(row.performance is not None for row in rows):
        columns.append(("Perf.", [value_text("", row.performance) for row in rows]))
    for label, method, values in side_columns(standings):
        columns.append((label, [value_text(method, value) for value in values]))
    return columns


def side_columns(standings: Standings) -> Iterator[tuple[str, str, list[float | None]]]:
    """The ranks and weights that stand beside the deciding order, where there are any.

    Each is a label, the method whose weights it holds or else nothing, and the values.
    """
    rows = standings.rows
    if standings.method != "official" and any(row.ranks and row.value is not None for row in rows):
        yield "Official rank", "", [row.ranks.get("official") for row in rows]
    for method in WEIGHTED:
        if any(row.ranks.get(method) for row in rows):
            yield f"{method.upper()} rank", "", [row.ranks[method] for row in rows]
            yield method.upper(), method, [row.weights[method] for row in rows]


def _strength_columns(standings: Standings) -> list[tuple[str, list[str]]]:
    def span(ends: tuple[float, float] | None) -> str:
        return f"{round(ends[0])} to {round(ends[1])}" if ends else ""

    rows = standings.rows
    return [
        ("Strength", [value_text("bayes", row.value) for row in rows]),
        ("90% range", [span(row.value_interval) for row in rows]),
        ("90% ranks", [span(row.rank_interval) for row in rows]),
        ("Best", ["" if row.chance_best is None else f"{row.chance_best:.0%}" for row in rows]),
    ]
