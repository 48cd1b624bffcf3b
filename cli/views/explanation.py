"""One entrant's place in the standings, as text or JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from pairwatch.adapters.common.standings_columns import value_text
from pairwatch.adapters.common.text import aligned
from pairwatch.cli.views.output import show
from pairwatch.core.identity import find_entrant
from pairwatch.core.results import Row
from pairwatch.core.standings.breakdown import Breakdown
from pairwatch.core.standings.explanation import Explainer, Explanation
from pairwatch.core.standings.table import Ranker
from pairwatch.core.wording import counted, listed, points_text
from pairwatch.job.prepare import Job

_NUMBERS = {"LLSM": "+.3f", "EM": "#.4g", "bayes": "z.0f"}


def show_explanation(
    job: Job, name: str, to: str | None, output: str | None, inputs: Sequence[Path]
) -> None:
    entrant = find_entrant(job.event, name)
    explainer = Explainer(Ranker.of(job.event, job.settings.options, job.full_event))
    found, notes = explainer.of(entrant.id), explainer.table.notes
    lines = [*_lines(found), *([""] if notes else []), *notes]
    show(lines, {"event": job.event.name, **asdict(found), "notes": notes}, to, output, inputs)


def _lines(explanation: Explanation) -> list[str]:
    accounts = (line for breakdown in explanation.accounts for line in ("", *_breakdown(breakdown)))
    return [*_standing(explanation.row), *explanation.neighbours, *accounts]


def _standing(row: Row) -> Iterator[str]:
    yield (
        f"{row.name} (No. {row.id}): rank {row.rank}, points {points_text(row.points)}, "
        f"{counted(row.played, 'game')} played."
    )
    if row.few_games:
        yield "That is under half as many games as others played, so the weights are less sure."
    names = {"official": "in the official order", "llsm": "by LLSM", "em": "by EM"}
    ranks = [f"{rank} {names[name]}" for name, rank in row.ranks.items() if rank]
    if len(ranks) > 1:
        yield f"The rank is {listed(ranks)}."
    if row.value_interval and row.rank_interval:
        (low, high), (best, worst) = row.value_interval, row.rank_interval
        yield (
            f"With 90% chance the strength is {low:z.0f} to {high:z.0f}, and the true rank "
            f"{best} to {worst}. The chance of being the best is {row.chance_best:.0%}."
        )


def _breakdown(breakdown: Breakdown) -> Iterator[str]:
    def number(value: float | None) -> str:
        return "" if value is None else format(value, _NUMBERS.get(breakdown.code, "g"))

    yield f"{breakdown.code}: {value_text(breakdown.code, breakdown.value) or 'none'}"
    yield breakdown.rule
    rows = [
        [
            *(str(term.round or ""), term.label, term.result),
            *map(number, term.numbers),
            "" if term.counted else "left out",
        ]
        for term in breakdown.terms
    ]
    if breakdown.total is not None:
        label, gap = "mean" if breakdown.code == "LLSM" else "sum", [""] * len(breakdown.columns)
        rows.append(["", label, *gap, number(breakdown.total), ""])
    if rows:
        score = "Score" if any(term.result for term in breakdown.terms) else ""
        header = ["Round", "Opponent", score, *breakdown.columns, ""]
        yield from aligned([header, *rows], "><".ljust(len(header), ">"))
    if breakdown.conclusion:
        yield breakdown.conclusion
