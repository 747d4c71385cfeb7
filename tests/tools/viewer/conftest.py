import pytest

from tests.tools.viewer.browsing import LAPTOP, launched, page_of, trouble_in, visit


@pytest.fixture(scope="module")
def new_tab():
    with launched() as new_tab:
        yield new_tab


@pytest.fixture(scope="module")
def watched_tab(new_tab):
    tab = new_tab()
    return tab, trouble_in(tab)


@pytest.fixture
def tab(watched_tab):
    """The module's tab. Any error, dialog or request for anything else fails the test."""
    tab, trouble = watched_tab
    trouble.clear()
    yield tab
    assert trouble == []


@pytest.fixture
def show(tab):
    """A function that makes a log's page, and opens it."""

    def open_page(log, *options, fragment="", size=LAPTOP):
        return visit(tab, page_of(log, *options), fragment, size)

    return open_page
