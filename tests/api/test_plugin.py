"""The manual's example of an added format, installed as another package would be."""

import os
import re
import subprocess

import pytest

from support.running import COMMAND
from support.shared import ROOT

MANUAL = (ROOT / "docs" / "api.md").read_text("utf-8")
FORMAT, MERGE_HOOK = re.findall(r"(?s)```python\n(.*?)```", MANUAL)[-2:]


def installed(tmp_path, module):
    """A function that runs the command with this text as the plugin's module."""
    site = tmp_path / "site"
    (info := site / "roster_format-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: roster-format\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[pairwatch.formats]\nroster = roster_format:FORMAT\n")
    (site / "roster_format.py").write_text(module)
    paths = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))

    def run(*arguments):
        environment = {**os.environ, "PYTHONPATH": paths}
        return subprocess.check_output([*COMMAND, *arguments], env=environment, text=True)

    return run


def test_an_entry_point_adds_a_format_to_the_commands_and_the_daemon(tmp_path):
    run, folder = installed(tmp_path, FORMAT), tmp_path / "club"
    folder.mkdir()
    (folder / "night.roster").write_text("ROSTER\nAvocet\nBittern\n")
    assert "A list of names" in run("formats")
    assert run("convert", folder / "night.roster", "--to", "roster") == "ROSTER\nAvocet\nBittern"
    run("watch", folder, "--once", "--system", "swiss")
    assert list(folder.glob("out/club/pairings-*.roster"))


@pytest.mark.parametrize(("hook", "last"), [("", "Bittern"), ("roster_format", "Curlew")])
def test_a_plugins_merge_hook_decides_between_its_files(tmp_path, hook, last):
    module = FORMAT.replace("names_event=False", f"names_event=False, merge={hook!r}")
    run = installed(tmp_path, module + MERGE_HOOK)
    (older := tmp_path / "1.roster").write_text("ROSTER\nAvocet\nBittern\nCurlew\n")
    (newer := tmp_path / "2.roster").write_text("ROSTER\nAvocet\nBittern\n")
    os.utime(older, (1e9, 1e9))
    assert run("convert", older, newer, "--to", "roster").endswith(last)
