import re
import shutil
import subprocess
from dataclasses import replace
from functools import cache

import pytest

from pairwatch.core.options import Options
from pairwatch.core.standings.table import standings
from support.pages import HOSTILE, KNOCKOUT, Read, knockout, page_of, swiss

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
    assert [rank[name] for name in sorted_by("Official Rank")] == list(rank.values())
    assert [rank[name] for name in sorted_by("Official Rank")] == list(rank.values())[::-1]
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
    assert not tab.is_visible("#card") and tab.evaluate("document.activeElement.id") == "search"


def test_the_cards_sums_come_to_the_figures_in_the_table(visit):
    tab = visit(page(), "#p2")
    tab.click("[id='sum-open-BH/C1']")
    terms = shown(tab, "[id='sum-BH/C1'] tbody tr:not(.cut) td:last-child")
    table = Read(page())
    printed = dict(zip(table.column("Name"), table.column("Official BH/C1"), strict=True))
    assert len(terms) == 3 and sum(map(float, terms)) == float(printed[NAMES[1]])
    assert re.search(r"(Ahead of|Behind) .+ on (points|BH|SB)", tab.inner_text("#card"))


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


def test_without_javascript_every_table_and_reason_is_there(visit):
    tab = visit(page(), java_script_enabled=False)
    assert len(shown(tab, "section")) == 5 and len(shown(tab, ".reason")) == 23
    assert len(shown(tab, "#standings tbody tr")) == 45 and not shown(tab, "button, input")


def test_the_projector_turns_through_everyone_and_fits_the_screen(visit):
    tab = visit(page())
    tab.clock.install()
    tab.click("#tab-names")
    tab.click("#project")
    seen = []
    for number in (1, 2):
        assert f"Page {number} of 2" in tab.inner_text("#projector .title")
        assert "PROVISIONAL" in tab.inner_text("#projector .provisional")
        assert tab.eval_on_selector(
            "#projector .lists", "e => e.scrollHeight <= e.clientHeight + 1"
        )
        seen += shown(tab, "#projector td:first-child")
        tab.clock.fast_forward(10_000)
    assert seen == [row[0] for row in Read(page()).rows("names")]
    tab.keyboard.press("Space")
    tab.clock.fast_forward(10_000)
    assert "Page 1 of 2" in tab.inner_text("#projector .title")
    tab.keyboard.press("ArrowRight")
    assert "Page 2 of 2" in tab.inner_text("#projector .title")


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
