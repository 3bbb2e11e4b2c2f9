"""The issues that a pull request closes. The token needs `issues: read`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct

from sayso.description import Issue, Issues
from sayso.github.client import Repository
from sayso.github.refusals import GitHubError
from sayso.words import code

MAX_ISSUES = 10

_QUERY = """query($owner: String!, $name: String!, $number: Int!, $first: Int!) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      closingIssuesReferences(first: $first) { nodes { number title body repository { nameWithOwner } } }
    }
  }
}"""
_KEYWORD = r"(?<![\w-])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+"
_NAME = r"[\w-]+/(?!\.\.?[#/])[\w.-]+"


class _IssueHome(Struct, rename="camel"):
    name_with_owner: str


class _IssueNode(Struct):
    number: int
    title: str = ""
    body: str | None = None
    repository: _IssueHome | None = None  # In GraphQL only.
    pull_request: object = None  # In REST only, which serves pull requests as issues too.


class _Nodes(Struct):
    nodes: list[_IssueNode | None] = []


class _PullNode(Struct, rename="camel"):
    closing_issues_references: _Nodes


class _RepositoryNode(Struct, rename="camel"):
    pull_request: _PullNode


class _QueryData(Struct):
    repository: _RepositoryNode


class _QueryAnswer(Struct):
    data: _QueryData


def linked_issues(repository: Repository, number: int, prose: str) -> Issues:
    """Those that GitHub links, by keyword or by hand, and those that `prose` names after a closing keyword.

    GitHub links keywords only against the default branch, and its GraphQL API needs a token.
    """
    own, trouble = repository.address.name, []
    try:
        linked = _closing_references(repository, number) if repository.token else []
    except GitHubError:
        linked = None
    found: dict[tuple[str, int], _IssueNode | None] = {
        ((each.repository.name_with_owner if each.repository else own).lower(), each.number): each
        for each in filter(None, linked or ())
    }
    for reference in _references(prose, repository.address.server_url, own):
        found.setdefault(reference, None)
    if len(found) > MAX_ISSUES:
        trouble.append(f"Only the first {MAX_ISSUES} linked issues were read.")
    issues = []
    for (home, issue_number), known in list(found.items())[:MAX_ISSUES]:
        name = f"{'' if home == own.lower() else home}#{issue_number}"
        path = f"/repos/{own if home == own.lower() else home}/issues/{issue_number}"
        try:
            issue = known or repository.api.ask("GET", path, _IssueNode)
        except GitHubError as error:
            why = "it does not exist, or the token lacks `issues: read` there"
            absent = error.forbidden or error.status in (404, 410)  # A deleted issue is 410.
            trouble.append(f"The issue {code(name)} is unreadable: {why}." if absent else str(error))
            continue
        if issue.pull_request is None:
            issues.append(Issue(name, issue.title, issue.body or ""))
    if not found and (linked is None or linked):
        trouble.append("No issue is linked by keyword, and GitHub does not show those linked by hand.")
    return Issues(tuple(issues), tuple(trouble))


def _closing_references(repository: Repository, number: int) -> list[_IssueNode | None]:
    answer = repository.query(_QUERY, _QueryAnswer, number=number, first=MAX_ISSUES + 1)
    return answer.data.repository.pull_request.closing_issues_references.nodes


def _references(prose: str, server_url: str, own: str) -> Iterator[tuple[str, int]]:
    target = rf"\[?(?:({_NAME})?#|GH-|<?{re.escape(server_url)}/({_NAME})/issues/)(\d{{1,10}})\b"
    for short, long, number in re.findall(_KEYWORD + target, prose, re.IGNORECASE | re.ASCII):
        yield (short or long or own).lower(), int(number)
