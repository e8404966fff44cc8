import pytest

from tests.phones import Phone


@pytest.fixture
def tab(chromium):
    """Open an address in one more tab of the same phone. No script on it may fail."""
    context = chromium.new_context(viewport={"width": 360, "height": 640})
    errors = []

    def open_(url):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url.replace("127.0.0.1", "table.test"))
        return Phone(page)

    yield open_
    assert errors == []


@pytest.fixture
def pair(sk):
    """A game of Militaire for two, in the games folder."""
    sk("new militaire North East")
