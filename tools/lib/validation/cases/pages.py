"""The pages of runs and comparisons in headless Chromium: no complaint, and a print of each."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from ..case import Case, Findings
from ..checks import at_least, at_most
from ..trial import Failed, Skipped, Trial

SHORT: dict[str, object] = {"time.duration": "2h", "output.pictures": True}
NAMED: dict[str, object] = {"entities.road.name": "<b>road</b> & \"=A1\""}


def print_page(browser: str, page: Path) -> tuple[int, int]:
    """To a PDF beside it. Returns the messages on the console, and the sheets of paper."""
    printed = page.with_suffix(".pdf")
    printed.unlink(missing_ok=True)
    done = subprocess.run(
        [browser, "--headless", "--disable-gpu", "--disable-background-networking",
         "--enable-logging=stderr", "--no-pdf-header-footer", f"--print-to-pdf={printed}",
         f"--user-data-dir={page.parent / 'browser'}",
         *(["--no-sandbox"] if os.getuid() == 0 else []), page.resolve().as_uri()],
        capture_output=True, text=True)
    shutil.rmtree(page.parent / "browser", ignore_errors=True)
    if done.returncode != 0 or not printed.exists():
        raise Failed(f"Chromium did not print {page}")
    return done.stderr.count(":CONSOLE"), len(re.findall(rb"/Type /Page\b", printed.read_bytes()))


def measure(trial: Trial) -> Findings:
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if browser is None:
        raise Skipped("it needs Chromium, which is Debian's package chromium.")
    cabin: dict[str, object] = {**SHORT, "domain.cell": 1}
    plans = [trial.run("../cabin", "cabin", cabin),
             trial.run("../cabin", "turned", {**cabin, "entities.cabin.rotation": [0, 0, 0]})]
    sections = [trial.run("road", "road", {**SHORT, **NAMED}),
                trial.run("road", "fence", {**SHORT, "entities.fence.enabled": True, **NAMED})]
    others = [trial.run("../site", "site", SHORT),
              trial.run("cavity", "wind", {**SHORT, "time.duration": 1})]
    pages = [run.folder / "report.html" for run in (plans[0], sections[1], *others)]
    pages += [trial.compare(*pair).folder / "compare.html" for pair in (plans, sections)]
    messages, sheets = zip(*(print_page(browser, page) for page in pages))

    broken = trial.folder / "broken.html"
    broken.write_text(pages[0].read_text().replace(' d="M', ' d="Mnan', 1))
    return Findings([at_most(f"messages on the console, from {len(pages)} pages", sum(messages), 0),
                     at_least("from one that is broken on purpose",
                              print_page(browser, broken)[0], 1),
                     at_most("sheets of paper for the longest", max(sheets), 6)])


CASES = [Case("pages", measure, has_coarse=False)]
