"""The links in a description: those that may lead to an agent's log, and the text that names issues."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token

from sayso.readers.commonmark import parse

_URL = re.compile(r"https?://[^\s<>\"'`]+", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_LOG_TYPE = re.compile(r"\.(jsonl?|ndjson|traj|txt|log|gz|zst|zip)$", re.IGNORECASE)
_SURELY_A_LOG = re.compile(
    r"(\.traj|(transcript|session|rollout|trajectory)[^/]*\.jsonl?)(\.gz|\.zst|\.zip)?$", re.I
)
_CALLED_A_LOG = re.compile(r"\b(transcript|trajectory|(session|agent) log)s?\W*$", re.IGNORECASE)
# Agents' own pages for a session. None has an API that a workflow's token opens.
_SESSION = re.compile(
    r"https://(claude\.ai/code/session|chatgpt\.com/(codex/(cloud/)?tasks|s)/|app\.devin\.ai/sessions/"
    r"|(www\.)?cursor\.com/(agents|background-agent)[/?]|jules\.google\.com/(task|session)/"
    r"|ampcode\.com/threads/|(opencode\.ai/s|opncd\.ai/share)/|app\.all-hands\.dev/conversations/"
    r"|github\.com/[^/]+/[^/]+/(sessions|tasks|pull/\d+/agent-sessions)/)\w",
    re.IGNORECASE,
)
_TRAILER = re.compile(r"^(?:Claude-Session|Agent-Logs-Url|Amp-Thread-ID):[ \t]*(\S+)", re.I | re.MULTILINE)


class Link(NamedTuple):
    kind: Literal["upload", "gist", "session", "elsewhere"]
    url: str
    name: str  # An upload's file name, a gist's id, or else the address without its query.


def log_links(description: str, server_url: str) -> list[Link]:
    """In order, each once. Links in quotations, code and comments are not the author's offer."""
    scheme, _, host = (re.escape(part) for part in server_url.partition("://"))
    upload = re.compile(rf"{scheme}://{host}/(?:user-attachments|[^/]+/[^/]+)/files/\d+/([^/]+)", re.I)
    gist = re.compile(
        rf"{scheme}://(?:gist\.{host}|{host}/gist)/(?:[\w-]+/)?([0-9a-f]{{20,40}})(/.*|\.git)?", re.I
    )
    raw_gist = re.compile(r"https://gist\.githubusercontent\.com/[\w-]+/([0-9a-f]{20,40})/raw(/.*)?", re.I)
    found: dict[str, Link] = {}
    for url, label in _links(description):
        bare = re.split(r"[?#]", url)[0]
        if file := upload.fullmatch(bare):
            if _LOG_TYPE.search(file[1]):
                found.setdefault(bare, Link("upload", bare, unquote(file[1])))
        elif page := gist.fullmatch(bare) or (host == r"github\.com" and raw_gist.fullmatch(bare)):
            found.setdefault(page[1], Link("gist", bare, page[1]))
        elif _SESSION.match(url):
            found.setdefault(bare, Link("session", url, bare))
        elif _SURELY_A_LOG.search(bare[-200:]) or _CALLED_A_LOG.search(label[-200:]):
            found.setdefault(bare, Link("elsewhere", url, bare))
    return list(found.values())


def session_links(messages: str) -> list[Link]:
    """Those in the trailers of commit messages."""
    return [Link("session", url, re.split(r"[?#]", url)[0]) for url in _TRAILER.findall(messages)]


def linking_text(description: str) -> str:
    """The words and addresses, without code and comments, where a template's `Fixes #123` is an example."""
    pieces = []
    for block in parse(description):
        for token in block.children or [block]:
            if token.type == "link_open":
                pieces.append(f"{token.attrs['href']} ")
            elif token.type in ("text", "html_block"):
                pieces.append(_COMMENT.sub("", token.content))
            elif token.type in ("softbreak", "hardbreak", "code_inline"):
                pieces.append("\n")
        pieces.append("\n")
    return "".join(pieces)


def _links(description: str) -> Iterator[tuple[str, str]]:
    """Each address, with its link text or the words before it."""
    quoted = 0
    for block in parse(description) if "://" in description else ():
        quoted += block.nesting if block.tag == "blockquote" else 0
        if not quoted:
            yield from _inline_links(block.children or [block])


def _inline_links(tokens: list[Token]) -> Iterator[tuple[str, str]]:
    for index, token in enumerate(tokens):
        if token.type == "link_open" and _URL.match(target := str(token.attrs["href"])):
            yield target, tokens[index + 1].content
        elif token.type in ("text", "html_inline", "html_block"):
            text = html.unescape(_COMMENT.sub("", token.content))
            for url in _URL.finditer(text):
                yield url[0].rstrip(".,;:!?)]"), text[max(url.start() - 40, 0) : url.start()]
