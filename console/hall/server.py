"""Switch the hall's server on and off."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import RLock

from pairwatch.console.hall.addresses import LOOPBACK, default_address, network_addresses
from pairwatch.console.hall.public import PublicPages
from pairwatch.console.serving import Server
from pairwatch.core.errors import InputError

# The first that is free, so that a printed code still works after a restart.
PORTS: Iterable[int] = range(8800, 8820)
_LIMITS = {
    "threads": 2,
    # Windows can wait on 512 sockets, and macOS opens 256 files. Further phones queue.
    "connection_limit": 180,
    # A phone looks every 15 seconds, and gives up its connection in between.
    "channel_timeout": 3,
    "cleanup_interval": 1,
    "max_request_body_size": 1024,
    "max_request_header_size": 16_384,
    "log_socket_errors": False,
}


class Hall:
    """It listens on one address of the network, and on loopback for the projector."""

    def __init__(self, folder: Callable[[], Path | None]) -> None:
        self.ip, self.port = "", 0
        self._folder = folder
        self._servers = ExitStack()
        self._switching = RLock()

    @property
    def url(self) -> str:
        """The address for the hall, or nothing while it is off."""
        return f"http://{self.ip}:{self.port}/" if self.ip else ""

    def start(self, ip: str = "") -> None:
        ip = ip or default_address().ip
        if ip not in [address.ip for address in (LOOPBACK, *network_addresses())]:
            remedy = "Connect to the hall's network, and pick its address."
            raise InputError("This computer does not have that address.", remedy)
        pages = PublicPages(self._folder)
        with self._switching:
            self.stop()
            for port in PORTS:
                with suppress(InputError), ExitStack() as opened:
                    for host in dict.fromkeys((LOOPBACK.ip, ip)):
                        server = Server(pages, host, port, **_LIMITS)
                        port = opened.enter_context(closing(server)).port
                    self._servers, self.ip, self.port = opened.pop_all(), ip, port
                    return
        raise InputError("No port is free for the hall.", "Close any other pairwatch.")

    def stop(self) -> None:
        with self._switching:
            self.ip = ""
            self._servers.close()
