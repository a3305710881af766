# ruff: noqa: E501
from pathlib import Path

import pytest

from linsep.common.errors import InputError
from linsep.data.catalogue.entries import ENTRIES, SUITES, TABLES, expand_suite
from linsep.data.catalogue.listing import dataset_rows, suite_rows
from linsep.data.loading import expand, load
from linsep.data.spec import DataSpec
from tests.data.samples import named

# name, rows, features, nominal features, missing values, rows that repeat an earlier one with
# its label, fingerprint, and the size of each class (of two, the positive one is second)
EXPECTED = """
abalone-19           4177   8  1    0   0  e11266ab82f09b9b  4145 32
abalone-old          4177   8  1    0   0  ed8b323a19a204f6  2096 2081
australian            690  14  0    0   0  e78ca5625c2969bd  383 307
bands                 365  19  0    0   0  27e9864731a1e171  230 135
breast                699   9  0   16 236  924b69f538c47403  458 241
bupa                  345   6  0    0   4  8b88ca07da681aee  200 145
car                  1728   6  6    0   0  e5286a74b22fd219  384 69 1210 65
car-vgood            1728   6  6    0   0  32775d426963fb6c  1663 65
cmc                  1473   9  1    0  48  d5f7c72ca5ac08b1  629 333 511
cmc-use              1473   9  1    0  83  52665c676de2e90b  629 844
colic                 368  20 13 1923  13  32bcab956499ad6f  232 136
crime-high           1994 100  0    1   0  2e829cdc595fa922  1001 993
crime-top            1994 100  0    1   0  8269124dfd9a6046  1844 150
dermatology           366  34  0    8   0  64380bc4107f6ae8  52 72 49 20 112 61
ecoli                 336   7  0    0   0  90357d781fda9438  143 77 2 2 35 20 5 52
ecoli-cp              336   7  0    0   0  cf1563c43faf57f2  193 143
ecoli-imu             336   7  0    0   0  e217391b98521b7d  301 35
fertility             100   9  0    0   0  355aa5808c024409  88 12
flare-any            1066  10  3    0 751  84722f024f597416  865 201
flare-m              1066  10  3    0 802  7c614f61ab80beab  1030 36
german               1000  24  0    0   0  72aab8f1248d4b06  700 300
glass                 214   9  0    0   1  8d213fbbb4e0c80a  70 76 17 13 9 29
glass-headlamp        214   9  0    0   1  8b221140332887f4  185 29
glass-window          214   9  0    0   1  9f8bb115f20ce2b5  51 163
haberman              306   3  0    0  17  0ce0c7f229657149  225 81
heart                 270  13  0    0   0  0b15cb135652d0ab  150 120
hepatitis             155  19  0  167   0  fc222334ac79ef51  123 32
hypothyroid          3163  25 18 5329  77  1b6d55e2ade72939  3012 151
ilpd                  579  10  0    0  13  2a445e29c08cc876  414 165
ionosphere            351  34  0    0   1  7a5414626fc7ac8f  225 126
iris                  150   4  0    0   3  43a61718d7acfcdc  50 50 50
libras                360  90  0    0  30  34272104aa1d6919  24 24 24 24 24 24 24 24 24 24 24 24 24 24 24
libras-1              360  90  0    0  30  f043e2cb6c6569db  336 24
ljubljana             286   9  8    9  14  2d3db6e9a5e7fe7a  201 85
mammographic          830   5  2    0 266  be60485c361d8191  427 403
musk                  476 166  0    0   0  6a777a1e366cbd3e  269 207
newthyroid            215   5  0    0   0  4acadebceeadeafe  150 35 30
newthyroid-hyper      215   5  0    0   0  7d5a5d6af3d35e6f  180 35
optdigits            5620  64  0    0   0  2c339ae24557d30c  554 571 557 572 568 558 558 566 554 562
optdigits-8          5620  64  0    0   0  4579f44ba0e3664d  5066 554
pageblocks           5472  10  0    0  66  1da557d9b2f54644  4913 329 28 87 115
pageblocks-nontext   5472  10  0    0  69  c213ed756600fb50  4913 559
pendigits           10992  16  0    0   0  098c84bcd0900210  1143 1143 1144 1055 1144 1055 1056 1142 1055 1055
pendigits-5         10992  16  0    0   0  3cfae04ab1a49e44  9937 1055
phishing             1250   9  0    0 587  cad58a42aeaef972  702 548
promoters             106  57 57    0   0  d617f5698e14d526  53 53
satimage             6435  36  0    0   0  9e7c28a6032b9c57  1533 703 1358 626 707 1508
satimage-4           6435  36  0    0   0  60057134fd2b26eb  5809 626
segment              2310  19  0    0 224  ad1352b85637dacf  330 330 330 330 330 330 330
segment-brick        2310  19  0    0 224  106acb446f91f1b1  1980 330
sonar                 208  60  0    0   0  fea54f170fe59e1d  97 111
soybean               683  35 35 2337  52  30f8f0d36ead2ef1  16 91 44 20 20 92 44 20 14 15 20 20 91 8 20 88 20 20 20
spambase             4601  57  0    0 391  abf399a000ff619b  2788 1813
spectf                267  44  0    0   0  768ca11287711aef  212 55
splice               3190  60 60    0 184  5173ff20d9f6c764  767 768 1655
splice-junction      3190  60 60    0 184  fb63b8cca1bc4efc  1655 1535
tae                   151   5  2    0  41  a113dde1d3063821  49 50 52
transfusion           748   3  0    0 215  b38ab6dd9f269038  570 178
vehicle               846  18  0    0   0  24df1feac805d80b  218 212 217 199
vehicle-car           846  18  0    0   0  515f0c014f41ca07  417 429
vertebral             310   6  0    0   0  64247b1ef95c2812  210 100
votes                 435  16  0    0  93  07ed37d2c3fc4f73  267 168
vowel                 990  10  0    0   0  7a737eb73bee4078  90 90 90 90 90 90 90 90 90 90 90
vowel-0               990  10  0    0   0  48fd55f1bb83fd5d  900 90
wdbc                  569  30  0    0   0  eb2526b0a13a0cfb  357 212
wine                  178  13  0    0   0  e833a24ce52b258a  59 71 48
wine-bad             4898  11  0    0 937  ec7c468b0a4d7cdb  4715 183
wine-good            1599  11  0    0 240  ab469d6f5aff8167  744 855
winered              1599  11  0    0 240  658cf5ef838cedf7  10 53 681 638 199 18
yeast                1484   8  0    0  31  edce16ecc3ac398b  463 5 35 44 51 163 244 429 20 30
yeast-me2            1484   8  0    0  31  03e3663a814e1edb  1433 51
yeast-nuc            1484   8  0    0  31  5e0c8e0714215b34  1055 429
zoo                   101  16  0    0  42  b64a65df9242d677  4 20 13 8 41 10 5
"""
FACTS = {name: facts for name, *facts in map(str.split, EXPECTED.strip().splitlines())}


@pytest.mark.parametrize("name", FACTS)
def test_a_set_is_as_published_and_needs_no_files(name, monkeypatch):
    monkeypatch.delenv("LINSEP_DATA", raising=False)
    data = named(name)
    nominal = sum(column.categories is not None for column in data.columns)
    distinct = {(row.tobytes(), code) for row, code in zip(data.X, data.y, strict=True)}
    repeats = len(data.y) - len(distinct)
    found = [*data.X.shape, nominal, data.missing_cells, repeats, data.fingerprint]
    assert [str(fact) for fact in (*found, *data.class_counts)] == FACTS[name]
    assert list(data.X.shape) == ENTRIES[name].table.shape


@pytest.mark.parametrize(
    ("suite", "size"), [("binary", 35), ("imbalanced", 17), ("multiclass", 22), ("ulstsvm", 10)]
)
def test_no_two_sets_of_a_suite_share_an_origin(suite, size, tmp_path):
    specs = expand(DataSpec.from_text(f"suite:{suite}"), tmp_path)
    sets = [load(spec, tmp_path) for spec in specs]
    assert [data.name for data in sets] == SUITES[suite]
    assert len({data.origin for data in sets} - {""}) == len(sets) == size
    assert {len(data.classes) > 2 for data in sets} == {suite == "multiclass"}


@pytest.mark.parametrize(
    "names", [("wdbc", "wpbc"), ("ecoli", "ecoli-cp", "ecoli-imu"), ("winered", "wine-good")]
)
def test_sets_from_one_table_or_with_the_same_subjects_share_an_origin(names):
    assert len({named(name).origin for name in names}) == 1


def test_a_folder_comes_before_a_common_name_but_never_enters_a_suite(tmp_path):
    (tmp_path / "wine").mkdir()
    (tmp_path / "wine" / "own.csv").write_text("x,class\n1,a\n2,b\n")
    assert [spec.path for spec in expand(DataSpec(name="wine"), tmp_path)] == ["wine/own.csv"]
    [spec] = [s for s in expand(DataSpec(name="suite:multiclass"), tmp_path) if s.title == "wine"]
    assert expand(spec, tmp_path) == [spec]
    assert load(spec, tmp_path).X.shape == (178, 13)


def test_a_suites_title_goes_before_each_sets_name():
    assert expand_suite(DataSpec(name="Suite:ULSTSVM", title="B"))[0].shown_name == "B hepatitis"


@pytest.mark.parametrize(
    ("name", "message"),
    [("suite:binray", "Did you mean 'suite:binary'"), ("suite:binary/iris", "has no set 'iris'")],
)
def test_a_mistyped_suite_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        expand_suite(DataSpec(name=name))


def test_the_listing_gives_suites_and_sizes():
    assert ["suite:binary", "35", "100 to 4,601"] in [row[:3] for row in suite_rows()]
    rows = {row[0]: row[1:4] for row in dataset_rows()}
    assert rows["hypothyroid"] == ["3,163", "25", "binary, imbalanced"]
    assert list(rows) == list(ENTRIES)


def test_the_docs_name_every_set_and_credit_every_table():
    text = (Path(__file__).parents[3] / "docs" / "datasets.md").read_text("utf-8")
    assert [name for name in ENTRIES if f"`{name}`" not in text] == []
    credits = [f"| {table.uci or 'withdrawn'} | {table.creators} |" for table in TABLES.values()]
    assert [credit for credit in credits if credit not in text] == []
