"""in_browser.py CHECK FILE ...: uses a page in Chromium, as a reader would."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright


def cells(page, array, classes):
    boxes = page.locator(f'[data-array="{array}"] .box{classes}')
    return boxes.evaluate_all("all => all.map(box => Number(box.dataset.index))")


def click_cell(page, array, index):
    page.locator(f'[data-array="{array}"] [data-index="{index}"]').click()


def says(page, text):
    expect(page.locator("#answer")).to_contain_text(text)


def flip(page):
    assert cells(page, "out", ".written:not(.faint)") == [0, 1, 2, 3]
    page.click("#block-1")
    page.click('#threads [data-index="1"]')
    assert cells(page, "in", ".read:not(.faint)") == [5]
    assert cells(page, "tile", ".written:not(.faint)") == [1]
    assert cells(page, "tile", ".read:not(.faint)") == [2]
    page.keyboard.press("ArrowRight")
    says(page, "Thread 2 has threadIdx 2 and blockIdx 1")
    click_cell(page, "out", 3)
    says(page, "thread 3 of block 0 writes 100")


def short(page):
    assert cells(page, "halves", ".unwritten") == list(range(13, 20))
    page.click("#block-1")
    assert page.locator("#threads .unwritten").all_inner_texts() == ["5", "6", "7"]
    page.click('#threads [data-index="6"]')
    says(page, "sends it home")
    expect(page.locator("#source")).to_contain_text("</script><img src=x onerror=alert(1)>")
    assert page.locator("img").count() == 0
    page.set_viewport_size({"width": 360, "height": 700})
    page.click("#block-0")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def overrun(page):
    says(page, "halves[20] is outside the array")
    assert cells(page, "halves", ".alarm") == [20, 21, 22, 23]
    assert page.locator("#threads .chosen").inner_text() == "4"


def race(page):
    racers = [int(text) for text in page.locator("#threads .alarm").all_inner_texts()]
    assert len(racers) == 2 and sum(racers) == 63
    assert cells(page, "line", ".alarm")[0] in racers


def rows(page):
    assert page.input_value('[data-array="matrix"] input') == "12"
    page.click("button.line:has-text('strided')")
    expect(page.locator("#figures")).to_contain_text("It takes 32, where 4 would do")
    page.fill('[data-array="matrix"] input', "24")
    page.keyboard.press("Enter")
    expect(page.locator('[data-array="matrix"] header')).to_contain_text("16 × 24")


def tree(page):
    for values in ("1 2 3 4", "6 8 10 12", "16 20 10 12", "36 20 10 12"):
        page.click("#later")
        assert page.locator('[data-array="sums"] .box').all_inner_texts()[:4] == values.split()
    assert page.locator("#threads .active").all_inner_texts() == ["0"]
    page.click("button.line:has-text('shuffle')")
    assert page.locator("#figures line").count() == 7
    expect(page.locator("#figures")).to_contain_text("gets1122334455667777")


def wide(page):
    expect(page.locator("#omissions")).to_contain_text("of its 8,192 blocks")
    expect(page.locator('[data-array="halves"]')).to_contain_text("5 cells not written")


def deep(page):
    expect(page.locator("#omissions")).to_contain_text("later or repeated accesses are left out")


def many(page):
    expect(page.locator("#omissions")).to_contain_text("300 launches")


def fragments(page):
    page.click("button.line:has-text('load_a(')")
    says(page, "the lane whose registers hold it")
    expect(page.locator("#figures")).to_contain_text("no bank conflict")
    lanes = page.locator(".array .box.read:not(.faint)").all_inner_texts()
    assert sorted(map(int, lanes)) == sorted(4 * list(range(32)))


def wrong_cell(page):
    frame = page.frame_locator("iframe") if page.locator("iframe").count() else page
    expect(frame.locator(".finding").last).to_contain_text("wrong result")
    print(frame.locator("#answer").inner_text())


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for check, file in zip(sys.argv[1::2], sys.argv[2::2]):
            page, faults = browser.new_page(), []
            page.on("pageerror", faults.append)
            page.on(
                "request", lambda request: request.url.startswith("file:") or faults.append(request)
            )
            page.goto(Path(file).resolve().as_uri())
            if check == "time":
                print(f"{page.evaluate('performance.now()') / 1000:.2f}")
            else:
                globals()[check](page)
            assert not faults, faults


main()
