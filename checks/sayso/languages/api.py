"""The part of a language's record that says what code outside a package can use, and how it may call it.

As in `language.py`, a `str` is a regular expression unless a comment says otherwise. A declaration's
*heading* is its text up to its body, without comments and with single spaces.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

NEVER = r"(?!)"
ALWAYS = ""
Ways = tuple[str, ...]  # As in `language.py`. The way "" leads to the node itself.
# A `scope` only gives its members a name, as a namespace does. A `macro` may declare anything.
Kind = Literal["function", "type", "value", "scope", "macro"]

# In a `Link`: every name of the module, and the module itself.
EVERY, WHOLE = "*", ""
HIDDEN = "!"  # As its `module`: the name is left out of those that the file passes on.

# Parts of patterns: the rest of a literal that is a route, and an annotation with its arguments.
ROUTE = r"""["'`](?P<name>/[^"'`\s]*)["'`]"""
METHOD = r"(?P<method>(?i:get|post|put|patch|delete))"
ANNOTATION = r"@[\w.:]+(?:\((?:[^()]|\([^()]*\))*\))?"
_PIECE = r""""(?:[^"\\]|\\.){0,2000}+"|'[^'\n]*'|\w+|[^()]"""
# As few of a call's arguments as will do, in whole strings and brackets; and the same of calls chained to it.
WITHIN = rf"(?>{_PIECE}|\((?>{_PIECE}|\((?:[^()]|\([^()]*\))*+\))*+\)){{0,300}}?"
CHAIN = rf"(?:\s*(?:\.|->)\w+\({WITHIN}\)){{0,30}}?\s*"
METHODS = r"(?P<methods>[\[({][^\])}]*|[^,)\n]+)"  # A list, or one expression.
# Of `Calls.parameter` and `Types.declared`: `int count`, and `count: Int`.
TYPE_THEN_NAME = r"(?P<type>.*?)(?P<rest>\.\.\.)? ?(?P<name>\b\w+)(?P<array>(?:\[\w*\])*)"
NAME_THEN_TYPE = r"(?P<name>\w+) ?: ?(?P<type>.*)"
TYPE_BEFORE = r"^(?:<.*?> )?(?P<type>.*?) ?§"
TYPE_AFTER = r"§[?!]? ?: ?(?P<type>.*?)(?: ?=(?!>).*| where .*| by .*| ?=>|[;,])?$"


class Form(Struct, frozen=True):
    """One way to declare something. Of the forms for a node's type, the first that fits counts."""

    kind: Kind
    nodes: str  # Node types, with spaces between them.
    when: str = ALWAYS  # Matches at the node's start.
    has: Ways = ("",)
    name: Ways = ("name",)
    # The node is a list, and each child of these types is a name that it declares.
    names: tuple[str, ...] = ()
    owner: Ways = ()  # A type that is named instead of enclosing, as a Go receiver is.
    body: Ways = ("body",)  # The heading ends where this starts.
    members: Ways = ()  # Without it, a type's or a scope's members are in its body.
    # In the heading: members that do not say otherwise are public. Without it, the language's `open` holds.
    open: str | None = None
    exposed: bool = False  # It is as visible as its owner, as the case of an enumeration is.
    called: bool = False  # A type whose heading may list its constructor's parameters.
    # To add one breaks whoever implements or builds its owner. It is searched for in what is above the owner,
    # and a line of: the owner's heading, " § ", this heading, and " {}" if it has a body or else ";".
    obliges: str = NEVER


class Visibility(Struct, frozen=True, kw_only=True):
    """The first three are searched for in a heading, up to the end of the name, and in `sections`."""

    private: str = NEVER
    protected: str = NEVER
    public: str = NEVER
    open: bool = False  # What does not say is public.
    # Matches a whole statement among members that sets the visibility of those that follow.
    sections: str = NEVER
    # In the comments and attributes above a declaration, or before its name: it is not for others to use.
    internal: str = NEVER
    # Anywhere in a file: nothing in it is, or only the names that it lists are.
    internal_file: str = NEVER
    listed_only: str = NEVER
    retracted: str = NEVER  # Anywhere in a file: the words in its group are names that become private.


class Calls(Struct, frozen=True, kw_only=True):
    """How a function takes its arguments."""

    # Matches one whole parameter, without its default and `Types.modifiers`. Each group may be left out, or
    # repeated with `_` after it: `name`, `type`; `optional`; `rest` if it takes any number of arguments;
    # `named` if it is passed only by its name; `array`, which follows the name and ends the type.
    parameter: str = r"(?P<name>.*)"
    default: str = "="  # The token before a default value. Not a pattern.
    null: str | None = None  # A default that the parameter then takes, whatever its type says. Not a pattern.
    no_list: str = NEVER  # A whole token after which a type's heading holds no parameters for its users.
    by_name: bool = False  # Any argument may be passed by name, so a parameter's name is part of the API.
    in_order: bool = False  # Arguments that are passed by name must keep their order too.
    receiver: str = NEVER  # A whole first parameter that callers do not pass.
    # Whole parameters after which the others are passed only by name, and before which only by position.
    named_after: str = NEVER
    positional_before: str = NEVER
    # Brackets around several parameters that may be left out, each with whether they are passed by name.
    optional_groups: Mapping[str, bool] = {}
    required: str = NEVER  # Starts a parameter in those that must be passed all the same.
    trailing: str = NEVER  # In the type of a last parameter whose argument follows the brackets.
    # The whole name of a constructor, with NAME for its class's. A class with none takes no argument.
    constructor: str = NEVER
    shared_types: bool = False  # In `a, b int`, both have the type.
    # In the function or above it, with NAME for a parameter's: it copes without that argument.
    copes: str = NEVER
    # In a parameter with its modifiers: each match of its group is a way to write to the argument.
    writes: str = NEVER
    implied: str = ""  # The type of a parameter that states none, if types are enforced. Not a pattern.
    documents: str = NEVER  # Above the function, with NAME for such a parameter's: callers were told a type.


class Types(Struct, frozen=True, kw_only=True):
    """How types are written, and which changes to them break a caller."""

    # Its group `type` is what a function returns or a value is, in a heading that has "§" in place of the
    # name and the parameters.
    declared: str = NEVER
    modifiers: str = NEVER  # Taken out of a heading or a parameter before its type is read.
    # Two names can be the same type, so a change from one to another proves nothing.
    structural: bool = False
    builtin: str = NEVER  # A whole word that is a type and no other type's second name.
    # Whole types: those that say nothing, those that take every other, and those that take many.
    unknown: str = NEVER
    top: str = NEVER
    wide: str = NEVER
    nothing: str = NEVER  # The whole type of a function that gives no result.
    # Types with spaces between them, each of which takes those before it, though perhaps not in a binary.
    ladders: tuple[str, ...] = ()
    # Each pattern's replacement brings a type to its plainest spelling, with `|` between alternatives.
    spellings: Mapping[str, str | Callable[[re.Match[str]], str]] = {}
    # In a heading: words that break a caller when they come, and when they go.
    restricts: str = NEVER
    permits: str = NEVER
    # The same, in all of the heading's text, where it depends on how users use the thing.
    may_restrict: str = NEVER
    may_permit: str = NEVER


class Inheritance(Struct, frozen=True, kw_only=True):
    """Why a member may still be there when its declaration has gone."""

    # In a member's heading or above it: it replaces an inherited one.
    overrides: str = NEVER
    # In a type's heading: it inherits, and its members do not say whether they override.
    extends: str = NEVER
    # Above a type: its group lists what the type is given, as if those were its bases.
    derives: str = NEVER
    # In a type's heading: other files may declare it too.
    reopened: str = NEVER
    # In the code of its owner or file, with NAME for its name: it may be provided in some other way.
    provides: str = NEVER


class Link(NamedTuple):
    """A name that a module takes from another, or with no `module` one of its own that it lists."""

    name: str
    module: str
    original: str
    public: bool = True


class Package(NamedTuple):
    """The nearest manifest above a file. `folder` is empty or ends with a slash."""

    folder: str
    manifest: str  # Its text. Several in one folder are joined.
    names: tuple[str, ...]  # Theirs.
    names_in: Callable[[str], Collection[str]]  # Of a folder. Paths run from the top of the repository.

    def has(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return name in self.names_in(folder)


class Modules(Struct, frozen=True, kw_only=True):
    """For a language in which each file is a module, whose names are public if an entry leads to them."""

    links: Callable[[str, str], Iterable[Link]]  # From a file's path and text.
    # From a file's path and a module that it names, to the paths where that module could be.
    locate: Callable[[str, str, Package], Iterable[str]]
    # The modules that users import and that could lead to this file: each one's name, and where it could be.
    entries: Callable[[str, Package], Mapping[str, Iterable[str]]]
    imports_leak: bool = False  # What a module imports can be imported from it.
    types_leak: bool = False  # A type in a public signature can be used without being exported.


class Packaging(Struct, frozen=True, kw_only=True):
    """What tells a library from an application, whose code is no API."""

    manifest: str = NEVER  # A whole file name.
    application: str = NEVER  # In the manifest.
    application_files: tuple[str, ...] = ()  # Paths from the manifest's folder.
    internal: str = NEVER  # In a file's path.
    offers: Callable[[str, Package], bool] | None = None  # Whether a file is for users, if those cannot tell.
    # A name belongs to its folder, or else to what the group of this pattern finds in its file.
    by_folder: bool = False
    namespace: str = NEVER
    modules: Modules | None = None


class Interfaces(Struct, frozen=True, kw_only=True):
    """What the users of a program rely on. In each pattern, the group `name` is the name.

    Where a group `maybe` takes part in a match, what follows from that match is not certain.
    """

    flags: tuple[str, ...] = ()
    required_flags: tuple[str, ...] = ()  # With a group `positional`, the name takes no dashes.
    commands: str = ALWAYS  # In new lines: they may declare a command, whose flags nobody passes yet.
    routes: tuple[str, ...] = ()  # These may have a group `method`.
    # Matches where a route without one starts. Its group `methods` lists them, or `get` says that it has only
    # that one. In the list, the group of `each_method` finds them.
    methods: str = NEVER
    each_method: str = r"(?:\bMethod)?(\w+)\b(?!\.)"
    keys: tuple[str, ...] = ()  # Where a configuration key is declared.
    reads: tuple[str, ...] = ()  # Where one is only read, as other files may do too.
    serialisers: tuple[str, ...] = ()  # Plain words. A file with none of them has none of the next three.
    wire_name: str = NEVER  # In a declaration or above it: the name that a field is serialised under.
    serialised: str = NEVER  # In a type's heading or above it: all of its fields are.
    wire_style: str = NEVER  # There or at the start of its body: how their names are spelled.


class Api(Struct, frozen=True, kw_only=True):
    forms: tuple[Form, ...]
    # Node types, with spaces between them: what only holds declarations, and what adds to the heading of
    # the one within it, as `export` does.
    blocks: str = ""
    wrappers: str = ""
    marks: str = NEVER  # Starts a statement that belongs to the next declaration, as an attribute does.
    masked: str = NEVER  # A call of a macro, which may declare anything, that the language's mask may hide.
    visibility: Visibility = Visibility()
    calls: Calls = Calls()
    types: Types = Types()
    inheritance: Inheritance = Inheritance()
    packaging: Packaging = Packaging()
    interfaces: Interfaces = Interfaces()
