"""A remedy that names a line of the settings file has a form in the console."""

FOUR = "name,rating\nAnn,2000\nBen,1900\nCy,1800\nDee,1700\n"


def choose(client, event, label, choice):
    form = client.get(f"events/{event}/settings").soup.find("label", string=label).parent
    value = form.find("option", string=choice)["value"]
    return client.post(f"events/{event}/settings", {form.select_one("select")["name"]: value})


def test_a_score_is_one_games(console, open_folder, client):
    results = "round,home,away,result\n1,Ann,Dee,2-1\n1,Ben,Cy,2-0\n"
    settings = "system: knockout\ngames_per_tie: 3\n"
    open_folder({"entries.csv": FOUR, "results.csv": results, "pairwatch.yaml": settings})
    words = client.get("events/club/").words
    assert 'change "Series scores" under Settings' in words and "series_scores" not in words
    choose(client, "club", "Series scores", "The score of one game")
    words = client.get("events/club/").words
    assert "stands at 1-0 after 1 of its 3 games" in words
    assert "Open Settings" in words and "games_per_tie" not in words


def test_all_sections_play_together(console, open_folder, client):
    listed = FOUR.replace("Ann", "Open\nAnn") + "\nUnder 1400\nEve,1300\nFay,1200\n"
    open_folder({"entries.csv": listed, "pairwatch.yaml": "system: swiss\n"})
    first, _ = (status.folder for status in console.session.events)
    assert 'change "Sections" under Settings' in client.get(f"events/{first}/").words
    assert choose(client, first, "Sections", "One event: all play together").status == 200
    (status,) = console.session.events
    assert len(status.shown.pairing.boards) == 3
    client.post("history/1/undo")
    assert len(console.session.events) == 2


def test_the_other_settings_that_advice_names(console, open_folder, client):
    open_folder({"entries.csv": FOUR, "pairwatch.yaml": "system: random\n"})
    for label in ("Balance sides", "Reverse last rounds"):
        choose(client, "club", label, "Yes")
    choose(client, "club", "Acceleration", "None")
    client.post("events/club/settings", {"seed": "7"})
    (status,) = console.session.events
    settings = status.job.settings
    assert settings.options.balance_sides and settings.options.reverse_last_rounds
    assert (status.shown.pairing.seed, settings.acceleration) == (7, "none")


def test_home_advantage_and_boards_have_a_form(console, open_folder, client):
    squads = "team,board,name\n" + "".join(f"{t},{n},{t}{n}\n" for t in "AB" for n in (1, 2, 3))
    open_folder({"squads.csv": squads, "pairwatch.yaml": "system: swiss\n"})
    form = client.get("events/club/settings").soup
    typed = {"Home advantage": "0.3", "Boards": "2"}
    fields = {form.find("label", string=label)["for"]: text for label, text in typed.items()}
    client.post("events/club/settings", fields)
    job = console.session.event("club").job
    assert (job.settings.options.home_advantage, job.event.rules.boards) == (0.3, 2)


def test_a_system_is_named_as_the_form_names_it(open_folder, client):
    results = "round,home,away,result\n1,Ann,Dee,3-1\n1,Ben,Cy,2.5-1.5\n"
    settings = "system: dubov\nrounds: 3\n"
    open_folder({"entries.csv": FOUR, "results.csv": results, "pairwatch.yaml": settings})
    words = client.get("events/club/").words
    assert "choose FIDE's Dutch system under Settings" in words and "Open Settings" in words
