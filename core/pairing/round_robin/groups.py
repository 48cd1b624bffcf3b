"""Whether an event is a round robin, and who is in which of its groups."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from math import comb
from string import ascii_uppercase

from pairwatch.core.errors import InputError
from pairwatch.core.model import Game, Structure, Tournament, name_key
from pairwatch.core.options import Options
from pairwatch.core.pairing.round_robin.berger import cycle_length
from pairwatch.core.progress import everyone_has_met, latest_result
from pairwatch.core.results import ASKED_FOR
from pairwatch.core.seeding import seeding
from pairwatch.core.wording import counted, listed

Groups = dict[str, list[int]]  # ids by the group's name, which is empty if there is only one

ROUND_ROBIN = "round-robin"
_SWISS_SYSTEMS = ("swiss", "dutch", "ladder")
_LARGEST_UNANNOUNCED = 8  # a larger "group" is more likely an age group of a Swiss
_OF_TWO_TEAMS = re.compile("SCHILLER|SCHEVENINGEN", re.I)  # these have tables of their own
_PREFIX = re.compile(r"^(?:group|grp|pool|gruppe|grupo|groupe|poule)\b\W*(?=\w)", re.I)


def why_round_robin(event: Tournament, options: Options) -> str:
    """What shows that the event starts as a round robin, to follow "because". Else nothing."""
    stated = event.origin.stated
    if stated and stated.structure is Structure.ROUND_ROBIN:
        return "" if _OF_TWO_TEAMS.search(stated.evidence) else stated.evidence
    if options.system == ROUND_ROBIN:
        return ASKED_FOR
    # With a top cut, a knockout system is meant for the cut.
    if options.system in _SWISS_SYSTEMS or (options.system and not options.top_cut):
        return ""
    if options.groups or options.cycles:
        return f'the settings give "{"groups" if options.groups else "cycles"}"'
    if stated:
        return ""
    if _plays_in_groups(event, options):
        return "the entrants are in groups"
    listed_ahead = len(event.entrants) > 2 and event.last_round > latest_result(event) + 1
    return "the fixture list has every pair" if listed_ahead and everyone_has_met(event) else ""


def _plays_in_groups(event: Tournament, options: Options) -> bool:
    if not any(entrant.group for entrant in event.entrants):
        return False
    groups = _named(event)
    largest = max(map(len, groups.values()))
    length = cycle_length(largest)
    return (
        len(groups) > 1
        and largest > 1
        and not (event.planned_rounds or 0) % length
        and bool(options.top_cut or (event.games and largest <= _LARGEST_UNANNOUNCED))
        and _within(groups, _opening_games(event, groups, options))
    )


def groups_of(event: Tournament, options: Options) -> Groups:
    """The entrants' own groups, else those drawn by seeding, else those that the games show."""
    named = _named(event)
    ungrouped = named.pop("", [])
    if named and not ungrouped:
        return named
    drawn = _drawn(draw_order(event, options), options.groups) if options.groups else {}
    if any(not set(ids) <= set(drawn.get(name, ())) for name, ids in named.items()):
        raise InputError(
            f"There is no group for {listed(event.by_id[id_].name for id_ in ungrouped)}.",
            'Give every entrant one in the column "group" of the entry list.',
        )
    if not drawn:
        linked = _linked(event, event.games)
        pairs = len({game.entrants for game in event.games})
        whole = pairs == sum(comb(len(ids), 2) for ids in linked.values())
        apart = len(linked) > 1 and min(map(len, linked.values())) > 2
        return linked if whole and apart and not options.system else {"": list(event.by_id)}
    opening = _opening_games(event, drawn, options)
    if _within(drawn, opening):
        return drawn
    if len(linked := _linked(event, opening)) == len(drawn):
        return linked
    raise InputError(
        "The games so far are not those of the groups that the seeding gives today.",
        'Add a column "group" to the entry list, with the groups as they are being played.',
    )


def is_grouped(event: Tournament) -> bool:
    """Whether an event that `as_round_robin` has prepared has a table for each of its groups."""
    declared = event.origin.declared
    round_robin = declared is not None and declared.structure is Structure.ROUND_ROBIN
    return round_robin and len({entrant.group for entrant in event.entrants}) > 1


def group_events(event: Tournament) -> dict[str, Tournament]:
    """Each group as an event of its own."""
    groups = _named(event)
    name_of = {id_: name for name, ids in groups.items() for id_ in ids}
    games, byes = defaultdict(list), defaultdict(list)
    for game in event.games:
        if name_of[game.home] == name_of[game.away]:
            games[name_of[game.home]].append(game)
    for bye in event.byes:
        byes[name_of[bye.entrant]].append(bye)
    bare = event.with_priors(covariance=()).with_origin(printed_ranks=())
    return {
        name: replace(
            bare,
            entrants=tuple(replace(event.by_id[id_], group=name) for id_ in ids),
            games=tuple(games[name]),
            byes=tuple(byes[name]),
            adjustments=tuple(item for item in event.adjustments if item.entrant in ids),
        )
        for name, ids in groups.items()
    }


def _named(event: Tournament) -> Groups:
    """The groups that the entrants' own cells name, ignoring letter case and a leading "Group"."""
    names: dict[str, str] = {}
    groups = defaultdict(list)
    for entrant in event.entrants:
        name = _PREFIX.sub("", entrant.group)
        groups[names.setdefault(name_key(name), name)].append(entrant.id)
    return {name: groups[name] for name in sorted(groups, key=lambda n: (len(n), name_key(n)))}


def draw_order(event: Tournament, options: Options) -> list[int]:
    """The setting `seeding`, and after it anybody whom that leaves out."""
    stated = (id_ for id_ in options.seeding if id_ in event.by_id)
    return list(dict.fromkeys((*stated, *seeding(event))))


def _drawn(order: list[int], count: int) -> Groups:
    """Deal the seeds out back and forth, so that the groups are about equally strong."""
    if 2 * count > len(order):
        raise InputError(
            f"{counted(len(order), 'entrant')} cannot fill {counted(count, 'group')}.",
            'A group needs at least two. Lower "groups", or complete the entry list.',
        )
    members: list[list[int]] = [[] for _ in range(count)]
    for place, id_ in enumerate(order):
        row, column = divmod(place, count)
        members[-1 - column if row % 2 else column].append(id_)
    return _lettered(members)


def _lettered(members: list[list[int]]) -> Groups:
    many = len(members) > len(ascii_uppercase)
    names = map(str, range(1, len(members) + 1)) if many else ascii_uppercase
    return dict(zip(names, members, strict=False)) if len(members) > 1 else {"": members[0]}


def _linked(event: Tournament, games: Iterable[Game]) -> Groups:
    """The sets of entrants that the games connect, in the order of their best seeds."""
    members = {id_: [id_] for id_ in event.by_id}
    for game in games:
        small, large = sorted((members[game.home], members[game.away]), key=len)
        if small is not large:
            large += small
            members |= dict.fromkeys(small, large)
    return _lettered(list({id(members[id_]): members[id_] for id_ in seeding(event)}.values()))


def _opening_games(event: Tournament, groups: Groups, options: Options) -> list[Game]:
    """The games that cannot be those of a knockout."""
    length = cycle_length(max(map(len, groups.values())))
    return [game for game in event.games if game.round <= length or not options.top_cut]


def _within(groups: Groups, games: list[Game]) -> bool:
    name_of = {id_: name for name, ids in groups.items() for id_ in ids}
    return all(name_of[game.home] == name_of[game.away] for game in games)


def cycles_of(event: Tournament, options: Options, groups: Groups) -> int:
    """As set or declared, else as the planned rounds or the repeated games show."""
    if stated := options.cycles or event.rules.cycles:
        return stated
    largest = max(map(len, groups.values()))
    planned, rest = divmod(event.planned_rounds or 0, max(cycle_length(largest), 1))
    if planned and not rest:
        return planned
    if options.top_cut:
        return 1
    # A lone play-off is no new cycle, but a whole round of return games is.
    meetings = Counter(game.entrants for game in event.games)
    return min((times for _, times in meetings.most_common(largest // 2)), default=1)
