"""Fails if a Markdown file of the repository has a relative link to a file or heading that does not exist.

scripts/lint runs this. Links to other sites are not followed.
"""

import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).resolve().parents[2]
CODE_BLOCK = re.compile(r"^ *(```|~~~).*?^ *\1", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`[^`\n]*`")
HEADING = re.compile(r"^#{1,6} +(.*?) *$", re.MULTILINE)
# The target of `[text](target)`, or of a line `[label]: target`.
LINK_TARGET = re.compile(r"(?:\]\(|^\[[^\]^]+\]: +)<?([^)>\s]+)", re.MULTILINE)


def markdown_files() -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.md"]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return [ROOT / name for name in names if (ROOT / name).is_file()]


def prose(page: Path) -> str:
    """The page with blank lines in place of its code blocks, so that line numbers stay right."""
    return CODE_BLOCK.sub(lambda block: "\n" * block[0].count("\n"), page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives to the page's headings. A repeated heading gets -1, -2 and so on."""
    counts: Counter[str] = Counter()
    for heading in HEADING.findall(prose(page)):
        title = re.sub(r"\]\([^)]*\)", "", heading)
        counts[re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")] += 1
    return {f"{name}-{index}" if index else name for name, count in counts.items() for index in range(count)}


def broken_links(page: Path) -> Iterator[str]:
    text = CODE_SPAN.sub("", prose(page))
    for link in LINK_TARGET.finditer(text):
        url = urlsplit(link[1])
        if url.scheme or url.netloc:
            continue
        line = text.count("\n", 0, link.start()) + 1
        place = f"{page.relative_to(ROOT)}:{line}"
        target = page.parent / unquote(url.path) if url.path else page
        if not target.exists():
            yield f"{place}: no such file: {link[1]}"
        elif url.fragment and target.suffix == ".md" and unquote(url.fragment) not in anchors(target):
            yield f"{place}: no such heading: {link[1]}"


if __name__ == "__main__":
    if problems := [problem for page in markdown_files() for problem in broken_links(page)]:
        sys.exit("\n".join(problems))
