"""The knockout that is paired for the best entrant's chance of the title, not of one round."""

from dataclasses import replace

from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.lookahead.posterior import MOST_ENTRANTS
from pairwatch.core.pairing.knockout.lookahead.search import RoundSearch
from pairwatch.core.pairing.knockout.round import Reasons, RoundPairer
from pairwatch.core.pairing.knockout.seeded import SeededKnockout, SeededRound
from pairwatch.core.results import Pairing

TOO_MANY = f"The search stops at {MOST_ENTRANTS:,} entrants, so this is Glickman's own round."


def pair_lookahead(event: Tournament, options: Options) -> Pairing:
    """Pair so that the best of the original field most likely wins the whole event."""
    pairer, knockout = RoundPairer(event, options), SeededKnockout(event, options)
    round_ = SeededRound(knockout, pairer)
    if knockout.model.size > MOST_ENTRANTS:
        return _as_glickman(pairer, TOO_MANY)
    if not round_.fills_bracket:
        return _as_glickman(pairer, "The byes given do not fill a bracket, so none is searched.")
    if round_.bye == 2:
        return _as_glickman(pairer)
    found = RoundSearch(
        knockout.model, knockout.history, round_.glickman, round_.legal()
    ).best_round()
    if not found.gain:
        kept = _as_glickman(pairer, "Looking ahead confirmed nothing better than Glickman's round.")
        return replace(kept, seed=knockout.model.seed)
    why = "in the draw that gives the best entrant the best chance of the title"
    note = (
        f"The chance that the best entrant wins the event is about {found.chance:.1%}, which is "
        f"{100 * found.gain:.2f} points more than with Glickman's draw for this round."
    )
    reasons = Reasons("lookahead", lambda *_: f" {why}", lambda _: why, (note,))
    return replace(
        pairer.pairing(sorted(round_.pairs(found.line)), reasons), seed=knockout.model.seed
    )


def _as_glickman(pairer: RoundPairer, *notes: str) -> Pairing:
    pairing = pairer.glickman_pairing()
    return replace(pairing, system="lookahead", notes=(*notes, *pairing.notes))
