"""What a Swiss or ladder round costs under each rule, worked out without the product's tiers."""

from functools import partial
from itertools import product

import numpy as np

from pairwatch.core.options import Options
from pairwatch.core.pairing.swiss.information import information
from pairwatch.core.pairing.swiss.utility import steering_for
from pairwatch.core.seeding import seeding
from pairwatch.core.strength.outcomes import chances
from support.swiss_rules import Referee


def preference(referee, entrant):
    """The colour wanted, and whether more than mildly."""
    past = referee.colours[entrant]
    if entrant in referee.forced:
        return referee.forced[entrant], True
    for colour, other in "wb", "bw":
        if referee.colour_fault(entrant, other):
            return colour, True
    if past.count("w") != past.count("b"):
        return min("wb", key=past.count), True
    return {"w": "b", "b": "w", "": None}[past[-1:]], False


def mask(referee, pairs, byes):
    event = referee.event
    score = {entrant: referee.pairing_score(entrant) for entrant in referee.present}
    wishes = [(preference(referee, a), preference(referee, b)) for a, b in pairs]
    denied = [a[1] and b[1] for a, b in wishes if a[0] and a[0] == b[0]]
    return {
        "waived": sum(not referee.may_meet(*pair) for pair in pairs),
        "bye score": sum(score[entrant] for entrant in byes),
        "gaps": sum((score[a] - score[b]) ** 2 for a, b in pairs),
        "soft bans": sum(
            any({*pair} <= ban.entrants for ban in event.constraints.bans) for pair in pairs
        ),
        "strong": denied.count(True),
        "mild": denied.count(False),
        "forfeits": sum(any({g.home, g.away} == {*pair} for g in event.games) for pair in pairs),
        "bye order": [
            (-sum(e in pair for pair in referee.met), -seeding(event).index(e)) for e in byes
        ],
    }


def swiss_gains(event, found):
    if steering := steering_for(event, Options()):
        return steering(slice(None), slice(None))
    referee = Referee(event)
    score = {entrant: referee.pairing_score(entrant) for entrant in referee.present}
    ranked = sorted((e for e in seeding(event) if e in score), key=lambda e: -score[e])
    gains = np.zeros((len(event.entrants),) * 2)
    for (i, a), (j, b) in product(enumerate(ranked), repeat=2):
        usual = list(score.values()).count(score[a]) // 2 if score[a] == score[b] else 0
        gains[event.position[a], event.position[b]] = -((abs(i - j) - usual) ** 2)
    return gains


def ladder_gains(event, found):
    covariance = found.covariance()
    variance = covariance.diagonal() + covariance.diagonal()[:, None] - 2 * covariance
    link = partial(chances, threshold=0.35)
    return information(found.mean[:, None] - found.mean, np.sqrt(np.abs(variance)), link)


SWISS = ["waived", "bye score", "gaps", "soft bans", "strong", "mild", "forfeits", "bye order"]
LADDER = ["waived", "soft bans", "forfeits"]
