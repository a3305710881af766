import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import trustme

from linsep.data.catalogue import downloads


@pytest.fixture
def server(monkeypatch, request):
    """A stand-in for UCI. `answers[path]` lists bodies, statuses or functions; the last repeats."""
    state = SimpleNamespace(answers={}, requests=[], done=threading.Event())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.requests.append(self.path)
            answers = state.answers.get(self.path, [404])
            answer = answers.pop(0) if len(answers) > 1 else answers[0]
            if callable(answer):
                answer(self)
            elif isinstance(answer, int):
                self.send_error(answer)
            else:
                self.begin(len(answer))
                self.wfile.write(answer)

        def begin(self, length):
            self.send_response(200)
            self.send_header("Content-Length", length)
            self.end_headers()

        def log_message(self, *_):
            pass

    def trickle(handler):
        handler.begin(10**6)
        while not state.done.wait(0.02) and handler.connection.send(b" "):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.handle_error = lambda *_: None  # a client that gives up breaks the pipe
        scheme = getattr(request, "param", "http")
        if scheme == "https":
            state.authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            state.authority.issue_cert("127.0.0.1").configure_cert(context)
            httpd.socket = context.wrap_socket(httpd.socket, server_side=True)
        state.url = f"{scheme}://127.0.0.1:{httpd.server_port}"
        state.silence, state.trickle = lambda _: state.done.wait(), trickle
        monkeypatch.setenv("LINSEP_UCI_URL", state.url)
        monkeypatch.delenv("LINSEP_DATA", raising=False)
        monkeypatch.setattr(downloads, "PAUSES", (0, 0))
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        yield state
        state.done.set()
        httpd.shutdown()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(downloads, "SILENCE_SECONDS", 0.2)
    monkeypatch.setattr(downloads, "ATTEMPT_SECONDS", 0.3)
