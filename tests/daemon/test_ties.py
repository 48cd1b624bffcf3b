"""Ties of several games in a watched folder."""

import shutil

from support.playing import play_through_daemon
from support.running import pairwatch
from support.shared import ROOT

PLAYERS = [
    *("Aho", "Brandt", "Costa", "Dimov", "Endo", "Faber", "Grau"),
    *("Holm", "Ito", "Jarek", "Kuhn", "Lind", "Moya"),
]
SEED = {name: seed for seed, name in enumerate(PLAYERS, 1)}


def test_thirteen_table_tennis_players_with_a_walkover_and_a_retirement(tmp_path):
    entries = "".join(f"{name},{SEED[name]}\n" for name in sorted(PLAYERS, key=lambda n: n[1:]))
    (tmp_path / "entries.csv").write_text(f"name,seed\n{entries}")
    settings = "system: standard\ngames_per_tie:\n  default: 5\n  final: 7\n"
    (tmp_path / "pairwatch.yaml").write_text(settings)
    lengths = {}

    def fill(rows):
        """Better seeds win, but Dimov does not come and Brandt retires while ahead."""
        ties = {}
        for row in rows:
            row["result"] = ""
            if row["away"] != "bye":
                ties.setdefault(frozenset((row["home"], row["away"])), []).append(row)
        for pair, games in ties.items():
            first, number = games[0], int(games[0]["round"])
            better, worse = sorted(pair, key=SEED.get)
            lengths.setdefault(number, set()).add(len(games))
            if better == "Dimov":
                first["result"] = f"{worse} w/o"
            elif better == "Brandt" and number == 3:
                sets = "11-7, 5-2" if first["home"] == better else "7-11, 2-5"
                first["result"] = f"{sets} Brandt ret."
            elif number == 1:
                first["result"] = "11-7, 9-11, 11-3, 12-10" if first["home"] == better else "1-3"
            elif number == 2:
                first["home_points"], first["away_points"] = (
                    "32" if first["home"] == better else "23"
                )
            else:
                for row in games[: len(games) // 2 + 1]:
                    row["result"] = "11-8" if row["home"] == better else "8-11"

    [played] = play_through_daemon(tmp_path, fill).values()
    assert lengths == {1: {5}, 2: {5}, 3: {5}, 4: {7}}
    byes = {row["home"] for row in played.sheets[1] if row["away"] == "bye"}
    assert byes == {"Aho", "Brandt", "Costa"}
    assert "Aho has won" in played.status
    assert "5 games, but 7 in the final" in played.status
    ranks = {row["name"]: row["rank"] for row in played.standings["rows"]}
    assert [ranks[name] for name in ("Aho", "Costa", "Brandt", "Moya", "Dimov")] == [1, 2, 3, 5, 9]
    assert pairwatch("report", tmp_path, "-o", tmp_path / "out" / "cup.html").code == 0
    page = (tmp_path / "out" / "cup.html").read_text("utf-8")
    assert "w/o" in page
    assert "ret." in page


def test_a_won_tie_stays_won_when_the_number_is_changed(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "cases" / "longer-final", tmp_path / "cup")

    def after_setting(lengths):
        (folder / "pairwatch.yaml").write_text(f"system: knockout\ngames_per_tie: {lengths}\n")
        pairwatch("watch", folder, "--once")
        [status] = folder.glob("out/*/status.txt")
        sheets = list(status.parent.glob("pairings-round-2-*.csv"))
        return status.read_text("utf-8"), sum(s.read_text("utf-8").count("\n2,") for s in sheets)

    assert after_setting(3)[1] == 3
    status, rows = after_setting(5)
    assert ("Round 1 keeps its tie length of 3" in status, rows) == (True, 5)
    assert after_setting(7)[1] == 7
    assert pairwatch("replay", folder).code == 0
    status, rows = after_setting("{default: 7, 1: 5}")
    assert ("stands at 2-0 after 2 of its 5 games" in status, rows) == (True, 0)


def test_a_command_in_a_watched_folder_keeps_a_won_tie_too(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "cases" / "longer-final", tmp_path / "cup")
    settings = folder / "pairwatch.yaml"
    settings.write_text("system: knockout\ngames_per_tie: 5\n")
    assert 'games_per_tie: "5, 1: 3"' in pairwatch("pair", folder).messages
    settings.write_text("system: knockout\ngames_per_tie: 3\n")
    pairwatch("watch", folder, "--once")
    settings.write_text("system: knockout\ngames_per_tie: 5\n")
    for given in ([folder], [folder / "entries.csv", folder / "results.csv"], [folder]):
        ran = pairwatch("pair", *given, "--to", "json")
        assert (ran.json["round"], ran.json["boards"][0]["games"]) == (2, 5)
        assert "Round 1 keeps its tie length of 3" in ran.messages
        if len(given) > 1:
            pairwatch("watch", folder, "--once")
    assert "2 of its 5 games" in pairwatch("pair", folder, "--games-per-tie", "5, 1: 5").messages
