"""Write a tournament as Challonge's API, version 1, gives it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from pairwatch.adapters.common.brackets.assembly import swiss_byes
from pairwatch.adapters.common.brackets.losses import host_losses
from pairwatch.adapters.common.brackets.matches import DRAW, Feed, Match, Points, Slot
from pairwatch.adapters.common.brackets.records import Fields, Record, dump_json, json_number
from pairwatch.adapters.common.brackets.schedule import Schedule, reading_to_patch
from pairwatch.adapters.common.brackets.tree import Tree
from pairwatch.adapters.contract import Report, Written
from pairwatch.adapters.formats.challonge import merge
from pairwatch.adapters.formats.challonge.matches import PLAYERS
from pairwatch.adapters.formats.challonge.reader import (
    OWN_ROUND,
    OWN_SEED,
    OWN_VERSION,
    POINTS_PREFIXES,
    TYPES,
    VERSION,
    Response,
)
from pairwatch.adapters.formats.challonge.seeds import seeds_for
from pairwatch.core.model import Bye, ByeKind, Scoring, Structure
from pairwatch.core.wording import listed

_TYPE_NAMES = {structure: name for name, structure in TYPES.items()}
_OWN_RANK = "pairwatch_rank"
_OF_A_RESULT = ("underway_at", "completed_at", "forfeited")


def write_response(report: Report, format_name: str) -> Written:
    readings = merge.joined(report.readings)
    listing = [reading for reading in readings if reading.lists_entrants]
    reading = reading_to_patch(report.event, listing, *merge.FORMATS)
    writer = _Writer(report, Response(reading.source) if reading else None)
    document: Fields = {"tournament": writer.tournament()}
    losses = list(writer.losses())
    if format_name == "challonge-json":
        return Written(dump_json(document), tuple(losses))
    from pairwatch.adapters.common.xml import writable
    from pairwatch.adapters.formats.challonge.rails_xml import dump_xml

    data, dropped = dump_xml(document)
    names = [report.event.name, *(entrant.name for entrant in report.event.entrants)]
    if dropped:
        losses.append(f"XML does not hold the fields {listed(map(ascii, dict.fromkeys(dropped)))}.")
    if any(writable(name) != name for name in names):
        losses.append("XML does not hold control characters in names.")
    return Written(data, tuple(losses))


class _Writer:
    def __init__(self, report: Report, old: Response | None) -> None:
        self.old = old
        self.schedule = (
            Schedule(report, old.assembled.event, old.assembled.matches)
            if old
            else Schedule(report)
        )
        self.old_rows = list(zip(old.records, old.assembled.matches, strict=True)) if old else []
        self.notes: list[str] = []
        self._keep_drawable()
        self.fields: Fields = old.tournament.fields if old else {"id": 1, "name": report.event.name}
        participants = (
            [record.fields for record in old.participants] if old else self._participants()
        )
        self.participant = dict(zip(self.schedule.seeds, participants, strict=True))
        self.matches: list[Match] = []
        self.scale = 1

    def _keep_drawable(self) -> None:
        """Give up a chosen bracket's later rounds if no seeding makes the site draw them."""
        schedule, pairing = self.schedule, self.schedule.report.pairing
        if not (pairing and pairing.tree and pairing.round == 1 and schedule.tree):
            return
        if seeds_for(schedule.tree.slots, schedule.event.position) is None:
            first_round = replace(schedule.report, pairing=replace(pairing, tree=()))
            self.schedule = replace(schedule, report=first_round)
            self.notes.append(
                "Challonge spreads byes evenly and the chosen bracket does not, so the file keeps "
                "only its first round. The later rounds are those of the usual bracket."
            )

    def _participants(self) -> list[Fields]:
        event = self.schedule.event
        return [
            {"id": seed, "tournament_id": 1, "name": event.by_id[entrant].name, "seed": seed}
            for seed, entrant in enumerate(self.schedule.seeds, 1)
        ]

    @property
    def structure(self) -> Structure:
        wanted = self.schedule.wanted_structure
        if self.old and self.schedule.keeps_matches and self.old.records:
            return self.old.declared.structure
        if self.schedule.tree or not self.schedule.event.games:
            return wanted
        return wanted if wanted is Structure.ROUND_ROBIN else Structure.SWISS

    def tournament(self) -> Fields:
        schedule = self.schedule
        if not (schedule.keeps_matches and "tournament_type" in self.fields):
            self._describe()
        if self.old and schedule.keeps_matches:
            for record, match in self.old_rows:
                if not match.has_begun and not self.old.in_groups:
                    record.fields.update(self._players(match))
        else:
            self._rebuild()
        if schedule.report.pairing or not schedule.keeps_matches:
            published = schedule.event.last_round if schedule.keeps_matches else schedule.published
            self.fields.update({OWN_VERSION: VERSION, OWN_ROUND: published})
        if schedule.report.standings:
            # The site's final ranks are the event's result, so ours only stand beside them.
            final = any(fields.get("final_rank") for fields in self.participant.values())
            for row in schedule.report.standings.rows:
                self.participant[row.id][_OWN_RANK] = row.rank
                if not final:
                    self.participant[row.id]["final_rank"] = row.rank
        return self.fields

    def _describe(self) -> None:
        event, structure = self.schedule.event, self.structure
        self.fields.setdefault("name", event.name)
        self.fields.update(tournament_type=_TYPE_NAMES[structure])
        self.fields.update(participants_count=len(self.participant))
        if structure is Structure.KNOCKOUT:
            third = self.schedule.tree.third_place if self.schedule.tree else None
            self.fields["hold_third_place_match"] = event.rules.third_place or third is not None
        scoring = event.scoring
        points = {"match_win": scoring.win, "match_tie": scoring.draw}
        if structure is Structure.SWISS:
            self.fields["swiss_rounds"] = event.planned_rounds or 0
            points["bye"] = scoring.of_bye(ByeKind.PAIRING)
        if prefix := POINTS_PREFIXES.get(structure):
            self.fields.update({prefix + what: str(float(value)) for what, value in points.items()})
        for entrant, fields in self.participant.items():
            leaves = event.by_id[entrant].withdrawn_from
            staying = leaves is None or leaves > event.last_round + 1
            fields["active"] = staying and fields.get("active", True)
        if not self.old:
            self.fields["state"] = "pending"
            self.fields["participants"] = [{"participant": p} for p in self.participant.values()]

    def _rebuild(self) -> None:
        schedule = self.schedule
        if schedule.tree and schedule.event.games:
            self.matches = _linked(schedule.tree)
            self._seed(schedule.tree)
        else:
            self.matches = schedule.listed_matches
        scores = [score for match in self.matches for score in _sets(match)]
        self.scale = 2 if any(side % 1 == 0.5 for score in scores for side in score) else 1
        rows = list(self._rows())
        for row, match in zip(rows, self.matches, strict=True):
            row.update(_links(match, rows))
        groups = self.old.group_matches if self.old and not self.old.in_groups else []
        self.fields["matches"] = [{"match": row} for row in (*(g.fields for g in groups), *rows)]
        over = schedule.tree is not None and all(match.result for match in self.matches)
        state = "complete" if over else "underway"
        self.fields["state"] = state if self.matches else "pending"

    def _rows(self) -> Iterator[Fields]:
        """A match that has begun keeps its record. The others take over the unplayed ones."""
        spare: dict[tuple[int, bool], list[Record]] = {}
        for unplayed, match in reversed(self.old_rows):
            if not match.has_begun:
                spare.setdefault((match.round, match.third_place), []).append(unplayed)
        every = [*self.old.records, *self.old.group_matches] if self.old else []
        numbered = (int(key) for key in map(Record.key, every) if key.isdecimal() and len(key) < 19)
        ids = count(max(numbered, default=0) + 1)
        for order, match in enumerate(self.matches, 1):
            begun = self.schedule.take_old_match(match)
            record = None if begun is None else self.old_rows[begun][0]
            if record and match.key in self.schedule.unchanged:
                yield record.fields
                continue
            if not record and (free := spare.get((match.round, match.third_place))):
                record = free.pop()
            new = {"tournament_id": self.fields.get("id"), "identifier": _letters(order)}
            row = record.fields if record else {"id": next(ids), **new}
            row.update({field: None for field in _OF_A_RESULT if field in row})
            yield row | self._players(match) | self._outcome(match) | {"round": match.round}

    def _id(self, slot: Slot) -> object:
        return self.participant[slot]["id"] if isinstance(slot, int) else None

    def _players(self, match: Match) -> Fields:
        state = "open" if len(match.entrants) == 2 else "pending"
        players = zip(PLAYERS, match.slots, strict=True)
        return {"state": state, **{f"{side}_id": self._id(slot) for side, slot in players}}

    def _outcome(self, match: Match) -> Fields:
        sets = (
            f"{json_number(a * self.scale)}-{json_number(b * self.scale)}" for a, b in _sets(match)
        )
        fields: Fields = {"winner_id": None, "loser_id": None, "scores_csv": ",".join(sets)}
        if match.result:
            fields.update(state="complete", forfeited=match.result.forfeit)
            fields.update(winner_id=self._id(match.winner), loser_id=self._id(match.loser))
        return fields

    def _seed(self, tree: Tree) -> None:
        rank = {entrant: seed for seed, entrant in enumerate(self.schedule.seeds, 1)}
        seeds = seeds_for(tree.slots, rank)
        if self.old and self.schedule.report.event.games:
            self.notes.append(
                "This tree agrees with the results but is not the one on Challonge, which cannot "
                "change its tree once play has begun."
            )
        elif seeds is None:
            self.notes.append(
                "Challonge spreads byes evenly, so no seeding makes the site draw this tree. "
                "Only the links between the file's matches give it."
            )
        elif any(self.participant[entrant].get("seed") != seed for entrant, seed in seeds.items()):
            outside = count(len(seeds) + 1)
            for entrant, fields in self.participant.items():
                fields.update(
                    {"seed": seeds.get(entrant) or next(outside), OWN_SEED: rank[entrant]}
                )
            self.notes.append(
                "The seeds are changed so that Challonge draws this tree. Set them on the site "
                "before the tournament starts, or reset it first."
            )

    def _byes_can_be_inferred(self) -> bool:
        """Whether the byes that a reader infers from the matches are those of the event."""
        event = self.schedule.event
        last = {
            who: match.round for match in self.schedule.listed_matches for who in match.entrants
        }
        entrants = (
            replace(entrant, withdrawn_from=None if active else last.get(entrant.id, 0) + 1)
            for entrant in event.entrants
            for active in [self.participant[entrant.id].get("active", True)]
        )
        inferred = swiss_byes(replace(event, entrants=tuple(entrants)))
        found = inferred if self.structure is Structure.SWISS else ()
        return _without_absences(found) == _without_absences(event.byes)

    def losses(self) -> Iterator[str]:
        schedule, event = self.schedule, self.schedule.event
        has_table = self.structure in POINTS_PREFIXES
        held = Scoring(event.scoring.win, event.scoring.draw, byes=event.scoring.byes)
        limits = {
            "points for losses and forfeits": has_table and event.scoring != held,
            "scoring": not has_table and event.scoring != Scoring(),
            "games.awarded": not self.old,
            "the games of a tie, other than as sets": any(match.series for match in self.matches),
            "who had a bye and who was absent, so points may differ": not schedule.tree
            and not self._byes_can_be_inferred(),
        }
        if self.structure is Structure.SWISS:
            limits["planned_rounds"] = False
        yield from host_losses(schedule, "Challonge", limits)
        yield from self.notes
        if self.scale > 1:
            yield "Scores are doubled, since Challonge's are whole numbers."
        if self.structure is not schedule.wanted_structure and self.matches:
            yield "These results fit no single-elimination tree, so they are written as a Swiss."
        if (
            self.structure is Structure.SWISS
            and schedule.report.pairing
            and not schedule.keeps_matches
        ):
            yield "Challonge pairs a Swiss by itself, so the site will not show this round."


def _without_absences(byes: Iterable[Bye]) -> set[Bye]:
    return {bye for bye in byes if bye.kind is not ByeKind.ABSENT}


def _linked(tree: Tree) -> list[Match]:
    """The tree's contests, each with the contests that feed it. A bye has no match."""
    matches: list[Match] = []
    below: list[Feed | None] = [None] * len(tree.slots)
    semi_finals = below
    for level in tree.rounds:
        semi_finals, feeds, below = below, iter(below), []
        for match in level:
            both = next(feeds), next(feeds)
            if match.is_contest:
                below.append(Feed(len(matches)))
                matches.append(replace(match, feeds=both))
            else:
                below.append(
                    both[match.slots.index(match.winner)] if match.winner in match.slots else None
                )
    if tree.third_place and tree.third_place.is_contest:
        first, second = (feed and replace(feed, loser=True) for feed in semi_finals)
        matches.append(replace(tree.third_place, feeds=(first, second)))
    return matches


def _links(match: Match, rows: list[Fields]) -> Fields:
    links: Fields = {}
    for side, feed in zip(PLAYERS, match.feeds, strict=True):
        links[f"{side}_prereq_match_id"] = rows[feed.match]["id"] if feed else None
        links[f"{side}_is_prereq_match_loser"] = bool(feed and feed.loser)
    feeders = (str(rows[feed.match]["id"]) for feed in match.feeds if feed)
    return links | {"prerequisite_match_ids_csv": ",".join(feeders)}


def _sets(match: Match) -> list[Points]:
    games = match.series or ((match.result,) if match.result else ())
    return [game.score or ((0.0, 0.0) if game.outcome == DRAW else game.outcome) for game in games]


def _letters(number: int) -> str:
    """A, B and so on to Z, then AA."""
    rest, letter = divmod(number - 1, 26)
    return (_letters(rest) if rest else "") + chr(ord("A") + letter)
