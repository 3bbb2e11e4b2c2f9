"""JUnit XML, which nearly every runner can write."""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from msgspec.structs import replace

from sayso.tools.results import Result, Status
from sayso.words import code

if TYPE_CHECKING:
    from junitparser import TestCase

MAX_REPORT_BYTES = 50_000_000
MAX_TOTAL_BYTES = 200_000_000  # This and the next are for all the reports of a run.
MAX_ELEMENTS = 300_000
_PAST = "takes the reports past their limit of"
_CHUNK = 1 << 20
_ATTRIBUTE = re.compile(rb"""=\s*["']""")
_MOST_ATTRIBUTES = 20_000
_STATUS: dict[str, Status] = {"Failure": "failed", "Error": "error", "Skipped": "skipped"}
# GoogleTest, CTest, Bazel and Behave may give the outcome only as a case's `status` or `result`.
_STATED: dict[str, Status] = {
    **dict.fromkeys(("fail", "failed", "failure", "timeout"), "failed"),
    **dict.fromkeys(("error", "errored"), "error"),
    **dict.fromkeys(("disabled", "notrun", "skip", "skipped", "suppressed", "ignored"), "skipped"),
    **dict.fromkeys(("pending", "untested", "undefined", "cancelled", "interrupted"), "skipped"),
}
_SUITES = ("testsuites", "testsuite")


class UnreadableReport(ValueError):
    """The message names the file and the cause."""


def report_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise UnreadableReport(f"{code(path.name)} is no file")
        if path.stat().st_size > MAX_REPORT_BYTES:
            raise UnreadableReport(f"{code(path.name)} is over the limit of {MAX_REPORT_BYTES // 10**6} MB")
        return path.read_bytes()
    except OSError as error:
        raise UnreadableReport(f"{code(path.name)} cannot be read ({error.strerror})") from error


def read_junit(paths: Iterable[Path]) -> list[Result]:
    """Raises `UnreadableReport`."""
    results: list[Result] = []
    size, elements = 0, count(1)
    for path in paths:
        content = report_bytes(path)
        if (size := size + len(content)) > MAX_TOTAL_BYTES:
            raise UnreadableReport(f"{code(path.name)} {_PAST} {MAX_TOTAL_BYTES // 10**6} MB")
        results += _results(_parsed(content, _Builder(code(path.name), elements)))
    return results


def written_since(started: float, paths: Iterable[Path]) -> list[Path]:
    """Reports of an earlier run stay in a build folder."""
    return sorted(path for path in paths if path.is_file() and path.stat().st_mtime >= started)


class _Builder(TreeBuilder):
    """Names lose their case and namespace, since a `<Failure>` that went unseen would be a pass."""

    def __init__(self, name: str, elements: Iterator[int]) -> None:
        super().__init__()
        self.name, self._elements = name, elements

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        if next(self._elements) > MAX_ELEMENTS:
            raise UnreadableReport(f"{self.name} {_PAST} {MAX_ELEMENTS:,} XML elements")
        lower = {key.lower(): value for key, value in attributes.items()}
        return super().start(tag.rpartition("}")[2].lower(), lower)

    def doctype(self, *_: object) -> None:
        """Its entities could make a report a hundred times its size."""
        raise UnreadableReport(f"{self.name} has a DOCTYPE, which a JUnit report does not")


def _parsed(content: bytes, builder: _Builder) -> Element:
    parser = XMLParser(target=builder)
    content = content.removeprefix(BOM_UTF8).lstrip()  # XML allows nothing before its declaration.
    try:
        for start in range(0, len(content), _CHUNK):  # A refusal takes effect at the end of a piece.
            piece = content[start : start + _CHUNK]
            # The parser gathers all the attributes of a tag before the builder sees one.
            if b"<" not in piece and len(_ATTRIBUTE.findall(piece)) > _MOST_ATTRIBUTES:
                raise UnreadableReport(f"{builder.name} has over {_MOST_ATTRIBUTES:,} attributes in a row")
            parser.feed(piece)
        root: Element = parser.close()
    except UnreadableReport:
        raise
    except (SyntaxError, ValueError, LookupError) as error:
        raise UnreadableReport(f"{builder.name} is not valid XML ({error})") from error
    if root.tag not in _SUITES:
        raise UnreadableReport(f"{builder.name} is not a JUnit report")
    return root


def _results(root: Element) -> Iterator[Result]:
    # Suites nest, and some runners put cases outside any. The innermost come first.
    parents = [each for each in root.iter() if each.tag in _SUITES or each.find("testcase") is not None]
    found: dict[Element, list[Result]] = {}
    failing: set[Element] = set()
    with_cases: set[Element] = set()
    for parent in reversed(parents):
        results = found[parent] = _cases(parent)
        if results or not with_cases.isdisjoint(parent):
            with_cases.add(parent)
        if parent.tag in _SUITES:
            results += _suite_errors(parent)
        if any(each.bad for each in results) or not failing.isdisjoint(parent) or _has_flakes(parent):
            failing.add(parent)
        elif counted := _counted_failure(parent):
            results.append(replace(counted, doubt="only-counted") if parent in with_cases else counted)
            failing.add(parent)
    return (result for parent in parents for result in found[parent])


def _cases(suite: Element) -> list[Result]:
    """gotestsum and Gradle list each attempt at a test, which looks the same as two tests of one name."""
    from junitparser import TestCase  # Most checks read no report.

    results = [_result(TestCase.fromelem(each), each) for each in suite.findall("testcase")]  # type: ignore[no-untyped-call]
    last = {(each.id, each.file): each.status for each in results}
    return [
        replace(each, doubt="retried") if each.bad and last[each.id, each.file] == "passed" else each
        for each in results
    ]


def _result(case: TestCase, element: Element) -> Result:
    outcomes: list[Any] = sorted(case.result, key=lambda outcome: type(outcome).__name__ == "Skipped")
    name = case.name or ""
    return Result(
        id="::".join(filter(None, (case.classname, name))),
        name=name,
        status=_STATUS[type(outcomes[0]).__name__] if outcomes else _stated(element),
        file=element.get("file"),
        message="\n".join(filter(None, (outcomes[0].message, outcomes[0].text))) if outcomes else "",
    )


def _stated(case: Element) -> Status:
    status, result = case.get("status", "").lower(), case.get("result", "").lower()
    return _STATED.get(status) or _STATED.get(result, "passed")


def _suite_errors(suite: Element) -> list[Result]:
    errors = (each for each in suite if each.tag in ("error", "failure"))
    return [_of_suite(suite, "\n".join(filter(None, (each.get("message"), each.text)))) for each in errors]


def _has_flakes(suite: Element) -> bool:
    """Surefire may count the failed attempts of a test that passed in the end."""
    return any(each.tag in ("flakyfailure", "flakyerror") for case in suite for each in case)


def _counted_failure(suite: Element) -> Result | None:
    counts = {key: suite.get(key, "").strip() for key in ("failures", "errors")}
    said = [f'{key}="{number}"' for key, number in counts.items() if re.fullmatch(r"0*[1-9]\d*", number)]
    return _of_suite(suite, " ".join(said)) if said else None


def _of_suite(suite: Element, message: str) -> Result:
    return Result(suite.get("name") or suite.tag, "", "error", suite.get("file"), message)
