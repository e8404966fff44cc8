import pytest

from tests.transfer.places import Place


@pytest.fixture
def computer(home):
    return Place(home)
