"""The life of a round: a draft until it is locked, and standing from then on."""

from contextlib import suppress

from pairwatch.core.errors import InputError, NothingToPair, NotReady, PairwatchError
from pairwatch.core.model import Game, Structure, Tournament
from pairwatch.core.pairing.review import broken_rules, seated
from pairwatch.core.progress import lacks_result, open_boards, open_games, present_by_round
from pairwatch.core.results import Pairing
from pairwatch.core.wording import listed
from pairwatch.daemon.outputs.status import EventStatus, Shown, Stage
from pairwatch.daemon.rounds.diff import changed_boards, same_boards, same_order
from pairwatch.daemon.rounds.host_sync import awaits_import, follow_host
from pairwatch.daemon.state.event_state import Entry
from pairwatch.daemon.state.locks import HOST, Ledger
from pairwatch.daemon.state.stored_pairing import Issued


class Rounds:
    """Decides which round is shown and offered, and tells the status why."""

    def __init__(self, ledger: Ledger, status: EventStatus) -> None:
        self._ledger, self._status = ledger, status
        self._job, self._event = ledger.job, ledger.job.event

    def decide(self) -> Shown | None:
        number = self._event.last_round
        if entry := self._ledger.standing(number + 1):
            return self._standing(entry)
        entry = follow_host(self._ledger) if number else None
        if entry and awaits_import(self._ledger, entry):
            return self._standing(entry)
        try:
            self._await_announced_boards(entry)
            return self._draft(self._job.pair())
        except NotReady as waiting:
            self._status.headline = (
                f"Waiting for round {number} to be complete." if number else "Waiting to pair."
            )
            lines = [*waiting.notice.message.split("\n"), waiting.notice.remedy]
            self._status.awaited += filter(None, lines)
        except NothingToPair as reason:
            self._status.headline = str(reason)
            first = min((game.round for game in open_games(self._event)), default=0)
            self._status.awaited += open_boards(self._event.after_round(first))
            return None
        except PairwatchError as problem:
            self._status.headline = f"Round {number + 1} is not paired."
            self._status.problems.append(problem)
            return None
        return self._playing(entry) if entry else None

    def _await_announced_boards(self, entry: Entry | None) -> None:
        if entry is None or open_games(self._job.to_pair):
            return
        issued, name = self._ledger.issued(entry).pairing, self._event.by_id
        present = present_by_round(self._event)[issued.round]
        present |= {bye.entrant for bye in self._event.sitting_out(issued.round)}
        lines = [
            lacks_result(self._event, Game(issued.round, board.home, board.away, board=number))
            for number, board in enumerate(issued.boards, 1)
            if not {board.home, board.away} & present
        ]
        if not self._event.origin.entrants_listed:
            lines += [
                f"Round {issued.round} has no row for the bye of {name[one].name}."
                for one in issued.byes
                if one not in present
            ]
        if lines:
            raise NotReady("\n".join(lines), "Add the rows, or declare those entrants absent.")

    def _draft(self, pairing: Pairing) -> Shown:
        ledger, status = self._ledger, self._status
        self._require_known_scores()
        if self._event.last_round:
            self._tell_broken_rules(self._job.to_pair, self._event.last_round)
        latest = ledger.draft(pairing.round)
        old = ledger.issued(latest) if latest else None
        if not (latest and old and _is_unchanged(old, pairing)):
            latest = ledger.record("draft", pairing, number=latest["number"] + 1 if latest else 1)
        status.headline = f"{pairing.headline} PROVISIONAL: draft {latest['number']}."
        if len(drafts := ledger.memory.drafts[pairing.round]) > 1:
            earlier = ledger.issued(drafts[0])
            status.changes[f"Changed since draft {drafts[0]['number']}"] = [
                *changed_boards(self._event, earlier.pairing, pairing),
                *(f"No longer in the files: {name}" for name in earlier.strangers),
                *["The start numbers have changed."] * earlier.renumbered,
            ]
        return Shown(pairing, Stage.DRAFT, latest["number"])

    def _require_known_scores(self) -> None:
        """Nobody is there to read a warning, so the daemon does not pair on an assumed score."""
        unsure = [one.source.name for one in self._job.readings if one.assumes_bye_value]
        if unsure and self._job.settings.bye_points is None:
            raise InputError(
                "The file does not say what a bye is worth, so some scores cannot be known.",
                'Give it in pairwatch.yaml, as in "bye_points: 1" and "bye_game_points: 2".',
                unsure[0],
            )

    def _standing(self, entry: Entry) -> Shown | None:
        """A locked round that the host's file does not show as we have it."""
        status, issued = self._status, self._ledger.issued(entry)
        pairing = issued.pairing
        fresh = self._paired_again(pairing.round)
        if faults := self._ledger.faults(issued) or self._undecided(pairing.round, fresh):
            self._sound_the_alarm(pairing, faults)
            status.headline = f"ROUND {pairing.round} CANNOT BE PLAYED AS ANNOUNCED."
            status.alarms.append("Its import file has been withdrawn.")
            return None
        status.headline = f"Round {pairing.round} is locked, and stands."
        self._tell_what_would_alter(pairing, fresh)
        before = self._job.after_round(pairing.round - 1).to_pair
        self._tell_broken_rules(pairing.added_to(before), pairing.round)
        if entry["cause"] != HOST or "over" in entry:
            return Shown(pairing, Stage.LOCKED)
        status.steps.append(
            f"An earlier file showed round {pairing.round} paired, and the present one does not. "
            "If this is an old export, export again. If you took the pairing back, run "
            '"pairwatch pair --redo" on this event for a new import file.'
        )
        return Shown(pairing, Stage.LOCKED, importable=False)

    def _paired_again(self, number: int) -> Pairing | PairwatchError:
        """What pairing a round now would give, or why it cannot be done."""
        try:
            return self._job.after_round(number - 1).pair()
        except PairwatchError as reason:
            return reason

    def _undecided(self, number: int, fresh: Pairing | PairwatchError) -> list[str]:
        """The ties that a correction has left without a winner, so that nobody has qualified."""
        with suppress(PairwatchError):
            knockout = self._job.after_round(number - 1).structure() is Structure.KNOCKOUT
            if knockout and isinstance(fresh, NotReady):
                return fresh.notice.message.split("\n")
        return []

    def _playing(self, entry: Entry) -> Shown:
        ledger, issued = self._ledger, self._ledger.issued(entry)
        pairing = issued.pairing
        self._status.headline += " Its pairing is locked."
        games = [game for game in self._event.games if game.round == pairing.round]
        unplayed = all(game.is_open for game in games)
        if unplayed and (faults := ledger.faults(issued)):
            self._sound_the_alarm(pairing, faults)
        else:
            self._tell_broken_rules(self._job.to_pair, pairing.round)
            self._tell_leavers(pairing.round)
            self._tell_hosts_changes(pairing)
            if entry["basis"] != ledger.basis(pairing.round):
                self._tell_what_would_alter(pairing, self._paired_again(pairing.round))
        return Shown(pairing, Stage.PLAYING, importable=False)

    def _sound_the_alarm(self, announced: Pairing, faults: list[str]) -> None:
        status = self._status
        status.alarms += [f"Round {announced.round} is locked, but has become impossible.", *faults]
        try:
            repaired, _ = self._ledger.repair(announced)
        except PairwatchError as reason:
            status.alarms.append(f"No repair can be proposed yet. {reason}")
            return
        status.changes["The smallest repair"] = changed_boards(self._event, announced, repaired)
        status.steps.append(
            'Run "pairwatch pair --repair" on this event to take the repair below, '
            'or "pairwatch pair --redo" to pair the whole round again.'
        )

    def _tell_what_would_alter(self, pairing: Pairing, fresh: Pairing | PairwatchError) -> None:
        if isinstance(fresh, PairwatchError):
            self._status.notes.append(f"The round could not be paired again now. {fresh}")
            return
        if not same_boards(fresh, pairing):
            heading = 'A re-pairing would alter these boards ("pairwatch pair --redo")'
            self._status.changes[heading] = changed_boards(self._event, pairing, fresh)
        if left_out := set(seated(fresh)) - set(seated(pairing)):
            names = listed(self._event.by_id[one].name for one in sorted(left_out))
            self._status.notes.append(f"Without a board in the locked round: {names}.")

    def _tell_hosts_changes(self, hosts: Pairing) -> None:
        ledger = self._ledger
        locks = (
            one for one in reversed(ledger.memory.standing[hosts.round]) if one["cause"] != HOST
        )
        if ours := next(locks, None) or ledger.draft(hosts.round):
            changes = changed_boards(self._event, ledger.issued(ours).pairing, hosts)
            self._status.changes["Your file differs from the round we offered, and wins"] = changes

    def _tell_leavers(self, number: int) -> None:
        waiting = {one for game in open_games(self._event) for one in (game.home, game.away)}
        self._status.steps += [
            f"{one.name} is withdrawn after round {number}, but still has a game in it. If they "
            f'will not play it, enter a forfeit, or add "round: {number}" to their withdrawal.'
            for one in self._event.entrants
            if one.withdrawn_from == number + 1 and one.id in waiting
        ]

    def _tell_broken_rules(self, event: Tournament, number: int) -> None:
        before = self._job.after_round(number - 1)
        try:
            broken = broken_rules(event, number, before.structure(), before.settings.options)
        except PairwatchError:
            return
        self._status.notes += [f"Round {number} breaks a rule: {rule}" for rule in broken]


def _is_unchanged(old: Issued, new: Pairing) -> bool:
    same = same_order(old.pairing, new) and old.pairing.system == new.system
    return same and not (old.strangers or old.renumbered)
