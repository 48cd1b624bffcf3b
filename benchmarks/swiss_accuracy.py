"""How true and how fair each Swiss system's table is, against FIDE Dutch on the same trials.

Every round is paired from a TRF file. The whole run takes about twenty minutes of CPU.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from swiss_plot import plot
from swiss_trials import Setting, played

from pairwatch.cli.views.swiss import tables
from pairwatch.core.analysis.swiss import Study
from pairwatch.core.analysis.swiss.estimates import summary_of, table_figures
from pairwatch.core.analysis.swiss.metrics import metrics_of_ratings
from pairwatch.core.options import Options

PLANS = {
    "dutch": Options(system="dutch"),
    "swiss": Options(system="swiss"),
    "swiss, trust 0": Options(system="swiss", trust_ratings=0),
    "swiss, trust 1": Options(system="swiss", trust_ratings=1),
    "ladder": Options(system="ladder"),
}
PLOTTED = {"club": Setting(32, 7, 2000), "open": Setting(100, 9, 300)}
OTHERS = {
    "shuffled": Setting(32, 7, 1000, ratings="shuffled"),
    "unrated": Setting(32, 7, 350, ratings="hidden"),
    "even": Setting(32, 7, 250, ratings="even"),
    "narrow": Setting(32, 7, 250, spread=300),
    "wide": Setting(32, 7, 250, spread=1400),
    "small": Setting(15, 5, 500),
}
SETTINGS = PLOTTED | OTHERS


def study(setting, names, seed, cache):
    trials = [setting.trial(seed, number) for number in range(setting.events)]
    field = f"{seed}-{setting.players}-{setting.rounds}-{setting.spread}-{setting.ratings}"
    systems = {
        name: summary_of(played(trials, PLANS[name], cache and cache / f"{name}-{field}.pickle"))
        for name in names
    }
    ratings = table_figures([metrics_of_ratings(trial, Options()) for trial in trials])
    return Study(setting.rounds, ratings, systems)


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fields", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    parser.add_argument("--events", type=int, help="for each field, in place of the usual number")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--cache", type=Path, help="a folder of played events; empty it on changes")
    parser.add_argument("--plot", type=Path, help="write tau against favour to this SVG file")
    return parser.parse_args()


def main(given):
    if given.cache:
        given.cache.mkdir(parents=True, exist_ok=True)
    panels = {}
    for name in given.fields:
        setting = replace(SETTINGS[name], events=given.events or SETTINGS[name].events)
        plans = PLANS if name in PLOTTED else ("dutch", "swiss")
        found = study(setting, plans, given.seed, given.cache)
        print(f"{name}: {setting}", *tables(found), "", sep="\n", flush=True)
        if name in PLOTTED:
            panels[f"{setting.players} players, {setting.rounds} rounds"] = found
    if given.plot:
        given.plot.write_text(plot(panels), encoding="utf-8")


if __name__ == "__main__":
    main(arguments())
