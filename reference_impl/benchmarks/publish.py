"""Put the saved results of the benchmark in a page, between `<!-- NAME -->` and `<!-- end -->`."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

from results import SUITES, Result, verdict_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that was given as --save")
    parser.add_argument("page", type=Path, help="the Markdown file to change")
    options = parser.parse_args()
    try:
        results = {suite: Result.load(options.folder, suite) for suite in SUITES}
    except FileNotFoundError as error:
        sys.exit(f"error: there is no {error.filename}. Run `make bench` first.")
    setting, *others = {result.setting for result in results.values()}
    if others:
        sys.exit(f"error: the results come from two setups:\n{setting}\n{others[0]}")
    blocks = {suite: result.text for suite, result in results.items()}
    blocks["targets"] = f"{verdict_table(results.values())}\n\nMeasured on: {setting}"
    text = options.page.read_text(encoding="utf-8")
    for name, block in blocks.items():
        place = re.search(rf"<!-- {name} -->\n(.*?)<!-- end -->", text, re.DOTALL)
        if place is None:
            sys.exit(f"error: {options.page} has no <!-- {name} --> with an <!-- end --> after it.")
        text = f"{text[: place.start(1)]}\n{block}\n\n{text[place.end(1) :]}"
    options.page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
