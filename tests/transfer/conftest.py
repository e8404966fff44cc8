import pytest

from tests.transfer.places import Place


@pytest.fixture
def computer(home):
    return Place(home)


@pytest.fixture
def pocket(tmp_path):
    return Place(tmp_path / "pocket")


@pytest.fixture
def spare(tmp_path):
    return Place(tmp_path / "spare")


@pytest.fixture(params=["as_a_zip", "as_a_folder", "as_loose_files"])
def carry(request):
    """Gives the paths by which a place's games are brought."""
    return getattr(Place, request.param)
