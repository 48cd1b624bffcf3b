"""Pair a real round by a baseline draw or the fixed bracket, within the arbiter's rules."""

from dataclasses import replace
from functools import partial

import numpy as np

from pairwatch.core.arrays import Ints
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.bracket import Pairs, facing, pairs_of, top_to_bottom
from pairwatch.core.pairing.knockout.draw import Draw, draw_of
from pairwatch.core.pairing.knockout.lookahead import TOO_MANY
from pairwatch.core.pairing.knockout.lookahead.posterior import MOST_ENTRANTS
from pairwatch.core.pairing.knockout.lookahead.search import RoundSearch
from pairwatch.core.pairing.knockout.round import Reasons, RoundPairer
from pairwatch.core.pairing.knockout.seeded import SeededKnockout, SeededRound
from pairwatch.core.results import Pairing

_RULES_INTERVENE = "because pins, forbidden pairs or sides rule out the usual draw"
_OTHER_SEEDS = (
    "The first round was not the standard bracket of today's seeds. If ratings have changed "
    'since the draw, put the original order in a column "seed" to keep its bracket.'
)


def pair_by_draw(system: str, event: Tournament, options: Options) -> Pairing:
    pairer, knockout = RoundPairer(event, options), SeededKnockout(event, options)
    draw = draw_of(system, knockout.model)
    if draw.keeps_bracket:
        tree = bracket_of(system, knockout, None if event.games else pairer)
        round_ = SeededRound(knockout, pairer)
        wanted = round_.pairs(knockout.in_bracket(tree, round_.survivors[:, None].tolist()))
    else:
        wanted = _redrawn(draw, knockout, pairer)
    pairs, kept = pairer.closest_to(wanted), set(wanted)
    playing = {seed for pair in wanted for seed in pair}
    notes = []
    if draw.by_lot:
        notes.append(
            f"The lots come from the seed {knockout.lot_seed}, which the settings can change."
        )
    if moved := len(kept - set(pairs)):
        notes.append(
            f"Pins, forbidden pairs or sides changed {moved} of the {len(kept)} boards drawn."
        )
    if system == "standard" and not options.top_cut and _left_the_bracket(knockout, tree):
        notes.append(_OTHER_SEEDS)
    reasons = Reasons(
        system,
        lambda *pair: f", {draw.reason if pair in kept else _RULES_INTERVENE}",
        lambda seed: _RULES_INTERVENE if seed in playing else draw.reason,
        tuple(notes),
    )
    pairing = replace(
        pairer.pairing(pairs, reasons), seed=knockout.lot_seed if draw.by_lot else None
    )
    return _with_tree(pairing, knockout, tree) if draw.keeps_bracket else pairing


pair_standard = partial(pair_by_draw, "standard")
pair_hwang = partial(pair_by_draw, "hwang")
pair_schwenk = partial(pair_by_draw, "schwenk")
pair_random = partial(pair_by_draw, "random")
pair_fixed = partial(pair_by_draw, "fixed")


def bracket_of(system: str, knockout: SeededKnockout, first: RoundPairer | None = None) -> Ints:
    """The line of a system's one tree. `first` is the first round, if it is at hand."""
    model = knockout.model
    if system != "fixed":
        return draw_of(system, model).opening(1, np.random.default_rng(knockout.lot_seed)).ravel()
    round_ = SeededRound(knockout, first or knockout.first_pairer())
    if not round_.fills_bracket:
        return bracket_of("standard", knockout)
    line = RoundSearch(model, (), round_.glickman, round_.legal()).best_bracket(
        knockout.event.rules.fixed_tree
    )
    return np.append(round_.survivors, model.bye)[line]


def _left_the_bracket(knockout: SeededKnockout, tree: Ints) -> bool:
    """Whether the first round was another than the tree's, with no rule or seed to explain it."""
    event = knockout.event
    rules = event.constraints
    if not event.games or rules.pins or rules.bans or any(one.seed for one in event.entrants):
        return False
    first = min(game.round for game in event.games)
    games = (game for game in event.games if game.round == first)
    played = {tuple(sorted(knockout.seeds((game.home, game.away)).tolist())) for game in games}
    return played != set(pairs_of(tree, knockout.model.bye))


def _redrawn(draw: Draw, knockout: SeededKnockout, pairer: RoundPairer) -> Pairs:
    seeds, bye = knockout.seeds(pairer.ids), knockout.model.bye
    line = np.append(seeds, np.full(pairer.byes, bye))
    lots = np.random.default_rng([knockout.lot_seed, pairer.number])
    drawn = pairs_of(draw.redraw(line[None], (), lots)[0], bye)
    return [(higher, lower) for higher, lower in np.searchsorted(seeds, drawn).tolist()]


def _with_tree(pairing: Pairing, knockout: SeededKnockout, tree: Ints) -> Pairing:
    event = knockout.event
    if not event.games:
        tree = _as_paired(knockout, tree, pairing)
    if pairing.system == "fixed":
        too_many = (TOO_MANY,) if knockout.model.size > MOST_ENTRANTS and not event.games else ()
        pairing = replace(pairing, seed=knockout.model.seed, notes=(*too_many, *pairing.notes))
    printed = tree[top_to_bottom(len(tree))] if len(tree) else tree
    return replace(pairing, tree=tuple(map([*knockout.ids, None].__getitem__, printed)))


def _as_paired(knockout: SeededKnockout, tree: Ints, pairing: Pairing) -> Ints:
    """The tree with the first round that the rules left, or nothing if that fills no bracket."""
    bye = knockout.model.bye
    boards = [knockout.seeds((board.home, board.away)).tolist() for board in pairing.boards]
    boards += [[seed] for seed in sorted(set(range(bye)).difference(*boards))]
    if 2 * len(boards) != len(tree):
        return tree[:0]
    if len(boards) == 1:
        return tree
    sides = np.array([[min(board), max(board) if len(board) > 1 else bye] for board in boards])
    return facing(*sides[knockout.in_bracket(tree, boards)].T)
