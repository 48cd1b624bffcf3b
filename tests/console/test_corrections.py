"""Correcting a name or a rating in a pasted list."""

import pytest

from pairwatch.job.load import job_from

NAMES = "Ann 2000\nBen 1950\nCy 1900\nDee 1850\nEve 1800\nFay 1750\nGus 1700\nHal 1650"
EVENT = "events/open/"


class Day:
    def __init__(self, console, client, root):
        self.console, self.client, self.list = console, client, root / "Open" / "entries.csv"

    @property
    def status(self):
        (status,) = self.console.session.events
        assert not (status.problems or status.alarms)
        return status

    @property
    def people(self):
        return [(entrant.name, entrant.rating) for entrant in self.status.job.event.entrants]

    @property
    def record(self):
        """All that a correction must leave alone, by start number."""
        event, shown = self.status.job.event, self.status.shown
        boards = [(board.home, board.away) for board in shown.pairing.boards]
        leaving = [entrant.withdrawn_from for entrant in event.entrants]
        return event.games, event.byes, event.constraints, leaving, shown.stage, boards

    def add(self, kind, **fields):
        assert self.client.post(f"{EVENT}entrants/add/{kind}", fields).status == 200

    def correct(self, name, new_name="", rating="", page=None):
        form = (page or self.client.get(EVENT + "entrants")).soup.find("form", id="correction")
        fields = {"name": name, "new_name": new_name, "rating": rating}
        return self.client.post(form["action"], fields | {"seen": form.input["value"]})

    def publish(self):
        number = self.status.shown.pairing.round
        assert self.client.press(self.client.get(), f"Publish round {number}").status == 200

    def undo(self, number=None):
        number = number or self.console.session.store.history()[-1].number
        return self.client.post(f"history/{number}/undo")


@pytest.fixture
def paste(console, client, open_folder):
    def make(names=NAMES, system="swiss"):
        root = open_folder({})
        client.post("add/names/save", {"names": names, "title": "Open"})
        for event in console.session.events:
            client.post(f"events/{event.folder}/settings", {"system": system, "sport": "chess"})
        return Day(console, client, root)

    return make


@pytest.mark.parametrize(
    ("names", "wrong", "right"),
    [
        (NAMES, "Ann", "Zoë Müller"),
        ("Ann\nBen\nCy\nDee", "Ann", '=1+1, "<b>x</b>"; y'),
        ("Last name\tFirst name\tClub\nLee\tAn\tA\nWu\tBo\tB\nOz\tCy\t", "Lee, An", "Li, Ann"),
    ],
)
def test_before_round_one_and_undone(paste, names, wrong, right):
    day = paste(names)
    before, data = day.people, day.list.read_bytes()
    page = day.correct(wrong, right, "1234")
    assert day.people == [(right, 1234), *before[1:]]
    assert right in page.words and not page.soup.find("b", string="x")
    assert b"\n=" not in day.list.read_bytes()
    assert "not used" not in day.client.get(EVENT + "account").words
    day.undo()
    assert (day.people, day.list.read_bytes()) == (before, data)
    day.undo()
    assert day.people[0] == (right, 1234)
    day.correct(right, rating="0")
    assert day.people[0] == (right, None)


def test_everybody_keeps_games_board_and_rulings_under_wholly_new_names(paste):
    day = paste()
    day.client.type_results("open", "1-0")
    day.add("withdrawn", name="Hal", round=2)
    day.add("byes", name="Gus", rounds=2)
    day.add("pinned", white="Ann", black="Ben", round=2)
    day.add("bans", first="Cy", second="Dee")
    day.publish()
    before = day.record
    for turn in ("Xavier", "Quentin"):
        for at, (name, _) in enumerate(day.people):
            assert day.correct(name, f"{turn} {'klmnopqr'[at] * 4}", 1000 + at).status == 200
            assert day.record == before
    assert "Quentin rrrr is withdrawn" in day.client.get(EVENT + "entrants").words
    day.undo()
    root = day.console.session.root
    day.console.session.close()
    day.console.session.open(root)
    assert day.record == before and day.people[-1][0] == "Xavier rrrr"
    day.client.type_results("open", "0-1")
    event = day.status.job.event
    assert (len(event.games), len(event.entrants), day.status.shown.pairing.round) == (7, 8, 3)
    assert job_from(sorted(day.list.parent.glob("*.csv"))).event.games == event.games


@pytest.mark.parametrize("system", ["dutch", "round-robin", "knockout"])
@pytest.mark.parametrize("played", [0, 1])
def test_a_published_round_stands_and_the_event_goes_on(paste, system, played):
    day = paste(system=system)
    day.client.post(EVENT + "settings", {"rounds": "4"} if system == "dutch" else {})
    for _ in range(played):
        day.client.type_results("open", "1-0")
    day.publish()
    before = day.record
    assert day.correct("Hal", "Aaron", "2500").status == 200
    assert day.record == before
    for number in range(played + 1, 7 if system == "round-robin" else 3):
        day.client.type_results("open", "1-0")
        met = {frozenset((game.home, game.away)) for game in day.status.job.event.games}
        pairing = day.status.shown.pairing
        assert pairing.round == number + 1
        assert not met & {frozenset((board.home, board.away)) for board in pairing.boards}


@pytest.mark.parametrize(("system", "groups"), [("standard", ""), ("round-robin", "2")])
def test_a_draw_that_is_out_is_not_made_again(paste, system, groups):
    day = paste(system=system)
    day.client.post(EVENT + "settings", {"groups": groups})
    assert day.correct("Hal", rating="2500").status == 200
    number = day.console.session.store.history()[-1].number
    for go_on in (day.publish, lambda: day.client.type_results("open", "1-0")):
        go_on()
        before = day.record
        assert "seeding" in day.correct("Gus", rating="2600").words
        assert "seeding" in day.undo(number).words
        assert day.record == before
    assert day.correct("Ann", "Zoe", "2010").status == 200 and day.record == before


@pytest.mark.parametrize("system", ["standard", "schwenk", "fixed"])
def test_a_name_is_corrected_in_a_bracket_without_ratings(paste, system):
    day = paste("\n".join(NAMES.split()[::2]), system)
    day.client.type_results("open", "1-0")
    before = day.record
    assert day.correct("Ann", "Zoe").status == 200
    assert day.record == before and day.people[0] == ("Zoe", None)


def test_a_round_that_is_half_typed_goes_on(paste):
    day = paste()
    form = day.client.get(EVENT + "results").soup.find("form", id="results")
    fields = {field["name"]: field["value"] for field in form.select("input[name]")}
    day.client.post(form["action"], fields | {form.select_one("input.result")["name"]: "1-0"})
    before = day.record
    assert [game.is_open for game in before[0]] == [False, True, True, True]
    assert day.correct("Ann", "Zoe").status == day.correct("Hal", "Aaron").status == 200
    assert day.record == before
    day.client.type_results("open", "0-1")
    assert [game.away_points for game in day.status.job.event.games] == [1] * 4
    assert not {"Ann", "Hal"} & {*day.client.get(EVENT + "wall").words.split()}


def test_an_undo_waits_for_the_steps_that_hold_the_new_name(paste):
    day = paste()
    day.correct("Ben", rating="1500")
    day.correct("Ann", "Zoe")
    day.publish()
    assert "A later step depends on this one" in day.undo(4).words
    assert [day.undo(number).status for number in (3, 5, 4, 2, 1)] == [200] * 5
    assert not day.list.exists()


def test_a_stale_tab_is_asked(paste):
    day = paste()
    stale = day.client.get(EVENT + "entrants")
    day.correct("Ann", "Anna")
    assert day.correct("Ben", "Benno", page=stale).status == 200
    asked = day.correct("Ann", "Anne", page=stale)
    assert asked.status == 409 and day.people[0] == ("Anna", 2000)
    day.client.press(asked, "Use what I entered")
    assert day.people[:2] == [("Anne", 2000), ("Benno", 1950)]


def test_a_bad_correction_changes_nothing(paste):
    day = paste()
    day.correct("Ben", "Benno")
    day.add("late_entries", name="Ida", round=1)
    data = day.list.read_bytes()
    for name in ("", "cy", "Ben", "Ida", "bye", "7", "# Ann", "A" * 200_000):
        assert day.correct("Ann", name).status == 422, name[:20]
    assert "is not a number" in day.correct("Ann", rating="strong").words
    assert day.correct("Ida", "Ann").status == 422
    assert day.list.read_bytes() == data


def test_a_section_is_corrected_alone(paste, client):
    rows = (f"P{n},{1500 + n},{'Major' if n % 2 else 'Minor'}" for n in range(8))
    day = paste("name,rating,section\n" + "\n".join(rows))
    major, _ = day.console.session.events
    fields = {"name": "P3", "new_name": "Zoe", "seen": 0}
    assert client.post(f"events/{major.folder}/entrants/add/correction", fields).status == 200
    names = [[e.name for e in one.job.event.entrants] for one in day.console.session.events]
    assert names == [["P1", "Zoe", "P5", "P7"], ["P0", "P2", "P4", "P6"]]


def test_a_file_of_the_users_is_not_rewritten(open_folder, client):
    text = "name,rating\n" + NAMES.replace(" ", ",")
    root = open_folder({"Open/entries.csv": text, "Open/pairwatch.yaml": "system: swiss\n"})
    card = client.get(EVENT + "entrants").soup.find(id="correction")
    assert card.name != "form" and "Open/entries.csv" in card.text
    fields = {"name": "Ann", "new_name": "Anna", "seen": 0}
    assert client.post(EVENT + "entrants/add/correction", fields).status == 422
    assert (root / "Open/entries.csv").read_text() == text


@pytest.mark.parametrize("system", ["swiss", "dutch"])
def test_a_late_entry_keeps_games_board_and_number(paste, system):
    day = paste(system=system)
    day.client.post(EVENT + "settings", {"rounds": "4"})
    day.client.type_results("open", "1-0")
    day.add("late_entries", name="Ida", round=2, rating=150, points="0.5")
    day.add("late_entries", name="Jon", round=2)
    day.add("bans", first="Ida", second="Jon")
    assert day.correct("Ida", "Iad", "1500").status == 200
    day.client.type_results("open", "0-1")
    day.publish()
    before = day.record
    assert day.correct("Iad", "Wilhelmina").status == 200
    assert day.record == before and day.people[-2:] == [("Wilhelmina", 1500), ("Jon", None)]
    day.undo()
    assert day.record == before and day.people[-2] == ("Iad", 1500)
    again = day.undo()
    number = day.console.session.store.history()[-1].number
    day.client.type_results("open", "1-0")
    assert again.status == 200 and "A later step depends" in day.undo(number).words
    event = day.status.job.event
    assert (len(event.games), len(event.entrants)) == (14, 10)
    assert job_from(sorted(day.list.parent.glob("*.csv"))).event.games == event.games


def test_a_late_entry_beside_a_file_of_the_users(console, open_folder, client):
    text = "name,rating\n" + NAMES.replace(" ", ",")
    root = open_folder({"Open/entries.csv": text, "Open/pairwatch.yaml": "system: swiss\n"})
    day = Day(console, client, root)
    day.add("late_entries", name="Iad", round=1)
    assert day.correct("Iad", "Ida").status == 200 and day.people[-1] == ("Ida", None)
    assert "Correct your own file" in day.correct("Ann", "Anna").words
    assert day.list.read_text() == text


SQUADS = "Team\tBoard\tName\tRating\n" + "".join(
    f"{team}\t{board}\t{team} {word}\t{2000 - 100 * at - board}\n"
    for at, team in enumerate(["Lions", "Tigers", "Bears", "Wolves"])
    for board, word in enumerate(["first", "second"], 1)
)


def squads(day):
    event = day.status.job.event
    return {t.name: [event.players.by_id[who].name for who in t.members] for t in event.entrants}


def test_teams_and_players_are_corrected_after_they_have_played(paste):
    day = paste(SQUADS)
    form = day.client.get(EVENT + "results").soup.find("form", id="results")
    fields = {field["name"]: field["value"] for field in form.select("input[name]")}
    for line in form.select(".line"):  # with the colours the other way round from the custom
        white, black = line.select("select")
        fields[line.select_one(".result")["name"]] = (
            "1-0" if "first" in white.find(selected=True).text else "0-1"
        )
        fields[white["name"]], fields[black["name"]] = (
            chair.find(selected=True).text for chair in (black, white)
        )
    assert day.client.post(form["action"], fields).status == 200
    day.publish()
    before, data = day.record, day.list.read_bytes()
    assert {(game.home_points, game.away_points) for game in before[0]} == {(0, 2)}
    steps = [(team, f"Club {team[::-1].title()}") for team in squads(day)]
    steps += [("Lions first", "Zoe"), ("Zoe", "Ursula"), ("Club Snoil", "Rooks")]
    for wrong, right in steps:
        assert day.correct(wrong, right).status == 200
        assert day.record == before and not day.status.job.notices
    assert squads(day)["Rooks"] == ["Ursula", "Lions second"]
    assert len(day.status.job.event.players.entrants) == 8
    played = day.client.get(EVENT + "results?round=1").words
    assert "Ursula" in played and "Lions first" not in played
    assert "average" in day.correct("Rooks", rating="1500").words
    for step in day.console.session.store.history()[: -len(steps) - 1 : -1]:
        assert day.undo(step.number).status == 200
    assert (day.record, day.list.read_bytes()) == (before, data)


def test_a_reserve_and_the_players_of_a_late_team_are_added(paste):
    day = paste(SQUADS)
    day.add("player", team="Lions", name="Zoe", rating="2400")
    day.add("late_entries", name="Otters", round=1)
    for name in ("Olga", "Otto"):
        day.add("player", team="Otters", name=name, rating="1500")
    assert squads(day)["Lions"] == ["Lions first", "Lions second", "Zoe"]
    assert squads(day)["Otters"] == ["Olga", "Otto"]
    assert day.people[0] == ("Lions", 1998) and day.people[-1] == ("Otters", 1500)
    again = day.client.post(EVENT + "entrants/add/player", {"team": "Bears", "name": "zoe"})
    assert "already stands for" in again.words


def test_a_squad_is_changed_in_its_own_section_only(paste, client):
    rows = (
        f"{section},{team},{board},{section} {team} {word}"
        for section in ("Major", "Minor")
        for team in ("Lions", "Bears")
        for board, word in enumerate(["first", "second"], 1)
    )
    day = paste("section,team,board,name\n" + "\n".join(rows))
    client.type_results("major", "1-0")
    data, forms = day.list.read_bytes(), "events/major/entrants/add/"
    client.post(forms + "correction", {"name": "Lions", "new_name": "Rooks", "seen": 0})
    client.post(forms + "player", {"team": "Rooks", "name": "Zoe"})
    major, minor = (status.job.event for status in day.console.session.events)
    assert [(t.name, len(t.members)) for t in major.entrants] == [("Rooks", 3), ("Bears", 2)]
    assert [(t.name, len(t.members)) for t in minor.entrants] == [("Lions", 2), ("Bears", 2)]
    assert len(major.games) == 1
    for step in day.console.session.store.history()[:-3:-1]:
        assert day.undo(step.number).status == 200
    assert day.list.read_bytes() == data


def test_a_teams_bye_counts_in_a_section(paste, client):
    teams = [(section, f"{section} {name}") for section in "AB" for name in ("Ant", "Bee", "Cat")]
    day = paste("section,team,board,name\n" + "\n".join(f"{s},{t},1,{t} Lee" for s, t in teams))
    form = client.get("events/a/results").soup.find("form", id="results")
    fields = {field["name"]: field["value"] for field in form.select("input[name]")}
    fields |= {chair["name"]: chair.find(selected=True).text for chair in form("select")}
    client.post(form["action"], fields | {form.select_one(".result")["name"]: "1-0"})
    status = day.console.session.event("a")
    assert (len(status.job.event.byes), status.shown.pairing.round) == (1, 2)
