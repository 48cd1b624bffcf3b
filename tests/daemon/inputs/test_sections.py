"""A mistake in the settings of several sections holds only those that it could mean."""

import pytest

from support.day import Day

SECTIONS = {
    "open": ["Ann Arnvik", "Bo Calder", "Cy Eskin", "Di Smith"],
    "major": ["Ed Fulmar", "Flo Gannet", "Gil Heron", "Hal Smith"],
    "minor": ["Ida Ibis", "Jo Jackdaw", "Kit Kestrel", "Lu Linnet"],
}


@pytest.mark.parametrize(
    ("control", "held"),
    [
        ("withdrawn: [Bo Caldr]", {"open"}),
        ("withdrawn: ['Kestrl, Kit']", {"minor"}),
        ("withdrawn: [Gannet]", {"major"}),
        ("withdrawn: [Smith]", {"open", "major"}),
        ("pinned: [{round: 1, white: Qqq, black: Ida Ibis}]", {"minor"}),
        ("withdrawn: [Maximiliana Hero]", {"major"}),
        ("withdrawn: [Qqq]", set()),
    ],
)
def test_a_wrong_name_holds_only_the_sections_that_it_could_mean(tmp_path, control, held):
    day = Day(tmp_path)
    for section, names in SECTIONS.items():
        day.save(f"{section}/entries.csv", "\n".join(["name", *names]), refresh=False)
    statuses = day.set(f"system: swiss\n{control}")
    for status in tmp_path.glob("out/*/status.txt"):
        assert ("NOT APPLIED" in status.read_text("utf-8")) == (not held)
    assert {status.folder for status in statuses if status.problems} == held
    assert {
        path.parent.name for path in tmp_path.glob("out/*/pairings-*")
    } == SECTIONS.keys() - held
