import gzip
import socket
from http.client import HTTPConnection
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest
import segno

from pairwatch.cli.commands import console as command
from pairwatch.console.hall import addresses, server
from pairwatch.console.hall.public import PublicPages
from support.console import Reply
from support.running import eventually, pairwatch

FILES = {
    "Été à Plzeň/players.csv": "name,rating\nAnn,2000\nBen,1900\nCy,1800\nDee,1700\n",
    "pairwatch.yaml": "system: swiss\nrounds: 3\n",
}
EVENT, PAGE = "été-à-plzeň", "/%C3%A9t%C3%A9-%C3%A0-plze%C5%88/"


@pytest.fixture
def root(open_folder):
    root = open_folder(FILES)
    eventually((root / "out/index.html").exists)
    return root


@pytest.fixture
def phone(console, client, root, monkeypatch):
    monkeypatch.setattr(server, "PORTS", [0])
    monkeypatch.setitem(server._LIMITS, "channel_timeout", 600)  # a busy machine is no idle phone
    client.post("hall/on", {"address": "127.0.0.1"})

    def ask(path, method="GET", **headers):
        connection = HTTPConnection("127.0.0.1", console.hall.port, timeout=30)
        connection.request(method, path, headers={k.replace("_", "-"): headers[k] for k in headers})
        answer = connection.getresponse()
        reply = Reply(answer.status, answer.headers, answer.read())
        connection.close()
        return reply

    return ask


def test_it_is_off_by_default(console, client, root):
    assert "Off" in client.get("hall").words
    assert not (console.hall.url or console.hall.port)


def test_it_serves_the_pages_and_can_be_switched_off(console, client, root, phone):
    assert phone("/").data == (root / "out/index.html").read_bytes()
    page = phone("/" + phone("/").soup.select_one("li a")["href"])
    assert page.data == phone(PAGE).data == (root / "out" / EVENT / "index.html").read_bytes()
    assert phone(PAGE[:-1]).headers["Location"] == PAGE
    head = phone(PAGE, "HEAD")
    assert (head.data, int(head.headers["Content-Length"])) == (b"", len(page.data))

    poster, url = client.get("hall/poster"), f"http://127.0.0.1:{console.hall.port}/"
    assert url in poster.words and console.key not in poster.words
    assert poster.soup.img["src"] == segno.make_qr(url, error="m").svg_data_uri(
        omitsize=True, light="#fff"
    )

    client.press(client.get("hall"), "Switch off")
    assert console.hall.port not in {at.laddr.port for at in _listening()}


def _listening():
    return [at for at in psutil.Process().net_connections() if at.status == psutil.CONN_LISTEN]


def test_an_unchanged_page_is_not_sent_again(root, phone):
    first = phone(PAGE, Accept_Encoding="gzip, br")
    path, tag = root / "out" / EVENT / "index.html", first.headers["ETag"]
    assert gzip.decompress(first.data) == path.read_bytes()
    assert phone(PAGE, Accept_Encoding="gzip;q=0").data == path.read_bytes()
    again = phone(PAGE, If_None_Match=tag)
    assert (again.status, again.data) == (304, b"")
    (root / "Été à Plzeň/players.csv").write_text("name\nAnn\nBen\nCy\nDee\nEve\nFay\n")
    eventually(lambda: b"Fay" in phone(PAGE, If_None_Match=tag).data)


def test_it_serves_nothing_else(console, root, phone):
    (root / "out/mine").mkdir()
    (root / "out/mine/index.html").write_text("A page of the arbiter's own.")
    files = [path for path in root.rglob("*") if path.name != "index.html" and path.is_file()]
    assert {"status.txt", "pairings.json", "journal.jsonl"} <= {path.name for path in files}
    paths = [
        "/mine/",
        "/mine/index.html",
        "/out/",
        "/../",
        "/%2e%2e/index.html",
        "/..%5c/",
        "/%00/",
    ]
    paths += [f"/{console.key}/", "/static/console.css", "/start", "/version", "/.pairwatch/"]
    for path in files:
        inner = path.as_uri().removeprefix(root.as_uri())
        paths += [inner, inner.removeprefix("/out"), f"/..{inner}", f"{PAGE}../..{inner}"]
    assert {phone(path).status for path in paths} == {404}
    for method in ("POST", "PUT", "DELETE", "PATCH", "OPTIONS", "TRACE"):
        assert phone(PAGE, method).status == 405


@pytest.mark.only_on("linux", "darwin", reason="Windows lets few users make links")
def test_it_follows_no_link(root, phone, tmp_path):
    (tmp_path / "index.html").write_bytes(phone(PAGE).data)
    (root / "out/folder").symlink_to(tmp_path)
    (root / "out/file").mkdir()
    (root / "out/file/index.html").symlink_to(tmp_path / "index.html")
    assert phone("/folder/").status == phone("/file/").status == 404


def test_another_folder_is_not_shown_unasked(console, client, phone, home):
    assert "The hall is off" in client.post("start/new", {"parent": home, "name": "Other"}).words
    assert not console.hall.url


def test_a_taken_port_gives_way_to_the_next(console, monkeypatch):
    monkeypatch.setattr(server, "PORTS", [console.port, 0])
    console.hall.start("127.0.0.1")
    assert console.hall.port not in (0, console.port)


def test_the_halls_wifi_comes_first_and_a_public_address_is_never_the_default(monkeypatch):
    own = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "100.64.1.2", "eth1": "10.0.0.2"}
    own |= {"eth2": "169.254.3.4", "unplugged": "10.0.0.3", "Wi-Fi": "192.168.1.20"}
    entry = lambda ip: [SimpleNamespace(family=socket.AF_INET, address=ip)]  # noqa: E731
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: entry(own[name]) for name in own})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"unplugged": SimpleNamespace(isup=False)})
    found = [address.interface for address in addresses.network_addresses()]
    assert found == ["Wi-Fi", "eth1", "docker0", "eth0"]
    del own["Wi-Fi"], own["eth1"]
    assert addresses.default_address() == addresses.LOOPBACK


def test_only_an_offered_address_is_taken(console, client):
    assert client.post("hall/on", {"address": "everywhere"}).status == 422
    assert not console.hall.url


def test_the_page_refreshes_itself_by_its_etag(console, phone, page, monkeypatch):
    statuses, answer = [], PublicPages._answer

    def noted(pages, request):
        reply = answer(pages, request)
        statuses.append(reply[0])
        return reply

    monkeypatch.setattr(PublicPages, "_answer", noted)
    page.goto(console.hall.url + PAGE[1:])
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    eventually(lambda: len(statuses) > 1)
    assert statuses[:2] == ["200 OK", "304 Not Modified"]


def test_the_option_switches_it_on(tmp_path, monkeypatch):
    monkeypatch.setattr(addresses, "network_addresses", list)
    monkeypatch.setattr(server, "PORTS", [0])
    monkeypatch.setattr(command, "signal", Mock())
    ports = []

    def look_and_stop(seconds):
        ports.extend(at.laddr.port for at in _listening())
        raise KeyboardInterrupt

    monkeypatch.setattr(command, "time", SimpleNamespace(sleep=look_and_stop))
    ran = pairwatch("console", tmp_path, "--hall", "--no-browser")
    (hall,) = (port for port in ports if f":{port}/" not in ran.text)
    assert f"http://127.0.0.1:{hall}/" in ran.messages and "No local network" in ran.messages
    assert not _listening()
