"""A running console: the arbiter's server, and the hall's."""

from secrets import token_urlsafe

from pairwatch.console.app import MOST_REQUEST_BYTES, create_app
from pairwatch.console.guards import LOOPBACK
from pairwatch.console.hall.server import Hall
from pairwatch.console.serving import Server
from pairwatch.console.session import Session


class Console:
    """The arbiter's pages for a session, on loopback and behind a new key."""

    def __init__(self, session: Session, port: int = 0) -> None:
        self.session, self.key = session, token_urlsafe(16)
        self.hall = Hall(lambda: session.root)
        self.app = create_app(session, self.hall, self.key)
        self._server = Server(
            self.app, LOOPBACK, port, threads=6, max_request_body_size=MOST_REQUEST_BYTES
        )
        self.port = self._server.port
        self.address = f"http://{LOOPBACK}:{self.port}/{self.key}/"

    def close(self) -> None:
        self._server.close()
        self.hall.stop()
        self.session.close()
