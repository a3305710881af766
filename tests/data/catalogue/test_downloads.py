import hashlib
import json
import lzma

import certifi
import numpy as np
import pytest
import ucimlrepo.fetch

from linsep.common.errors import InputError
from linsep.common.locations import downloads_folder
from linsep.data.catalogue.downloads import fetch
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
    file = "data_banknote_authentication.txt"
    server.answers[f"/ml/machine-learning-databases/00267/{file}"] = [503]
    with pytest.raises(InputError, match=f"503.*banknote/{file}"):
        named("banknote")


def publish(server, number, frame, roles, categorical=(), **declared):
    variables = [
        {
            "name": name,
            "role": roles.get(name, "Feature"),
            "type": "Categorical" if name in {"city", "outcome", *categorical} else "Continuous",
            **declared.get(name, {}),
        }
        for name in frame
    ]
    about = {"name": "toy", "data_url": f"{server.url}/data.csv", "variables": variables}
    about |= {"num_instances": len(frame), "additional_info": None, "intro_paper": None}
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


def test_other_threads_see_ucimlrepo_unchanged_during_a_fetch(server):
    publish(server, 7, PATIENTS, {"outcome": "Target"})
    before, during, (table,) = dict(vars(ucimlrepo.fetch)), {}, server.answers["/data.csv"]

    def answer(handler):
        during.update(vars(ucimlrepo.fetch))
        handler.begin(len(table))
        handler.wfile.write(table)

    server.answers["/data.csv"] = [answer]
    assert_is_patients(named("uci:7"))
    assert during == before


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
        ("/api/dataset?id=7", b"[]", "login page"),
        (
            "/api/dataset?id=7",
            b'{"status": 200, "data": {"name": "", "data_url": null}}',
            "no table",
        ),
        ("/data.csv", csv(PATIENTS.drop(columns="age")).encode(), "declared column.*'age'"),
        ("/data.csv", csv(PATIENTS[:20]).encode(), "has 20 rows, and UCI declares 24"),
        ("/data.csv", csv(PATIENTS).encode().rpartition(b",")[0], "cut short"),
        ("/data.csv", b"<html>\nLog in\n</html>", "login page"),
    ],
)
def test_uci_failures_give_the_true_cause(server, path, answer, message):
    publish(server, 7, PATIENTS, {"outcome": "Target"})
    server.answers[path] = [answer]
    with pytest.raises(InputError, match=message):
        named("uci:7")
    assert not list(downloads_folder().rglob("*"))


def test_a_column_or_rows_that_uci_does_not_declare_are_noted(server):
    publish(server, 7, PATIENTS[:20], {"outcome": "Target"})
    server.answers["/data.csv"] = [csv(PATIENTS.assign(extra=PATIENTS["age"] ** 2)).encode()]
    for data in (named("uci:7"), named("uci:7")):  # the second comes from the cache
        assert_is_patients(data)
        assert "UCI does not declare it: 'extra'" in " ".join(data.notes)
        assert "It has 24 rows, though UCI declares 20." in data.notes
    assert len(server.requests) == 2


def test_a_damaged_copy_of_a_uci_set_is_fetched_again(server):
    publish(server, 7, PATIENTS, {"outcome": "Target"})
    named("uci:7")
    (path,) = (downloads_folder() / "uci").iterdir()
    path.write_bytes(path.read_bytes()[:-9])
    assert_is_patients(named("uci:7"))
    assert len(server.requests) == 4


def test_uci_sets_that_differ_from_the_literature_point_to_the_catalogue(server):
    publish(server, 16, PATIENTS.assign(Time=PATIENTS["age"]), {"outcome": "Target"})
    assert_is_patients(named("uci:16"))
    assert "`wpbc`" in named("uci:16").notes[0]
    publish(server, 60, PATIENTS, {"age": "Target", "outcome": "Other"})
    with pytest.raises(InputError, match="`bupa`"):
        named("uci:60")
    assert named("uci:60", label="outcome").X.shape == (24, 3)


def test_uci_declared_categories_are_never_folded_retyped_or_read_as_missing(server):
    codes = ["01", "1", "1.0", "NA", "None", "a", "A", "?"]
    frame = PATIENTS.assign(city=codes * 3, change=["y", "Y", "?", "NaN"] * 6)
    frame["outcome"] = ["hid", "hId", "NA"] * 8
    declared = {"city": {"missing_values": "no"}, "change": {"type": "Binary"}}
    publish(server, 7, frame, {"outcome": "Target"}, **declared)
    data = named("uci:7")
    assert [data.classes[code] for code in data.y] == frame["outcome"].tolist()
    assert [data.columns[3].categories[int(code)] for code in data.X[:, 3]] == codes * 3
    assert set(data.columns[2].categories) == {"y", "Y"}
    assert np.isnan(data.X[:, 2]).tolist() == [False, False, True, True] * 6


def test_uci_declared_numbers_are_never_retyped_unasked(server):
    frame = PATIENTS.assign(age=[" 31", "?", "old", "2e1"] * 6)
    publish(server, 7, frame, {"outcome": "Target"})
    with pytest.raises(InputError, match=r"row 4, column 'age'.*'old'.*`nominal:`"):
        named("uci:7")
    np.testing.assert_array_equal(named("uci:7", missing="old").X[:4, 0], [31, np.nan, np.nan, 20])
    assert "old" in named("uci:7", nominal="age").columns[0].categories
    assert named("uci:7", drop=1).columns[0].name == "weight"


@pytest.mark.parametrize(("number", "name"), [(16, "wdbc"), (27, "australian"), (1, "abalone-19")])
def test_a_uci_set_shares_its_origin_with_the_catalogues_of_the_same_subjects(server, number, name):
    for each in (number, 7):
        publish(server, each, PATIENTS, {"outcome": "Target"})
    assert named(f"uci:{number}").origin == named(name).origin != named("uci:7").origin


@pytest.mark.parametrize("server", ["https"], indirect=True)
@pytest.mark.parametrize("trusted_by", ["certifi", "system", "neither"])
def test_certificates_come_from_certifi_where_the_system_has_none(
    server, trusted_by, tmp_path, monkeypatch
):
    """Python from python.org on macOS points OpenSSL to a file and a folder that do not exist."""
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "certs"))
    server.authority.cert_pem.write_to_path(tmp_path / f"{trusted_by}.pem")
    if trusted_by == "certifi":
        monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "certifi.pem"))
    server.answers[ADDRESS] = [BODY]
    publish(server, 7, PATIENTS, {"outcome": "Target"})
    if trusted_by == "neither":
        with pytest.raises(InputError, match="CERTIFICATE_VERIFY_FAILED"):
            get()
    else:
        assert get() == BODY
        assert_is_patients(named("uci:7"))
