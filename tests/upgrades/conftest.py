import pytest

from tests.upgrades.folders import FOURTH, unpack


@pytest.fixture
def release():
    """A test that is for other releases too has this as a parameter."""
    return FOURTH


@pytest.fixture
def folder(release, home):
    """The games folder, as that release left it."""
    unpack(release, home)
    return home
