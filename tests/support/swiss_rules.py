"""The hard Swiss rules, checked from the event alone and without the product's pairing code."""

from collections import Counter, defaultdict
from itertools import combinations

import networkx as nx

from pairwatch.core.model import ByeKind, GameStatus, Side


class Referee:
    """Judges the round after an event's last one, or a later round."""

    def __init__(self, event, number=None):
        self.event = event
        self.round = number or event.last_round + 1
        away = {b.entrant for b in event.byes if b.round == self.round and b.kind != "pairing"}
        self.present = [
            e.id
            for e in event.entrants
            if e.id not in away and (e.withdrawn_from is None or e.withdrawn_from > self.round)
        ]
        self.met, self.colours, self.unearned_win = set(), defaultdict(str), set()
        for game in sorted(event.games, key=lambda game: game.round):
            if game.status is GameStatus.FORFEIT:
                outcomes = zip((game.home, game.away), event.outcomes(game), strict=True)
                self.unearned_win |= {who for who, outcome in outcomes if outcome == 1}
                continue
            self.met.add(frozenset((game.home, game.away)))
            if game.sides_known:
                self.colours[game.home] += "w"
                self.colours[game.away] += "b"
        for bye in event.byes:
            full = bye.kind in (ByeKind.PAIRING, ByeKind.FULL)
            if bye.round < self.round and (full or event.bye_points(bye) >= event.scoring.win):
                self.unearned_win.add(bye.entrant)
        self.forced = {
            order.entrant: "w" if order.side is Side.HOME else "b"
            for order in event.constraints.forced_sides
            if self.round in order.rounds
        }

    def colour_fault(self, entrant, colour):
        past = self.colours[entrant]
        surplus = 2 * past.count(colour) - len(past)
        if entrant in self.forced or surplus <= -2:  # mending a faulty history is never a fault
            return False
        return surplus >= 2 or past.endswith(colour * 2)

    def pairing_score(self, entrant):
        boosts = (a for a in self.event.constraints.accelerations if a.round == self.round)
        return self.event.scores[entrant] + sum(a.points for a in boosts if a.entrant == entrant)

    def exempt(self, entrant):
        event = self.event
        win = (
            event.rules.boards
            if event.rules.game_points_first and event.rules.boards
            else event.scoring.win
        )
        top = self.pairing_score(entrant) > event.last_round * win / 2
        return event.matches or (top and self.round == event.planned_rounds)

    def faults(self, home, away, exemptions):
        if frozenset((home, away)) in self.met:
            yield "a rematch"
        for ban in self.event.constraints.bans:
            if ban.hard and self.round in ban.rounds and {home, away} <= ban.entrants:
                yield "a banned pair"
        if self.forced.get(home) == "b" or self.forced.get(away) == "w":
            yield "a forced side is ignored"
        wrong = self.colour_fault(home, "w") or self.colour_fault(away, "b")
        if wrong and not (exemptions and (self.exempt(home) or self.exempt(away))):
            yield "a colour rule is broken"

    def may_meet(self, one, other, exemptions=False):
        sides = (one, other), (other, one)
        return any(not any(self.faults(home, away, exemptions)) for home, away in sides)

    def can_pair(self, exemptions):
        graph = nx.Graph(
            pair for pair in combinations(self.present, 2) if self.may_meet(*pair, exemptions)
        )
        if len(self.present) % 2:
            graph.add_edges_from((e, "bye") for e in self.present if e not in self.unearned_win)
        matched = 2 * len(nx.max_weight_matching(graph, maxcardinality=True))
        return matched >= len(self.present) >= 2


def legal_pairing_exists(event):
    return Referee(event).can_pair(exemptions=True)


def violations(event, pairing):
    """Every hard rule that the pairing of the event's next round breaks."""
    referee = Referee(event)
    seated = Counter([*pairing.byes, *(e for b in pairing.boards for e in (b.home, b.away))])
    present = Counter(referee.present)
    found = [f"{entrant} is left out" for entrant in present - seated]
    found += [f"{entrant} is paired twice, or is not in the round" for entrant in seated - present]
    found += [f"{e} may not have the bye" for e in pairing.byes if e in referee.unearned_win]
    if len(pairing.byes) > 1:
        found.append("more than one bye")
    if pairing.round != referee.round:
        found.append(f"round {pairing.round} is not the next one")

    def faults(exemptions):
        return [
            f"{board.home}-{board.away}: {fault}"
            for board in pairing.boards
            for fault in referee.faults(board.home, board.away, exemptions)
        ]

    strict, lenient = faults(exemptions=False), faults(exemptions=True)
    return found + (strict if strict == lenient or referee.can_pair(exemptions=False) else lenient)
