"""in_browser.py FOLDER: follows every link of the site, and uses it in Chromium."""

import shutil
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.sync_api import expect, sync_playwright

site = Path(sys.argv[1]).resolve()


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.ids = [], set()
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.ids.add(found.get("id"))
        self.links += [(tag, urlsplit(found[key])) for key in ("href", "src") if key in found]


pages = {path: Page(path) for path in site.rglob("*.html")}
for path, page in pages.items():
    for tag, link in page.links:
        if link.scheme:
            assert tag == "a", f"{path} needs {link.geturl()}"
            continue
        target = (path.parent / unquote(link.path)).resolve() if link.path else path
        assert target.is_file(), f"{path} links to {link.geturl()}"
        assert not link.fragment or link.fragment in pages[target].ids, f"{path}: {link.geturl()}"

prose = [path for path in pages if path.name == "README.html" or path.parent.name == "docs"]
assert len(prose) > 35, prose

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--no-sandbox"]
    )
    page = browser.new_page(offline=True)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))

    page.goto((site / "index.html").as_uri())
    page.fill(".sidebar-search", "wavefront")
    page.keyboard.press("Enter")
    page.locator("#search-results a", has_text="5. shared_sync").first.click()
    page.click("text=Step through this run")
    expect(page.locator('[data-array="cells"]')).to_be_visible()

    page.set_viewport_size({"width": 390, "height": 800})
    for path in [site / "index.html", *prose]:
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, f"{path} is too wide"
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)"), path
    assert not errors, errors
