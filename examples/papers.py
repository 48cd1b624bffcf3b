"""Reproduce a table of each paper and plot it. Run this from the top of the checkout."""

import sys

import matplotlib.pyplot as plt
import pandas as pd

from pairwatch import api

# Glickman (2008), Example 2: A and D are well known, and B and C are not.
mu, variance = [0.09, 0.03, -0.03, -0.09], [0.01, 1.0, 1.0, 0.01]
table = api.glickman_table(mu, variance)
first_round = api.glickman_pairing(mu, variance)
print(table.round(3), first_round, sep="\n")

# Csató (2013), Table 5: the 2010 Olympiad by least squares on scale A.
printed = pd.read_csv("examples/olympiad-2010/csato_table5.csv", index_col="team")
matches = pd.read_csv("cli/data/olympiad2010.csv")
for side in ("home", "away"):
    matches[side] = printed.index.get_indexer(matches[side])
games = matches[["home", "away", "home_points", "away_points"]]
weights = pd.Series(api.llsm(len(printed), games, matches=True, scale="A"), printed.index)
ranks = weights.rank(ascending=False).astype(int)
print(f"{(ranks == printed.a_llsm).sum()} of {len(ranks)} ranks are the paper's")

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4.6), layout="constrained")
left.imshow(table, cmap="Blues", vmax=0.6)
left.set(title="Glickman: the row is the best and beats the column")
left.set_xticks(range(4), list("ABCD"))
left.set_yticks(range(4), list("ABCD"))
for row, column in zip(*table.nonzero(), strict=True):
    paired = {row, column} in map(set, first_round.pairs)
    weight = "bold" if paired else "normal"
    left.text(column, row, f"{table[row, column]:.3f}", ha="center", va="center", weight=weight)
left.set_xlabel(f"The pairs in bold add up to the most, {first_round.utility:.3f}")
right.axline((1, 1), slope=1, color="grey", linewidth=0.8)
right.scatter(printed.final, ranks, s=12)
for team in (ranks - printed.final).abs().nlargest(3).index:
    point = printed.final[team], ranks[team]
    offset, side = (-5, "right") if point[1] > point[0] else (5, "left")
    right.annotate(team, point, (offset, -3), textcoords="offset points", ha=side)
right.set(title="Csató: the 2010 Olympiad", xlabel="Official rank", ylabel="LLSM rank, scale A")
figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "papers.png")
