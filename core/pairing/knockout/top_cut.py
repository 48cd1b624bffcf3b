"""A Swiss or groups whose leaders go on to a knockout, with their posterior as its prior."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pairwatch.core.advice import under_settings
from pairwatch.core.errors import InputError, NotReady
from pairwatch.core.model import Ban, Bye, ByeKind, Declaration, Origin, Structure, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.state import absent
from pairwatch.core.pairing.round_robin.groups import group_events, is_grouped, why_round_robin
from pairwatch.core.pairing.round_robin.rounds import require_results
from pairwatch.core.pairing.round_robin.schedule import schedule_of
from pairwatch.core.pairing.systems import SYSTEMS, system_of_cut
from pairwatch.core.progress import first_stage, missing_results, open_boards
from pairwatch.core.results import Pairing, Row
from pairwatch.core.standings.groups import across_groups, record_words
from pairwatch.core.standings.table import Ranker
from pairwatch.core.strength.fitted import fit_earlier
from pairwatch.core.wording import counted, listed


@dataclass(frozen=True)
class _CutEvent(Tournament):
    """A knockout whose rounds go on counting from the Swiss."""

    swiss_rounds: int = 0

    @cached_property
    def last_round(self) -> int:
        return max((game.round for game in self.games), default=self.swiss_rounds)


def pair_top_cut(event: Tournament, options: Options) -> Pairing:
    """Pair the next round of the knockout that follows the Swiss."""
    stage, notes = _cut(event, options)
    first = first_stage(event)
    pairing = SYSTEMS[system_of_cut(options)].pair(stage, options)
    return replace(
        pairing,
        sitting_out=event.sitting_out(pairing.round),
        why_system=f"{first} is over and its top {len(stage.entrants)} play a knockout",
        notes=(*(() if stage.games else notes), *pairing.notes),
    )


def knockout_stage(event: Tournament, options: Options) -> Tournament:
    """The qualifiers and their games as a knockout of its own. The rounds keep their numbers."""
    return _cut(event, options)[0]


def _cut(event: Tournament, options: Options) -> tuple[Tournament, list[str]]:
    rounds, size = event.planned_rounds, options.top_cut
    if not rounds or not size:
        raise InputError(
            "A top cut needs its size and the number of Swiss rounds.",
            under_settings('Set both, as in "top_cut: 8" and "rounds: 5".', "Set both"),
        )
    swiss = event.after_round(rounds)
    if why_round_robin(event, options):
        require_results(event, schedule_of(event, options).awaited)
    elif swiss.last_round < rounds:
        raise NotReady(f"The cut is made after round {rounds}, which has not been played.")
    elif waits := open_boards(swiss) + missing_results(swiss):
        raise NotReady("\n".join(waits), "Complete the Swiss, and the cut is made.")
    ranker = Ranker(swiss, replace(options, method="official"))
    table, within = ranker.table.rows, ranker.official.within_groups
    if within:
        ranks = across_groups(swiss, within, absent(event, rounds + 1))
        rows = {row.id: row for row in table}
        table = tuple(replace(rows[id_], rank=rank) for id_, rank in ranks.items())
    qualifiers = _qualifiers(event, [row.id for row in table], rounds, size)
    stage = _CutEvent(
        name=event.name,
        entrants=tuple(
            replace(event.by_id[row.id], seed=None, seed_to=None)
            for row in table
            if row.id in qualifiers
        ),
        games=tuple(game for game in event.games if game.round > rounds),
        byes=tuple(
            Bye(bye.round, bye.entrant) if _is_blank(bye, rounds) else bye
            for bye in event.byes
            if bye.round > rounds and bye.entrant in qualifiers
        ),
        scoring=event.scoring,
        matches=event.matches,
        chess=event.chess,
        rules=replace(
            event.rules, boards=None, game_points_first=False, tiebreaks=(), fixed_tree=False
        ),
        constraints=replace(
            event.constraints,
            accelerations=(),
            bans=(*event.constraints.bans, *_group_mates(swiss, rounds + 1)),
        ),
        origin=Origin(declared=Declaration(Structure.KNOCKOUT, "it is the top cut")),
        swiss_rounds=rounds,
    )
    fitted = fit_earlier(swiss, options, stage.entrants)
    return fitted.given_to(stage), _notes(table, qualifiers, swiss, within)


def _group_mates(event: Tournament, number: int) -> list[Ban]:
    """Soft bans, which a draw breaks as seldom as it can."""
    groups = group_events(event).values() if is_grouped(event) else ()
    return [Ban(frozenset(group.by_id), range(number, number + 1), hard=False) for group in groups]


def _is_blank(bye: Bye, rounds: int) -> bool:
    return bye.round == rounds + 1 and bye.kind is ByeKind.ABSENT


def _qualifiers(event: Tournament, ranking: Sequence[int], rounds: int, size: int) -> set[int]:
    """Those who have played in the knockout, and then the leaders who have not left."""
    later = [game for game in event.games if game.round > rounds]
    playing = {entrant for game in later for entrant in (game.home, game.away)}
    if len(playing) > size:
        raise InputError(
            f"The top cut is of {size}, but {len(playing)} have played since round {rounds}.",
            'Correct "top_cut", or set "rounds" to the number of Swiss rounds.',
        )
    gone = absent(event, rounds + 1)
    waiting = [entrant for entrant in ranking if entrant not in playing and entrant not in gone]
    if playing and not waiting:
        # Files such as TRF leave the round blank for all who have no game, byes included.
        blank = {bye.entrant for bye in event.byes if _is_blank(bye, rounds)}
        waiting = [
            entrant
            for entrant in ranking[: max(map(ranking.index, playing))]
            if entrant in blank and (event.by_id[entrant].withdrawn_from or rounds + 2) > rounds + 1
        ]
    return playing.union(waiting[: size - len(playing)])


def _notes(
    table: Sequence[Row], qualifiers: set[int], event: Tournament, within: Mapping[int, int]
) -> list[str]:
    through = [row for row in table if row.id in qualifiers]
    if not through:
        return []
    last = through[-1]
    rule = f"by points and tie-breaks, down to {last.name}"
    if within:
        per_group, best = divmod(len(through), len({entrant.group for entrant in event.entrants}))
        rules = [f"the top {per_group} of each group"] * bool(per_group)
        rules += [f"the best {best} in place {per_group + 1}, by {record_words(event)}"] * bool(
            best
        )
        rule = f"({', and '.join(rules)}), and keeps group mates apart in its first round"
    notes = [
        f"The cut takes {counted(len(through), 'entrant')} {rule}. "
        "They are seeded by the strength that their ratings and games show."
    ]
    above = table[: table.index(last)]
    if left := [row.name for row in above if row.id not in qualifiers]:
        notes.append(f"Absent or withdrawn, and replaced by the next in line: {listed(left)}.")
    group_place = {id_: (event.by_id[id_].group, rank) for id_, rank in within.items()}
    missed = [row for row in table if row.id not in qualifiers and row.name not in left]
    for row in through if within else [last]:
        level = [
            other.name
            for other in missed
            if other.rank == row.rank or (within and group_place[other.id] == group_place[row.id])
        ]
        if level:
            notes.append(
                f"{row.name} takes the last place by {'seeding' if within else 'start number'}, "
                f"being level on every tie-break with {listed(level)}. After a play-off, declare "
                "its losers absent."
            )
    return notes
