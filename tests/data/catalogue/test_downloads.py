import hashlib
import json
import lzma

import pytest

from linsep.data.catalogue.downloads import fetch
from linsep.errors import InputError
from linsep.locations import downloads_folder
from tests.data.samples import PATIENTS, assert_is_patients, csv, named

BODY = b"1,2,a\n"
ADDRESS = "/ml/machine-learning-databases/00001/t.data"


def get():
    return fetch("toy/t.data", "00001/t.data", hashlib.sha256(BODY).hexdigest())


def broken_off(handler):
    handler.begin(len(BODY))
    handler.wfile.write(BODY[:2])


@pytest.mark.parametrize("fault", [503, b"something else", broken_off])
def test_a_download_is_retried_and_then_cached(server, fault):
    server.answers[ADDRESS] = [fault, fault, BODY]
    assert get() == get() == BODY
    assert len(server.requests) == 3


def test_a_damaged_cache_is_replaced(server):
    server.answers[ADDRESS] = [BODY]
    get()
    (downloads_folder() / "toy/t.data").write_bytes(b"1,")
    assert get() == (downloads_folder() / "toy/t.data").read_bytes() == BODY


@pytest.mark.parametrize(
    ("answer", "cause", "tries"), [(404, "404", 1), (500, "500", 3), (b"other", "SHA-256", 3)]
)
def test_a_failure_says_which_file_to_put_where(server, answer, cause, tries):
    server.answers[ADDRESS] = [answer]
    with pytest.raises(
        InputError, match=f"{server.url}{ADDRESS}.*{cause}.*toy/t.data.*LINSEP_DATA"
    ):
        get()
    assert len(server.requests) == tries
    assert not list(downloads_folder().rglob("*"))


@pytest.mark.parametrize("manner", ["silence", "trickle"])
def test_a_slow_server_is_given_up(server, impatient, manner):
    server.answers[ADDRESS] = server.answers["/api/dataset?id=7"] = [getattr(server, manner)]
    for attempt in (get, lambda: named("uci:7")):
        with pytest.raises(InputError, match="timed out"):
            attempt()


@pytest.mark.parametrize(("name", "pack"), [("t.data", bytes), ("t.data.xz", lzma.compress)])
def test_a_local_copy_comes_first_and_is_checked(server, tmp_path, monkeypatch, name, pack):
    monkeypatch.setenv("LINSEP_DATA", str(tmp_path))
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy" / name).write_bytes(pack(BODY))
    assert get() == BODY
    (tmp_path / "toy" / name).write_bytes(pack(b"1,2,a\r\n"))
    with pytest.raises(InputError, match="SHA-256"):
        get()
    assert server.requests == []


def test_the_catalogue_asks_for_ucis_own_address(server):
    server.answers["/ml/machine-learning-databases/iris/iris.data"] = [503]
    with pytest.raises(InputError, match=r"503.*iris/iris\.data"):
        named("iris")


def publish(server, number, frame, roles, categorical=()):
    variables = [
        {
            "name": name,
            "role": roles.get(name, "Feature"),
            "type": "Categorical" if name in categorical else "Continuous",
        }
        for name in frame
    ]
    about = {"name": "toy", "data_url": f"{server.url}/data.csv", "variables": variables}
    about |= {"additional_info": None, "intro_paper": None}
    server.answers[f"/api/dataset?id={number}"] = [
        json.dumps({"status": 200, "data": about}).encode()
    ]
    server.answers["/data.csv"] = [csv(frame).encode()]


def test_uci_roles_are_followed_and_the_set_is_cached(server):
    frame = PATIENTS[["outcome", "age", "weight", "change", "city"]].assign(tag=[1, 2, 3] * 8)
    publish(server, 7, frame, {"outcome": "Target", "tag": "ID"})
    server.answers["/data.csv"].insert(0, 503)
    assert_is_patients(named("uci:7"))
    server.answers.clear()
    assert_is_patients(named("uci:7"))


def test_uci_categories_keep_their_kind_and_the_one_called_none(server):
    frame = PATIENTS.assign(city=["None", "Bern", "Bern"] * 8, age=[1, 2, 3, 1] * 6)
    publish(server, 7, frame, {"outcome": "Target"}, categorical=["age"])
    columns = named("uci:7").columns
    assert (columns[0].categories, columns[3].categories) == (("1", "2", "3"), ("Bern", "None"))


@pytest.mark.parametrize(
    ("path", "answer", "message"),
    [
        ("/data.csv", 503, "download failed: HTTP Error 503"),
        ("/api/dataset?id=7", 502, "download failed: HTTP Error 502"),
        ("/api/dataset?id=7", b'{"status": 404, "message": "No such set"}', "No such set"),
        ("/api/dataset?id=7", b"<html>Log in</html>", "login page"),
    ],
)
def test_uci_failures_give_the_true_cause(server, path, answer, message):
    publish(server, 7, PATIENTS, {"outcome": "Target"})
    server.answers[path] = [answer]
    with pytest.raises(InputError, match=message):
        named("uci:7")


def test_uci_sets_that_differ_from_the_literature_point_to_the_catalogue(server):
    publish(server, 16, PATIENTS.assign(Time=PATIENTS["age"]), {"outcome": "Target"})
    assert_is_patients(named("uci:16"))
    assert "`wpbc`" in named("uci:16").notes[0]
    publish(server, 60, PATIENTS, {"age": "Target", "outcome": "Other"})
    with pytest.raises(InputError, match="`bupa`"):
        named("uci:60")
    assert named("uci:60", label="outcome").X.shape == (24, 3)
