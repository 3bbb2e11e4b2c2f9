"""What a command's arguments do, by the options in the tools' records."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sayso.tools.catalog import TOOLS, tool_named
from sayso.tools.tool import Tool, ToolOptions

# Options that many tools have, with one meaning.
_COMMON = ToolOptions(
    narrows="""-F= -C= -w= --package= --project= --projects= --exclude= --shard= --select= --files=
        --workspace= --prefix= --dir= --directory= --cwd= --scope=""",
    cosmetic=r"""-j= --jobs= --color= --colour= --reporter= --timeout= --log-level= --output-format= --format=
        -[qvxsl]+ -[nj](\d+|auto) --quiet --verbose --silent --bail --no-colou?r --no-coverage --coverage
        --no-cache --pretty --offline --""",
    no_run="--list --dry-run --version --help",
    always_green="--dry-run --exit-zero --if-present --list --list-tests",
    other="-c= -f= --config= --config-file=",
    weakens="""--deselect= --ignore-glob= --testPathIgnorePatterns= --testNamePattern= --grep-invert=
        --exclude-pattern= --exit-zero --if-present --ignore-errors --issues-exit-code=0 --dry-run""",
)


class _Names(NamedTuple):
    """One or more fields of `ToolOptions`, parsed."""

    valued: frozenset[str]
    bare: re.Pattern[str]


@cache
def _names(text: str) -> _Names:
    entries = text.split()
    valued = frozenset(each[:-1] for each in entries if each.endswith("="))
    return _Names(valued, re.compile("|".join(each for each in entries if not each.endswith("=")) or "(?!)"))


# A script passes its arguments on to a runner that we cannot see, so any tool's options are understood
# anywhere. Where tools disagree on one, a tool's own record decides, and otherwise it counts as a filter.
_ALL = (_COMMON, *(tool.options for tool in TOOLS))
_FILTERS = _names(" ".join(f"{each.selects} {each.narrows}" for each in _ALL))
_COSMETIC = _names(" ".join(each.cosmetic for each in _ALL))
_NO_RUN = _names(" ".join(each.no_run for each in _ALL))
_WEAKENS = _names(" ".join(each.weakens for each in _ALL))
_ALWAYS_GREEN = _names(" ".join(each.always_green for each in _ALL))
_VALUED = _FILTERS.valued | _COSMETIC.valued | _names(" ".join(each.other for each in _ALL)).valued


class Arguments(NamedTuple):
    """Cosmetic options are left out. Each of the others is followed by a space and its value."""

    operands: list[str]
    filters: list[str]
    options: list[str]


def sort_arguments(name: str, args: Sequence[str]) -> Arguments:
    """`name` is the tool that gets them, or is empty for a launcher's own."""
    tool, found = tool_named(name), Arguments([], [], [])
    cosmetic = _names(tool.options.cosmetic).valued | (_COSMETIC.valued - _FILTERS.valued)
    for option, value in _pairs(tool, args):
        if not option:
            (found.filters if "=" in value and tool.tasks else found.operands).append(value)
        elif option in cosmetic:
            continue
        elif (option in _FILTERS.valued and value) or _FILTERS.bare.fullmatch(option):
            found.filters.append(f"{option} {value}")
        elif not _COSMETIC.bare.fullmatch(option):
            found.options.append(f"{option} {value}")
    return found


def without_selection(words: Sequence[str]) -> tuple[str, ...]:
    """Without the options that pick tests or leave some out. `words` start with the program."""
    tool = tool_named(words[0])
    # Behind a script, the runner is not known. Its own options come after `--`.
    behind_script = _WEAKENS.valued if tool.tasks and "--" in words else ()
    own = _names(f"{_COMMON.weakens} {tool.options.selects} {tool.options.weakens}").valued
    picking = own.union(behind_script)
    glued = picking.intersection(tool.options.glued.split())
    kept, rest = [words[0]], list(reversed(words[1:]))
    while rest:
        word = rest.pop()
        if word in picking:
            del rest[-1:]
        elif word.partition("=")[0] not in picking and word[:2] not in glued:
            kept.append(word)
    return tuple(kept)


def is_always_green(option: str) -> bool:
    return bool(_ALWAYS_GREEN.bare.fullmatch(option))


def runs_nothing(words: Sequence[str]) -> bool:
    """Whether it only lists, compiles or describes. `words` start with the program."""
    only_compiles = words[0] == "go" and "test" in words[1:2] and "-c" in words
    return only_compiles or any(map(_NO_RUN.bare.fullmatch, words))


def weakening_options(words: Sequence[str]) -> frozenset[str]:
    """Those that make a command check less, each with its value. `words` start with the program."""
    valued = _names(f"{_COMMON.weakens} {tool_named(words[0]).options.weakens}").valued
    found = set()
    for word, following in zip(words, [*words[1:], ""], strict=True):
        name, equals, value = word.partition("=")
        if name in valued:
            found.add(f"{name} {value if equals else following}".strip())
        elif _WEAKENS.bare.fullmatch(word):
            found.add(word)
    return frozenset(found)


def _pairs(tool: Tool, args: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each option with its value, and each operand after an empty option."""
    own, rest = tool.options, list(reversed(args))
    while rest:
        word = rest.pop()
        option, equals, value = word.partition("=")
        if not word.startswith("-"):
            yield "", word
        elif _names(own.other).bare.fullmatch(word) or _FILTERS.bare.fullmatch(word):
            yield word, ""
        elif equals:
            yield (word, "") if _COSMETIC.bare.fullmatch(word) else (option, value)
        elif word in own.synonyms:
            yield own.synonyms[word], rest.pop() if rest else ""
        elif word[2:] and word[:2] in own.glued.split():
            yield word[:2], word[2:]
        elif word == "-r" and not tool.name:  # pnpm's "recursive" takes no value.
            continue
        elif word in _VALUED and rest and not rest[-1].startswith("-"):
            yield word, rest.pop()
        else:
            yield word, ""
