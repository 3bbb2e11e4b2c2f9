"""Whether work that a later commit took away lives on, and where."""

from __future__ import annotations

import re

from sayso.evidence.change.filenames import in_area, is_code, is_prose
from sayso.evidence.change.history import Story
from sayso.evidence.change.spelling import is_comment
from sayso.evidence.gathered import Evidence

_TELLING_LINE = 12  # Characters. A shorter line, such as a closing brace, is in any change.
_WORD = re.compile(r"[A-Za-z_]\w{4,}")
_FEWEST_WORDS = 10


def new_home(story: Story, evidence: Evidence) -> str | None:
    """The changed file that has the lost lines or, if the whole file went, many of its words."""
    if found := _with_its_lines(story, evidence):
        return found
    return None if evidence.head.has(story.path) else _with_its_words(story, evidence)


def new_name(word: str, story: Story, evidence: Evidence) -> str | None:
    """The name that stands in its place, or a longer one that came as it went."""
    if story.successor and evidence.sightings.after(story.successor):
        return story.successor
    for name in dict.fromkeys(each for each in evidence.sightings.akin(word) if each.startswith(word)):
        its = evidence.history.of_word(name, lambda path, line: not is_comment(line))
        if its and its.came != story.came and story.went in (its.came, None):
            return name
    return None


def is_replaced(word: str, story: Story, evidence: Evidence) -> bool:
    """Whether other code does what the name did."""
    written_anew = any(story.gained) and 2 * len(story.gained) >= len(story.lost)
    return bool(written_anew or _with_its_lines(story, evidence)) or _is_folded_in(word, story, evidence)


def is_in_the_base(story: Story, evidence: Evidence) -> bool:
    """Whether no commit undid the edit, and the file has most of it, though the diff does not show it."""
    lines = set((evidence.head.text(story.path) or "").split("\n"))
    added, removed = (set(filter(_is_telling, side)) for side in evidence.history.net_edit(story.path))
    return 2 * (len(added & lines) + len(removed - lines)) > len(added) + len(removed)


def _is_folded_in(word: str, story: Story, evidence: Evidence) -> bool:
    """Whether it was a helper whose file was reworked to do without it."""
    if not story.reworked or story.path not in evidence.diff.by_path:
        return False
    outline = evidence.outline(story.path, evidence.history.text_before(story))
    return bool(outline and any(found.kind in ("function", "type") for found in outline.find(word)))


def _with_its_lines(story: Story, evidence: Evidence) -> str | None:
    """The changed file whose new lines hold half of those that were lost."""
    lost = set(filter(_is_telling, story.lost))
    for change in evidence.diff.changes if lost else ():
        lines = evidence.diff.lines(change)
        if lines and 2 * len(lost.intersection(map(str.strip, lines.added.values()))) >= len(lost):
            return change.path
    return None


def _with_its_words(story: Story, evidence: Evidence) -> str | None:
    """The changed file of its own kind into which the commit that took it out put a third of its words."""
    lost = set(_WORD.findall(" ".join(story.lost)))
    for path, lines in evidence.history.written_by(story.went) if len(lost) >= _FEWEST_WORDS else ():
        is_alike = path != story.path and _kind(path) == _kind(story.path) and path in evidence.diff.by_path
        if is_alike and 3 * len(lost.intersection(_WORD.findall(" ".join(lines)))) >= len(lost):
            return path
    return None


def _kind(path: str) -> tuple[bool, bool, bool]:
    return is_code(path), is_prose(path), in_area(path, "tests")


def _is_telling(line: str) -> bool:
    return len(line.strip()) >= _TELLING_LINE and not is_comment(line)
