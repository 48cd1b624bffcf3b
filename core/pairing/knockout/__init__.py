"""Glickman (2008), "Bayesian locally-optimal design of knockout tournaments"."""

from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.field import next_field
from pairwatch.core.results import Pairing


def pair_knockout(event: Tournament, options: Options) -> Pairing:
    """Pair the next round so that the best entrant left is most likely to advance."""
    field = next_field(event, options)
    # Imported here, so that asking who is still in does not load the numerical libraries.
    from pairwatch.core.pairing.knockout.round import RoundPairer

    return RoundPairer(event, options, field).glickman_pairing()
