"""Names under the computer's code page. The check under Wine runs this in three languages."""

import ctypes
import os
import subprocess

import pytest

from support.running import COMMAND, pairwatch

pytestmark = pytest.mark.only_on("win32")

NATIVE_NAMES = {1250: "Dvořák", 1251: "Иванов", 1252: "Muñoz"}
CYRILLIC = ["Иванов", "Петров", "Смирнов", "Кузнецов"]


def entry_list(folder, names, encoding):
    rows = (f"{name},{2000 - 10 * at}\n" for at, name in enumerate(names))
    (folder / "entries.csv").write_text("name,rating\n" + "".join(rows), encoding)
    (folder / "pairwatch.yaml").write_text("system: swiss\nrounds: 3\n")


def redirected(*arguments):
    """Run a command with both streams in one pipe, as `> log.txt 2>&1` does."""
    command = [*COMMAND, *map(str, arguments)]
    ran = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    return ran.returncode, ran.stdout.decode("utf-8")


def test_text_that_is_not_unicode_is_read_in_the_computers_code_page(tmp_path):
    page = ctypes.windll.kernel32.GetACP()
    assert page == int(os.environ.get("EXPECTED_CODE_PAGE", page))
    name = NATIVE_NAMES.get(page, "Smith")
    entry_list(tmp_path, [name, "Adams", "Baker", "Clark"], "mbcs")
    assert name in pairwatch("pair", tmp_path).text


def test_cyrillic_names_reach_a_redirected_stream(tmp_path):
    entry_list(tmp_path, CYRILLIC, "utf-8")
    code, text = redirected("pair", tmp_path)
    assert code == 0 and all(name in text for name in CYRILLIC)


def test_so_they_do_in_a_message(tmp_path):
    entry_list(tmp_path, CYRILLIC, "utf-8")
    (tmp_path / "results.csv").write_text("round,white,black,result\n1,Иванов,Иванов,1-0", "utf-8")
    code, text = redirected("pair", tmp_path)
    assert code == 3 and "Иванов" in text


def test_so_does_a_cyrillic_path(tmp_path):
    (tmp_path / "Турнир").mkdir()
    code, text = redirected("watch", tmp_path / "Турнир", "--once")
    assert code == 0 and "Турнир" in text
