"""The output of JaVaFo and bbpPairings, and Vega's engine.man: a count, then pairs of numbers."""

from pairwatch.adapters.common.pairs import require_start_numbers, round_to_list
from pairwatch.adapters.contract import Report, Written


def write(report: Report) -> Written:
    require_start_numbers(report)
    pairs, lost = round_to_list(report)
    lines = [str(len(pairs)), *(f"{white} {black or 0}" for white, black in pairs)]
    return Written("".join(f"{line}\n" for line in lines).encode(), tuple(lost))
