"""Checks every relative link, image and anchor in the tracked Markdown files, and lists those that are broken."""

import html
import posixpath
import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parent.parent

FENCE = re.compile(r"^[ \t>]*(([`~])\2{2,})(?!\2)[^`\n]*\n.*?(?:^[ \t>]*\1\2*[ \t]*$|\Z)", re.MULTILINE | re.DOTALL)
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
CODE = re.compile(r"(?<!`)(`+)(?!`)((?:(?!\n\s*\n).)+?)(?<!`)\1(?!`)", re.DOTALL)
HEADING = re.compile(r"^ {0,3}#{1,6}[ \t]+(.*?)(?:[ \t]+#+)?[ \t]*$|^(\S.*)\n(?:=+|-+)[ \t]*$", re.MULTILINE)
HTML_ANCHOR = re.compile(r"""<\w[^>]*\s(?:id|name)=["']([^"']+)""")
LINKS = [
    re.compile(r"(?<!\\)\]\(\s*(<[^>\n]*>|(?:[^\s()]|\([^\s()]*\))+)"),  # [text](target), and images
    re.compile(r"^ {0,3}\[[^^\]][^\]]*\]:[ \t]*(<[^>\n]*>|\S+)", re.MULTILINE),  # [label]: target
    re.compile(r"""<\w[^>]*\s(?:href|src)=["']([^"']+)"""),
]
EXTERNAL = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


def without(pattern: re.Pattern[str], text: str) -> str:
    """Removes the matches but for their line breaks, so that lines keep their numbers."""
    return pattern.sub(lambda match: "\n" * match[0].count("\n"), text)


def slug(heading: str) -> str:
    """GitHub's anchor for a heading: its visible text in lower case, without punctuation, and hyphens for spaces."""
    text = CODE.sub(lambda code: re.sub(r"[<>\[\]&]", "", code[2]).replace("_", "&#95;"), heading)
    text = re.sub(r"\]\([^)]*\)|<[^>]+>", "", text)
    text = html.unescape(re.sub(r"\b(_+)(.+?)\1\b", r"\2", text))
    return "".join(c for c in text.lower() if c in " -_" or unicodedata.category(c)[0] in "LMN").replace(" ", "-")


def anchors(page: str) -> set[str]:
    found = set()
    for heading in HEADING.finditer(page):
        anchor = first = slug(heading[1] or heading[2] or "")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{first}-{repeats}"
        found.add(anchor)
    return found | set(HTML_ANCHOR.findall(without(CODE, page)))


def links(page: str) -> list[tuple[int, str]]:
    """Each relative link, after the number of its line."""
    prose = without(CODE, page)
    matches = (match for pattern in LINKS for match in pattern.finditer(prose))
    found = ((prose.count("\n", 0, match.start(1)) + 1, match[1].strip("<>")) for match in matches)
    return sorted((line, link) for line, link in found if not EXTERNAL.match(link))


def faults() -> Iterator[str]:
    listing = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    # A link to an untracked file works here, and in no other clone.
    files = {name for name in listing.stdout.split("\0") if (ROOT / name).is_file()}
    folders = {str(folder) for name in files for folder in PurePosixPath(name).parents}
    texts = {name: (ROOT / name).read_text(encoding="utf-8") for name in sorted(files) if name.endswith(".md")}
    pages = {name: without(COMMENT, without(FENCE, text)) for name, text in texts.items()}
    for name, page in pages.items():
        for line, link in links(page):
            path, _, anchor = link.partition("#")
            path = unquote(path.partition("?")[0])
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path).lstrip("/")) if path else name
            if target not in files and target not in folders:
                yield f"{name}:{line}: {link}: there is no tracked file {target}"
            elif anchor and target in pages and unquote(anchor) not in anchors(pages[target]):
                yield f"{name}:{line}: {link}: {target} has no such anchor"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
