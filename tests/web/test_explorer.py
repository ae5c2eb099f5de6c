"""The real command, in a real browser."""

import re
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import psutil
import pytest
import requests
from dataset_world import load, matrix_lines
from playwright.sync_api import expect
from small_world import GENE_INFO_HEADER, gene_row, write

from gerograph import Workspace

pytestmark = pytest.mark.xdist_group("explorer")
HOSTILE = "<img src=x onerror=alert(1)>\"'</script>{{7*7}}"
AGES = [20, 35, 50, 65, 80]


@pytest.fixture(scope="module")
def served(_world_folder, tmp_path_factory):
    folder = shutil.copytree(_world_folder, tmp_path_factory.mktemp("served") / "world")
    workspace = Workspace(folder / "workspace")
    rows = (gene_row(g, f"G{g}").replace("G1 protein", HOSTILE) for g in range(1, 301))
    workspace.load("gene-info", write(folder / "gene_info", GENE_INFO_HEADER, *rows))
    load(workspace, "genes", "G1", "G31", name=HOSTILE)
    load(workspace, "edges", "G1\tG2", "G1\tG3", "G2\tG3", "G1\tG200", name=HOSTILE)
    values = np.random.default_rng(0).normal(8, 1, (100, len(AGES))).round(3)
    samples = ["sample,age", *(f"s{n},{age}" for n, age in enumerate(AGES))]
    load(workspace, "expression", *matrix_lines(values), samples=samples, scale="log2")
    workspace.weigh(HOSTILE, "data", name="brain")
    workspace.train("known", repeats=1)
    command = [sys.executable, "-m", "gerograph", "-w", workspace.path, "serve", "--port", "0"]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield workspace, re.search(r"http://\S+", server.stdout.readline())[0], server
        finally:
            server.terminate()
            assert server.wait(60) == 0
    assert list(workspace.path.glob("cache/explorer/*")) == []


@pytest.fixture
def page(browser, served):
    """No script error, no dialog, and no request that leaves the explorer."""
    page, troubles = browser.new_page(base_url=served[1]), []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("dialog", lambda dialog: troubles.append(dialog))
    page.on("request", lambda r: r.url.startswith(served[1]) or troubles.append(r.url))
    page.on("console", lambda m: "Content Security" in m.text and troubles.append(m.text))
    expect.set_options(timeout=30_000)
    yield page
    page.close()
    assert troubles == []


def symbols(page):
    return page.locator("#candidates tbody th a").all_inner_texts()


def test_candidates_are_sorted_filtered_and_downloaded_as_the_api_gives_them(page, served):
    expected = served[0].top("known", 300)
    page.goto("/?run=known")
    assert symbols(page) == expected["symbol"].head(50).tolist()
    page.get_by_text("Next").click()
    assert symbols(page) == expected["symbol"].iloc[50:100].tolist()
    page.get_by_role("link", name="Papers").click()
    page.get_by_role("link", name="Papers").click()
    page.get_by_label("Symbol or name").fill("g4")
    page.keyboard.press("Enter")
    expected = expected[expected["symbol"].str.startswith("G4")]
    expected = expected.sort_values("study_depth", ascending=False, kind="stable")
    expect(page.locator("#candidates tbody th")).to_have_text(expected["symbol"].tolist())
    with page.expect_download() as download:
        page.get_by_role("link", name="TSV").click()
    saved = pd.read_csv(download.value.path(), sep="\t")
    assert saved["score"].tolist() == pytest.approx(expected["score"].tolist())


def test_a_gene_has_its_explanation_and_a_network_that_follows_the_slider(page, served):
    workspace = served[0]
    page.goto("/?run=known")
    page.get_by_label("Find a gene").fill("g1")
    expect(page.locator("#suggestions option").first).to_have_attribute("value", "G1")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(f"G1 {HOSTILE}")
    found = workspace.explain("G1", "known")
    assert page.locator(".tile b").first.inner_text() == str(found.rank)
    assert f"{found.totals()['go']:+.2f}" in page.locator("#why").inner_text()
    around = workspace.neighbourhood("G1", run="known").genes["symbol"].tolist()
    expect(page.locator("#network text")).to_have_text(around)
    expect(page.locator(".by-age tbody th")).to_have_text(found.age_weights["symbol"].tolist())
    assert page.locator("img").count() == 0

    page.get_by_text("Show by age").click()
    expect(page.locator("#network line.unmeasured")).to_have_count(1)
    weights = workspace.neighbourhood("G1", trend=True).interactions["weights"][0]
    for place in (0, 4):
        page.locator("#age input").fill(str(place))
        assert page.locator("#age output").inner_text() == str(AGES[place])
        title = page.locator("#network line title").first.text_content()
        assert title.startswith(f"{HOSTILE}: weight {weights[place]:.2f}")
    page.locator("#network a.unmeasured circle").click()
    expect(page.locator("h1")).to_contain_text("G200")
    page.get_by_text("Show by age").click()
    expect(page.locator("#network-note")).to_contain_text("G200 was not measured")

    page.goto(f"/gene?name={HOSTILE}x")
    expect(page.get_by_role("alert")).to_contain_text(f"There is no human gene '{HOSTILE}x'")
    page.goto("/gene?name=onerror")
    expect(page.locator("#similar :is(th, td)")).to_have_text(["G1", HOSTILE])


def test_a_pasted_list_is_ranked_or_trained_on_and_replaces_nothing(page, served):
    def send(button, genes, name):
        page.goto("/list?run=known")
        page.locator("textarea").fill(genes)
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_role("button", name=button).click()

    send("Rank", "G200, g40, G7, nonsense", "My hits")
    expect(page.locator("h1")).to_contain_text("3 of your 4 genes")
    expect(page.get_by_role("status")).to_contain_text("'nonsense'")
    page.get_by_text("See their ranks").click()
    assert symbols(page) == served[0].top("known", among="my_hits")["symbol"].tolist()

    for name, cause in (("known", "taken by loaded data"), ("my_hits", "already")):
        send("Train", "G1\nG2", name)
        expect(page.get_by_role("alert")).to_contain_text(cause)
    assert len(served[0].gene_set("known")) == 30

    send("Train", "\n".join(f"G{g}" for g in range(100, 130)), "random")
    page.get_by_text("See its candidates").click()
    expect(page.get_by_role("status").first).to_contain_text("does not beat")
    assert symbols(page) == served[0].top("random", 50)["symbol"].tolist()


@pytest.mark.parametrize(
    ("method", "headers", "status"),
    [
        ("GET", {}, 200),
        ("GET", {"Host": "other.example"}, 400),
        ("POST", {"Origin": "https://other.example"}, 403),
        ("POST", {"Origin": "http://127.0.0.1:1"}, 403),
        ("POST", {"Origin": "null"}, 403),
        ("GET", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}, 403),
        ("GET", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
    ],
)
def test_only_its_own_pages_are_answered(served, method, headers, status):
    with requests.Session() as session:
        session.trust_env = False
        assert session.request(method, f"{served[1]}list", headers=headers).status_code == status


def test_it_listens_on_loopback_alone(served):
    listening = [c.laddr.ip for c in served[2].net_connections() if c.status == psutil.CONN_LISTEN]
    assert listening == ["127.0.0.1"]
