import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock

import dev
from tests.examples import ROOT
from tests.pocket.hosting import Host, PocketPhone


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The pocket edition's folder, made from the libraries that these tests run with."""
    if not (shutil.which("node") and shutil.which("npm")):
        assert not os.environ.get("SCOREKEEP_NEEDS_BROWSER"), "CI should have installed Node"
        pytest.skip("The pocket edition needs Node. On Debian: sudo apt install nodejs npm")
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder = shared / "pocket"
    with FileLock(shared / "pocket.lock"):  # the first worker builds it for them all
        if not folder.exists():
            dev.install_node_packages("Testing the pocket edition")
            draft = tmp_path_factory.mktemp("draft")
            subprocess.run([sys.executable, "-m", "pocket_builder", draft], check=True, cwd=ROOT)
            draft.rename(folder)
    return folder


@pytest.fixture
def host(built, tmp_path):
    host = Host(tmp_path / "site")
    shutil.copytree(built, host.folder)
    yield host
    host.stop()
    shutil.rmtree(host.folder)


@pytest.fixture
def tab(host, chromium):
    """Open one more tab on the same phone. No script may fail, or load from elsewhere."""
    context = chromium.new_context(viewport={"width": 360, "height": 640})
    errors, addresses = [], []
    context.on("request", lambda request: addresses.append(request.url))

    def open_(first_script="", path=""):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        # This is how the worker reports an exception in Python.
        page.on("console", lambda line: "Traceback" in line.text and errors.append(line.text))
        page.add_init_script(first_script or ";")
        page.goto(host.url + path)
        return PocketPhone(page)

    yield open_
    assert errors == []
    # The browser asks for an icon of its own accord, for a page such as a licence's text.
    allowed = (host.url, "blob:", f"{host.origin}/favicon.ico")
    addresses += [host.origin + path for path in host.asked]
    assert [each for each in addresses if not each.startswith(allowed)] == []
