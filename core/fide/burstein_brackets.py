"""A Burstein round after the seeding rounds (C.04.4.2), from py4swiss's parts.

Its own engine, in 0.3.1, floats a bracket's highest score where article 2.3.2 floats the lowest.
So the floaters and the order of the pairings are chosen here. It also lacks article 1.7.2's rule
on opponents who have left.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from py4swiss.engines import BursteinEngine
from py4swiss.engines.burstein.bracket import Bracket
from py4swiss.engines.burstein.bye_matcher import ByeMatcher
from py4swiss.engines.burstein.criteria import COLOR_CRITERIA
from py4swiss.engines.burstein.criteria.absolute import C1, C3
from py4swiss.engines.burstein.criteria.quality import C8
from py4swiss.engines.burstein.player import Player, PlayerRole, get_player_infos_from_trf
from py4swiss.engines.burstein.state import State
from py4swiss.engines.matching import Matcher
from py4swiss.trf import ParsedTrf
from py4swiss.trf.results import ColorToken, ResultToken


def burstein_pairings(trf: ParsedTrf) -> list[Any]:
    """In board order, with the bye last."""
    banned = trf.x_section.forbidden_pairs
    first_colour = trf.x_section.configuration.first_round_color
    players = _ranked(trf)
    pairs = []
    if len(players) % 2:
        bye = ByeMatcher(players, banned).get_bye()
        players.remove(bye)
        pairs.append((bye, bye))
    bracket = Bracket(players)
    while not bracket.is_finished():
        state = State.from_data(bracket.players, banned, first_colour)
        found = list(_pair_bracket(bracket.players, state))
        bracket.apply_pairings(found)
        pairs += found
    pairs.sort(key=BursteinEngine._get_player_pair_score, reverse=True)
    return [BursteinEngine._get_pairing(pair) for pair in pairs]


def _ranked(trf: ParsedTrf) -> list[Player]:
    """By Buchholz and Sonneborn-Berger. For these, one who has left draws each round missed."""
    scoring, sections = trf.x_section.scoring_point_system, trf.player_sections
    draw = scoring.score_dict[ResultToken.HALF_POINT_BYE, ColorToken.BYE_OR_NOT_PAIRED]
    results = {section.starting_number: section.results for section in sections}
    players = get_player_infos_from_trf(trf)
    for player in players:
        for game in results[player.id]:
            if game.result.is_played() and game.id in trf.x_section.zeroed_ids:
                latest = (turn.result for turn in reversed(results[game.id]))
                missed = len([*takewhile(lambda mark: mark == ResultToken.ZERO_POINT_BYE, latest)])
                player.buchholz += missed * draw
                player.sonneborn_berger += missed * draw * scoring.get_points_times_ten(game)
    return sorted(players, reverse=True)


def _pair_bracket(players: Sequence[Player], state: State) -> Iterator[tuple[Player, Player]]:
    """Each in turn gets the lowest-ranked opponent that the criteria allow, or else floats."""
    this, following = _Floaters(players, PlayerRole.RESIDENT), _Floaters(players, PlayerRole.LOWER)
    criteria = this, following, C8
    matcher = Matcher(players, state, (C1, C3), criteria, COLOR_CRITERIA, state.bracket_bits)
    waiting = [player for player in players if player.role is PlayerRole.RESIDENT]
    while waiting:
        player = waiting.pop(0)
        matcher.add_to_weights(player, waiting, 1, increment=True)
        matcher.update_matching()
        if (opponent := matcher.matching[player]) in waiting:
            waiting.remove(opponent)
            matcher.finalize_match(player, opponent)
            yield matcher.get_player_pair(player, opponent)
        else:
            matcher.remove_weights(player, waiting)


class _Floaters:
    """The fewest floaters from a bracket, and then those of the lowest scores: C5 to C7."""

    def __init__(self, players: Sequence[Player], lowest: PlayerRole) -> None:
        self._lowest = lowest
        counts = Counter(one.points_with_acceleration for one in players if one.role >= lowest)
        self._bit_of_score, self._bit_of_pair = {}, 0
        for score in sorted(counts):
            self._bit_of_score[score] = self._bit_of_pair
            self._bit_of_pair += counts[score].bit_length()
        self._bits = self._bit_of_pair + counts.total().bit_length()

    def get_shift(self, state: State) -> int:
        return self._bits

    def get_weight(self, first: Player, second: Player, zero: Any, state: State) -> Any:
        if min(first.role, second.role) < self._lowest:
            return zero
        weight = (zero | 1) << self._bit_of_pair
        for player in first, second:
            weight += (zero | 1) << self._bit_of_score[player.points_with_acceleration]
        return weight
