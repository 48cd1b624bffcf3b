from pairwatch.cli import terminal
from support.running import eventually


def test_long_work_reports_and_short_work_does_not(capsys, monkeypatch):
    monkeypatch.setattr(terminal, "_FIRST_REPORT_SECONDS", 3600)
    with terminal.working("Pairing"):
        pass
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(terminal, "_FIRST_REPORT_SECONDS", 0)
    with terminal.working("Pairing"):
        assert eventually(lambda: capsys.readouterr().err).startswith("Pairing: ")
