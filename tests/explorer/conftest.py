import pytest
from playwright.sync_api import sync_playwright

from tests.explorer.browser import Reader
from tests.support import chromium


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium())


@pytest.fixture
def read(browser):
    """Open a file in a new tab. The test fails if the page asks for anything else, or logs anything."""
    opened = []

    def open_file(path, address="", **settings):
        reader = Reader(browser.new_page(**settings))
        opened.append((reader, path.as_uri()))
        reader.page.goto(path.as_uri() + address)
        return reader.settle()

    yield open_file
    for reader, address in opened:
        reader.page.close()
        assert {request.partition("#")[0] for request in reader.requests} == {address}
        assert reader.complaints == []


@pytest.fixture(scope="package")
def small_page(small, tmp_path_factory):
    return small.export(tmp_path_factory.mktemp("page"))


@pytest.fixture(scope="package")
def urho3d_page(urho3d, tmp_path_factory):
    return urho3d.export(tmp_path_factory.mktemp("page"))


@pytest.fixture(scope="package")
def sample_page(sample, tmp_path_factory):
    return sample.export(tmp_path_factory.mktemp("page"))
