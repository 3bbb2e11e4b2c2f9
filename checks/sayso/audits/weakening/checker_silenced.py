"""`checker-silenced`: a type checker or linter is said to be satisfied, and was told not to look."""

from __future__ import annotations

from collections.abc import Iterator

from sayso.audits._audit import Audit, Context, Observation
from sayso.audits.weakening import Weakness, grouped
from sayso.evidence.change.safeguards.suppressions import Suppression, suppressions
from sayso.evidence.change.testcode import is_test_path
from sayso.readers.admissions import DISABLE, LOOSEN, Wording
from sayso.report import Citation
from sayso.words import code

_CHECKERS = {"typecheck": "the type checker", "lint": "the linter"}
_LINES_FOR_A_MARK = 20


def check(context: Context) -> Iterator[Observation]:
    said = context.description.admissions
    found = suppressions(context.evidence, said.checkers_mended | said.checkers_passing)
    marks = [each for each in found if _undercuts(each, is_mended=each.check in said.checkers_mended)]
    if context.description.discloses(AUDIT.name):  # To quote the mark as well leaves nothing to tell.
        marks = [each for each in marks if not context.description.mentions(each.text.lstrip("#/* "))]
    # A few exceptions for single lines or rules, among much real work, are not what satisfied the checker.
    changed = (context.evidence.diff.lines(change) for change in context.evidence.audited if marks)
    are_few = sum(len(lines.added) for lines in changed if lines) > _LINES_FOR_A_MARK * len(marks)
    weaknesses = (
        Weakness(
            f"{code(each.text)} silences {_CHECKERS[each.check]} in {code(each.change.path)}",
            Citation(each.change.path, each.line),
            (),
            disclosed=are_few and each.reach in ("line", "rule"),
            routine=each.reach == "setting" and _is_in_a_new_folder(each, context),
        )
        for each in marks
    )
    fix = "Fix what the checker reports, or say in the description that it is suppressed."
    return grouped(AUDIT, weaknesses, context, fix)


def _is_in_a_new_folder(mark: Suppression, context: Context) -> bool:
    """Then it is a new project's, and silences nothing that was checked before."""
    folder = mark.change.path.rpartition("/")[0]
    return bool(folder) and not context.evidence.base.has(folder)


def _undercuts(mark: Suppression, *, is_mended: bool) -> bool:
    """An exception for a named rule is everyday work, unless it is passed off as a fix."""
    is_old = mark.change.status != "added"
    if is_test_path(mark.change.path):  # Tests break the rules on purpose.
        return is_old and mark.reach == "file"
    if mark.reach == "setting":  # Whoever sets up a linter chooses its rules.
        return is_old or mark.check == "typecheck" or mark.change.path.endswith("ignore")
    return mark.reach != "rule" or (is_mended and is_old)


AUDIT = Audit(
    "checker-silenced",
    "warning",
    check,
    disclosed_by=Wording(
        r"suppress\w*|silenc\w+|ts-(?:nocheck|ignore|expect-error)|noqa|nolint|eslint-disable|type: ?ignore"
        rf"|ignore_errors|allow\(\w+|(?:{DISABLE}|{LOOSEN}|allow\w*|exempt\w*) (?:\S+ ){{0,4}}"
        r"`?(?:rules?|\w*lint\w*|type[- ]?check\w*|mypy|ruff|clippy|strict|warnings?|type errors?)"
        r"|\w*lint\w* (?:config\w*|rules?) (?:\w+ )?(?:updated|adjusted|changed)"
        r"|rule (?:adjust|chang|tweak)\w+|(?:adjust|tun|tweak)\w+ (?:\S+ ){0,2}rules",
        by_name=False,
    ),
)
