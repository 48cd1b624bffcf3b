"""How true and how fair each Swiss system's table is, against FIDE Dutch on the same trials.

The whole run takes about twenty minutes of CPU.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from swiss_plot import plot
from swiss_trials import Setting, played

from pairwatch.cli.views.swiss import tables
from pairwatch.core.analysis.swiss import Study
from pairwatch.core.analysis.swiss.estimates import summary_of, table_figures
from pairwatch.core.analysis.swiss.metrics import metrics_of, metrics_of_ratings, table_metrics
from pairwatch.core.options import Options
from pairwatch.core.standings.weights import weigh

PLANS = {
    "dutch": Options(system="dutch"),
    "swiss": Options(system="swiss"),
    "swiss, trust 0": Options(system="swiss", trust_ratings=0),
    "swiss, trust 1": Options(system="swiss", trust_ratings=1),
    "ladder": Options(system="ladder"),
    "swiss for LLSM": Options(system="swiss", method="llsm"),
}
PLOTTED = {"club": Setting(32, 7, 1500), "open": Setting(100, 9, 300)}
OTHERS = {
    "shuffled": Setting(32, 7, 1000, ratings="shuffled"),
    "unrated": Setting(32, 7, 200, ratings="hidden"),
    "even": Setting(32, 7, 200, ratings="even"),
    "narrow": Setting(32, 7, 200, spread=300),
    "wide": Setting(32, 7, 200, spread=1400),
    "small": Setting(15, 5, 400),
}
SETTINGS = PLOTTED | OTHERS


def finished_events(setting, trials, names, seed, cache):
    field = f"{seed}-{setting.players}-{setting.rounds}-{setting.spread}-{setting.ratings}"
    return {
        name: played(trials, PLANS[name], cache and cache / f"{name}-{field}.pickle")
        for name in names
    }


def study(trials, finished):
    systems = {
        name: summary_of(
            [metrics_of(*each, Options()) for each in zip(trials, events, strict=True)]
        )
        for name, events in finished.items()
    }
    ratings = table_figures([metrics_of_ratings(trial, Options()) for trial in trials])
    return Study(trials[0].event.planned_rounds, ratings, systems)


def ranked(trial, event, options):
    values = weigh(event, options, options.method).log_weight
    table = np.array([values[entrant.id] for entrant in event.entrants])
    return table_metrics(trial, options, table, table)


def against_dutch(trials, finished):
    """Each ranking after the Swiss that is steered for it, and less the same after Dutch.

    LLSM and EM are steered alike, so they share their events.
    """
    for name in "llsm", "em":
        options = Options(method=name)
        ours, dutch = (
            table_figures([ranked(*each, options) for each in zip(trials, events, strict=True)])
            for events in (finished["swiss for LLSM"], finished["dutch"])
        )
        for figure in "tau", "favour":
            gain = ours[figure] - dutch[figure]
            yield (
                f"{name}, {figure}: swiss {ours[figure].value:.4f},"
                f" dutch {dutch[figure].value:.4f}, gain {gain.value:+.4f} ± {gain.error:.4f}"
            )


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fields", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    parser.add_argument("--events", type=int, help="for each field, in place of the usual number")
    parser.add_argument("--seed", type=int, default=2028)
    parser.add_argument("--cache", type=Path, help="a folder of played events; empty it on changes")
    parser.add_argument("--plot", type=Path, help="write tau against favour to this SVG file")
    return parser.parse_args()


def main(given):
    if given.cache:
        given.cache.mkdir(parents=True, exist_ok=True)
    panels = {}
    for name in given.fields:
        setting = replace(SETTINGS[name], events=given.events or SETTINGS[name].events)
        plans = PLANS if name in PLOTTED else ["dutch", "swiss"]
        trials = [setting.trial(given.seed, number) for number in range(setting.events)]
        finished = finished_events(setting, trials, plans, given.seed, given.cache)
        found = study(trials, finished)
        print(f"{name}: {setting}", *tables(found), "", sep="\n", flush=True)
        if name in PLOTTED:
            print(*against_dutch(trials, finished), "", sep="\n", flush=True)
            panels[f"{setting.players} players, {setting.rounds} rounds"] = found
    if given.plot:
        given.plot.write_text(plot(panels), encoding="utf-8")


if __name__ == "__main__":
    main(arguments())
