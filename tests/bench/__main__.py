"""Runs parts of the benchmark, and prints their rows of the tables in docs/performance.md."""

import argparse
import os
import platform
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from bgc_build.pipeline import build_site
from bgc_build.project.catalog import default_folder, find_games
from bgc_build.site.output import write_site
from tests.authoring.plain.folders import SMALLEST_GAME, write_folder
from tests.bench import profile
from tests.bench.baseline import baseline_files
from tests.bench.network import Line, handler_on
from tests.bench.parts import PARTS, PLAIN_GAME, Bench
from tests.bench.table import markdown, write_to_docs
from tests.browser.harness import Visitor
from tests.runner.programs import CHROMIUM_FLAGS, program
from tests.servers import serving


def measure(browser, parts, write):
    with tempfile.TemporaryDirectory() as scratch:
        folder, line = Path(scratch), Line()
        plain = write_folder(folder / PLAIN_GAME, {"main.py": SMALLEST_GAME})
        served = build_site(find_games(default_folder())).files | baseline_files()
        # It is only weighed. If it were served, our games' service worker would fetch its files too.
        weighed = build_site(find_games(plain)).files
        write_site(served, folder / "site")
        print(f"Chromium {browser.version} on {os.cpu_count()} {platform.machine()} cores.")
        with serving(folder / "site", handler=handler_on(line)) as server:
            # As on a real host, no visitor waits for the compressing.
            for data in served.values():
                server.compressed(data)
            bench = Bench(weighed | served, line, Visitor(browser, server.url))
            for part in parts:
                began = time.monotonic()
                for row in PARTS[part](bench):
                    print(markdown(row), flush=True)
                    if write:
                        write_to_docs(row)
                print(f"({part} took {time.monotonic() - began:.0f} s)\n", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="build.py bench")
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    if options.parts != ["profile"] and (unknown := set(options.parts) - PARTS.keys()):
        parser.error(f"{min(unknown)} is not a part. Give some of {', '.join(PARTS)}; or profile alone.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=CHROMIUM_FLAGS)
        if options.parts == ["profile"]:
            profile.record(browser)
        else:
            measure(browser, options.parts or PARTS, options.write)


if __name__ == "__main__":
    main()
