"""The account of the files, their encoding, and all of a file's mistakes at once."""

import shutil
import subprocess
import sys

import pytest

from pairwatch import api
from support.running import pairwatch
from support.shared import CORPUS, ROOT, corpus_files, needs_shared
from support.trf import player

CP1250 = ROOT / "tests" / "cases" / "cp1250"


def test_the_account_names_columns_spellings_and_sources(tmp_path):
    entries, results = tmp_path / "entries.csv", tmp_path / "results.csv"
    entries.write_text("name,rating,shirt\nAnn,1800,S\nBob,1700,M\n")
    results.write_text("round,white,black,result\n1,Ann,Bob,1-0\n")
    job = api.load(entries, results, system="knockout", scoring="3-1-0")
    listed = next(file for file in job.account.files if file.taken_for == "an entry list")
    assert (listed.used_columns, listed.unused_columns) == (("name", "rating"), ("shirt",))
    assert "Columns not used: shirt." in str(job.notices[0])
    bases = {fact.topic: fact.basis for fact in job.account.facts}
    assert bases["Structure"] == bases["Scoring"] == "setting"
    assert bases["Tie length"] == bases["Rating scale"] == "assumption"


def test_a_name_matched_by_its_fide_id_is_shown(tmp_path):
    (tmp_path / "a.csv").write_text("name,fide_id\nAnn Lee,100\nBob,200\n")
    (tmp_path / "ratings.csv").write_text("name,fide_id,rating\nA. Lee,100,1900\n")
    assert 'ratings.csv: "A. Lee" is taken to be "Ann Lee".' in pairwatch("check", tmp_path).text


def test_an_assumed_encoding_is_named_beside_a_name():
    path = CP1250 / "e.trf"
    ran = pairwatch("standings", path, "--encoding", "cp1250")
    assert "Čapková" in ran.text
    assert "not Unicode" not in ran.messages
    encoding = api.load(path).account.files[0].encoding
    assert f'read as {encoding.name}: "{encoding.sample}"' in pairwatch("standings", path).messages
    assert "apkov" in encoding.sample


def test_replay_uses_the_code_page_of_the_computer_that_paired(tmp_path):
    shutil.copytree(CP1250, tmp_path, dirs_exist_ok=True)
    (tmp_path / "pairwatch.yaml").write_bytes("withdrawn: Čapková, Žofie".encode("cp1250"))
    czech = (
        "import locale, sys; import pairwatch.core.validate;"
        "system, sys.platform, locale.getencoding = sys.platform, 'win32', lambda: 'cp1250';"
        "import pairwatch.adapters.source; sys.platform = system;"
        "from pairwatch.cli.main import main; main()"
    )
    subprocess.run([sys.executable, "-c", czech, "watch", tmp_path, "--once"], check=True)
    status = next(tmp_path.glob("out/*/status.txt")).read_text(encoding="utf-8")
    assert 'Encoding: windows-1250, as in "Čapková, Žofie" [assumed]' in status
    assert '"code_page": "cp1250"' in next(tmp_path.rglob("journal.jsonl")).read_text()
    assert pairwatch("replay", tmp_path).code == 0


def test_commands_read_a_folder_in_the_daemon_s_encoding(tmp_path):
    shutil.copytree(CP1250, tmp_path, dirs_exist_ok=True)
    assert pairwatch("watch", tmp_path, "--once", "--encoding", "cp1250").code == 0
    assert pairwatch("publish", tmp_path).code == 0
    assert "Čapková" in next(tmp_path.glob("out/*/status.txt")).read_text(encoding="utf-8")
    assert "Čapková" in pairwatch("pair", tmp_path, "--redo").text


@needs_shared
def test_no_public_sample_raises_a_question():
    asked = []
    for path in corpus_files("*/*"):
        try:
            job = api.load(path)
            assert job.account.files
            job.pair()
        except api.Question:
            asked.append(path.relative_to(CORPUS))
        except api.PairwatchError:
            pass  # it is over, unfinished, or only a part of its event
    assert asked == []


SWISS_MANAGER = "Runde;Brett;IdentW;IdentS;NrW;NrS;ErgW;ErgS;Kontumaz;Erg;Mnr;ErgEloW;ErgEloS"
WRONG = {
    "trf lines": ["012 A", player(1, 0, "   2 w Q"), player(2, 0), player(3, 0, "   1 q 1")],
    "trf games": ["012 A", player(1, 1, "   8 w 1"), player(2, 0), player(3, 1, "   9 w 1")],
    "swiss-manager": [SWISS_MANAGER, "1;1;0", "1;2;0;0;3;4;1;0;;1:0;0;;", "1;3;0;0;x;6;1;0;;;0;;"],
    "bracket": [
        "<bracket><entrants>",
        '<entrant name="A" rating="high"/>',
        '<entrant name="B"/></entrants><round><game home="A" away="B"/>',
        '<game home="B" away="Z"/></round></bracket>',
    ],
    "vega": ["N NAME Rtg T Fed Pts | 1", "1 A | +W2", "2 B 1500 ENG 0 | -B1", "3 C | --"],
    "chess-results": ["No.;Name;Rtg;1.Rd;Pts.", "1;A;1500;?!;1", "2;B;1500;1b0;0", "3;C;0;!?;0"],
}


@pytest.mark.parametrize("kind", WRONG)
def test_every_wrong_line_is_reported(kind):
    with pytest.raises(api.InputError) as caught:
        api.read(api.Source("e.txt", "\n".join([*WRONG[kind], ""]).encode()))
    assert [notice.line for notice in caught.value.notices] == [2, 4]


@pytest.mark.parametrize(
    ("settings", "lines"),
    [
        ("sytem: swiss\nrounds: many\nbyes:\n- name: A\n  round: x\n  kind: y\n", [1, 2, 5, 6]),
        ("withdrawn:\n- Xan\n- Ann\n- Yol\n", [2, 4]),
    ],
)
def test_every_wrong_setting_is_reported(tmp_path, settings, lines):
    (tmp_path / "entries.csv").write_text("name\nAnn\nBob\n")
    (tmp_path / "pairwatch.yaml").write_text(settings)
    with pytest.raises(api.InputError) as caught:
        api.load(tmp_path / "entries.csv")
    assert [notice.line for notice in caught.value.notices] == lines
