"""The built book, opened from its files as it would be from a USB stick."""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from evalkit.course import catalogue

PAGES = ["index", "metrics", "statistics", "report", "coverage", "benchmarks"]
PAGES += [path.stem for path in catalogue.lessons()]
LOOSE_MATHS = r"""() => {
    const copy = document.querySelector("article").cloneNode(true);
    copy.querySelectorAll("mjx-container, code, pre").forEach(node => node.remove());
    return copy.textContent.match(/.{0,30}(\$|\\[a-z(\[]|\*\*).{0,30}/g);
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    command = [sys.executable, "-m", "docs.book", str(folder)]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
    return folder


@pytest.fixture
def page(browser):
    """A phone's screen. Any outside request, missing file or script error fails the test."""
    page, faults = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.route("http*://**", lambda route: (faults.append(route.request.url), route.abort()))
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(str(error)))
    yield page
    found = list(faults)
    page.close()
    assert not found


def test_it_is_under_60_mb(site):
    assert sum(path.stat().st_size for path in site.rglob("*")) < 60e6


@pytest.mark.parametrize("name", PAGES)
def test_a_page_renders_on_a_phone_and_its_labs_move(site, page, name):
    page.goto((site / f"{name}.html").as_uri())
    page.evaluate("async () => { await window.MathJax?.startup?.promise }")
    assert page.evaluate(LOOSE_MATHS) is None
    assert page.locator("[data-mjx-error]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    formulas = page.locator("mjx-container[display] > svg")
    assert formulas.evaluate_all("all => all.every(x => x.getBoundingClientRect().right <= 390)")
    labs = page.locator(".lab").all()
    assert len(labs) == len(catalogue.labs(name[:2]))
    for lab in labs:
        seen = set()
        for key in ("Home", "End", "ArrowLeft"):
            lab.locator("input").press(key)
            seen.add(lab.locator("img").evaluate("async x => { await x.decode(); return x.src }"))
        assert len(seen) > 1 and page.url.endswith(f"{name}.html")


def test_presets_solutions_and_print(site, page):
    page.goto((site / "04_roc_and_auc.html").as_uri())
    page.get_by_role("button", name="Worst order").click()
    expect(page.locator(".lab [role=status]").first).to_contain_text("0.000")
    solution = page.locator("details", has_text="Of the 20 pairs")
    expect(solution.locator("p").first).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("p").first).to_be_visible()
    page.emulate_media(media="print")
    expect(page.locator(".lab input").first).to_be_hidden()
    expect(page.locator(".lab img").first).to_be_visible()


def test_search_finds_a_lesson(site, page):
    page.goto(f"{(site / 'search.html').as_uri()}?q=silhouette")
    expect(page.locator("#search-results a[href^='10_clustering']").first).to_be_visible()
