"""Reading the pages that Flurry writes."""

import re
from html.parser import HTMLParser

VOID = {"meta", "link", "img", "br"}


class Page(HTMLParser):
    """Fails on a tag left open, on anything to be fetched or run, on a NaN in a drawing, and on an
    id that is used twice or is missing."""

    def __init__(self, path):
        super().__init__()
        self.open, self.texts, self.rows, self.tags = [], [], [], []
        self.feed(path.read_text("utf-8"))
        assert not self.open, self.open
        ids = ["#" + found["id"] for _, found in self.tags if "id" in found]
        assert len(ids) == len(set(ids))
        links = {found.get("xlink:href", "data:") for _, found in self.tags}
        assert all(link.startswith("data:") for link in links - set(ids))

    def handle_startendtag(self, tag, attributes):
        assert tag != "script"
        self.tags.append((tag, dict(attributes)))
        for name, value in attributes:
            if name in ("src", "href"):
                assert value.startswith("./" if tag == "a" else "data:"), value
            else:
                assert not re.search(r"\b[A-Z]?-?(nan|inf)\b", value), (tag, name)

    def handle_starttag(self, tag, attributes):
        self.handle_startendtag(tag, attributes)
        self.open += [] if tag in VOID else [tag]
        self.rows += [[]] if tag == "tr" else []

    def handle_endtag(self, tag):
        assert self.open.pop() == tag, tag

    def handle_data(self, data):
        if self.open and data.strip():
            self.texts.append((self.open[-1], data))
            if "tr" in self.open:
                self.rows[-1].append(data)

    def inside(self, tag):
        return [text for within, text in self.texts if within == tag]

    def alternatives(self):
        return [found["aria-label"].split("; ") for _, found in self.tags if "aria-label" in found]

    def figures(self):
        return [words[0] for words in self.alternatives()]

    def figure_words(self):
        return sum(self.alternatives(), [])
