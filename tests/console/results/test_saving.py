"""Results sent as a browser without script sends them."""

import json

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report
from pairwatch.console.store.steps import Refused
from pairwatch.core.model import Entrant, Tournament
from pairwatch.daemon.rounds.commands import Command
from pairwatch.daemon.state.replay import Computed, computed_pairings
from pairwatch.job.load import job_from

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus"]
ENTRIES = "name,rating\n" + "".join(f"{n},{2000 - 50 * at}\n" for at, n in enumerate(NAMES))
FOUR = "".join(ENTRIES.splitlines(keepends=True)[:5])
SWISS = "sport: chess\nsystem: swiss\nrounds: 3\n"
OWN_ROUND = "round,white,black,result\n1,Ann,Cat,1-0\n1,Dan,Bob,0-1\n"
SQUADS = "team,board,name,rating\n" + "".join(
    f"{team},{board},{team} {board},{1900 - 10 * at}\n"
    for at, team in enumerate(["Lions", "Owls", "Bees"])
    for board in (1, 2, "R")
)


@pytest.fixture
def tab(client):
    class Tab:
        """A results page as it was when it was opened."""

        def __init__(self, query="", event="club", reply=None):
            self.reply = reply or client.get(f"events/{event}/results{query}")
            self.form = self.reply.soup.find("form", id="results")
            self.lines = self.form.select(".line:not([hidden])")

        def texts(self, selector):
            return [line.select_one(selector).get_text(strip=True) for line in self.lines]

        @property
        def results(self):
            return [line.select_one(".result")["value"] for line in self.lines]

        def send(self, results, **others):
            fields = {field["name"]: field["value"] for field in self.form.select("input[name]")}
            for select in self.form("select"):
                fields[select["name"]] = select.select_one("[selected]")["value"]
            for at, result in results.items():
                fields[self.lines[at].select_one(".result")["name"]] = result
            return client.post(self.form["action"], fields | others)

        def enter(self, results, **others):
            return Tab(reply=self.send(results, **others))

    return Tab


def status_of(console, event="club"):
    status = console.session.event(event)
    assert not status.problems
    return status


def points(console, event="club"):
    return {row.name: row.points for row in status_of(console, event).standings.rows}


def test_the_first_result_locks_the_round_with_its_boards_and_bye(console, open_folder, tab):
    root = open_folder({"entries.csv": ENTRIES, "pairwatch.yaml": SWISS})
    draft = status_of(console).shown.pairing
    assert tab().enter({1: "5"}).results == ["", "½-½", ""]
    (root / "entries.csv").write_text(ENTRIES.replace("Gus,1700", "Gus,2700"))
    console.session.change(lambda: ["entries.csv"])
    shown = status_of(console).shown
    assert (shown.stage, shown.pairing.boards) == ("playing", draft.boards)
    assert shown.pairing.byes == draft.byes != ()


def test_commands_and_replay_read_the_table(console, open_folder, tab):
    root = open_folder({"entries.csv": ENTRIES, "pairwatch.yaml": SWISS})
    assert tab().enter({0: "1", 1: "+", 2: "x"}).results == ["1-0", "+/-", "-/-"]
    assert sorted(points(console).values()) == [0, 0, 0, 0, 1, 1, 1]
    draft = status_of(console).shown.pairing
    assert draft.round == 2
    assert job_from(sorted(root.glob("*.csv"))).pair().boards == draft.boards
    folder = console.session.folder
    journal = folder.runner_of(folder.events()[0]).journal
    _, again, issued = Computed(journal, computed_pairings(journal)[-1]).replay()
    assert again.boards == issued.boards == draft.boards


def test_a_changed_draft_is_not_locked_unseen(console, open_folder, tab):
    root = open_folder({"entries.csv": ENTRIES, "pairwatch.yaml": SWISS})
    stale = tab()
    (root / "entries.csv").write_text(ENTRIES + "Hal,1000\n")
    console.session.change(lambda: ["entries.csv"])
    assert stale.send({0: "1"}).status == 409
    assert status_of(console).shown.stage == "draft"


def test_two_tabs_merge_and_ask_about_the_same_board(open_folder, tab):
    open_folder({"entries.csv": ENTRIES, "pairwatch.yaml": SWISS})
    first, second = tab(), tab()
    first.enter({0: "1", 1: "1"})
    asked = second.enter({1: "0", 2: "="})
    assert asked.results == ["1-0", "1-0", "½-½"]
    assert "changed elsewhere to 1-0. You entered 0-1" in asked.reply.words
    use = asked.lines[1]("button")[1]["value"]
    assert asked.enter({}, use=use).results == ["1-0", "0-1", "½-½"]


def test_a_correction_counts_in_place_of_the_arbiters_file(console, client, open_folder, tab):
    root = open_folder({"entries.csv": FOUR, "r1.csv": OWN_ROUND, "pairwatch.yaml": SWISS})
    assert "Remove it there" in tab("?round=1").send({0: ""}).words
    corrected = tab("?round=1").enter({0: "0"})
    assert corrected.texts(".about")[0] == "Counts in place of 1-0 in r1.csv."
    assert (root / "r1.csv").read_text() == OWN_ROUND
    (root / "r1.csv").write_text(OWN_ROUND.replace("1-0", "=").replace("0-1", "1-0"))
    console.session.change(lambda: ["r1.csv"])
    assert points(console) == {"Ann": 0, "Bob": 0, "Cat": 1, "Dan": 1}
    told = "r1.csv: Ann - Cat of round 1 is 1/2-1/2 here, but 0-1 was typed"
    assert told in client.get("events/club/account").words
    assert told in " ".join((root / "out/club/status.txt").read_text("utf-8").split())
    assert tab("?round=1").enter({0: ""}).results == ["½-½", "1-0"]


def test_a_correction_counts_in_place_of_bracket_xml(console, open_folder, tab, tmp_path):
    for name, text in {"e.csv": FOUR, "r.csv": OWN_ROUND}.items():
        (tmp_path / name).write_text(text)
    job = job_from([tmp_path / "e.csv", tmp_path / "r.csv"], system="knockout")
    bracket = registry.write(job.declaring_its_system().report(), "bracket-xml").data
    root = open_folder({"cup.xml": bracket})
    (name,) = (status.folder for status in console.session.events)
    tab("?round=1", name).enter({0: "0-1"})
    (root / "cup.xml").write_bytes(bracket + b"\n")
    console.session.change(lambda: ["cup.xml"])
    final = tab(event=name)
    assert {*final.texts(".home"), *final.texts(".away")} == {"Bob", "Cat"}
    assert "Winner:" in final.enter({0: "1-0"}).reply.words
    assert status_of(console, name).job.account.corrections


def test_every_step_can_be_undone(console, open_folder, tab):
    root = open_folder({"entries.csv": FOUR, "r1.csv": OWN_ROUND, "pairwatch.yaml": SWISS})
    tab().enter({0: "1"}).enter({0: "0"})
    store = console.session.store
    with pytest.raises(Refused):
        store.revert(store.standing()[0])
    for step, left in zip(store.standing()[::-1], ["1-0", "", ""], strict=True):
        console.session.change(lambda step=step: [store.revert(step).file])
        assert tab("?round=2").results == [left, ""]
        status_of(console)
    assert not list(root.glob("console-results*"))


def test_a_repaired_round_replaces_its_blank_rows(console, client, open_folder, tab):
    root = open_folder({"entries.csv": ENTRIES, "pairwatch.yaml": SWISS})
    tab().enter({0: "1"}).enter({0: ""})
    (root / "pairwatch.yaml").write_text(SWISS + "withdrawals:\n  - name: Ann\n    round: 1\n")
    console.session.change(lambda: ["pairwatch.yaml"])
    console.session.change(lambda: console.session.carry_out("club", Command.REPAIR))
    done = tab().enter({0: "1", 1: "1", 2: "1"})
    assert "Ann" not in done.texts(".home") + done.texts(".away")
    assert status_of(console).shown.pairing.round == 2


def test_namesakes_and_formulas_survive(console, open_folder, tab):
    names = ["Alexandra Li", "Alexandra Li", "=1+1", "<b>@x, y</b>"]
    entrants = tuple(Entrant(at, name, 2000 - at) for at, name in enumerate(names, 1))
    bracket = registry.write(Report(Tournament("Club", entrants)), "bracket-xml").data
    root = open_folder({"club.xml": bracket, "pairwatch.yaml": SWISS})
    page = tab()
    assert {*page.texts(".home"), *page.texts(".away")} == {
        *("Alexandra Li (#1)", "Alexandra Li (#2)", "=1+1", "<b>@x, y</b>")
    }
    page.enter({0: "1", 1: "1"})
    boards = status_of(console).job.event.games
    assert [(game.home, game.away, game.home_points) for game in boards] == [(1, 3, 1), (4, 2, 1)]
    assert ",'=1+1," in (root / "console-results-club.csv").read_text()


def test_a_corrected_spelling_keeps_its_results(console, open_folder, tab):
    entries = FOUR.replace("Ann", "Annabel Meier")
    root = open_folder({"entries.csv": entries, "pairwatch.yaml": SWISS})
    tab().enter({0: "1"})
    (root / "entries.csv").write_text(entries.replace("Meier", "Meyer").replace("Bob", "BOB"))
    console.session.change(lambda: ["entries.csv"])
    assert points(console)["Annabel Meyer"] == 1
    assert tab().enter({0: "0", 1: "0"}).results == ["0-1", "0-1"]
    assert points(console) == {"Annabel Meyer": 0, "BOB": 1, "Cat": 1, "Dan": 0}


def test_a_game_that_the_arbiters_file_has_turned_round_counts_once(console, open_folder, tab):
    root = open_folder({"entries.csv": FOUR, "pairwatch.yaml": SWISS})
    tab().enter({0: "1"})
    (root / "r1.csv").write_text("round,white,black,result\n1,Bob,Dan,1-0\n")
    console.session.change(lambda: ["r1.csv"])
    assert tab("?round=1").enter({1: "0"}).results == ["1-0", "0-1"]
    assert points(console) == {"Ann": 1, "Bob": 0, "Cat": 0, "Dan": 1}


@pytest.mark.parametrize(
    ("settings", "rounds"),
    [("system: round-robin\n", 7), (SWISS + "top_cut: 4\n", 5), ("system: knockout\n", 3)],
)
def test_each_structure_is_typed_to_its_end(console, open_folder, tab, settings, rounds):
    open_folder({"entries.csv": ENTRIES, "pairwatch.yaml": settings})
    for _ in range(rounds):
        page = tab()
        assert not any(page.results)
        page = page.enter(dict.fromkeys(range(len(page.lines)), "1"))
    assert "See the standings" in page.reply.words


def test_each_section_has_its_own_table(console, open_folder, tab):
    rows = [f"{name},1500,{section}\n" for section in ("Open", "Blitz") for name in NAMES[:4]]
    open_folder({"entries.csv": "name,rating,section\n" + "".join(rows), "pairwatch.yaml": SWISS})
    tab(event="open").enter({0: "1", 1: "1"})
    tab(event="blitz").enter({0: "="})
    assert sum(points(console, "open").values()) == 2
    assert sum(points(console, "blitz").values()) == 1


def test_two_legs_with_the_aggregate_and_the_parsers_message(console, open_folder, tab):
    open_folder({"entries.csv": FOUR, "pairwatch.yaml": "system: knockout\ngames_per_tie: 2\n"})
    page = tab().enter({0: "2-0", 1: "two nil"})
    assert page.texts(".state") == ["Saved", "Not saved", "", ""]
    assert page.results == ["2-0", "two nil", "", ""]
    assert '"two nil" is not a result' in page.texts(".about")[1]
    assert "stands at 2-0 after the first leg" in page.reply.words
    assert "is not level" in tab().send({1: "1-0 (4-3 pens)"}).words
    page = tab().enter({1: "2-0 (4-3 pens)", 2: "1-0 w/o"})
    assert f"Aggregate 2-2. Winner: {page.texts('.home')[1]}." in page.reply.words
    assert page.texts(".label") == ["Leg 1", "Leg 2", "Leg 1"]
    assert status_of(console).shown.pairing.round == 2


@pytest.mark.parametrize("draw", ["0-0", "1-1"])
def test_a_low_scoring_draw_is_a_draw(console, open_folder, tab, draw):
    open_folder({"entries.csv": ENTRIES, "pairwatch.yaml": "system: round-robin\n"})
    tab().enter({0: "1-0", 1: "0-1", 2: draw})
    event = status_of(console).job.event
    assert event.outcomes(event.games[2]) == (0.5, 0.5)


def test_a_correction_that_unseats_a_finalist_says_so(console, open_folder, tab):
    open_folder({"entries.csv": FOUR, "pairwatch.yaml": "system: knockout\n"})
    tab().enter({0: "2-0", 1: "2-0"})
    console.session.change(lambda: console.session.carry_out("club", Command.PUBLISH))
    assert "Repair round 2" in tab("?round=1").send({0: "0-2"}).words
    tab("?round=1").enter({0: "2-0"})
    tab().enter({0: "1-0"})
    words = tab("?round=1").send({0: "0-2"}).words
    assert "put Ann out of the knockout, but they play again in round 2" in words


def test_sets_a_retirement_and_a_decider(console, open_folder, tab):
    open_folder({"entries.csv": FOUR, "pairwatch.yaml": "system: knockout\n"})
    tab().enter({0: "6-4 3-6 7-5", 1: "6-4 2-1 home ret."})
    first, second = status_of(console).job.event.games
    assert (first.home_points, len(first.detail.sets)) == (2, 3)
    assert second.detail.retired and second.away_points > second.home_points
    level = tab().enter({0: "2-2"})
    assert level.texts(".label") == ["1", "Decider"]
    assert "Winner:" in level.enter({1: "3-1"}).reply.words
    assert "Winner:" in tab().enter({1: ""}).enter({0: "3-2"}).reply.words


def test_a_team_match_by_board_with_a_substitute(console, open_folder, tab):
    open_folder({"squads.csv": SQUADS, "pairwatch.yaml": "system: swiss\nbye_points: 2\n"})
    page = tab()
    white = page.lines[1].select_one(".home")
    reserve = white("option")[2]["value"]
    page = page.enter({0: "1"}).enter({1: "0"}, **{white["name"]: reserve})
    assert json.loads(page.lines[1].select_one(".seen")["value"])[:2] == ["0-1", reserve]
    event = status_of(console).job.event
    assert [(game.home_points, game.away_points) for game in event.games] == [(2, 0)]
    assert event.players.by_id[event.players.games[1].home].name == reserve
    assert status_of(console).shown.pairing.round == 2


def test_a_board_of_the_arbiters_team_table_is_corrected(console, open_folder, tab):
    boards = (
        "round,home_team,away_team,board,white,black,result\n"
        "1,Lions,Owls,1,Lions 1,Owls 1,1-0\n1,Lions,Owls,2,Owls 2,Lions 2,0-1\n1,Bees,bye,,,,\n"
    )
    settings = "system: swiss\nbye_points: 2\n"
    open_folder({"squads.csv": SQUADS, "r1.csv": boards, "pairwatch.yaml": settings})
    assert tab("?round=1").enter({1: "1"}).results == ["1-0", "1-0"]
    assert points(console) == {"Lions": 1, "Owls": 1, "Bees": 2}
    assert tab("?round=1").enter({1: ""}).results == ["1-0", "0-1"]


def test_a_host_stays_the_record(console, client, open_folder, tmp_path):
    (tmp_path / "e.csv").write_text(FOUR)
    open_folder({"open.trf": registry.write(job_from([tmp_path / "e.csv"]).report(), "trf").data})
    address = f"events/{console.session.events[0].folder}/results"
    assert "keeps the record" in client.get(address).words
    assert client.post(address, {"boards": ""}).status == 422


def test_one_button_gives_the_chess_keys_and_one_undoes_a_result(console, client, open_folder, tab):
    open_folder({"entries.csv": FOUR, "pairwatch.yaml": "system: swiss\n"})
    client.press(tab().reply, "This is chess: use one key a game")
    assert tab().enter({0: "5"}).results == ["½-½", ""]
    client.post(f"history/{console.session.store.standing()[-1].number}/undo")
    assert tab().results == ["", ""]
