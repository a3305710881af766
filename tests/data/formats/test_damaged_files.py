"""No damage to a file may bring anything but a data set or a message about the file."""

import random

import numpy as np
import pytest

from linsep.common.errors import InputError
from tests.data.samples import csv, measurements

FRAME = measurements(12).assign(y=[*"ab"] * 6)
HEAD = "@relation r\n@attribute 'a b' real\n@attribute s string\n@attribute c real [0, 1]\n"
SAMPLES = {
    "csv": csv(FRAME, quoting=2),
    "arff": HEAD + "@attribute y {a, 'b'} % c\n@outputs y\n@data\n" + csv(FRAME, header=False),
    "sparse arff": HEAD + "@attribute y {a,b}\n@data\n" + "{0 1, 3 b}\n{1 'x', 2 5},{1}\n" * 3,
    "libsvm": "".join(f"{n % 2} qid:1 1:{n}.5 {n + 2}:-1e-3 # c\n" for n in range(12)),
}
PIECES = [
    *"\n\r\t ,;:'\"{}%#\\?@-+.e0²٣\0\xa0\x1c\x85",
    "",
    "nan",
    "inf",
    "1e400",
    "9" * 30,
    "@data",
]


def damaged(text, rng):
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(PIECES) + text[at + rng.choice([0, 0, 1, 3, 40]) :]
    return text


def check(read, text):
    try:
        data = read(text, encoding="utf-8")
    except InputError as error:
        assert error.__cause__ is None, repr(text)  # a library's or Python's own error
    else:
        assert len(data.classes) > 1 and not np.isinf(data.X).any(), repr(text)


@pytest.mark.parametrize("kind", SAMPLES)
def test_random_damage(read, kind):
    rng = random.Random(0)
    for _ in range(100):
        check(read, damaged(SAMPLES[kind], rng))


@pytest.mark.parametrize("piece", ["'", "\\'", "{", "1:", "1", " ", "_"])
@pytest.mark.parametrize("kind", ["arff", "libsvm"])
def test_long_runs_end(read, kind, piece):
    lines = SAMPLES[kind].split("\n")
    for at in (1, 9):
        check(read, "\n".join([*lines[:at], lines[at] + piece * 50_000, *lines[at + 1 :]]))
