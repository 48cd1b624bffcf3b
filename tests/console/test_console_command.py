import subprocess
from urllib.request import ProxyHandler, build_opener

from support.running import COMMAND


def test_the_address_comes_first_and_a_second_console_is_refused(tmp_path):
    (tmp_path / "players.csv").write_text("name\nAnn\nBen\nCy\nDee\n")
    (tmp_path / "pairwatch.yaml").write_text("system: knockout\n")
    command = [*COMMAND, "console", str(tmp_path), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as first:
        try:
            address = first.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            with build_opener(ProxyHandler({})).open(address) as page:
                assert b"Publish round 1" in page.read()
            second = subprocess.run(command, capture_output=True, text=True, timeout=60)
        finally:
            first.terminate()
    assert (second.returncode, second.stdout) == (5, "")
    assert "already watching" in second.stderr and "Traceback" not in second.stderr
