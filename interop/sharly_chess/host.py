"""An arbiter's actions in Sharly Chess, each through the call that its web pages make.

Its modules are imported late, since they settle their folders when they load.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from importlib import import_module
from io import StringIO
from itertools import count
from types import SimpleNamespace

from team_rules import Team

sharly = SimpleNamespace()
_NAMES = {
    "common.tool_installer": "BbpPairingsInstaller",
    "data.loader": "EventLoader",
    "data.input_output.tournament_importer_options": "FileOption TournamentRatingOption",
    "data.input_output.trf.trf_importer": "TrfTournamentImporter",
    "data.input_output.trf.trf_serializer": "TrfSerializer",
    "database.sqlite.event.event_database": "EventDatabase",
    "database.sqlite.event.event_store": "StoredEvent StoredPlayer StoredTeam StoredTournament "
    "StoredTournamentPlayer",
    "utils.enum": "EventType Result TeamByeType",
}
_EVENT_NUMBERS = count(1)


def load(checkout, folder):
    shutil.copytree(checkout, folder, ignore=shutil.ignore_patterns(".*", "tools", "docs", "tests"))
    version = tomllib.loads((folder / "pyproject.toml").read_text())["project"]["version"]
    # It asks the installed packages for its own version.
    metadata = folder / f"src/sharly_chess-{version}.dist-info/METADATA"
    metadata.parent.mkdir()
    metadata.write_text(f"Name: sharly-chess\nVersion: {version}\n")
    os.chdir(folder)
    os.environ["TEST_ENV"] = "true"
    sys.path.insert(0, str(folder / "src"))
    for module, names in _NAMES.items():
        for name in names.split():
            setattr(sharly, name, getattr(import_module(module), name))
    import_module("common.logger").get_logger().setLevel("WARNING")
    print(f"Sharly Chess {version}")


def engine():
    return sharly.BbpPairingsInstaller().executable_path


class Event:
    teams = False

    def _create(self):
        self.key = f"event-{next(_EVENT_NUMBERS)}"
        sharly.EventDatabase(self.key).create()
        stored = sharly.StoredEvent(
            uniq_id=self.key,
            name=self.key,
            federation="FRA",
            player_rating_type=3,
            enabled_plugins=["pairing_acceleration"],
            event_type=sharly.EventType.TEAM if self.teams else sharly.EventType.INDIVIDUAL,
        )
        with self._database() as database:
            database.update_stored_event(stored)

    def _database(self):
        return sharly.EventDatabase(self.key, write=True)

    def _add_tournament(self, name, rounds, **fields):
        self.name, self.rounds = name, rounds
        self._create()
        stored = sharly.StoredTournament(id=None, name=name, rounds=rounds, rating=1, **fields)
        with self._database() as database:
            return database.add_stored_tournament(stored)

    def _add_player(self, database, tournament, number, **fields):
        ratings = {1: {"fide": 2400 - 17 * number}}
        name = f"Ébène{chr(97 + number // 26)}{chr(97 + number % 26)}"
        player = sharly.StoredPlayer(None, name, ratings, "Noé", check_in=True, **fields)
        entry = sharly.StoredTournamentPlayer(
            tournament_id=tournament, player_id=database.add_stored_player(player)
        )
        database.add_stored_tournament_player(entry)

    def stored(self):
        """The tournament as the database now has it."""
        self._event = sharly.EventLoader().load_event(self.key)
        (tournament,) = self._event.tournaments_by_name.values()
        return tournament

    def pair(self, number, partial=False):
        tournament = self.stored()
        tournament.set_current_round(number)
        tournament = self.stored()
        tournament.set_valid_pairing_settings()
        tournament.set_for_round(number)
        error = tournament.generate_round_pairings(number, partial)
        assert not error, error

    def enter_results(self, number, dice):
        result, tournament = sharly.Result, self.stored()
        outcomes = [result.WIN] * 5 + [result.DRAW, result.LOSS] * 3 + [result.FORFEIT_WIN]
        for board in tournament.get_round_boards(number):
            if board.optional_white_tournament_player and board.black_tournament_player:
                tournament.add_result(board, dice.choice(outcomes))
        assert self.stored().is_round_finished(number)

    def export(self, after):
        text, tournament = StringIO(), self.stored()
        tournament.set_valid_pairing_settings()
        sharly.TrfSerializer.dump(text, tournament.to_trf(after_round=after))
        return text.getvalue()

    def imported(self, path):
        """The file as a new tournament, in an event of its own."""
        new = object.__new__(type(self))
        new.rounds = self.rounds
        new._create()
        options = [sharly.FileOption(path), sharly.TournamentRatingOption(1)]
        sharly.TrfTournamentImporter(options).load_tournament(
            sharly.EventLoader().load_event(new.key)
        )
        return new

    def pairs_by(self, program, number, folder):
        (folder / "in.trfx").write_text(self.export(number - 1), "utf-8")
        words = [program, "--team" if self.teams else "--dutch", folder / "in.trfx", "-p"]
        ran = subprocess.run(words, capture_output=True)
        assert ran.returncode in (0, 1), ran.stderr  # 1 means that it found no pairing
        lines = ran.stdout.splitlines()
        return {tuple(map(int, line.split())) for line in lines[1:]}

    def require_legal(self, withdrawn, since):
        rounds = [self.pairs(number) for number in range(1, self.rounds + 1)]
        assert not any(withdrawn in pair for pairs in rounds[since - 1 :] for pair in pairs)
        assert not any({4, 7} & set(pair) for pair in rounds[1])
        assert self.stored().finished

    def require_history(self, number):
        """Only individual events have one."""


class Individuals(Event):
    def __init__(self, name, players, rounds, acceleration=""):
        system = f"pairing_acceleration-SWISS_{acceleration}" if acceleration else "SWISS_STANDARD"
        tournament = self._add_tournament(name, rounds, pairing=system)
        with self._database() as database:
            for number in range(players):
                self._add_player(database, tournament, number)
        assert self.stored().pairing_variation.id == system

    def _set_byes(self, who, byes):
        tournament = self.stored()
        tournament.set_player_byes(tournament.tournament_players_by_pairing_number[who], byes)

    def give_bye(self, who, number, half):
        result = sharly.Result
        self._set_byes(who, {number: result.HALF_POINT_BYE if half else result.ZERO_POINT_BYE})

    def withdraw(self, who, number):
        self._set_byes(
            who, dict.fromkeys(range(number, self.rounds + 1), sharly.Result.ZERO_POINT_BYE)
        )

    def pair_latecomers(self, players, number):
        for who in players:
            self._set_byes(who, {number: sharly.Result.NO_RESULT})
        self.pair(number, partial=True)
        assert set(players) in map(set, self.pairs(number))

    def pairs(self, number):
        return {
            (board.white_tournament_player.pairing_number, black.pairing_number)
            for board in self.stored().get_round_boards(number)
            if (black := board.black_tournament_player)
        }

    def points(self, after=None):
        players = self.stored().tournament_players_by_pairing_number
        return {who: player.points_after(after or self.rounds) for who, player in players.items()}

    def require_history(self, number):
        """Its parser finds in our checklist the round that it stored, and each earlier game."""
        tournament = self.stored()
        history, boards = tournament.pairing_variation.engine.get_history(tournament, number)
        assert not tournament.pairing_variation.engine.pairings_diff(
            tournament, number, expected_stored_boards=boards
        )
        whites = (row for row in history.players if row.current_color == "W")
        assert {(row.id, row.current_opponent) for row in whites} == self.pairs(number)
        assert history.rounds == number - 1
        for row in history.players:
            player = tournament.tournament_players_by_pairing_number[row.id]
            assert row.points == player.vpoints, (row, player.vpoints)
            games = [player.pairings[earlier] for earlier in range(1, number)]
            met = [game.opponent.pairing_number if game.played else None for game in games]
            assert row.previous_opponents == met, (row, met)
            assert [*filter(None, row.color_history)] == [g.color for g in games if g.played]

    def require_told_of_no_pairing(self):
        self.pair(1)
        tournament = self.stored()
        for board in tournament.get_round_boards(1):
            tournament.add_result(board, sharly.Result.DRAW)
        for who in min(self.pairs(1)):
            self.give_bye(who, 2, half=False)
        assert self.stored().generate_round_pairings(2) == "Pairing is not possible."


class Teams(Event):
    teams = True

    def __init__(self, name, teams, rounds, boards, **rules):
        tournament = self._add_tournament(
            name, rounds, pairing="TEAM_SWISS_STANDARD", team_player_count=boards, **rules
        )
        with self._database() as database:
            for seed in range(1, teams + 1):
                team = sharly.StoredTeam(
                    id=None,
                    name=f"Club {seed}",
                    tournament_id=tournament,
                    pairing_number=seed,
                    check_in=True,
                )
                team_id = database.add_stored_team(team)
                # One team has a reserve, and one is a player short.
                for at in range(boards + (seed == 2) - (seed == 8)):
                    number = (seed - 1) * (boards + 1) + at
                    self._add_player(database, tournament, number, team_id=team_id, team_index=at)

    def give_bye(self, who, number, half):
        team = self.stored().teams_by_pairing_number[who]
        with self._database() as database:
            kind = sharly.TeamByeType.HPB if half else sharly.TeamByeType.ZPB
            team.set_round_bye(number, kind, database)

    def withdraw(self, who, number):
        for later in range(number, self.rounds + 1):
            self.give_bye(who, later, half=False)

    def pairs(self, number):
        tournament = self.stored()
        numbers = {team.id: team.pairing_number for team in tournament.teams}
        matches = (board.stored_team_board for board in tournament.get_round_team_boards(number))
        return {(numbers[m.team_a_id], numbers[m.team_b_id]) for m in matches if m.team_b_id}

    def points(self, after=None):
        rows = self.stored().team_standings(after_round=after or self.rounds)
        return {row["team"].pairing_number: row["mp"] for row in rows}

    def forfeit_a_match(self, number, dice):
        result, tournament = sharly.Result, self.stored()
        match = dice.choice([m for m in tournament.get_round_team_boards(number) if m.team_b])
        winner = dice.choice((match.team_a, match.team_b))
        for board in match.boards:
            if board.optional_white_tournament_player and board.black_tournament_player:
                white = match.board_team_ids(board)[0] == winner.id
                tournament.add_result(board, result.FORFEIT_WIN if white else result.FORFEIT_LOSS)

    def _scores(self, tournament, after):
        """Each team's score, and the one that breaks a tie for colours."""
        keys = ("mp", "gp") if tournament.primary_score == "MATCH_POINTS" else ("gp", "mp")
        rows = tournament.team_standings(after_round=after)
        return {row["team"].pairing_number: [row[key] for key in keys] for row in rows}

    def histories(self, number):
        """The teams to be paired in this round, as the database has them."""
        tournament = self.stored()
        teams = {n: Team(n, *scores) for n, scores in self._scores(tournament, number - 1).items()}
        for earlier in range(1, number):
            before = self._scores(tournament, earlier - 1)
            for match in tournament.get_round_team_boards(earlier):
                one = teams[match.team_a.pairing_number]
                if not match.team_b:
                    one.may_have_bye &= match.bye_type in ("HPB", "ZPB")
                    continue
                other = teams[match.team_b.pairing_number]
                games = (board.optional_white_pairing for board in match.boards)
                played = any(game and game.played for game in games)
                lead = match.game_points[0] - match.game_points[1]
                for team, opponent, colour in (one, other, 1), (other, one, -1):
                    if not played:
                        team.may_have_bye &= lead * colour <= 0
                        continue
                    team.colours.append(colour)
                    team.met.add(opponent.number)
                    differ = before[team.number][0] != before[opponent.number][0]
                    team.floated = differ and earlier == number - 1
        out = {match.team_a.pairing_number for match in tournament.get_round_team_boards(number)}
        return [team for team in teams.values() if team.number not in out]
