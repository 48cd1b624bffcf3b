"""Pair a real round by a baseline draw or the fixed bracket, within the arbiter's rules."""

from dataclasses import replace
from functools import partial

import numpy as np

from pairwatch.core.arrays import Ints
from pairwatch.core.errors import Answer, Question
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.bracket import Pairs, facing, pairs_of, top_to_bottom
from pairwatch.core.pairing.knockout.draw import Draw, draw_of
from pairwatch.core.pairing.knockout.drawn_bracket import (
    brackets_shown,
    keeps_to,
    stated_bracket,
    with_byes_as_listed,
)
from pairwatch.core.pairing.knockout.lookahead import TOO_MANY
from pairwatch.core.pairing.knockout.lookahead.posterior import MOST_ENTRANTS
from pairwatch.core.pairing.knockout.lookahead.search import RoundSearch
from pairwatch.core.pairing.knockout.round import Reasons, RoundPairer
from pairwatch.core.pairing.knockout.seeded import SeededKnockout, SeededRound
from pairwatch.core.pairing.systems import BY_LOT, WITH_BRACKET
from pairwatch.core.results import Pairing
from pairwatch.core.wording import listed

_RULES_INTERVENE = "because pins, forbidden pairs or sides rule out the usual draw"
_AS_DRAWN = "as the bracket in which the knockout began has it"
_OWN_DRAW = (
    "The first round was not this system's draw, so each winner takes the better place of the "
    'two. To follow another bracket, give it in the setting "bracket".'
)
_UNFIT = (
    'The setting "bracket" is not used. It must have each entrant once, and 2, 4, 8, 16 or so on '
    "places."
)


def _pair_by_draw(system: str, event: Tournament, options: Options) -> Pairing:
    pairer, knockout = RoundPairer(event, options), SeededKnockout(event, options)
    draw = draw_of(system, knockout.model)
    why, notes, lots = draw.reason, [], knockout.round_lot_seed if system in BY_LOT else None
    if system in WITH_BRACKET:
        round_ = SeededRound(knockout, pairer)

        def pairs_in(tree: Ints) -> Pairs:
            return round_.pairs(knockout.in_bracket(tree, round_.survivors[:, None].tolist()))

        tree, *rivals = brackets_in_play(system, knockout, None if event.games else pairer)
        wanted = pairs_in(tree)
        if rivals:
            _require_one_round(knockout, pairer, [(one, pairs_in(one)) for one in (tree, *rivals)])
        if system == "standard" and wanted != pairs_in(bracket_of(system, knockout)):
            why = _AS_DRAWN
            pairer.call_by_name()
        if options.bracket and stated_bracket(knockout) is None:
            notes.append(_UNFIT)
        if not keeps_to(knockout, tree):
            notes.append(_OWN_DRAW)
        lots = None if event.games or options.bracket else lots
    else:
        wanted = _redrawn(draw, knockout, pairer)
    pairs, kept = pairer.closest_to(wanted), set(wanted)
    playing = {seed for pair in wanted for seed in pair}
    if lots is not None:
        notes.append(f"The lots come from the seed {lots}, which the settings can change.")
    if moved := len(kept - set(pairs)):
        notes.append(
            f"Pins, forbidden pairs or sides changed {moved} of the {len(kept)} boards drawn."
        )
    reasons = Reasons(
        system,
        lambda *pair: f", {why if pair in kept else _RULES_INTERVENE}",
        lambda seed: _RULES_INTERVENE if seed in playing else why,
        tuple(notes),
    )
    pairing = replace(pairer.pairing(pairs, reasons), seed=lots)
    return _with_tree(pairing, knockout, tree) if system in WITH_BRACKET else pairing


pair_standard = partial(_pair_by_draw, "standard")
pair_hwang = partial(_pair_by_draw, "hwang")
pair_schwenk = partial(_pair_by_draw, "schwenk")
pair_random = partial(_pair_by_draw, "random")
pair_fixed = partial(_pair_by_draw, "fixed")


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


def brackets_in_play(
    system: str, knockout: SeededKnockout, first: RoundPairer | None = None
) -> list[Ints]:
    """The line of the bracket that is being played, or of each that the files leave possible."""
    if (stated := stated_bracket(knockout)) is not None:
        return [stated]
    tree = bracket_of(system, knockout, first)
    seeds = {knockout.event.by_id[id_].seed for id_ in knockout.ids} - {None}
    by_stated_seeds = system == "standard" and len(seeds) == len(knockout.ids)
    if system == "fixed" or by_stated_seeds or not knockout.states:
        return [tree]
    if keeps_to(knockout, tree):
        return with_byes_as_listed(knockout, tree, system in BY_LOT)
    return brackets_shown(knockout, tree, system in BY_LOT) or [tree]


def _require_one_round(
    knockout: SeededKnockout, pairer: RoundPairer, rivals: list[tuple[Ints, Pairs]]
) -> None:
    """Ask which bracket is being played, if that decides who meets next."""
    trees = {frozenset(pairs): tree for tree, pairs in reversed(rivals)}
    if len(trees) == 1:
        return
    shared, answers = frozenset.intersection(*trees), []
    for pairs, tree in reversed(trees.items()):
        boards = (
            f"{pairer.names[one]} meets {pairer.names[two]}" for one, two in sorted(pairs - shared)
        )
        places = ", ".join(str(id_ or 0) for id_ in _printed(knockout, tree))
        answers.append(Answer(listed(boards, 4), "bracket", places))
    raise Question(
        "The first round is not the draw that the entry list gives today, perhaps since a rating "
        "or a name was corrected. Which bracket is being played?",
        answers,
        otherwise="If it is none of these, write its start numbers from top to bottom in that way.",
    )


def _printed(knockout: SeededKnockout, tree: Ints) -> tuple[int | None, ...]:
    """The ids from top to bottom."""
    seeds = tree[top_to_bottom(len(tree))] if len(tree) else tree
    return tuple(map([*knockout.ids, None].__getitem__, seeds))


def _redrawn(draw: Draw, knockout: SeededKnockout, pairer: RoundPairer) -> Pairs:
    seeds, bye = knockout.seeds(pairer.ids), knockout.model.bye
    line = np.append(seeds, np.full(pairer.byes, bye))
    lots = np.random.default_rng([knockout.round_lot_seed, pairer.number])
    drawn = pairs_of(draw.redraw(line[None], (), lots)[0], bye)
    return [(higher, lower) for higher, lower in np.searchsorted(seeds, drawn).tolist()]


def _with_tree(pairing: Pairing, knockout: SeededKnockout, tree: Ints) -> Pairing:
    event = knockout.event
    if not event.games:
        tree = _as_paired(knockout, tree, pairing)
    if pairing.system in BY_LOT and len(tree) and not event.games:
        # Listed by their places, the byes show the bracket as the boards do.
        places = np.argsort(tree, kind="stable")
        byes = sorted(pairing.byes, key=lambda id_: places[knockout.seed_of[id_]])
        pairing = replace(pairing, byes=tuple(byes))
    if pairing.system == "fixed":
        too_many = (TOO_MANY,) if knockout.model.size > MOST_ENTRANTS and not event.games else ()
        pairing = replace(pairing, seed=knockout.model.seed, notes=(*too_many, *pairing.notes))
    return replace(pairing, tree=_printed(knockout, tree))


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
