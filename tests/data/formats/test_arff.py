import numpy as np
import pytest

from tests.data.samples import (
    assert_is_patients,
    csv,
    measurements,
)

ARFF = """% A comment
@RELATION 'the patients'
@ATTRIBUTE age INTEGER
@attribute 'body weight' integer
@attribute change real
@attribute city {Zürich, 'São Paulo', 'New York'}
@attribute outcome {ill,well}

@DATA
""" + csv(header=False, na_rep="?").replace("São Paulo", "'São Paulo'").replace(
    "New York", '"New York"'
)
KEEL = """@relation toy set
@attribute Class{negative, positive}
@attribute a real[0.0, 1.0]
@attribute b integer [1, 9]
@attribute code {1, 2}
@inputs a, b, code
@outputs Class
@data
negative, 0.5, 1, 1
negative , <null>, 9, 2
positive, 1.0, 4, 2
"""
HEAD = "@relation r\n@attribute a numeric\n@attribute b numeric\n@attribute k {up,down}\n@data\n"
ROWS = "1.5,2,up\n0.5,3,down\n2.5,7,up\n"


def test_arff(read, refusal):
    assert_is_patients(read(ARFF, "a.arff"))
    assert "row 34, column 'age': 'old'" in refusal(ARFF + "old,1,1,Zürich,ill\n", "a.arff")
    assert "row 34" in refusal(ARFF + "1,1,1,Bern,ill\n", "a.arff")
    assert "row 34" in refusal(ARFF + "1,1,Zürich,ill\n", "a.arff")


def test_sparse_arff_leaves_out_zeros_and_first_categories(read):
    head = "@relation r\n@attribute a real\n@attribute b {NA,EU}\n@attribute y {n,p}\n@data\n"
    data = read(head + "{0 2.5, 2 p}\n{1 EU}\n{0 1}\n", "a.arff")
    assert (data.X.tolist(), data.y.tolist()) == ([[2.5, 1], [0, 0], [1, 1]], [1, 0, 0])


def test_keel_declares_its_label(read):
    data = read(KEEL, "a.dat")
    assert (data.label, data.y.tolist(), data.columns[2].categories) == (
        "Class",
        [0, 0, 1],
        ("1", "2"),
    )
    np.testing.assert_array_equal(data.X, [[0.5, 1, 0], [np.nan, 9, 1], [1, 4, 1]])


@pytest.mark.parametrize(
    "text",
    [
        HEAD.replace("}", "} % up means above {the line}") + ROWS,
        HEAD + ROWS.replace("\n", " % checked, twice\n"),
        HEAD + ROWS.replace("\n", ",\n"),
        HEAD + ROWS.replace(",", " "),
        HEAD.replace(" ", "\t") + ROWS.replace(",", "\t\t"),
        HEAD + ROWS.replace("\n", ",{1}\n"),
        HEAD + ROWS.replace("1.5", "'1.5'").replace("up", '"up"'),
        "a comment that lost its percent sign\n" + HEAD + ROWS,
    ],
    ids=range(8),
)
def test_what_weka_takes(read, text):
    data = read(text, "a.arff")
    assert (data.X.tolist(), data.y.tolist()) == ([[1.5, 2], [0.5, 3], [2.5, 7]], [0, 1, 0])


def test_a_comment_after_a_long_list(read):
    names = [f"c{n}" for n in range(200)]
    head = f"@relation r\n@attribute a real\n@attribute c {{{','.join(names)}}} % so\n@data\n"
    rows = "".join(f"{n}.5,{name}\n" for n, name in enumerate(names * 2))
    assert len(read(head + rows, "a.arff").classes) == 200


def test_declared_classes_are_never_merged(read):
    text = HEAD.replace("up,down", "hid,hId,had") + "".join(
        f"{n}.5,{n % 4},{name}\n" for n, name in enumerate(["hid", "hId", "had"] * 3)
    )
    assert read(text, "a.arff").classes == ("had", "hId", "hid")
    assert read(text, "a.arff", positive="hId").y.tolist() == [0, 1, 0] * 3
    assert len(read(text, "a.arff", class_spellings="merged").classes) == 2
    swapped = text.replace(",hid\n", ",hId\n", 1)
    assert read(swapped, "a.arff").fingerprint != read(text, "a.arff").fingerprint


def test_declared_values_are_never_missing_and_declared_types_stand(read, refusal):
    head = (
        "@relation r\n@attribute seen date 'yyMMdd'\n@attribute k {null,NaN,'N/A','?'}\n"
        "@attribute zip string\n@attribute a real\n@attribute c {n,p}\n@data\n"
    )
    rows = "200101,null,007,1,n\n200102,NaN,7,2,p\n200103,'N/A',7,3,n\n200104,'?',7,4,p\n"
    data = read(head + rows + "200105,?,7,6,n\n", "a.arff")
    assert [column.categories for column in data.columns] == [
        ("?", "N/A", "NaN", "null"),
        ("007", "7"),
        None,
    ]
    assert np.isnan(data.X).sum(axis=0).tolist() == [1, 0, 0]
    words = HEAD + "x,1,up\ny,2,down\nx,3,up\n"
    assert "column 'a': 'x' is not a plain number" in refusal(words, "a.arff")


def test_keels_values_with_spaces(read):
    data = read(HEAD.replace("up,", "far up, ") + ROWS.replace(",up", ", far up"), "a.dat")
    assert data.classes == ("far up", "down")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + ROWS.replace("down", "down,{2}"), "row 7: {2} is a row weight"),
        (HEAD + "{0 1, 3 up}\n", "row 6: a sparse row"),
        (HEAD + "{0 1, 0 2}\n", "row 6: a sparse row"),
        (HEAD.replace("b numeric", "b relational") + ROWS, "row 3: '@attribute b relational'"),
        (HEAD.replace("@data", "") + ROWS, "needs an @data line"),
    ],
    ids=range(5),
)
def test_faults_are_named(refusal, text, message):
    assert message in refusal(text, "a.arff")


def arff(frame, roles=""):
    kinds = (
        "real" if cells.dtype.kind in "if" else f"{{{','.join(sorted(set(cells) - {'?'}))}}}"
        for _, cells in frame.items()
    )
    head = "".join(f"@attribute {name} {kind}\n" for name, kind in zip(frame, kinds, strict=True))
    return f"@relation r\n{head}{roles}@data\n{csv(frame, header=False)}"


RNG = np.random.default_rng(0)
TOY = measurements(60, 2).assign(stops=RNG.integers(0, 3, 60), worn=RNG.choice(["no", "yes"], 60))


def test_keels_label_is_the_attribute_that_is_no_input(read):
    data = read(arff(TOY.iloc[:, ::-1], "@inputs m0, m1, worn\n@outputs Survival\n"), "a.dat")
    assert (data.label, len(data.columns)) == ("stops", 3)


def test_a_declared_input_stays_though_it_equals_the_class(read):
    frame = TOY.assign(stops=(TOY["worn"] == "no") * 1)
    data = read(arff(frame, "@inputs m0, m1, stops\n@outputs worn\n"), "a.dat")
    assert len(data.columns) == 3 and "'stops' equals the class" in " ".join(data.notes)
    assert len(read(arff(frame), "a.arff").columns) == 2


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("outcome", RNG.choice(["lived", "died", "?"], 60)),
        ("label", RNG.integers(0, 2, 60)),
        ("speaker", RNG.geometric(0.6, 60) - 1),
    ],
)
def test_the_last_nominal_attribute_is_the_label_whatever_the_features_are_called(
    read, name, values
):
    data = read(arff(TOY.assign(m1=values).rename(columns={"m1": name})), "a.arff")
    assert (data.label, len(data.columns), data.groups) == ("worn", 3, None)


def test_a_nominal_class_or_a_later_column_of_codes_is_asked_about(refusal):
    named = TOY.assign(m0=[*"ab"] * 30).rename(columns={"m0": "class"})
    assert "`label: class`" in refusal(arff(named), "a.arff")
    assert "`label: stops`" in refusal(arff(TOY.iloc[:, [0, 1, 3, 2]]), "a.arff")


def test_dates_that_are_declared_as_categories_are_left_out(read):
    data = read(arff(TOY.assign(m0=[f"201103{10 + n // 4}" for n in range(60)])), "a.arff")
    assert [column.name for column in data.columns] == ["m1", "stops"]


def test_a_subjects_id_that_is_no_input_still_makes_groups(read):
    frame = TOY.assign(m0=np.arange(60) // 3).rename(columns={"m0": "patient"})
    data = read(arff(frame, "@inputs m1, stops\n@outputs worn\n"), "a.dat")
    assert data.groups.tolist() == frame["patient"].tolist()
