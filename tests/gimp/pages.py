"""Reads the manual's Markdown."""
import re
import textwrap
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
PAGES = [TOP / "README.md", *sorted(TOP.glob("docs/*.md"))]

# Fenced, or indented after an empty line.
BLOCK = re.compile(r"^ *(```|~~~).*\n(?P<fenced>(?:.*\n)*?) *\1$"
                   r"|(?<=\n\n)(?P<indented>(?:(?: {4}|\t).*\n+)+)", re.M)


def blocks(text):
    return [textwrap.dedent(match["fenced"] or match["indented"]) for match in BLOCK.finditer(text)]


def prose(text):
    return BLOCK.sub("\n", text)


def anchors(text):
    """Those that a repository's web page gives the headings."""
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose(text), re.M)}


def links(text):
    """The targets of links and images."""
    outside_code = re.sub(r"`[^`]*`", "", prose(text))
    patterns = r"\]\(([^)\s]*)", r"(?m)^\[.*\]: *(\S+)", r'(?:src|href)="(.*?)"'
    return [target for pattern in patterns for target in re.findall(pattern, outside_code)]


def sections(text):
    """The text under each heading, up to the next."""
    parts = re.split(r"^#+ (.*)\n", prose(text), flags=re.M)
    return dict(zip(parts[1::2], parts[2::2]))


def rows(text, first_column):
    """The cells of each row in the tables whose first column has that title."""
    tables = re.findall(rf"^\| {first_column} \|.*\n.*\n((?:\|.*\n)+)", text, re.M)
    return [[cell.strip() for cell in line.split("|")[1:-1]]
            for table in tables for line in table.splitlines()]
