"""The guards of the console that each test starts. Every route of the app is tried."""

from http.client import HTTPConnection

import psutil
import pytest

from pairwatch.core.validate import MAX_BYTES
from support.running import eventually
from support.uploads import upload, users_files

MARKUP = "<b id=x>'Ann' & \"Co\"</b>"
QUOTED = '"' + MARKUP.replace('"', '""') + '"'
PLAYERS = f"name,rating,club\n{QUOTED},2000,{QUOTED}\nBen,1900,\nCy,1800,\nDee,1700,\n"
FILES = {
    "players.csv": PLAYERS,
    "results.csv": f"round,white,black,result\n1,{QUOTED},Cy,1-0\n1,Dee,Ben,0-1\n",
    "pairwatch.yaml": "system: swiss\nrounds: 3\n",
}


@pytest.fixture
def root(open_folder):
    root = open_folder(FILES)
    eventually((root / "out/index.html").exists)
    return root


def routes(console, method, event="club"):
    """A path, without the key, for each route that takes this method."""
    known = {
        "command": "publish",
        "file": "standings.json",
        "name": event,
        "filename": "console.css",
    }
    found = [
        rule.build({argument: known.get(argument, 1) for argument in rule.arguments})[1][1:]
        for rule in console.app.url_map.iter_rules()
        if method in rule.methods
    ]
    assert len(found) > 5
    return found


def every_request(console):
    return [(method, path) for method in ("GET", "POST") for path in routes(console, method)]


def everything(console, *folders):
    paths = [path for folder in folders for path in folder.rglob("*")]
    files = {path: path.is_file() and path.stat().st_mtime_ns for path in paths}
    return files, console.session.root, console.hall.url


def test_only_loopback_is_listened_on(console):
    sockets = psutil.Process().net_connections()
    listening = {tuple(at.laddr) for at in sockets if at.status == psutil.CONN_LISTEN}
    assert listening == {("127.0.0.1", console.port)}


def test_every_route_needs_the_key(console, client, root):
    client.get()  # whatever cookie this earns must not stand in for the key
    for method, path in every_request(console):
        for key in ("", f"/{console.key[:-1]}", f"/{console.key}x", f"/{console.key.swapcase()}"):
            reply = client.request(method, f"{key}/{path}", follow=False)
            assert (reply.status, console.key in reply.text) == (403, False), path


def test_every_route_checks_host_and_origin(console, client, root, home):
    before = everything(console, root, home)
    foreign = [
        {"Host": f"example.org:{console.port}"},
        {"Host": f"127.0.0.1.example.org:{console.port}"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ]
    for method, path in every_request(console):
        for headers in foreign:
            assert client.request(method, path, headers=headers).status == 403, (path, headers)
    assert everything(console, root, home) == before
    assert client.get(headers={"Origin": f"http://127.0.0.1:{console.port}"}).status == 200


def test_no_get_changes_anything(console, client, root, home):
    before = everything(console, root, home)
    fields = f"?parent={home.as_posix()}&name=New&address=127.0.0.1&key=rounds&value=9&entrant=1"
    for _, path in every_request(console):
        for method in ("GET", "HEAD"):
            assert client.request(method, path + fields).status < 500, path
    console.session.change(lambda: None)
    assert everything(console, root, home) == before


def test_an_empty_form_is_refused_without_a_fault(console, client, root):
    for path in sorted(routes(console, "POST"), key=lambda path: path.startswith("start")):
        assert client.post(path).status < 500, path


def test_names_stay_text_on_every_screen(console, client, root):
    trf = f"012 {MARKUP}\n" + "".join(f"001 {n:4}      {f'Entrant {n}':33}\n" for n in (1, 2))
    pages = [upload(client, {"named.trf": trf}), client.post("add/names", {"names": MARKUP})]
    pages += [upload(client, {"bad.csv": f"name,rating\nAnn,{QUOTED}\n"})]
    pages += [client.post("add/names", {"names": f"</textarea>{MARKUP}\t{MARKUP}\n" * 2})]
    pages += [client.get(f"start/browse?path={MARKUP.replace('&', '')}")]
    assert MARKUP in [event.title for event in console.session.events]
    assert all("<b id=x>" in page.words for page in pages)
    for event in console.session.events:
        pages += [client.get(path) for path in routes(console, "GET", event.folder)]
    for page in pages:
        if page.headers.get_content_type() == "text/html":
            assert not page.soup.select("#x"), page.soup.title
            assert "default-src 'none'" in page.headers["Content-Security-Policy"]


def test_an_upload_stays_in_the_folder(client, open_folder, tmp_path):
    root = open_folder({})
    names = ["../a.csv", r"..\\..\\b.csv", f"{tmp_path}/c.csv", "out/d.csv", "e.csv:stream"]
    upload(client, dict.fromkeys(names, PLAYERS))
    assert users_files(root).keys() == {"a.csv", "b.csv", "c.csv", "d.csv", "e.csv-stream"}
    for fields in ({"title": ".."}, {"title": "out"}, {"title": ".pairwatch"}, {"event": ".."}):
        assert upload(client, {"f.csv": PLAYERS}, **fields).status in (404, 422)
    assert list(tmp_path.iterdir()) == [root] and not list(root.rglob("f.csv"))


def test_an_upload_takes_no_reserved_name(client, root):
    before = users_files(root)
    names = ["pairwatch.yaml", "PAIRWATCH.YML.txt", "pairwatch-console.yaml", "pairwatch.yaml. "]
    names += ["console-results-club.csv", ".hidden.csv", ".pairwatch", "out", "..", "~$list.csv"]
    names += ["nul.csv", "COM1", "desktop.ini", "run.exe", "x" * 300 + ".csv"]
    for name in names:
        assert upload(client, {name: PLAYERS}).status == 422, name
    assert users_files(root) == before


def test_an_upload_replaces_nothing(client, root):
    before = users_files(root)
    for name in ("players.csv", "Players.CSV", "players.csv."):
        assert (
            upload(
                client, {name: f"{PLAYERS}Eve {name},1500,\n" + "\n" * len(users_files(root))}
            ).status
            == 200
        )
    after = users_files(root)
    assert before.items() < after.items() and len({name.casefold() for name in after}) == 6


def test_the_limits_hold(console, client, root):
    before = users_files(root)
    crowd = "name\n" + "".join(f"Entrant {number}\n" for number in range(10_100))
    assert upload(client, {"crowd.csv": crowd}).status == 413
    assert client.post("add/names", {"names": crowd}).status == 413
    # The refusal comes before any of the body is sent.
    connection = HTTPConnection("127.0.0.1", console.port, timeout=30)
    connection.request("POST", f"/{console.key}/add/files", None, {"Content-Length": 2 * MAX_BYTES})
    assert connection.getresponse().status == 413
    connection.close()
    assert users_files(root) == before
