"""Invented Swiss events: small ones written out, and seeded untidy ones played round by round."""

from dataclasses import replace
from random import Random

from pairwatch.core.errors import NoLegalPairing
from pairwatch.core.model import (
    MATCH_SCORING,
    Acceleration,
    Ban,
    Bye,
    ByeKind,
    Constraints,
    Entrant,
    ForcedSide,
    Game,
    GameStatus,
    Regulations,
    Scoring,
    Side,
    Tournament,
)
from pairwatch.core.options import Options
from support.fields import with_fields
from support.swiss_rules import legal_pairing_exists, violations

RESULTS = {">": (1, 0), "=": (0.5, 0.5), "<": (0, 1), "+": (1, 0), "x": (0, 0)}


def written_event(count, *rounds, rated=True, **details):
    """Rounds read like "1>2 3=4 5<6 7+8 9x10 11": + and x are forfeits, and 11 has the bye."""
    entrants = [Entrant(n, f"P{n}", (2400 - 50 * n) * rated) for n in range(1, count + 1)]
    games, byes = [], list(details.pop("byes", ()))
    for number, text in enumerate(rounds, 1):
        for word in text.split():
            if not (sign := word.strip("0123456789")):
                byes.append(Bye(number, int(word)))
                continue
            status = GameStatus.FORFEIT if sign in "+x" else GameStatus.PLAYED
            games.append(Game(number, *map(int, word.split(sign)), *RESULTS[sign], status))
    return with_fields(
        Tournament("", tuple(entrants), tuple(games), tuple(byes), chess=True), **details
    )


def untidy_event(random, count):
    """An entry list with withdrawals, late entries, requested byes, bans and forced sides."""
    rounds, ids = random.randint(3, 9), random.sample(range(1, 2 * count), count)
    unrated = random.choice([0, 0.2, 1])
    entrants, byes = [], []
    for entrant in ids:
        rating = None if random.random() < unrated else random.randint(1200, 2500)
        leaves = random.randint(2, rounds) if random.random() < 0.08 else None
        entrants.append(Entrant(entrant, f"P{entrant}", rating, withdrawn_from=leaves))
        joins = random.randint(2, 3) if random.random() < 0.08 else 1
        for number in range(1, leaves or rounds + 1):
            if number < joins:
                byes.append(Bye(number, entrant, ByeKind.ABSENT))
            elif random.random() < 0.03:
                kind = random.choice([ByeKind.HALF, ByeKind.HALF, ByeKind.ZERO, ByeKind.FULL])
                byes.append(Bye(number, entrant, kind))
    teams = random.random() < 0.15
    bans = [Ban(frozenset(random.sample(ids, 3)), hard=random.random() < 0.5) for _ in range(2)]
    boosts = [Acceleration(e, number, 1) for e in ids[: count // 2] for number in (1, 2)]
    return Tournament(
        entrants=tuple(entrants),
        byes=tuple(byes),
        scoring=MATCH_SCORING if teams else random.choice([Scoring(), Scoring(), Scoring(3, 1)]),
        matches=teams,
        chess=True,
        planned_rounds=rounds,
        rules=Regulations(boards=4 if teams else None, first_side=random.choice(list(Side))),
        constraints=Constraints(
            bans=tuple(bans[: random.randint(0, 2)]),
            accelerations=tuple(boosts) if random.random() < 0.1 else (),
            forced_sides=(ForcedSide(ids[0], Side.HOME),) if random.random() < 0.15 else (),
        ),
    )


def with_results(random, event, pairing):
    """The event after the round has been played, with a few forfeits."""
    boards, games = event.rules.boards or 1, []
    for board in pairing.boards:
        status, home = GameStatus.PLAYED, random.randint(0, 2 * boards) / 2
        points = home, boards - home
        if random.random() < 0.05:
            status, points = GameStatus.FORFEIT, random.choice([(boards, 0), (0, boards), (0, 0)])
        known = random.random() > 0.01
        games.append(Game(pairing.round, board.home, board.away, *points, status, known))
    return replace(pairing.added_to(event), games=(*event.games, *games))


def judged_rounds(seed, pair, sizes=(5, 60)):
    """Play one event. Yield each round's event, its pairing (None if refused) and its faults."""
    random = Random(seed)
    event = untidy_event(random, random.randint(*sizes))
    for _ in range(event.planned_rounds):
        try:
            pairing = pair(event, Options())
        except NoLegalPairing:
            yield event, None, ["a legal pairing was missed"] * legal_pairing_exists(event)
            return
        yield event, pairing, violations(event, pairing)
        event = with_results(random, event, pairing)
