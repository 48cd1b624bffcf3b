import time
from urllib.request import ProxyHandler, build_opener

import psutil

from pairwatch.console.serving import Server


def hello(environ, start_response):
    start_response("200 OK", [("Content-Length", "2")])
    return [b"hi"]


def test_closing_frees_the_port_even_if_the_server_is_woken_meanwhile(monkeypatch):
    server = Server(hello, "127.0.0.1", 0)
    with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{server.port}/") as answer:
        assert answer.read() == b"hi"
    trigger = server._server.trigger
    wake = trigger._physical_pull

    def wake_twice():
        wake()  # as a request that has just ended does
        time.sleep(0.1)
        wake()

    monkeypatch.setattr(trigger, "_physical_pull", wake_twice)
    server.close()
    sockets = psutil.Process().net_connections()
    assert server.port not in {at.laddr.port for at in sockets if at.status == psutil.CONN_LISTEN}
