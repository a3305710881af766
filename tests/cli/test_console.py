import io
import sys

import pandas as pd
from rich.text import Text

from linsep.cli.console import guarded_output, plain_console, table
from linsep.common.errors import InputError
from linsep.store.csv_text import write_csv

CODES = "a\x1b[2J\x9b\x07\rb"
SPELT = r"a\x1b[2J\x9b\x07\x0db"


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_no_escape_code_of_a_users_reaches_the_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stdout", terminal := Terminal())
    monkeypatch.setattr(sys, "stderr", terminal)
    with guarded_output():
        print(CODES)
        print(CODES, file=sys.stderr)
        plain_console().print(table([CODES], [[CODES]]))
        plain_console().print(Text("c\x1b[2J"))
        write_csv(pd.DataFrame({"class": [CODES]}), sys.stdout)
    shown = terminal.getvalue()
    assert shown.count(SPELT) == 5
    assert "\x1b[2J" not in shown
    assert "\x1b[1m" in shown  # the table's own bold header
    assert str(InputError(CODES)) == SPELT


def test_redirected_data_is_unchanged_and_in_utf_8_whatever_the_code_page(monkeypatch):
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    with guarded_output():
        write_csv(pd.DataFrame({"class": ["良性\x1b"]}), sys.stdout)
    pipe.flush()
    assert pipe.buffer.getvalue().decode().split() == ["class", "良性\x1b"]
