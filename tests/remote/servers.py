"""Real servers for tests, all on this computer: a web site, Radicale and gnome-keyring."""

import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import trustme


@dataclass
class Request:
    method: str
    path: str
    """With its query."""
    headers: Message
    body: bytes
    status: int | None = None


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # Clients hang up on purpose.
        with suppress(OSError):
            super().handle()

    def answer(self):
        site = self.server.site
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.seen = Request(self.command, self.path, self.headers, body)
        site.requests.append(self.seen)
        routes = site.routes
        route = routes.get(self.path) or routes.get(urlsplit(self.path).path) or routes.get("*")
        if route:
            route(self)
        else:
            self.reply(404)

    do_GET = do_PROPFIND = do_REPORT = answer  # noqa: N815

    def reply(self, status, body=b"", headers=None):
        self.seen.status = status
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Site:
    """A context manager. Any path's reply can be set at any time; others get 404, or the reply for "*".

    With `tls`, the certificate comes from an authority of its own, which a client trusts only if
    REQUESTS_CA_BUNDLE names the file that `trust` wrote.
    """

    def __init__(self, tls=False, host="127.0.0.1"):
        self.host, self.routes, self.requests = host, {}, []
        self._authority = trustme.CA() if tls else None
        self._closing = threading.Event()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site, self.port = self, self._server.server_port
        if self._authority:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self._authority.issue_cert(self.host).configure_cert(context)
            self._server.socket = context.wrap_socket(
                self._server.socket, server_side=True, do_handshake_on_connect=False
            )
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        """Go offline."""
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()

    def url(self, path="/"):
        return f"{'https' if self._authority else 'http'}://{self.host}:{self.port}{path}"

    def trust(self, file):
        self._authority.cert_pem.write_to_path(file, append=True)
        return str(file)

    def set(self, path, body="", *, status=200, content_type="text/html", headers=None, needs=None):
        """Returns the address. An ETag or Last-Modified in `headers` gives 304 when it is sent back.

        A request without the headers in `needs` gets 401.
        """
        data = body.encode() if isinstance(body, str) else body
        sent = {"Content-Type": content_type, **(headers or {})}
        conditions = {"If-None-Match": sent.get("ETag"), "If-Modified-Since": sent.get("Last-Modified")}

        def route(handler):
            if any(handler.headers[name] != value for name, value in (needs or {}).items()):
                handler.reply(401, headers={"WWW-Authenticate": 'Basic realm="site"'})
            elif any(value and handler.headers[name] == value for name, value in conditions.items()):
                handler.reply(304)
            else:
                handler.reply(status, data, sent)

        return self.handle(path, route)

    def redirect(self, path, target, status=302):
        return self.set(path, status=status, headers={"Location": target})

    def raw(self, path, start, then=b"", pause=0.0):
        """Send these very bytes and hang up, or go on to repeat `then` for ever."""

        def route(handler):
            handler.close_connection = True
            handler.wfile.write(start)
            while then and not self._closing.wait(pause):
                handler.wfile.write(then)

        return self.handle(path, route)

    def hang(self, path):
        """Accept the request and never answer."""
        return self.raw(path, b"", b"\n", pause=3600)

    def handle(self, path, route):
        """`route` gets the handler, with the request in `seen`, and calls its `reply`."""
        self.routes[path] = route
        return self.url(path)
