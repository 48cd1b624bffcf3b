"""The knockout systems beside Glickman's own: his rivals, the look-ahead and the fixed bracket."""

from dataclasses import replace

import numpy as np

from pairwatch.core.arrays import Ints
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.baselines import Draw, Hwang, Random, Schwenk
from pairwatch.core.pairing.knockout.bracket import facing, pairs_of, top_to_bottom
from pairwatch.core.pairing.knockout.glickman import Pairs
from pairwatch.core.pairing.knockout.lookahead.belief import MOST_ENTRANTS
from pairwatch.core.pairing.knockout.lookahead.draws import Fixed, Lookahead
from pairwatch.core.pairing.knockout.lookahead.outlook import Outlook
from pairwatch.core.pairing.knockout.paper import Glickman
from pairwatch.core.pairing.knockout.round import Account, Setting, next_setting
from pairwatch.core.pairing.knockout.stage import Round, Stage
from pairwatch.core.results import Pairing

DRAWS: dict[str, type[Draw]] = {
    "random": Random,
    "standard": Draw,
    "schwenk": Schwenk,
    "hwang": Hwang,
    "knockout": Glickman,
    "fixed": Fixed,
    "lookahead": Lookahead,
}
BRACKETS = ("standard", "schwenk", "fixed")  # the systems that keep one tree throughout
_BY_LOT = ("random", "schwenk")
_WHY = {
    "random": "by lot",
    "standard": "as the standard bracket has it",
    "schwenk": "as the bracket drawn by lot has it",
    "hwang": "as the new seeding of this round has it",
    "fixed": "as the bracket chosen at the start has it",
}
_RULES_INTERVENE = "because pins, forbidden pairs or sides rule out the usual draw"
_TOO_MANY = f"The search stops at {MOST_ENTRANTS:,} entrants, so this is Glickman's own round."


def pair_random(event: Tournament, options: Options) -> Pairing:
    return _pair_afresh("random", event, options)


def pair_hwang(event: Tournament, options: Options) -> Pairing:
    return _pair_afresh("hwang", event, options)


def pair_standard(event: Tournament, options: Options) -> Pairing:
    return _pair_by_bracket("standard", event, options)


def pair_schwenk(event: Tournament, options: Options) -> Pairing:
    return _pair_by_bracket("schwenk", event, options)


def pair_fixed(event: Tournament, options: Options) -> Pairing:
    return _pair_by_bracket("fixed", event, options)


def pair_lookahead(event: Tournament, options: Options) -> Pairing:
    """Pair so that the best of the original field most likely wins the whole event."""
    setting, stage = next_setting(event, options), Stage(event, options)
    round_ = Round(stage, setting)
    if stage.contest.size > MOST_ENTRANTS:
        return _as_the_paper(setting, _TOO_MANY)
    if not round_.fills_bracket:
        return _as_the_paper(setting, "The byes given do not fill a bracket, so none is searched.")
    if round_.bye == 2:
        return _as_the_paper(setting)
    verdict = Outlook(stage.contest, stage.history, round_.paper, round_.legal()).verdict()
    if not verdict.gain:
        kept = _as_the_paper(
            setting, "Looking ahead confirmed nothing better than Glickman's round."
        )
        return replace(kept, seed=stage.contest.seed)
    why = "in the draw that gives the best entrant the best chance of the title"
    note = (
        f"The chance that the best entrant wins the event is about {verdict.chance:.1%}, which is "
        f"{100 * verdict.gain:.2f} points more than with Glickman's draw for this round."
    )
    account = Account("lookahead", lambda *_: f" {why}", lambda _: why, (note,))
    return replace(
        setting.pairing(sorted(round_.pairs(verdict.line)), account), seed=stage.contest.seed
    )


def bracket_of(system: str, stage: Stage, first: Setting | None = None) -> Ints:
    """The line of a system's one tree. `first` is the first round, if it is at hand."""
    contest = stage.contest
    if system != "fixed":
        return DRAWS[system](contest).opening(1, np.random.default_rng(stage.lot_seed)).ravel()
    round_ = Round(stage, first or stage.first_setting())
    if not round_.fills_bracket:
        return bracket_of("standard", stage)
    line = Outlook(contest, (), round_.paper, round_.legal()).best_bracket(
        stage.event.rules.fixed_tree
    )
    return np.append(round_.survivors, contest.bye)[line]


def _as_the_paper(setting: Setting, *notes: str) -> Pairing:
    pairing = setting.paper_pairing()
    return replace(pairing, system="lookahead", notes=(*notes, *pairing.notes))


def _pair_afresh(system: str, event: Tournament, options: Options) -> Pairing:
    setting, stage = next_setting(event, options), Stage(event, options)
    seeds, bye = stage.seeds(setting.ids), stage.contest.bye
    line = np.append(seeds, np.full(setting.byes, bye))
    lots = np.random.default_rng([stage.lot_seed, setting.number])
    drawn = pairs_of(DRAWS[system](stage.contest).redraw(line[None], (), lots)[0], bye)
    pairs = [(higher, lower) for higher, lower in np.searchsorted(seeds, drawn).tolist()]
    return _within_rules(system, stage, setting, pairs)


def _pair_by_bracket(system: str, event: Tournament, options: Options) -> Pairing:
    setting, stage = next_setting(event, options), Stage(event, options)
    tree = bracket_of(system, stage, None if event.games else setting)
    round_ = Round(stage, setting)
    line = stage.in_bracket(tree, round_.survivors[:, None].tolist())
    pairing = _within_rules(system, stage, setting, round_.pairs(line))
    if not event.games:
        tree = _as_paired(stage, tree, pairing)
    if system == "fixed":
        too_many = (_TOO_MANY,) if stage.contest.size > MOST_ENTRANTS and not event.games else ()
        pairing = replace(pairing, seed=stage.contest.seed, notes=(*too_many, *pairing.notes))
    printed = tree[top_to_bottom(len(tree))] if len(tree) else tree
    return replace(pairing, tree=tuple(map([*stage.ids, None].__getitem__, printed)))


def _as_paired(stage: Stage, tree: Ints, pairing: Pairing) -> Ints:
    """The tree with the first round that the rules left, or nothing if that fills no bracket."""
    bye = stage.contest.bye
    boards = [stage.seeds((board.home, board.away)).tolist() for board in pairing.boards]
    boards += [[seed] for seed in sorted(set(range(bye)).difference(*boards))]
    if 2 * len(boards) != len(tree):
        return tree[:0]
    if len(boards) == 1:
        return tree
    sides = np.array([[min(board), max(board) if len(board) > 1 else bye] for board in boards])
    return facing(*sides[stage.in_bracket(tree, boards)].T)


def _within_rules(system: str, stage: Stage, setting: Setting, wanted: Pairs) -> Pairing:
    pairs, kept = setting.closest_to(wanted), set(wanted)
    playing = {seed for pair in wanted for seed in pair}
    notes = []
    if system in _BY_LOT:
        notes.append(f'The lots come from the seed {stage.lot_seed}; "seed:" chooses another.')
    if moved := len(kept - set(pairs)):
        notes.append(
            f"Pins, forbidden pairs or sides changed {moved} of the {len(kept)} boards drawn."
        )
    account = Account(
        system,
        lambda *pair: f", {_WHY[system] if pair in kept else _RULES_INTERVENE}",
        lambda seed: _RULES_INTERVENE if seed in playing else _WHY[system],
        tuple(notes),
    )
    seed = stage.lot_seed if system in _BY_LOT else None
    return replace(setting.pairing(pairs, account), seed=seed)
