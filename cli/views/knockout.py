"""What `simulate` and `odds` print for a knockout."""

from collections.abc import Sequence
from dataclasses import asdict

from pairwatch.adapters.common.text import aligned
from pairwatch.adapters.formats.json import Json
from pairwatch.core.analysis.knockout.odds import Odds
from pairwatch.core.analysis.knockout.simulation import Study
from pairwatch.core.wording import counted

_RANK_NAMES = ("Best", "2nd", "3rd", "4th")
_FIELD_NAMES = {2: "Final", 1: "Title"}


def study_lines(study: Study, seed: int, notes: Sequence[str] = ()) -> list[str]:
    """The paper's Table 1, with each system's gain over Glickman's or else over the first."""
    baseline = "knockout" if "knockout" in study.systems else study.systems[0]
    ranks = _RANK_NAMES[: len(study.shares(baseline))]
    rows = [["System", *ranks, "±", f"Best, less {baseline}", "p"]]
    for system in study.systems:
        gain, error, p_value = study.difference(system, baseline)
        against = [f"{gain:+.4f} ± {error:.4f}", "<0.001" if p_value < 0.001 else f"{p_value:.3f}"]
        shares = (
            f"{share:.4f}" for share in (*study.shares(system), study.standard_errors(system)[0])
        )
        rows.append([system, *shares, *(against if system != baseline else ["", ""])])
    return [
        f"The winner's true rank in {counted(study.runs, 'simulated event')}, seed {seed}",
        "",
        *aligned(rows, "<".ljust(len(rows[0]), ">")),
        "",
        "± is one standard error of Best. A p under 0.05 is unlikely to be luck (McNemar's test).",
        *notes,
    ]


def study_json(study: Study, seed: int, notes: Sequence[str]) -> Json:
    systems = {
        system: {
            "winner_true_rank": study.shares(system),
            "standard_errors": study.standard_errors(system),
            "against": {
                other: study.difference(system, other)._asdict()
                for other in study.systems
                if other != system
            },
        }
        for system in study.systems
    }
    return {"runs": study.runs, "seed": seed, "systems": systems, "notes": notes}


def odds_lines(odds: Odds) -> list[str]:
    fields = [_FIELD_NAMES.get(size, f"Last {size}") for size in odds.fields]
    rows = [["No.", "Name", "Is best", *fields, "Standard", "Gain"]]
    for row in odds.rows:
        chances = map(_percent, (row.best, *row.reaches, row.standard_reaches[-1]))
        gain = round(100 * (row.reaches[-1] - row.standard_reaches[-1]), 1)
        rows.append([str(row.id), row.name, *chances, f"{gain:+.1f}" if gain else ""])
    return [
        f"Chances in per cent under {odds.system}, from {counted(odds.runs, 'simulated event')}",
        "",
        *aligned(rows, "><".ljust(len(rows[0]), ">")),
        "",
        "Standard is the chance of the title if the standard bracket is followed from here.",
        f"The best entrant wins in {odds.best_wins:.1%} of events, "
        f"against {odds.standard_best_wins:.1%} under that bracket.",
        f"The standard error of each chance is at most {100 * odds.standard_error:.2f} points.",
        *odds.notes,
    ]


def odds_json(odds: Odds) -> Json:
    rows = [
        {**asdict(row), "wins": row.reaches[-1], "standard_wins": row.standard_reaches[-1]}
        for row in odds.rows
    ]
    return {**asdict(odds), "rows": rows}


def _percent(chance: float) -> str:
    if 0.9995 <= chance < 1 - 1e-12:  # short of certain by more than a sum's rounding
        return ">99.9"
    return f"{100 * chance:.1f}" if chance else "-"
