"""A console on a free loopback port, and an HTTP client that talks only to it."""

from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from urllib.parse import quote, urlencode

from bs4 import BeautifulSoup


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    data: bytes

    @property
    def text(self):
        return self.data.decode()

    @property
    def soup(self):
        return BeautifulSoup(self.data, "lxml")

    @property
    def words(self):
        return " ".join(self.soup.get_text(" ").split())


class Client:
    """A path is taken after the key, unless it begins with a slash."""

    def __init__(self, console):
        self.console, self._cookie = console, ""

    def request(self, method, path="", body=None, headers=None, follow=True):
        path = path if path.startswith("/") else f"/{self.console.key}/{path}"
        connection = HTTPConnection("127.0.0.1", self.console.port, timeout=60)
        sent = {"Cookie": self._cookie, **(headers or {})}
        connection.request(method, quote(path, "/?&=%+"), body, sent)
        answer = connection.getresponse()
        reply = Reply(answer.status, answer.headers, answer.read())
        connection.close()
        self._cookie = reply.headers.get("Set-Cookie", self._cookie).partition(";")[0]
        if follow and (target := reply.headers["Location"]):
            own = target.removeprefix(f"http://127.0.0.1:{self.console.port}")
            return self.get(own.partition("#")[0])
        return reply

    def get(self, path="", **options):
        return self.request("GET", path, **options)

    def post(self, path, fields=(), headers=None, follow=True):
        headers = {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})}
        return self.request("POST", path, urlencode(fields, doseq=True), headers, follow)

    def press(self, page, label):
        """Send the form of the button with this label, on a page that was fetched earlier."""
        (button,) = (b for b in page.soup("button") if b.get_text(strip=True) == label)
        form = button.find_parent("form")
        fields = [*form("input", type="hidden"), *([button] if button.get("name") else [])]
        return self.post(form["action"], [(field["name"], field["value"]) for field in fields])

    def type_results(self, event, result):
        """Give every board of the current round this result."""
        form = self.get(f"events/{event}/results").soup.find("form", id="results")
        fields = {field["name"]: field["value"] for field in form.select("input[name]")}
        typed = {field["name"]: result for field in form.select(".line:not([hidden]) input.result")}
        return self.post(form["action"], fields | typed)
