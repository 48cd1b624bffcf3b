import pytest

from pairwatch.console.start import folders
from pairwatch.console.start.pasted import read_pasted
from support.events import field, played, trf
from support.uploads import upload, users_files

SWISS = "system: swiss\nrounds: 3\n"
PLAYERS = "name,rating\nAnn,2000\nBen,1900\nCy,1800\nDee,1700\n"
RESULTS = "round,white,black,result\n1,Ann,Cy,1-0\n1,Dee,Ben,0-1\n"


def test_a_folder_is_made_browsed_to_and_reopened(console, client, home):
    assert "Where is your tournament?" in client.get().words
    assert "Add files or names" in client.post("start/new", {"parent": home, "name": "A/B"}).words
    assert console.session.root == home / "A-B"
    (home / "Rapid").mkdir()
    link = client.get("start/browse").soup.find("a", string="Rapid")["href"]
    client.press(client.get(link), "Use this folder")
    assert console.session.root == home / "Rapid"
    client.press(client.get("start"), "A-B")
    assert folders.recent() == [home / "A-B", home / "Rapid"]


def test_folders_that_cannot_serve_are_refused(console, client, home):
    for path in (home, home.parent, home / "gone", "relative", "\0"):
        assert client.post("start/open", {"path": path}).status == 422
    for name in ("..", "", "con", ".hidden", "x" * 300):
        assert client.post("start/new", {"parent": home, "name": name}).status == 422
    assert console.session.root is None and not any(home.iterdir())


def test_a_damaged_list_of_recent_folders_is_no_obstacle(client):
    folders.recent_file().parent.mkdir(parents=True)
    folders.recent_file().write_text('{"folders": [1')
    assert client.get("start").status == 200


def test_the_demo_opens_on_two_drafts(console, client):
    client.press(client.get("start"), "Open the demo")
    assert [len(event.shown.pairing.boards) for event in console.session.events] == [6, 2]


def test_a_drop_with_no_folder_makes_one(console, client, home):
    upload(client, {"open.trf": trf(field(8))})
    assert console.session.root.parent == home
    assert console.session.event("spring-open").shown.pairing.round == 1


def test_an_export_sent_again_becomes_the_current_one(console, client, open_folder):
    first = trf(played(field(8), 1))
    root = open_folder({"A/open.trf": first})
    upload(client, {"OPEN.trf": trf(played(field(8), 2))})
    assert console.session.event("spring-open").shown.pairing.round == 3
    assert "already" in upload(client, {"OPEN.trf": trf(played(field(8), 2))}).words
    assert users_files(root).keys() == {"A/open.trf", "A/OPEN (upload 2).trf"}
    assert users_files(root)["A/open.trf"] == first


def test_a_table_sent_again_corrects_its_rounds_and_keeps_the_others(console, client, open_folder):
    open_folder({"players.csv": PLAYERS, "results.csv": RESULTS, "pairwatch.yaml": SWISS})

    def points(results):
        upload(client, {"results.csv": results})
        status = console.session.event("club")
        assert not status.problems
        return [status.job.event.points[number] for number in (1, 2, 3, 4)]

    assert points(RESULTS.replace("1-0", "0-1")) == [0, 1, 1, 0]
    assert points(RESULTS) == [1, 1, 0, 0]
    assert points("round,white,black,result\n2,Ben,Ann,1-0\n2,Cy,Dee,1-0\n") == [1, 2, 1, 0]


def test_a_file_that_fits_two_events_goes_where_it_is_told(client, open_folder):
    root = open_folder({"Rapid/p.csv": PLAYERS, "Blitz/p.csv": PLAYERS, "pairwatch.yaml": SWISS})
    assert "could belong to any of these" in upload(client, {"r.csv": RESULTS}).words
    upload(client, {"r.csv": RESULTS}, event="blitz")
    assert [path.parent.name for path in root.rglob("r.csv")] == ["Blitz"]


def test_one_broken_file_keeps_all_out(client, open_folder):
    root = open_folder({})
    reply = upload(client, {"players.csv": PLAYERS, "r.csv": RESULTS.replace("0-1", "soon")})
    assert "r.csv, line 3" in reply.words and not users_files(root)


LEE_AND_ROY = [("Ann Lee", 1850), ("Ben Roy", None)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann Lee 1850\r\n\r\nBen Roy\r\n", LEE_AND_ROY),
        ("1. Ann Lee (1850)\n2. Ben Roy", LEE_AND_ROY),
        ("- Ann Lee - 1850\n- Ben Roy", LEE_AND_ROY),
        ("Ann Lee,1850\nBen Roy,", LEE_AND_ROY),
        ("Players:\nAnn Lee 1850\nBen Roy unrated", LEE_AND_ROY),
        ("Name Rating\nAnn Lee 1850\nBen Roy\t", LEE_AND_ROY),
        ("Ann Lee 1850, Ben Roy", LEE_AND_ROY),
        ("1850 Ann\n1700 Ben", [("Ann", 1850), ("Ben", 1700)]),
        ("Team Rocket 7.5\nTeam 2", [("Team Rocket", 7.5), ("Team 2", None)]),
        ("Team 1\nTeam 2", [("Team 1", None), ("Team 2", None)]),
        ("Ann Lee;1850\nBen Roy;", LEE_AND_ROY),
        ("1\tAnn\tLee\t1850\tRooks\n2\tBen\tRoy\t\tRooks", LEE_AND_ROY),
        ("Ann Lee\ta@example.org\t1850\nBen Roy\tb@example.org\tunrated", LEE_AND_ROY),
        ("Spring Open\nElo\tName\n1850\tAnn Lee\n\tBen Roy", LEE_AND_ROY),
        ("Lee, Ann, 1850\nRoy, Ben", [("Lee, Ann", 1850), ("Roy, Ben", None)]),
        ("Lee, Ann, 1850\nRoy, Ben, 1700", [("Lee, Ann", 1850), ("Roy, Ben", 1700)]),
        (
            "Rooks 1\nRooks 2\n1. FC Köln",
            [("Rooks 1", None), ("Rooks 2", None), ("1. FC Köln", None)],
        ),
        ("=1+1\n李娜 2100", [("=1+1", None), ("李娜", 2100)]),
    ],
)
def test_pasted_lists(text, expected):
    names = read_pasted(text)
    assert [(entrant.name, entrant.rating) for entrant in names.reading.event.entrants] == expected
    assert b"\n=" not in names.data


def test_a_number_can_be_made_part_of_the_name():
    event = read_pasted("TSV 1860\nRooks", ["name", "name"]).reading.event
    assert [entrant.name for entrant in event.entrants] == ["TSV 1860", "Rooks"]


def test_a_mistake_is_given_with_its_pasted_line(client):
    reply = client.post("add/names", {"names": "Ann\n\nBen\nann"})
    assert reply.status == 422 and 'line 4 The name "ann" is also on line 1.' in reply.words


def test_names_are_pasted_and_a_file_is_dropped_in_a_browser(console, open_folder, page):
    root = open_folder({"pairwatch.yaml": SWISS})
    page.goto("add")
    page.fill("textarea", "Ann 2000\nBen 1900\nCy\nDee")
    page.get_by_text("Check the list").click()
    page.get_by_text("4 entrants, 2 with a rating").wait_for()
    assert users_files(root).keys() == {"pairwatch.yaml"}
    page.fill("#title", "Juniors")
    page.keyboard.press("Enter")
    page.get_by_text("Made Juniors").wait_for()

    drop = """([text, times]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text.repeat(times)], "results.csv"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.goto("events/juniors/")
    page.evaluate(drop, ["x", 50_000_001])
    page.get_by_text("more than 50 MB").wait_for()
    page.evaluate(drop, [RESULTS, 1])
    page.get_by_text("Added results.csv").wait_for()
    assert console.session.event("juniors").shown.pairing.round == 2


@pytest.mark.parametrize(
    "text",
    [
        "Under 1400\nAnn 1300\nBen 1200\nUnder 1000\nCy 900\nDee 800",
        "Ann\tUnder 1400\t1300\nBen\tUnder 1400\t1200\nCy\tUnder 1000\t900\nDee\tUnder 1000\t",
        "Name,Section\nAnn,Under 1400\nCy,Under 1000\nBen,Under 1400\nDee,Under 1000",
    ],
)
def test_sections_are_shown_before_they_are_saved(console, client, home, text):
    page = client.post("add/names", {"names": text})
    assert "4 entrants in 2 sections" in page.words
    assert [h2.text for h2 in page.soup.select(".scroll h2")] == ["Under 1400", "Under 1000"]
    client.post("add/names/save", {"names": text, "title": "School Cup"})
    assert console.session.root == home / "School Cup"
    assert [status.title for status in console.session.events] == ["Under 1000", "Under 1400"]


def test_a_pasted_heading_that_may_be_an_entrant_is_asked_about(console, client):
    text = "Under 10\nAnn\nBen\n\nUnder 12\nCy\nDee"
    assert client.post("add/names", {"names": text}).status == 200
    page = client.post("add/names/save", {"names": text, "title": "School"})
    client.press(page, "a heading for the names below it")
    assert [status.title for status in console.session.events] == ["Under 10", "Under 12"]


def test_a_section_takes_the_settings_of_another(console, client):
    text = "name,section\n" + "".join(f"P{n},{'AB'[n % 2]}\n" for n in range(12))
    assert "same settings" not in client.post("add/names/save", {"names": text, "title": "S"}).words
    given = {
        "system": "swiss",
        "rounds": "3",
        "sport": "chess",
        "prizes": "places: 100",
        "stay": "",
    }
    client.press(client.post("events/a/settings", given), "The same settings as A")
    job = console.session.event("b").job
    assert (job.choice().system, job.event.planned_rounds, job.event.chess) == ("swiss", 3, True)
    assert not job.settings.prizes
    assert client.get("events/a/results").soup.select_one(".others a")["href"].endswith("b/results")


@pytest.mark.parametrize("heading", ["", "Player\tSchool\n"])
def test_clubs_become_teams_in_one_press(console, client, heading):
    text = heading + "Ann Lee\tHill\nBen Roy\tVale\nCy Orr\tHill\nDee Fox\tVale\n"
    page = client.post("add/names", {"names": text})
    assert "4 entrants" in page.words
    form = page.soup.find("button", string="No, their teams play matches").parent
    fields = [(field["name"], field.get("value", "")) for field in form.select("[name]")]
    assert "Hill Ann Lee · Cy Orr" in client.post("add/names", fields).words
    client.post("add/names/save", [*fields, ("title", "League")])
    client.post("events/league/settings", {"system": "round-robin"})
    event = console.session.event("league").job.event
    assert ([team.name for team in event.entrants], event.rules.boards) == (["Hill", "Vale"], 2)


def test_a_cup_is_set_up_on_its_first_screen(console, client):
    client.post(
        "add/names/save", {"names": "\n".join(f"FC {n}" for n in "ABCDEFGH"), "title": "Cup"}
    )
    page = client.post("events/cup/answer", {"key": "system", "value": "round-robin"})
    form = page.soup.select_one("form.note")
    football = form.find("option", string="3, 1, 0, as in football")["value"]
    given = {"stay": "", "groups": "2", "top_cut": "4", "sport": "other", "scoring": football}
    assert {field["name"] for field in form.select("[name]")} == given.keys()
    assert not client.post(form["action"], given).soup.select("form.note")
    badges = client.get("events/cup/").soup.select(".boards .badge[title]")
    assert [badge.text for badge in badges] == ["A", "A", "B", "B"]
    client.type_results("cup", "2-0")
    leader = client.get("events/cup/standings").soup.select_one("tbody tr")
    assert [cell.text for cell in leader("td")][:8] == ["1", "1", "1", "0", "0", "3", "2", "2"]
    for result in ("2-0", "2-0", "1-1"):
        client.type_results("cup", result)
    assert "to come" not in client.get().words  # the semi-finals wait for deciders
    tables = client.get("events/cup/standings").soup.select("section.card")
    assert [len(table.select("tbody tr")) for table in tables] == [8, 4, 4]


def test_the_standings_say_that_a_win_is_taken_for_two_points(open_folder, client):
    results = "round,home,away,result\n1,Ann,Dee,2-2\n1,Ben,Cy,3-0\n"
    settings = "system: round-robin\nsport: football\n"
    open_folder({"p.csv": PLAYERS, "r.csv": results, "pairwatch.yaml": settings})
    assert "assumed: 2 for a win" in client.get("events/club/standings").words
