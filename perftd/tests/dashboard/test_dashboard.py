"""Uses the dashboard in Chromium, against the real daemon. PERFTD_SCREENSHOTS names a folder for pictures."""

import os
import sys
from pathlib import Path

from browser import Browser, is_installed

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from sandbox import FAULTY_ENGINE, SKIPPED, TOKEN, Sandbox  # noqa: E402

MARKUP = "<img src=x onerror=alert(1)>"
AFTER_BXA6 = "r3k2r/p1ppqpb1/Bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPB1PPP/R3K2R b KQkq"


def look(browser: Browser, name: str) -> None:
    """Checks that the page fits a phone and a desktop, and that no script has failed."""
    for width in (375, 1100):
        browser.resize(width, 1000)
        browser.settle()
        assert browser.evaluate("document.documentElement.scrollWidth") <= width, f"{name} is too wide"
        if folder := os.environ.get("PERFTD_SCREENSHOTS"):
            browser.screenshot(Path(folder) / f"{name}-{width}.png")
    errors = browser.script_errors()
    assert not errors, errors


def count(browser: Browser, position: str, depth: int, engine: str = "perftd") -> None:
    browser.fill("#position", position)
    browser.fill("#depth", str(depth))
    browser.call(browser.find("#engine") + "/value", {"text": engine})
    browser.click("#question button")


def signs_in(browser: Browser, url: str) -> None:
    browser.open(url)
    browser.fill("#token", "a wrong token")
    browser.click("#sign-in button")
    browser.find("#problem", "refused that token")
    look(browser, "sign-in")
    browser.open(f"{url}/#token={TOKEN}")
    browser.find("#queue", "No jobs yet")
    assert TOKEN not in browser.evaluate("location.href")


def clicks_down_through_a_divide(browser: Browser) -> None:
    count(browser, "kiwipete", 3)
    browser.find(".total", "97,862match")
    assert browser.evaluate("document.querySelectorAll('#explorer .piece').length") == 32
    assert browser.evaluate("document.querySelectorAll('#explorer tbody tr').length") == 48
    browser.click("#explorer td button", "Bxa6")
    browser.find(".total", "1,907")
    browser.find("#explorer .fen", AFTER_BXA6)
    assert browser.evaluate("document.querySelectorAll('#explorer .piece').length") == 31
    look(browser, "divide")
    browser.click(".trail button", "Start")
    browser.find(".total", "97,862")


def marks_where_an_engine_differs(browser: Browser) -> None:
    count(browser, "kiwipete", 3, "faulty")
    browser.find(".total", "mismatch")
    browser.find("#explorer tbody tr:first-child", "mismatch")
    look(browser, "engine")


def explains_a_refusal(browser: Browser) -> None:
    count(browser, "8/8/8/8/8/8/8/8 w - - 0 1", 2)
    browser.find("#problem", "king")


def follows_and_cancels_another_client_s_job(browser: Browser, sandbox: Sandbox) -> None:
    job = str(sandbox.perftd("job", "submit", "startpos", "12")["id"])
    browser.find("#queue tr:has(progress)", "running")
    look(browser, "queue")
    browser.click("#queue button", "Cancel")
    browser.find("#queue .badge", "cancelled")
    assert sandbox.perftd("job", "show", job, exits=(0, 3))["state"] == "cancelled"


def shows_suites_failures_and_speed(browser: Browser) -> None:
    browser.click("nav button", "Suites")
    browser.find("#suite-list td", "mine")
    browser.find("#runs .failure", "97,862")
    browser.find("#runs .failure .board")
    browser.find("#mismatches td", "faulty")
    assert "undefined" not in browser.evaluate("document.body.innerText")
    look(browser, "suites")
    browser.click("nav button", "Speed")
    browser.find("#series canvas")
    browser.find("#series tr", MARKUP)
    assert browser.evaluate("document.images.length") == 0
    look(browser, "speed")


def fill_store(sandbox: Sandbox) -> None:
    kiwipete = sandbox.perftd("show", "kiwipete")["fen"]
    (sandbox.folder / "mine.epd").write_text(f"{kiwipete} ;D1 48 ;D2 2039 ;D3 97862\n")
    sandbox.perftd("suite", "import", "mine.epd")
    sandbox.perftd("verify", "mine", "--engine", FAULTY_ENGINE, exits=(1,))
    sandbox.import_slowdown()
    sandbox.perftd("history", "accept", "v8", "--note", MARKUP)


def use_dashboard(browser: Browser, sandbox: Sandbox) -> None:
    with sandbox.daemon() as url:
        signs_in(browser, url)
        clicks_down_through_a_divide(browser)
        marks_where_an_engine_differs(browser)
        explains_a_refusal(browser)
        follows_and_cancels_another_client_s_job(browser, sandbox)
        shows_suites_failures_and_speed(browser)
    browser.find("#health", "reconnecting")
    with sandbox.daemon(url.removeprefix("http://")):
        browser.find("#health", "0 running")


def main() -> int:
    if not is_installed():
        print("skipped: this needs chromium and chromedriver")
        return SKIPPED
    with Sandbox(Path(sys.argv[1])) as sandbox:
        fill_store(sandbox)
        browser = Browser(sandbox.folder)
        try:
            use_dashboard(browser, sandbox)
        finally:
            browser.close()
    return 0


if __name__ == "__main__":
    sys.exit(main())
