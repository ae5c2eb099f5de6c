import shutil
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from small_world import small_world, write

from gerograph import Workspace

AWKWARD = SimpleNamespace(
    symbols=["<b>G</b>", r"$\frac{$", "=1+1", "a\"b'c&amp;", "老化-->"],
    term="</td><script>document.title='x'</script>$a_$",
    labels='<i>"known" $x^$',
    network="<img src=x>$_$",
    source="<u>Lab</u>",
)


@pytest.fixture(scope="session")
def awkward():
    return AWKWARD


@pytest.fixture(scope="session")
def _trained_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    with small_world(folder) as workspace:
        workspace.train("known", repeats=2)
    return folder


@pytest.fixture
def trained(_trained_folder, tmp_path):
    """The small world, with the run `known`."""
    with Workspace(shutil.copytree(_trained_folder, tmp_path / "world") / "workspace") as copy:
        yield copy


@pytest.fixture(scope="session")
def awkward_world(_trained_folder, tmp_path_factory):
    """The small world with names that mean something to HTML, mathtext or a spreadsheet."""
    folder = tmp_path_factory.mktemp("awkward")
    shutil.copytree(_trained_folder, folder, dirs_exist_ok=True)
    with Workspace(folder / "workspace") as workspace:
        table = (folder / "gene_info").read_text()
        # The top candidates are renamed. Their plain symbols stay, as synonyms.
        for plain, symbol in zip(workspace.top()["symbol"], AWKWARD.symbols, strict=False):
            table = table.replace(f"\t{plain}\t-\t-\t", f"\t{symbol}\t-\t{plain}\t")
            table = table.replace(f"\t{plain}\n", f"\t{symbol}\n")
        workspace.load("gene-info", write(folder / "gene_info", table))
        terms = (folder / "go.obo").read_text().replace("DNA repair", AWKWARD.term)
        workspace.load("obo", write(folder / "go.obo", terms))
        workspace.drop("net")
        workspace.load("edges", folder / "net.tsv", name=AWKWARD.network, source=AWKWARD.source)
        workspace.load("genes", folder / "known.txt", name=AWKWARD.labels)
        workspace.train(AWKWARD.labels, name="awkward", repeats=2)
        yield workspace


@pytest.fixture
def opened(browser):
    """Opens a report, and fails if it logs an error or asks for anything but itself."""

    @contextmanager
    def open_report(path, width=1100):
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True)
        problems, requests = [], []
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        yield page
        page.close()
        assert problems == []
        assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]

    return open_report
