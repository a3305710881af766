import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from linsep.data.catalogue import downloads
from linsep.data.loading import load
from linsep.data.spec import DataSpec
from linsep.errors import InputError


@pytest.fixture
def read(tmp_path):
    """Write text or bytes to a file (None if it is there already), and load it."""

    def read(content, name="data.csv", **options):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load(DataSpec(path=name, **options), tmp_path)

    return read


@pytest.fixture
def refusal(read):
    """As `read`, for a file that must be refused: gives the message."""

    def refusal(*arguments, **options):
        with pytest.raises(InputError) as caught:
            read(*arguments, **options)
        return str(caught.value)

    return refusal


@pytest.fixture
def server(monkeypatch):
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
        state.url = f"http://127.0.0.1:{httpd.server_port}"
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
