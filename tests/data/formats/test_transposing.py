import numpy as np
import pandas as pd
import pytest

from linsep.data.loading import load
from linsep.data.spec import DataSpec
from tests.data.samples import csv, measurements

SAMPLES = measurements(12, 40).set_axis([f"S{n}" for n in range(12)])
CLASSES = ["wild", "mutant"] * 6
GENES = SAMPLES.assign(tissue=CLASSES).iloc[:, np.r_[40, :40]].T


def assert_is_samples(data):
    np.testing.assert_array_equal(data.X, SAMPLES)
    assert [data.classes[code] for code in data.y] == CLASSES
    assert data.columns[0].name == "m0"


@pytest.mark.parametrize(
    "options",
    [
        {"index_label": "probe", "sep": "\t"},
        {"sep": ";"},
        {"index_label": False, "sep": "\t"},
        {"header": False},
    ],
)
def test_samples_in_columns(read, options):
    assert_is_samples(read(csv(GENES, index=True, **options), transpose=True))


def test_a_row_of_classes_is_pointed_out(refusal):
    message = refusal(csv(GENES, index=True))
    assert "row 2: 'tissue' gives each column a class" in message and "cell" not in message
    assert message.endswith("{path: data.csv, transpose: true}")


@pytest.mark.parametrize("table", [SAMPLES.T, (SAMPLES.T.abs() * 2).round()], ids=range(2))
def test_a_table_without_classes_is_told_of_both_keys(refusal, table):
    message = refusal(csv(table, index=True, index_label="gene"))
    assert "`transpose: true`" in message and "`labels:`" in message


def test_classes_in_a_second_file_and_other_formats(read, tmp_path):
    (tmp_path / "y.txt").write_text("\n".join(CLASSES))
    assert_is_samples(read(csv(SAMPLES.T, index=True), transpose=True, labels="y.txt"))
    GENES.to_excel(tmp_path / "a.xlsx")
    assert_is_samples(read(None, "a.xlsx", transpose=True))
    assert_is_samples(load(DataSpec(frame=pd.DataFrame(GENES), transpose=True), tmp_path))


def test_a_fault_is_placed_as_the_file_has_it(refusal):
    genes = GENES.copy()
    genes.loc["m5", "S3"] = "high"
    assert "column 5, row 'm5': 'high'" in refusal(csv(genes, index=True), transpose=True)
