from base64 import b64decode
from xml.etree import ElementTree

import pytest
from small_world import write

FIGURES = ["curves", "depth", "blocks", "top-features", "network"]


@pytest.fixture(scope="module")
def report(awkward_world):
    return awkward_world.report()


def texts_in(page, figure):
    address = page.get_attribute(f"#{figure} img", "src")
    svg = ElementTree.fromstring(b64decode(address.partition(",")[2]))
    return [x.text for x in svg.iter("{http://www.w3.org/2000/svg}text")]


def test_figures_load_and_the_tables_are_the_runs(opened, report, awkward_world):
    run = awkward_world.get_run()
    with opened(report) as page:
        assert page.eval_on_selector_all("figure", "all => all.map(x => x.id)") == FIGURES
        loaded = page.eval_on_selector_all("img", "all => all.map(x => x.naturalWidth > 0)")
        assert loaded == [True] * 6
        for table, order in (("best", "score"), ("corrected", "corrected")):
            shown = page.locator(f"#{table} .symbol").all_inner_texts()
            assert shown == run.top(order=order)["symbol"].tolist()
        precision = f"{run.metrics['average_precision']:.3f}"
        assert page.inner_text("#metrics .own td").startswith(precision)
        assert f"model ({precision})" in texts_in(page, "curves")


def test_awkward_names_stay_text(opened, report, awkward):
    with opened(report) as page:
        text = page.inner_text("body")
        for name in (awkward.term, awkward.labels, awkward.network, awkward.source):
            assert name in text
        assert set(awkward.symbols) <= set(page.locator(".symbol").all_inner_texts())
        assert page.locator("script, i, u, .symbol *, img:not([src^='data:'])").count() == 0
        assert set(awkward.symbols) <= set(texts_in(page, "network"))
        assert f"GO: {awkward.term}" in texts_in(page, "top-features")
        assert f"Partners in {awkward.network}" in texts_in(page, "blocks")


@pytest.mark.parametrize(("width", "media"), [(320, "screen"), (680, "print")])
def test_nothing_overflows_a_phone_or_a_printed_page(opened, report, width, media):
    with opened(report, width) as page:
        page.emulate_media(media=media)
        page.eval_on_selector_all("details", "all => all.forEach(x => x.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_model_that_does_not_beat_the_baselines_says_so_first(opened, trained, tmp_path):
    arbitrary = write(tmp_path / "arbitrary.txt", *(f"G{n}" for n in range(50, 300, 7)))
    trained.load("genes", arbitrary)
    run = trained.train("arbitrary", repeats=1)

    with opened(run.report(), 375) as page:
        assert "does not beat" in run.verdict
        assert page.inner_text("body").startswith(run.verdict)
        assert page.get_by_role("alert").bounding_box()["y"] < 50
        assert page.locator(".verdict").count() == 0
        assert "no reason to test a gene" in page.inner_text("#candidates")
