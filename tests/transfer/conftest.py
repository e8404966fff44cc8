import pytest

from tests.transfer.places import Place


@pytest.fixture
def computer(home):
    return Place(home)


@pytest.fixture
def pocket(tmp_path):
    return Place(tmp_path / "pocket")
