from queue import SimpleQueue

from pairwatch.cli import terminal


def test_long_work_reports_and_short_work_does_not(monkeypatch):
    said = SimpleQueue()
    monkeypatch.setattr(terminal, "say", said.put)
    monkeypatch.setattr(terminal, "_FIRST_REPORT_SECONDS", 3600)
    with terminal.working("Pairing"):
        pass
    assert said.empty()
    monkeypatch.setattr(terminal, "_FIRST_REPORT_SECONDS", 0)
    with terminal.working("Pairing"):
        assert said.get(timeout=120).startswith("Pairing: ")
