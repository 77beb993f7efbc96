"""A loopback web server that misbehaves to order."""

import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append((self.path, self.headers.get("Range")))
        fault = server.faults.pop(0) if server.faults else None
        with suppress(ConnectionError):
            if isinstance(fault, int):
                self.answer(fault, b"<html>Sorry</html>", {"Retry-After": "7"} if fault == 429 else {})
            elif isinstance(fault, bytes):
                self.answer(200, fault, {})
            else:
                self.serve(fault)

    def serve(self, fault):
        body, status = self.server.body, 200
        headers = {"ETag": self.server.tag} if self.server.tag else {}
        asked = re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))
        if asked and fault != "no ranges" and self.headers.get("If-Range") in (None, self.server.tag):
            start = 0 if fault == "wrong range" else int(asked[1])
            status = 206 if start < len(body) else 416
            headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
            body = body[start:]
        if fault != "truncate unannounced":
            headers["Content-Length"] = len(body)
        if fault in ("truncate", "truncate unannounced", "stall"):
            body = body[: len(body) // 2]
        self.answer(status, body, headers)
        if fault == "stall":
            self.server.closing.wait()

    def answer(self, status, body, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(body):
    """Serves `body` once `faults` is used up: each a status, another body, or a name from `serve`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.tag, server.faults, server.requests = body, '"1"', [], []
        server.url, server.closing = f"http://127.0.0.1:{server.server_port}", threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
