"""The docs' links lead somewhere, and their example events are valid."""
import re

import pytest

from programs import ROOT, output_of

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GUIDE = ROOT / "docs" / "guides" / "organising.md"
EXAMPLES = ROOT / "docs" / "examples"


def prose_of(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text())


def anchors_of(page):
    """GitHub makes an anchor from a heading in this way."""
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"(?m)^#+ (.*)", prose_of(page))}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_relative_link_and_anchor_resolves(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose_of(page))
    assert [link for link in links if not resolves(page, link)] == []


@pytest.mark.parametrize("file, understood", [
    ("sprint.ini", "time attack: 1 maze, 3 attempts"),
    ("cup/qualifier.ini", "The roster has 6 names"),
    ("cup/knockout.ini", "the best 4 of the event"),
    ("class/heats.ini", "The roster has 4 names, read as the column 'Nickname'"),
])
def test_an_example_event_passes_the_check_and_is_quoted_whole_in_the_guide(file, understood):
    assert understood in output_of("event", "check", EXAMPLES / file)
    assert f"```ini\n{(EXAMPLES / file).read_text()}```" in GUIDE.read_text()
