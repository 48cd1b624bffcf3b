"""Print Table 1 of Glickman (2008), and check every cell against the printed one.

Usage: python benchmarks/knockout_table1.py [RUNS]
"""

import sys
import time

import numpy as np
from knockout_fields import SCENARIOS, scenario

from pairwatch.core.analysis.knockout.simulation import model_of, simulate
from pairwatch.core.options import Options

SYSTEMS = ("random", "standard", "schwenk", "hwang", "knockout")
MOST_ERRORS = 3.5
PAPER_RUNS = 10_000
# Events won by the true first to fourth, under each system in turn.
PAPER = {
    "A": [
        [3341, 3617, 3556, 3764, 3764],
        [1956, 2064, 2028, 2116, 2116],
        [1386, 1410, 1378, 1380, 1380],
        [976, 956, 963, 934, 934],
    ],
    "B": [
        [5152, 5163, 5268, 5225, 5261],
        [1885, 1880, 1843, 1921, 2004],
        [1018, 1108, 1034, 1062, 1074],
        [693, 662, 675, 689, 648],
    ],
    "C": [
        [3771, 3678, 3658, 3685, 4027],
        [1623, 1729, 1698, 1735, 1763],
        [1152, 1235, 1233, 1181, 1162],
        [907, 979, 925, 967, 861],
    ],
    "D": [
        [5852, 5924, 6003, 5979, 5972],
        [2117, 2213, 2138, 2156, 2159],
        [1010, 942, 1004, 960, 955],
        [501, 466, 430, 457, 452],
    ],
    "E": [
        [4710, 4620, 4571, 4633, 4781],
        [1762, 1796, 1814, 1715, 1803],
        [1065, 1078, 1130, 1105, 1119],
        [689, 781, 774, 784, 730],
    ],
    "F": [
        [4692, 4548, 4525, 4542, 5064],
        [1468, 1486, 1467, 1474, 1587],
        [738, 801, 769, 800, 673],
        [608, 617, 613, 641, 441],
    ],
}


def main(runs: int) -> int:
    print("Scenario  Rank" + "".join(f"{system:>10}" for system in SYSTEMS))
    start, worst = time.perf_counter(), 0.0
    for seed, letter in enumerate(SCENARIOS):
        study = simulate(model_of(scenario(letter), Options()), SYSTEMS, runs, seed)
        ours = np.array([study.shares(system) for system in SYSTEMS]).T
        errors = np.sqrt(ours * (1 - ours) * (1 / runs + 1 / PAPER_RUNS))
        worst = max(worst, np.max(np.abs(ours - np.array(PAPER[letter]) / PAPER_RUNS) / errors))
        for rank, row in enumerate(ours, 1):
            print(f"{letter:8}{rank:6}" + "".join(f"{share:10.4f}" for share in row), flush=True)
    print(f"The farthest cell is {worst:.1f} standard errors from the paper's.")
    print(f"{runs:,} runs of each scenario took {time.perf_counter() - start:.0f} s in all.")
    return int(worst > MOST_ERRORS)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 200_000))
