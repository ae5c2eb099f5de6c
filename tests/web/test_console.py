import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from gerograph import GerographError, Workspace
from gerograph.explore import console
from gerograph.web.server import create_app


@pytest.fixture
def served(world, neo4j_uri):
    with Workspace(world.path, neo4j=neo4j_uri) as workspace:
        yield workspace


@pytest.mark.parametrize(
    "text",
    [
        "LOAD CSV FROM 'file:///own.csv' AS row RETURN row",
        "RETURN COLLECT { L\\u004fAD/* */CSV FROM 'file:///own.csv' AS row RETURN row }",
        "CALL db.labels()",
        "RETURN apoc.cypher.runFirstColumnSingle('RETURN 1', {})",
        "RETURN `apoc.util.md5`([1])",
        "SHOW USERS",
        "// a comment\nPROFILE MATCH (n) RETURN n",
        "CREATE (:Own)",
        "",
    ],
)
def test_what_could_leave_the_graph_is_refused_before_a_server_starts(world, text):
    with pytest.raises(GerographError, match="The console"):
        world.guarded_query(text)
    assert not (world.path / "neo4j").exists()


def test_the_plan_is_checked_too_and_nothing_is_written(served):
    for text in ("MATCH (g:Gene) SET g.symbol = 'x'", "CALL () { CREATE (:Own) } RETURN 1"):
        with pytest.raises(GerographError, match="would change the graph"):
            served.guarded_query(text)
    assert served.query_rows("MATCH (n:Own|Gene) RETURN count(DISTINCT n.symbol), count(n)")[1] == [
        [300, 300]
    ]
    _, engine = served._engines.on_neo4j()
    with pytest.raises(GerographError, match="can't run LoadCSV"):
        console.guarded_query(engine.server, "LOAD CSV FROM 'file:///own.csv' AS r RETURN r", 5)


def test_rows_cells_and_memory_are_limited(served, monkeypatch):
    answer = served.guarded_query(
        "UNWIND range(1, 2000000000) AS n RETURN n, range(1, 900) AS long"
    )
    assert (len(answer.rows), answer.is_cut) == (1000, True)
    assert answer.rows[-1][0] == 1000
    assert len(answer.rows[0][1]) == 1000
    monkeypatch.setattr(console, "_MOST_BYTES", 100_000_000)
    with pytest.raises(GerographError, match="too large"):
        served.guarded_query(
            "WITH reduce(text = 'x', n IN range(1, 17) | text + text) AS long "
            "RETURN [n IN range(1, 600) | long]",
            seconds=300,
        )
    assert served.guarded_query("RETURN 1 AS one").rows == [[1]]


def test_in_a_browser_a_runaway_query_ends_and_the_next_one_runs(served, browser, monkeypatch):
    monkeypatch.setattr(console, "MOST_SECONDS", 2)
    server = make_server("127.0.0.1", 0, create_app(served, is_on_server=True), threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    page = browser.new_page()
    try:
        page.goto(f"http://127.0.0.1:{server.port}/query")
        page.get_by_label("Cypher").fill(
            "MATCH (a), (b), (c), (d), (e) RETURN max(a.id + b.id + c.id + d.id + e.id)"
        )
        page.get_by_role("button", name="Run").click(timeout=60_000)
        expect(page.get_by_role("alert")).to_contain_text("stopped after 2 seconds")
        monkeypatch.setattr(console, "MOST_SECONDS", 20)
        page.get_by_label("Cypher").fill(
            "MATCH (g:Gene {symbol: 'G7'}) RETURN g.id, '<b>x</b>' AS `<i>`"
        )
        page.keyboard.press("Control+Enter")
        expect(page.locator("#answer :is(th, td)")).to_have_text(
            ["g.id", "<i>", "NCBIGene:7", "<b>x</b>"], timeout=30_000
        )
    finally:
        page.close()
        server.shutdown()
        server.server_close()
