"""Holds the manual together: its links lead somewhere, and no page or scene is left out."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
README = ROOT / "README.md"
MANUAL = sorted((ROOT / "docs").glob("*.md"))
GUIDE = sorted((ROOT / "docs/contributing").glob("*.md"))
PAGES = MANUAL + GUIDE


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def links(page):
    """The file and the heading of each link within the project."""
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        path, _, heading = target.partition("#")
        yield (page.parent / path).resolve() if path else page, heading


def headings(page):
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            for title in re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)}


class Docs(unittest.TestCase):
    def test_every_link_leads_somewhere(self):
        broken = [f"{page.name}: {file.name}#{heading}"
                  for page in (README, ROOT / "CHANGELOG.md", *PAGES)
                  for file, heading in links(page)
                  if not file.exists() or (heading and heading not in headings(file))]
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page(self):
        self.assertEqual(set(MANUAL) - {file for file, _ in links(README)}, set())
        start = ROOT / "docs/contributing/README.md"
        self.assertEqual(set(GUIDE) - {file for file, _ in (*links(README), *links(start))}, set())

    def test_every_source_that_a_page_names_is_there(self):
        named = {name for page in PAGES
                 for name in re.findall(r"`((?:src|kernels|tests)/[\w/]+\.\w+)`", prose(page))}
        self.assertEqual({name for name in named if not (ROOT / name).exists()}, set())

    def test_the_gallery_shows_every_scene(self):
        shown = {file.stem for file, _ in links(ROOT / "docs/gallery.md") if file.suffix == ".jpg"}
        self.assertEqual(shown, {scene.stem for scene in (ROOT / "scenes").glob("*.json")})


if __name__ == "__main__":
    unittest.main()
