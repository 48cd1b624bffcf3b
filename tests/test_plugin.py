"""The manual's example of an added format, installed as another package would be."""

import os
import re
import subprocess

from support.running import COMMAND
from support.shared import ROOT


def test_an_entry_point_adds_a_format_to_the_commands_and_the_daemon(tmp_path):
    manual = (ROOT / "docs" / "api.md").read_text("utf-8")
    site, folder = tmp_path / "site", tmp_path / "club"
    (info := site / "roster_format-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: roster-format\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[pairwatch.formats]\nroster = roster_format:FORMAT\n")
    (site / "roster_format.py").write_text(re.findall(r"(?s)```python\n(.*?)```", manual)[-1])
    folder.mkdir()
    (folder / "night.roster").write_text("ROSTER\nAvocet\nBittern\n")
    paths = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))

    def run(*arguments):
        environment = {**os.environ, "PYTHONPATH": paths}
        return subprocess.check_output([*COMMAND, *arguments], env=environment, text=True)

    assert "A list of names" in run("formats")
    assert run("convert", folder / "night.roster", "--to", "roster") == "ROSTER\nAvocet\nBittern"
    run("watch", folder, "--once", "--system", "swiss")
    assert list(folder.glob("out/club/pairings-*.roster"))
