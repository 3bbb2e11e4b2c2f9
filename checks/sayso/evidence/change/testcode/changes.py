"""What a pull request did to its tests. A file is parsed only if its changed lines give a reason to."""

from __future__ import annotations

import re
from functools import cached_property
from itertools import filterfalse

from sayso.evidence.change.diff import Change, Lines
from sayso.evidence.change.limits import NotParsed
from sayso.evidence.change.testcode.matching import match, merged
from sayso.evidence.change.testcode.paths import may_hold_tests
from sayso.evidence.change.testcode.retired import Retired
from sayso.evidence.change.testcode.skips import skip_cue
from sayso.evidence.change.testcode.suite import Suite, Test
from sayso.evidence.gathered import Evidence
from sayso.languages import Language, in_any, language_of

_WORD = re.compile(r"\w+")
_WRAPPER = r"(?<![\w.])(?!\w*(?i:skip|disable|todo|ignore))(?:[a-z]\w*(?:Test|It)|(?:test|it)[A-Z]\w*)"
_CONDITION = re.compile(r"\s*(?:if|unless|continue|next|return (?:if|unless))\b")


class TestChanges:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self.base = evidence.diff.base
        self.retired = Retired(evidence)
        self._before: list[Test] = []
        self._after: list[Test] = []
        self._broken: dict[str, str] = {}
        self._unparsed: list[str] = []
        for change in evidence.audited:
            if may_hold_tests(change.path) or may_hold_tests(change.old_path):
                try:
                    self._read(change)
                except NotParsed:
                    self._unparsed.append(evidence.diff.after(change) or "")
        self._pairs = match(self._before, self._after)

    @cached_property
    def kept(self) -> list[tuple[Test, Test]]:
        """Each test that both sides have, as it was and as it is."""
        return [(old, self._pairs[old]) for old in self._before if old in self._pairs]

    @cached_property
    def edited(self) -> list[tuple[Test, Test]]:
        return [(old, new) for old, new in self.kept if old.source != new.source]

    @cached_property
    def added(self) -> list[Test]:
        known = set(self._pairs.values())
        return [test for test in self._after if test not in known]

    @cached_property
    def removed(self) -> list[Test]:
        """The tests that live on nowhere: not under another name, in another file, or in a copy."""
        lost = [test for test in self._before if test not in self._pairs]
        # In a file that does not parse, a test can be there and not be found.
        lost = [test for test in lost if test.name not in self._broken.get(test.path, "")]
        if lost and self._unparsed:  # It may have moved to a file that is past a limit.
            words = {word for text in self._unparsed for word in _WORD.findall(text)}
            lost = [test for test in lost if not words.issuperset(_WORD.findall(test.name))]
        if not lost:
            return []
        lost = [test for test in lost if not self._is_wrapped(test)]
        bodies = {test.body for test in self._after}
        absorbed = merged(lost, [*self.added, *(new for _, new in self.edited)])
        return [test for test in lost if test.body not in bodies and test not in absorbed]

    def _is_wrapped(self, test: Test) -> bool:
        """Its title is now given to a function of the project's own, such as `slowTest`."""
        evidence = self._evidence
        text = evidence.diff.after(evidence.diff.by_path[test.path]) or ""
        call = re.compile(rf"""{_WRAPPER}\(\s*["'`]{re.escape(test.name)}["'`],""")
        outline = evidence.outline(test.path, text) if test.name in text and call.search(text) else None
        return bool(outline and call.search(outline.code))

    def moves(self, code: str, out_of: Test) -> bool:
        """Whether this piece of code has left the test and is added elsewhere, however it is laid out."""
        return _squeezed(code) not in _squeezed(out_of.source) and _squeezed(code) in self._added_code

    @cached_property
    def _added_code(self) -> str:
        diff = self._evidence.diff
        added = [test.source for test in self.added]  # Git may take some of their lines for old ones.
        for change in diff.changes:
            if may_hold_tests(change.path) and (lines := diff.lines(change)):
                added += filterfalse(_inert(language_of(change.path)).match, lines.added.values())
        return _squeezed("".join(added))

    def _read(self, change: Change) -> None:
        evidence, diff = self._evidence, self._evidence.diff
        language = language_of(change.old_path) or language_of(change.path)
        if language is None or (change.old_id == change.new_id and _keeps_its_kind(change)):
            return
        before, after = diff.before(change), diff.after(change)
        if before is None or after is None:
            return
        if _from_first_test(before, language) == _from_first_test(after, language) and _keeps_its_kind(
            change
        ):
            return
        lines = diff.lines(change)
        if lines is None or evidence.tool_written(change):
            return
        if _may_alter(lines, language) or not _keeps_its_kind(change):
            old, new = self._tests(change, change.old_path, before), self._tests(change, change.path, after)
            self._before += old
            self._after += new
        elif _may_add(lines, language):
            tests = self._tests(change, change.path, after)
            self._after += [test for test in tests if test.name_line in lines.added]

    def _tests(self, change: Change, path: str, text: str) -> list[Test]:
        outline = self._evidence.outline(path, text) if text and may_hold_tests(path) else None
        if outline is None:
            return []
        if outline.broken and text is self._evidence.diff.after(change):
            self._broken[change.path] = text
        return Suite(outline, change.path, path).tests()


def _squeezed(code: str) -> str:
    return re.sub(r"[\s,]+", "", code)


def _inert(language: Language | None) -> re.Pattern[str]:
    """Matches a line that is blank, a comment or an import."""

    def opening(each: Language) -> str:
        return f"{each.lexical.comment}|{each.lexical.imports}"

    return re.compile(rf"\s*(?:$|{opening(language) if language else in_any(opening)})")


def _keeps_its_kind(change: Change) -> bool:
    """A rename to `cart_test.go.bak` takes the tests away and changes no line."""
    kinds = {(may_hold_tests(path), language_of(path) is None) for path in (change.old_path, change.path)}
    return len(kinds) == 1


def _from_first_test(text: str, language: Language) -> str:
    """Where tests follow the code in one file, most changes lie before them."""
    if language.layout.inline is None:
        return text
    first = re.search(language.layout.inline.opening, text)
    return text[first.start() :] if first else ""


def _may_alter(lines: Lines, language: Language) -> bool:
    """Whether a test that was there may have gone or changed for the worse."""
    if not all(map(_inert(language).match, lines.removed.values())):
        return True
    # A condition that is put around old lines need not move them.
    if any(_CONDITION.match(text) and number + 1 not in lines.added for number, text in lines.added.items()):
        return True
    return _added(lines, skip_cue(language)) or _added(lines, language.lexical.disables)


def _may_add(lines: Lines, language: Language) -> bool:
    facts = language.testing
    return any(_added(lines, form) for form in (facts.declared, facts.called, *facts.headed))


def _added(lines: Lines, pattern: str) -> bool:
    return bool(re.search(pattern, "\n".join(lines.added.values()), re.MULTILINE))
