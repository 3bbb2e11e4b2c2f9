"""The author's own text, cut into passages that know where they stand. Everything else is dropped here."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal

from markdown_it.token import Token
from msgspec import Struct
from msgspec.structs import replace

from sayso.readers.pasted_output import TERMINAL
from sayso.readers.prose import fences, vocabulary

Stance = Literal["excluded", "background", "testing", "changes", "neutral"]
Shape = Literal["title", "heading", "paragraph", "item", "row", "code"]

_SHORT = 8  # Words in a line that works as a heading.
_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)", re.DOTALL)
_TAG = re.compile(
    r"<(/?)(details|blockquote|pre)\b|<summary>(.*?)(?:</summary>|\Z)", re.DOTALL | re.IGNORECASE
)
_SUMMARY = re.compile(r"(?i)<summary>(?:<\w+>)?([^<]{1,80})<")
_BOX = re.compile(r"\[([ xX]?)\]\s+")
# GitHub shows each line break, but a line that was only wrapped goes on with its sentence.
_NEW_LINE = re.compile(r"\n(?=[A-Z][a-z]+\b|[^\w`(\s])|(?<=[:`.)])\n(?=`)|(?<=:)\n")
_TITLE_TAGS = re.compile(r"^(\W*?\[[^\]]{0,40}\]|\W*\w+(\([^)]{0,60}\))?!?:(?=\s))*\s*")


class Passage(Struct, frozen=True):
    """`lead` is the line that introduces it: the parent item, the text above its list, or its heading."""

    text: str
    shape: Shape
    stance: Stance = "neutral"
    lead: str = ""
    ticked: bool = False
    follows_code: bool = False  # A fence with a test command comes before it in its section.

    @property
    def in_account(self) -> bool:
        """Whether this is where an author tells of the change."""
        return self.stance in ("changes", "neutral") and not self.ticked


class _Scope(Struct, frozen=True):
    """A section or a list. `depth` is a heading's level; other scopes lie deeper than any heading."""

    depth: int
    stance: Stance
    lead: str


def title_passage(title: str) -> Passage:
    return Passage(_TITLE_TAGS.sub("", title), "title")


def passages(tokens: list[Token]) -> Iterator[Passage]:
    outline, withdrawn = _Outline(), False
    for index, token in _authors_own(tokens):
        for passage in (each for each in outline.read(token, tokens, index) if each.text):
            withdrawn = withdrawn or bool(vocabulary.OLD_DESCRIPTION.fullmatch(passage.text))
            yield replace(passage, stance="excluded") if withdrawn else passage


def quoted_text(tokens: list[Token]) -> str:
    """What is shown in block quotes."""
    depths = accumulate(token.nesting * (token.tag == "blockquote") for token in tokens)
    return "\n".join(_text_of(token) for token, depth in zip(tokens, depths, strict=True) if depth)


def stance_of(heading: str) -> Stance | None:
    words = re.sub(r"(?<!\S)\S+[/._]\S+", "", re.sub(r"`[^`]*`", "", heading.lower()))
    if vocabulary.EXCLUDED.search(words) and not re.match(r"\W*(\d\W+)?(add|updat|remov|fix)", words):
        return "excluded"
    if vocabulary.TESTING.search(words):
        return "testing"
    if vocabulary.BACKGROUND.search(words) and "fixes" not in words:
        return "background"
    return "changes" if vocabulary.CHANGES.search(words) else None


def _authors_own(tokens: list[Token]) -> Iterator[tuple[int, Token]]:
    """The tokens outside quotes, bots' summaries, and folded sections that are not the author's account."""
    quotes, in_bot = 0, False
    hidden: list[bool] = []  # For each open HTML element.
    for index, token in enumerate(tokens):
        if token.tag == "blockquote":
            quotes += token.nesting
        for html in () if quotes else _html_in(token):  # What a quote opens ends with it.
            for comment in _COMMENT.findall(html):
                in_bot = bool(vocabulary.BOT_START.match(comment)) or (
                    in_bot and not vocabulary.BOT_END.match(comment)
                )
            _track_elements(_COMMENT.sub("", html), hidden)
        if not (quotes or in_bot or any(hidden)):
            yield index, token


def _html_in(token: Token) -> list[str]:
    if token.type == "html_block":
        return [token.content]
    return [child.content for child in token.children or () if child.type == "html_inline"]


def _track_elements(html: str, hidden: list[bool]) -> None:
    for closing, element, summary in _TAG.findall(html):
        if closing:
            del hidden[-1:]
        elif element:
            hidden.append(True)
        elif hidden:  # What is folded away is mostly a prompt, a plan or a log.
            is_plan = "plan" in summary.lower().replace("test plan", "")
            hidden[-1] = stance_of(summary) not in ("changes", "testing") or is_plan


class _Outline:
    """Follows headings, lists and tables through the tokens."""

    def __init__(self) -> None:
        self._sections = [_Scope(0, "neutral", "")]
        self._lists: list[_Scope] = []
        self._last = Passage("", "paragraph")  # What a list that opens now would belong to.
        self._cells: list[str] = []
        self._header = ""
        self._fenced = False
        self._fence_budget = fences.MAX_FENCED

    def read(self, token: Token, tokens: list[Token], index: int) -> Iterator[Passage]:
        if token.type in ("bullet_list_open", "ordered_list_open", "table_open"):
            self._lists.append(self._under(self._last))
            self._header = ""
        elif token.type in ("bullet_list_close", "ordered_list_close", "table_close"):
            del self._lists[-1:]
            self._last = Passage("", "paragraph")
        elif token.type == "html_block" and (summary := _SUMMARY.search(token.content[:1000])):
            if stance_of(summary[1]) == "testing":  # A folded section's summary is its heading.
                self._open_section(7, summary[1])
        elif token.type == "fence":
            yield from self._fence(token)
        elif token.type == "tr_close":
            yield from self._row()
        elif token.type == "inline":
            yield from self._inline(token, tokens[index - 1], tokens[index - 2].type == "list_item_open")

    @property
    def _scope(self) -> _Scope:
        return (self._lists or self._sections)[-1]

    def _inline(self, token: Token, opener: Token, starts_item: bool) -> Iterator[Passage]:
        text = _text_of(token)
        if opener.tag in ("td", "th"):
            self._cells.append(text)
            return
        if text.startswith("```"):  # A fence whose backticks a shell escaped.
            return
        lines = [" ".join(line.split()) for line in _NEW_LINE.split(text)]
        if opener.type == "heading_open":
            yield self._open_section(int(opener.tag[1]), " ".join(lines))
            return
        if not self._lists and re.match(r"(\*\*|__)[^*\n]{1,60}\1:?(\n|$)", token.content):
            yield self._open_section(7, lines.pop(0))
        stance, ticked = self._scope.stance, False
        for number, line in enumerate(lines):
            if box := _BOX.match(line):
                ticked, line = box[1] in ("x", "X"), line[box.end() :]
                stance = self._scope.stance if ticked else "excluded"
            shape: Shape = "item" if box or (starts_item and not number) else "paragraph"
            if line.startswith("|"):  # Of a table that is not well formed.
                shape = "row"
            self._last = Passage(line, shape, labelled(line, stance), self._scope.lead, ticked, self._fenced)
            if ticked or not box:
                yield self._last
            if line.endswith(":") and self._last.stance != stance:
                stance = self._last.stance

    def _open_section(self, depth: int, heading: str) -> Passage:
        while self._sections[-1].depth >= depth:
            self._sections.pop()
        outer, self._fenced = self._sections[-1], False
        stance = "excluded" if outer.stance == "excluded" and outer.depth > 1 else stance_of(heading)
        inherited = "neutral" if outer.depth == 1 else outer.stance  # A top heading repeats the title.
        self._sections.append(_Scope(depth, stance or inherited, heading))
        self._last = Passage("", "paragraph")
        return Passage(heading, "heading", stance or inherited)

    def _under(self, above: Passage) -> _Scope:
        if not above.text or not (self._lists or above.text.endswith(":")):
            # A few words, as in "What stays here", can be a heading that lacks its markup.
            opening = vocabulary.EXCLUDED.match(above.text.lower().removeprefix("what "))
            sets_apart = opening and len(above.text.split()) <= _SHORT and self._scope.stance != "excluded"
            return _Scope(8, "background", above.text) if sets_apart else self._scope
        elsewhere = above.text.endswith(":") and vocabulary.ELSEWHERE.search(above.text.lower())
        return _Scope(8, "excluded" if elsewhere else above.stance, above.text)

    def _fence(self, token: Token) -> Iterator[Passage]:
        above = self._last if self._last.text.endswith(":") else self._scope
        lead = above.text if isinstance(above, Passage) else above.lead
        content = token.content[: min(self._fence_budget, fences.MAX_FENCE)]
        self._fence_budget -= len(content)
        self._fenced = self._fenced or fences.runs_tests(content)
        if above.stance == "testing" and token.info.strip().lower() in TERMINAL:
            yield from (Passage(line, "code", "testing", lead) for line in fences.as_prose(content))

    def _row(self) -> Iterator[Passage]:
        cells, self._cells = self._cells, []
        if not self._header:
            self._header = " | ".join(cells) or "|"
        else:
            yield Passage(" | ".join(cells), "row", self._scope.stance, self._header)


def labelled(line: str, stance: Stance) -> Stance:
    """A short label, as in "Follow-up: ...", works as a heading for its line."""
    label, colon, _ = line.partition(":")
    if stance == "excluded" or not colon or len(label.split()) > _SHORT or "`" in label:
        return stance
    found = stance_of(label)
    return found if found and found != "changes" else stance


def _text_of(token: Token) -> str:
    """The inline text, with backticks around code. Struck-out text and images are left out."""
    parts, struck = [], 0
    for child in token.children or ():
        if child.tag == "s" or re.fullmatch(r"</?(del|s|strike)>", child.content):
            struck += child.nesting or (-1 if "/" in child.content else 1)
        elif struck > 0:
            continue
        elif child.type == "code_inline":
            parts.append(f"`{child.content.replace('`', chr(39))}`")
        elif child.type == "text":
            parts.append(child.content)
        elif child.markup == "__":  # As in a bare __init__.py.
            parts.append("__")
        elif child.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif child.type == "html_inline" and child.content.lower() in ("<code>", "</code>"):
            parts.append("`")
    text = re.sub(r"(?<!\S)__([^_]+)__(?![.\w]\w)", r"\1", "".join(parts))
    return re.sub(r"(?<![\w`])~(?![\d/\s])[^~\n]+~", "", text)  # GitHub strikes with one tilde too.
