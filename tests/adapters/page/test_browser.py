import re
import shutil
import subprocess
from dataclasses import replace
from functools import cache, partial

import pytest

from pairwatch.adapters.page.render import event_html
from pairwatch.core.model import Entrant, Game, GameStatus, Tournament
from pairwatch.core.options import Options
from pairwatch.core.standings.prizes import Award
from pairwatch.core.standings.table import standings
from support.day import renumbered
from support.pages import HOSTILE, KNOCKOUT, Read, contents, knockout, page_of, swiss
from support.running import eventually

NAMES = ("Sørensen, Émile", "Novák, Anna", "Tan, Anna", "Müller-Lüdenscheidt-Vandenberghe, Jo")
PHONE = {"viewport": {"width": 360, "height": 740}}


@cache
def event():
    return swiss(45, 4, NAMES)


@cache
def page():
    return page_of(event())


def shown(tab, selector):
    return tab.locator(f"{selector} >> visible=true").all_inner_texts()


def test_search_ignores_case_accents_and_order_in_every_list(visit):
    tab = visit(page())
    tab.fill("#search", "emile SOREN")
    [board] = shown(tab, "tbody tr")
    assert NAMES[0] in board
    tab.fill("#search", "anna")
    for view in ("names", "standings", "crosstable"):
        tab.click(f"#tab-{view}")
        assert sorted(shown(tab, "tbody tr > .name:nth-child(-n+3) a")) == list(NAMES[1:3])
    tab.fill("#search", "nobody")
    assert not shown(tab, "tbody tr") and tab.inner_text("#found") == "Nobody matches."
    tab.fill("#search", "")
    assert len(shown(tab, "tbody tr")) == 45


def test_a_boards_reason_is_given_on_request(visit):
    tab = visit(page())
    assert not shown(tab, ".reason")
    tab.locator(".ask button").nth(2).click()
    assert [one.strip() for one in shown(tab, ".reason")] == [
        Read(page()).texts("//tr[@class='reason']")[2]
    ]


def test_sorting_by_each_kind_of_column(visit):
    tab = visit(page(), "#standings")

    def sorted_by(label):
        tab.click(f"th[data-label='{label}'] button")
        return shown(tab, "tbody a")

    rank = {row.name: row.rank for row in standings(event(), Options(method="official")).rows}
    assert [rank[name] for name in sorted_by("Rank")] == list(rank.values())
    assert [rank[name] for name in sorted_by("Rank")] == list(rank.values())[::-1]
    assert tab.get_attribute("th[aria-sort]", "aria-sort") == "descending"
    points = {one.name: event().points[one.id] for one in event().entrants}
    assert [points[name] for name in sorted_by("Pts")] == sorted(points.values(), reverse=True)
    assert sorted_by("EM Weight") == [r.name for r in standings(event(), Options(method="em")).rows]
    assert sorted_by("Name")[:2] == [NAMES[3], NAMES[1]]
    sorted_by("Movement")
    moves = [int(m.replace("▲", "").replace("▼", "-") or 0) for m in shown(tab, "td.move")]
    assert moves == sorted(moves, reverse=True) and moves[-1] < 0


def test_the_card_by_keyboard_alone(visit):
    tab = visit(page())
    tab.keyboard.type("/novak\n")
    assert tab.inner_text("#card h2") == NAMES[1]
    games = [game for game in event().games if 2 in (game.home, game.away)]
    opponents = [event().by_id[game.opponent(2)].name for game in games]
    assert shown(tab, "#card table a") == opponents
    assert "Round 5: board" in tab.inner_text("#card .provisional")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    assert tab.inner_text("#card h2") == opponents[0]
    tab.keyboard.press("Escape")
    tab.wait_for_url("**/*#boards")
    eventually(lambda: tab.evaluate("document.activeElement.id") == "search")
    assert not tab.is_visible("#card")


def test_the_cards_sums_come_to_the_figures_in_the_table(visit):
    tab = visit(page(), "#p2")
    tab.click("[id='sum-open-BH/C1']")
    terms = shown(tab, "[id='sum-BH/C1'] tbody tr:not(.cut) td:last-child")
    table = Read(page())
    printed = dict(zip(table.column("Name"), table.column("Official BH/C1"), strict=True))
    assert len(terms) == 3 and sum(map(float, terms)) == float(printed[NAMES[1]])
    assert re.search(r"(Ahead of|Behind) .+ on (points|the tie-break)", tab.inner_text("#card"))


@pytest.mark.parametrize("kind", ["swiss", "knockout"])
def test_hostile_names_stay_text_everywhere(visit, kind):
    hostile = swiss(6, 2, HOSTILE) if kind == "swiss" else knockout(6, 2, HOSTILE)
    entrants = (replace(one, club=one.name, title=one.name) for one in hostile.entrants)
    hostile = replace(hostile, name=" ".join(HOSTILE), entrants=tuple(entrants))
    options = KNOCKOUT if kind == "knockout" else Options(system="swiss")
    tab = visit(page_of(hostile, options, needs_arbiter=True))
    assert tab.inner_text("h1") == hostile.name and hostile.name in tab.title()
    tab.click("#tab-standings")
    assert sorted(shown(tab, "tbody a")) == sorted(HOSTILE)
    for number, name in enumerate(HOSTILE, 1):
        tab.click(f"#p{number} a")
        assert tab.inner_text("#card h2") == name
        tab.keyboard.press("Escape")
        eventually(lambda: tab.evaluate("location.hash") == "#standings")
    tab.fill("#search", "</script>")
    assert shown(tab, "tbody a") == [HOSTILE[0]]
    tab.click("#project")
    assert HOSTILE[1] in tab.inner_text("#projector .lists")
    assert "</text></svg><svg on…" in tab.locator("svg text").all_text_contents()
    assert tab.locator("img, [onload], [onerror], script").count() == 2  # our script and its data
    assert tab.evaluate("window.hurt") is None


def test_no_view_is_wider_than_a_phone(visit):
    for data in page(), page_of(knockout(6, 1, NAMES), KNOCKOUT):
        tab = visit(data, **PHONE)
        for view in Read(data).views:
            tab.click(f"#tab-{view}")
            assert tab.evaluate("document.documentElement.scrollWidth") <= 360, view


def test_every_tab_opens_its_view(visit):
    prize = Award("places", 1, standings(event(), Options()).rows[0], "100", 100)
    data = event_html(
        replace(contents(event(), Options(system="swiss")), awards=[prize]), lambda: None
    )
    tab = visit(data)
    assert "prizes" in Read(data).views
    for view in Read(data).views:
        tab.click(f"#tab-{view}")
        assert tab.is_visible(f"#{view}"), view


def test_without_javascript_every_table_and_reason_is_there(visit):
    tab = visit(page(), java_script_enabled=False)
    assert len(shown(tab, "section")) == 5 and len(shown(tab, ".reason")) == 23
    assert len(shown(tab, "#standings tbody tr")) == 45 and not shown(tab, "button, input")


def test_the_projector_turns_through_everyone_and_fits_the_screen(visit):
    tab = visit(page(), frozen=True, viewport={"width": 1024, "height": 768})
    tab.click("#tab-names")
    tab.click("#project")
    seen = []
    for number in (1, 2, 3):
        assert f"Page {number} of 3" in tab.inner_text("#projector .title")
        assert "PROVISIONAL" in tab.inner_text("#projector .provisional")
        assert tab.eval_on_selector(
            "#projector .lists", "e => e.scrollHeight <= e.clientHeight + 1"
        )
        seen += shown(tab, "#projector td:first-child")
        tab.clock.fast_forward(10_000)
    assert seen == [row[0] for row in Read(page()).rows("names")]
    tab.keyboard.press("Space")
    tab.clock.fast_forward(10_000)
    assert "Page 1 of 3" in tab.inner_text("#projector .title")
    tab.keyboard.press("ArrowRight")
    assert "Page 2 of 3" in tab.inner_text("#projector .title")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not on PATH")
@pytest.mark.parametrize(
    ("what", "paper", "sheets"),
    [("boards", "A4", 1), ("names", "Letter", 2), ("slips", "A4", 4), ("slips", "Letter", 4)],
)
def test_each_printed_sheet_of_a_draft_says_so_and_a_search_drops_nobody(
    visit, what, paper, sheets
):
    tab = visit(page(), "#standings")
    tab.fill("#search", "novak")
    tab.evaluate("() => { window.print = () => {} }")
    tab.click("#print-open")
    tab.click(f"[data-print={what}]")
    command = ["pdftotext", "-enc", "UTF-8", "-raw", "-", "-"]
    done = subprocess.run(command, input=tab.pdf(format=paper), capture_output=True, check=True)
    *printed, _ = "".join(done.stdout.decode().replace("\f", "|").split()).split("|")
    assert len(printed) == sheets
    assert all("PROVISIONAL,DRAFT1" in sheet and "SpringOpen" in sheet for sheet in printed)
    absent = [one for one in event().entrants if one.name.replace(" ", "") not in "".join(printed)]
    assert len(absent) == (what == "slips")  # the bye needs no slip
    assert tab.is_visible("#standings")


def test_the_projector_shows_whole_names_and_each_size_key_acts(visit):
    names = [f"Vachier-Lagrave-{at}, Maxime"[: 8 + at % 23] + str(at) for at in range(141)]
    field = swiss(141, 0, names)
    field = replace(field, entrants=tuple(replace(one, title="GM") for one in field.entrants))
    tab = visit(page_of(field), frozen=True, viewport={"width": 1920, "height": 1080})
    whole = """lists => lists.scrollWidth <= lists.clientWidth + 1
        && lists.scrollHeight <= lists.clientHeight + 1
        && [...lists.querySelectorAll("td")].every((td) => td.scrollWidth <= td.clientWidth + 1)"""
    size = "cell => parseFloat(getComputedStyle(cell).fontSize)"
    tab.click("#project")
    assert tab.eval_on_selector("#projector .lists", whole)
    tab.click("#projector-do-names")
    sizes = [tab.eval_on_selector("#projector td", size)]
    for key in "+" * 8 + "-" * 16:
        tab.keyboard.press(key)
        sizes.append(tab.eval_on_selector("#projector td", size))
        assert (sizes[-1] > sizes[-2]) if key == "+" else (sizes[-1] < sizes[-2]), sizes
        assert tab.eval_on_selector("#projector .lists", whole)


def test_back_closes_a_card_and_its_address_is_its_own(visit):
    tab = visit(page(), "#standings")
    tab.locator("#standings tbody a").last.click()
    scrolled = tab.evaluate("scrollY")
    opponent = tab.locator("#card table a").first.inner_text()
    tab.click("#card table a")
    address = tab.evaluate("location.hash")
    tab.go_back()
    tab.wait_for_selector("#card", state="hidden")
    assert tab.url.endswith("#standings") and tab.is_visible("#standings")
    eventually(lambda: tab.evaluate("scrollY") == scrolled > 0)
    tab.click("#p2 a")
    tab.click("#card-close")
    tab.wait_for_url("**/*#standings")
    later = visit(page_of(renumbered(event())), address)
    assert later.inner_text("#card h2") == opponent


def test_a_card_gives_the_reason_the_title_chance_and_a_guessed_board(visit):
    cup = page_of(knockout(4, 0), KNOCKOUT)
    card = visit(cup, "#p1").inner_text("#card")
    assert Read(cup).texts("//tr[@class='reason']")[0] in card and "guess" not in card
    assert f"Title chance\n{Read(cup).column('Title', 'odds')[0]}" in card
    games = Game(1, 1, 3, status=GameStatus.OPEN), Game(1, 4, 2, status=GameStatus.OPEN)
    tab = visit(page_of(replace(swiss(4, 0), games=games), draft=False), "#p1")
    assert "board 1 (a guess" in tab.inner_text("#card")


def test_search_takes_other_spellings_and_finds_a_team_by_its_player(visit):
    names = "O’Brien, Pat", "Müller, Jo", "Schroeder, Al", "Łukasiewicz, Jan"
    teams = swiss(8, 0, names)
    entrants = (replace(teams.entrants[0], members=(1,)), *teams.entrants[1:])
    players = Tournament(entrants=(Entrant(1, "Quintero, Ana"),))
    tab = visit(page_of(replace(teams, entrants=entrants, players=players)))
    wanted = {"obrien": 0, "o'brien": 0, "quintero": 0, "mueller": 1, "muller": 1, "schröder": 2}
    for typed, at in (wanted | {"lukas": 3}).items():
        tab.fill("#search", typed)
        assert shown(tab, "#found a") == [names[at]], typed


def on_top(tab, selector):
    """Whether an element is on the screen with nothing over it."""
    return tab.locator(selector).last.evaluate("""one => {
        const { x, y, width, height } = one.getBoundingClientRect();
        return one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


def test_headings_stay_while_a_table_is_scrolled_on_a_phone(visit):
    tab = visit(page(), **PHONE)
    for view in ("names", "standings", "crosstable"):
        tab.click(f"#tab-{view}")
        tab.locator(f"#{view} tbody tr").last.evaluate("row => row.scrollIntoView(false)")
        tab.evaluate("scrollBy(0, 150)")
        eventually(partial(on_top, tab, f"#{view} thead .name"))


def test_a_name_typed_in_the_bracket_comes_into_view(visit):
    cup = replace(contents(knockout(32, 2), KNOCKOUT), standings=None)
    tab = visit(event_html(cup, lambda: None), "#bracket", **PHONE)
    for number in ("0032", "0001", "0017"):
        tab.fill("#search", "")
        tab.keyboard.type(number)
        assert on_top(tab, ".matched") and on_top(tab, "#search")


def test_an_address_prints_a_list_once(visit):
    tab = visit(page())
    tab.evaluate("() => { window.print = () => (window.slips = all('.slip').length) }")
    tab.evaluate("location.hash = 'print-slips'")
    eventually(lambda: tab.evaluate("window.slips") == 22)
    assert "print" not in tab.evaluate("location.hash")
