import pytest

from linsep.common.errors import InputError
from linsep.data.loading import load
from linsep.data.spec import DataSpec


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
