"""What `swiss` gains over FIDE Dutch on the same trials when the strength table decides.

The whole run takes about half an hour of CPU, most of it for Dutch.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.special import ndtr
from swiss_trials import Setting, played

from pairwatch.core.analysis.swiss.estimates import Estimate, table_figures
from pairwatch.core.analysis.swiss.metrics import table_metrics
from pairwatch.core.options import Options
from pairwatch.core.seeding import ELO_PER_UNIT
from pairwatch.core.standings.bayes import estimate
from pairwatch.core.strength.evidence import evidence_of
from pairwatch.core.strength.posterior import fit
from pairwatch.core.strength.priors import Prior, prior_of

SETTINGS = Setting(32, 7, 3000), Setting(100, 9, 400)
PLANS = {
    "bayes": Options(system="swiss", method="bayes"),
    "bayes, no ratings": Options(system="swiss", method="bayes", use_ratings=False),
}


def expected_tau(table, event, doubt, options):
    """Tau averaged over the strengths that could have given these results: it has less noise."""
    prior = Prior(prior_of(event, options).mean, (doubt / ELO_PER_UNIT) ** 2)
    truth = fit(prior, evidence_of(event, options), options.draw_threshold)
    covariance, (i, j) = truth.covariance(), np.triu_indices(len(table), 1)
    deviation = np.sqrt(covariance[i, i] + covariance[j, j] - 2 * covariance[i, j])
    ahead = ndtr((truth.mean[i] - truth.mean[j]) / deviation)
    return np.mean(np.sign(table[i] - table[j]) * (2 * ahead - 1))


def figures(trials, doubts, events, options):
    strengths, points, expected = [], [], []
    for trial, doubt, event in zip(trials, doubts, events, strict=True):
        table = estimate(event, options).posterior.mean
        scores = np.array([event.scores[entrant.id] for entrant in event.entrants])
        strengths.append(table_metrics(trial, options, table, table))
        points.append(table_metrics(trial, options, scores, None).tau)
        expected.append(expected_tau(table, event, doubt, options))
    return table_figures(strengths) | {
        "expected tau": Estimate(np.array(expected)),
        "tau of the points": Estimate(np.array(points)),
    }


def compare(setting, seed, cache):
    drawn = (setting.drawn(seed, number) for number in range(setting.events))
    trials, doubts = zip(*drawn, strict=True)

    def events(name, options):
        return played(trials, options, cache and cache / f"{name}-{seed}-{setting.players}.pickle")

    by_dutch = events("dutch", Options(system="dutch"))
    for name, options in PLANS.items():
        ours = figures(trials, doubts, events(name, options), options)
        dutch = figures(trials, doubts, by_dutch, options)
        for figure, own in ours.items():
            gain = own - dutch[figure]
            print(
                f"{setting.players} players, {name}, {figure}: swiss {own.value:.4f},"
                f" dutch {dutch[figure].value:.4f}, gain {gain.value:+.4f} ± {gain.error:.4f}",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, help="for each field, in place of the usual number")
    parser.add_argument("--seed", type=int, default=2029)
    parser.add_argument("--cache", type=Path, help="a folder of played events; empty it on changes")
    given = parser.parse_args()
    if given.cache:
        given.cache.mkdir(parents=True, exist_ok=True)
    for usual in SETTINGS:
        compare(replace(usual, events=given.events or usual.events), given.seed, given.cache)
