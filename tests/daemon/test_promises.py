"""Any order of drops, corrections, accidents and restarts keeps the daemon's promises."""

import json
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.core.model import Entrant, GameStatus
from pairwatch.core.pairing.review import as_paired
from pairwatch.core.progress import open_games
from pairwatch.daemon.rounds.diff import same_order
from pairwatch.daemon.state.journal import journals
from pairwatch.daemon.state.replay import computed_pairings, job_of, paired_again
from pairwatch.daemon.state.stored_pairing import restored
from support.day import Day, corrected, imported, renumbered
from support.disks import size_limit
from support.events import field, pairs, trf, with_results
from support.running import pairwatch

INDEX = st.integers(0, 1000)


class TournamentDay(RuleBasedStateMachine):
    """`host` is the event in the arbiter's program. The folder may lag behind it."""

    def __init__(self):
        super().__init__()
        self.day = Day(Path(tempfile.mkdtemp()))
        self.host = field(15, rounds=None)
        self.saved, self.exports, self.withdrawn = {}, [], set()
        self.locked = []  # the boards by name that have stood for the next round, latest last
        self.journal, self.damaged = b"", False
        self.file = "open.trf"
        self.export()

    def teardown(self):
        try:
            for journal in [] if self.damaged else journals(self.day.root):
                for entry in computed_pairings(journal):
                    job = job_of(journal, entry.made_from)
                    issued = restored(journal.copy(entry.pairing), job.event).pairing
                    assert same_order(paired_again(job, entry, issued), issued)
        finally:
            shutil.rmtree(self.day.root)

    def save(self, name, data):
        self.saved[name] = data
        self.day.save(name, data)

    def on_offer(self):
        return self.current and self.day.imports

    @rule()
    def export(self):
        self.exports.append(self.host)
        self.save(self.file, trf(self.host))
        self.current = True

    @precondition(on_offer)
    @rule(swap=st.booleans())
    def import_the_round(self, swap):
        pairing = self.day.pairing
        if swap:
            top = pairing["boards"][0]
            top["home"], top["away"] = top["away"], top["home"]
        self.host, self.locked = imported(self.host, pairing), []
        self.export()

    @precondition(lambda self: open_games(self.host))
    @rule(only_one=st.booleans())
    def enter_results(self, only_one):
        done = with_results(self.host)
        first = self.host.games.index(open_games(self.host)[0]) + 1
        some = replace(done, games=done.games[:first] + self.host.games[first:])
        self.host = some if only_one else done
        self.export()

    @precondition(lambda self: any(game.played for game in self.host.games))
    @rule(index=INDEX)
    def correct(self, index):
        decided = [at for at, game in enumerate(self.host.games) if game.played]
        self.host = corrected(self.host, decided[index % len(decided)])
        self.export()

    @rule()
    def enter_late_and_renumber(self):
        number = len(self.host.entrants) + 1
        late = Entrant(number, f"Late {number}", 1500 + number)
        self.host = renumbered(replace(self.host, entrants=(*self.host.entrants, late)))
        self.export()

    @precondition(lambda self: len(self.withdrawn) < 3)
    @rule(index=INDEX)
    def withdraw(self, index):
        self.withdrawn.add(self.host.entrants[index % len(self.host.entrants)].name)
        self.save("pairwatch.yaml", json.dumps({"withdrawn": sorted(self.withdrawn)}).encode())

    @precondition(on_offer)
    @rule()
    def publish(self):
        self.locked = self.locked or [self.day.boards]
        assert self.day.run("publish").code == 0

    @precondition(lambda self: self.current and self.locked)
    @rule(order=st.sampled_from(["--redo", "--repair", "--undo"]))
    def replace_the_locked_round(self, order):
        self.day.run("pair", order)
        if order != "--undo":
            self.locked.append(self.day.boards)
        elif len(self.locked) > 1:
            self.locked.pop()

    @precondition(lambda self: self.current)
    @rule(share=st.floats(0, 0.9), delete=st.booleans())
    def cut_or_delete(self, share, delete):
        before = self.day.points, self.day.pairing
        if delete:
            (self.day.root / self.file).unlink()
            del self.saved[self.file]
            self.day.refresh()
        else:
            data = trf(self.host)
            self.save(self.file, data[: int(len(data) * share)])
        self.current = False
        assert (self.day.points, self.day.pairing) == before

    @precondition(lambda self: self.current and self.exports[0].last_round < self.host.last_round)
    @rule(index=INDEX)
    def drop_an_older_export(self, index):
        name = self.file.replace("open", "old")
        older = [one for one in self.exports if one.last_round < self.host.last_round]
        self.save(name, trf(older[index % len(older)]))
        self.keeps_its_promises()
        (self.day.root / name).unlink()
        del self.saved[name]
        self.day.refresh()

    @rule(lose_outputs=st.booleans())
    def restart(self, lose_outputs):
        before = self.day.pairing
        if lose_outputs and self.current:
            shutil.rmtree(self.day.root / "out")
        self.day.restart()
        self.day.refresh()
        assert self.day.pairing == before

    @precondition(lambda self: self.current)
    @rule(
        accident=st.sampled_from(["cut", "cut at a line", "alter", "copies", "folder"]),
        index=st.integers(0, 10**6),
        restart=st.booleans(),
    )
    def damage_the_state(self, accident, index, restart):
        before, state = self.day.pairing, self.day.root / ".pairwatch"
        (path,) = state.glob("events/*/journal.jsonl")
        data = path.read_bytes()
        at = index % len(data)
        if accident == "folder":
            shutil.rmtree(state)
        elif accident == "copies":
            for copy in sorted(state.glob("copies/*"))[index % 2 :: 2]:
                copy.write_bytes(b"damaged")
        elif accident == "alter":
            path.write_bytes(data[:at] + b"#" + data[at + 1 :])
        else:
            path.write_bytes(data[: at if accident == "cut" else data.rfind(b"\n", 0, at) + 1])
        self.journal, self.damaged = b"", True
        if restart:
            self.day.restart()
        self.day.refresh()
        assert self.day.pairing == before

    @precondition(lambda self: self.current and any(game.played for game in self.host.games))
    @precondition(lambda _: sys.platform != "win32")  # it has no limit on file sizes
    @rule(index=INDEX)
    def correct_on_a_full_disk(self, index):
        decided = [at for at, game in enumerate(self.host.games) if game.played]
        self.host = corrected(self.host, decided[index % len(decided)])
        self.saved[self.file] = trf(self.host)
        self.day.save(self.file, trf(self.host), refresh=False)
        with size_limit():
            self.day.refresh()
        assert not self.day.imports
        self.export()

    @precondition(lambda self: self.current and self.host.last_round > 1)
    @rule()
    def save_only_the_last_round(self):
        before, last = self.day.points, self.host.last_round
        games = tuple(game for game in self.host.games if game.round == last)
        byes = tuple(bye for bye in self.host.byes if bye.round == last)
        self.save(self.file, trf(replace(self.host, games=games, byes=byes)))
        assert self.day.points == before
        assert "ACT NOW" in self.day.status
        self.export()

    @precondition(lambda self: self.current and any(game.played for game in self.host.games))
    @rule(index=INDEX)
    def export_under_a_corrected_name(self, index):
        self.host = replace(self.host, name=f"Spring Open{'e' * (index % 3)}")
        self.export()

    @precondition(lambda self: self.current)
    @rule(place=st.sampled_from(["", "A/", "Section B/"]))
    def move_to_a_subfolder(self, place):
        before, moved = self.day.pairing, f"{place}open.trf"
        (self.day.root / place).mkdir(exist_ok=True)
        (self.day.root / self.file).rename(self.day.root / moved)
        self.saved[moved], self.file = self.saved.pop(self.file), moved
        self.day.refresh()
        assert self.day.pairing == before

    @rule(name=st.sampled_from(["Thumbs.db", "video.mp4", "notes.txt"]))
    def add_an_unrelated_file(self, name):
        before = self.day.pairing
        self.save(name, b"Lunch is at one." if name.endswith(".txt") else bytes(range(256)) * 9)
        assert self.day.pairing == before

    @invariant()
    def keeps_its_promises(self):
        day = self.day
        assert all((day.root / name).read_bytes() == data for name, data in self.saved.items())
        (path,) = day.root.glob(".pairwatch/events/*/journal.jsonl")
        assert path.read_bytes().startswith(self.journal)
        self.journal = path.read_bytes()
        assert [path.name for path in day.root.glob("out/*/")] == [day.event]
        assert len(day.imports) <= 1
        assert day.refresh() == [], "its own outputs set it off"
        assert "unexpectedly" not in day.status
        if not self.current:
            return
        begun = max((game.round for game in self.host.games if not game.is_open), default=0)
        points = self.host.after_round(begun).points  # a bye counts once its round has a result
        assert day.points == {one.name: points[one.id] for one in self.host.entrants}
        if open_games(self.host):
            hosts = as_paired(self.host, self.host.last_round)
            assert set(pairs(day.pairing)) == {(one.home, one.away) for one in hosts.boards}
            assert not day.imports
        elif self.locked and not day.imports:
            assert "ACT NOW" in day.status
            assert any(f"{name} is not playing" in day.status for name in self.withdrawn)
        else:
            self._offers_the_right_round()

    def _offers_the_right_round(self):
        day = self.day
        (path,) = day.imports
        offered = registry.read(Source(path.name, path.read_bytes())).event
        assert offered.entrants == registry.read(Source("", trf(self.host))).event.entrants
        games = [game for game in offered.games if game.status is GameStatus.OPEN]
        assert {(game.home, game.away) for game in games} == set(pairs(day.pairing))
        assert not self.withdrawn & {name for board in day.boards for name in board}
        assert ("provisional" in path.name) == (not self.locked)
        if self.locked:
            assert day.boards == self.locked[-1]
        else:
            fresh = pairwatch("pair", day.root / self.file, "--system", "swiss", "--to", "json")
            assert pairs(day.pairing) == pairs(fresh.json)


TestTournamentDay = TournamentDay.TestCase
TestTournamentDay.settings = settings(
    max_examples=settings().max_examples // 4, stateful_step_count=30
)
