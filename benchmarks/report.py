"""Print a report's size, and how long headless Chromium takes to open it and to answer.

python benchmarks/report.py results/human/report.html [GENE]
"""

import argparse
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright


@contextmanager
def timed(what: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"{what}\t{time.perf_counter() - start:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path)
    parser.add_argument("gene", nargs="?", default="TP53", help="a gene that has calls (default: TP53)")
    arguments = parser.parse_args()
    print(f"size\t{arguments.report.stat().st_size / 1e6:.1f} MB")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        with timed("open, until the search box is ready"):
            page.goto(arguments.report.resolve().as_uri())
            page.wait_for_selector("#search:enabled")
        with timed("search a gene and show it"):
            page.fill("#search", arguments.gene)
            page.keyboard.press("Enter")
            page.wait_for_selector(".matrix")
        with timed("show a call's evidence"):
            page.locator(".matrix .call button").first.click()
            page.wait_for_selector(".evidence")
        with timed("show its term"):
            page.locator(".matrix tbody a").first.click()
            page.wait_for_selector("#detail .columns")


if __name__ == "__main__":
    main()
