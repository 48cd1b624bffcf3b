"""What `simulate` prints for Swiss systems."""

from collections.abc import Iterator, Mapping

from pairwatch.adapters.common.text import aligned
from pairwatch.adapters.formats.json import Json
from pairwatch.core.analysis.swiss import Study
from pairwatch.core.analysis.swiss.estimates import Estimate, Figures, Summary
from pairwatch.core.model import Tournament, is_chess
from pairwatch.core.wording import counted

BASELINE = "dutch"
RANKINGS = {"points": "points, Buchholz", "llsm": "LLSM"}
_OUTSIDE_CHESS = RANKINGS | {"points": "points, opponents' points"}
TABLE_HEADER = ["System", "Ranking", "Tau", "Favour", "Best wins"]
ROUND_HEADER = ["System", "Score gap", "Squared gap", "Colours met", "Finished"]
LEGEND = """\
Tau: how well the final table agrees with true strength; 1 is perfect and 0 is chance.
Favour: what unearned rating is worth in the table, as a share of true strength; 0 is fair.
Best wins: how often the strongest entrant comes first.
Score gap: the mean difference between the two scores on a board.
Colours met: the share of colour preferences granted.
Finished: the share of events in which every round had a legal pairing.
± is one standard error."""


def study_lines(study: Study, event: Tournament, runs: int, seed: int) -> list[str]:
    field = f"{counted(len(event.entrants), 'entrant')} and {counted(study.rounds, 'round')}"
    heading = f"{counted(runs, 'simulated event')} of {field}, seed {seed}"
    return [heading, "", *tables(study, is_chess(event)), "", *LEGEND.splitlines()]


def tables(study: Study, chess: bool = True) -> list[str]:
    """The final tables' figures, then the rounds'."""
    summaries = {
        **study.systems,
        **{f"{name} less {BASELINE}": gain for name, gain in _gains(study).items()},
    }
    rankings = [
        [name, (RANKINGS if chess else _OUTSIDE_CHESS)[ranking], *_cells(figures)]
        for name, summary in summaries.items()
        for ranking, figures in summary.tables.items()
    ]
    rounds = [[name, *_cells(summary.rounds)] for name, summary in summaries.items()]
    ratings = ["no games", "ratings", *_cells(study.ratings)]
    return [
        *aligned([TABLE_HEADER, ratings, *rankings], "<<>>>"),
        "",
        *aligned([ROUND_HEADER, *rounds], "<>>>>"),
    ]


def _gains(study: Study) -> Mapping[str, Summary]:
    baseline = study.systems.get(BASELINE)
    return {
        name: summary - baseline
        for name, summary in study.systems.items()
        if baseline and name != BASELINE
    }


def _cells(figures: Figures) -> Iterator[str]:
    for estimate in figures.values():
        if estimate is None:
            yield "n/a"
        else:
            error = "" if estimate.error is None else f" ± {estimate.error:.4f}"
            yield f"{estimate.value:z.4f}{error}"


def study_json(study: Study, runs: int, seed: int) -> Json:
    return {
        "runs": runs,
        "seed": seed,
        "rounds": study.rounds,
        "ratings": _json_figures(study.ratings),
        "systems": {name: _json_summary(summary) for name, summary in study.systems.items()},
        f"less_{BASELINE}": {
            name: _json_summary(summary) for name, summary in _gains(study).items()
        },
    }


def _json_summary(summary: Summary) -> Json:
    rankings = {name: _json_figures(figures) for name, figures in summary.tables.items()}
    return {"rankings": rankings, **_json_figures(summary.rounds)}


def _json_figures(figures: Figures) -> Json:
    def entry(estimate: Estimate | None) -> Json | None:
        return {"value": estimate.value, "error": estimate.error} if estimate else None

    return {name: entry(estimate) for name, estimate in figures.items()}
