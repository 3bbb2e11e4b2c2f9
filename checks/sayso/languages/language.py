"""The record that a language fills in. Defaults are what most languages share, and any can be replaced.

Unless a comment says otherwise, a `str` here is a regular expression. It is not a query, since a pattern can
also tell from changed lines alone that a file needs no parse. The syntax tree then gives each match its
place, and one that starts in a string or a comment never counts.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from sayso.languages.api import Api
from sayso.languages.undoing import Undoing

NEVER = r"(?!)"
# The rest of a line, if its message promises the code for later.
SAYS_LATER = (
    r".{0,200}?(?i:\b(?:todo|fixme|stub|placeholder|unimplemented|implement me)\b|not (?:yet )?implemented)"
)
# A file's name, up to the extension, where tests are classes: `CartTest`, `TestCart`, `CartIT`.
TEST_CLASS_FILE = r"(?:^Test[A-Z]\w*|\wTests?|TestCase|[a-z0-9]IT)"
# Parts of `Assertions.tautologies`: a receiver, a value that `(?P=value)` repeats, and a closing message.
CALLEE = r"(?:[\w.:]+[.:])?"
VALUE = r"""(?P<value>[\w.]+|"[^"]*"|'[^']*')"""
MESSAGE = r"\s*(?:,.*|\)|)"
# Between a setting's name and its value, in JSON, YAML, TOML and INI.
SET_TO = r"""["']?\s*[=:]\s*["']?"""
# Parts of `Testing.headed`: a string, and an argument list with up to two more levels of brackets in it.
QUOTED = r'"(?:[^"\\\n]|\\.)*+"'
ARGUMENTS = rf"\((?:{QUOTED}|[^()]|\((?:{QUOTED}|[^()]|\((?:{QUOTED}|[^()])*+\))*+\))*+\)"
# For `Assertions.helper_call`, where no import shows a function's source: a call that is a whole statement.
BARE_CALL = (
    r"(?:^|(?<=[{;]))[ \t]*(?:await |try )*"
    r"(?!(?:if|else|for|do|while|switch|when|try|catch|return|print\w*)\b)"
)

# Defaults that languages add to.
PREAMBLE = r"#(?!\[)|//|(?:from|import|use|using|require)\b(?!\.)"
DISABLES = r"^\s*/\*(?!\*)|\bcatch\b"
HELPER_MODULE = r"helper|util|support|fixture|common|harness|shared"
DIGITS = r"\b(?:places|decimal|precision)\s*[=:]\s*(\d+)"
TRUE_OR_ABSENT = r"(?:==|is) (?:[tT]rue|None|null|nil)\b|[(,] ?[tT]rue\)$|\([tT]rue,"

# Ways from a node to one of its parts, of which the first that leads somewhere counts. A way is steps with
# spaces between them:
#     body       the child in that field           (block)     the first child of that type
#     object+    that field, as far as it leads    <(block)    the sibling before, if it is of that type
#     'else'     the child that is that keyword    =(block)    the node itself, if it is of that type
Ways = tuple[str, ...]


def optional_braces(block: str, *statements: str) -> tuple[str, ...]:
    """For `Formatting.bare`: the places where a block of one statement needs no braces."""
    usual = ("if_statement", "else_clause", "for_statement", "while_statement")
    return tuple(f"{statement} {block}" for statement in (*usual, *statements))


def plain_escapes(text: str) -> str:
    """A string's text with no backslash before a quote, and with hexadecimal escapes in lower case."""
    escape = r"""\\(?:(['"])|(x\w\w|u\w{4})|.)"""
    return re.sub(escape, lambda found: found[1] or (found[0].lower() if found[2] else found[0]), text)


class Shapes(Struct, frozen=True, kw_only=True):
    """The grammar's node types and fields. `print(outline(path, text).parsed.root)` shows them.

    Where one type serves for many things, the node's first word follows it: "call def". `is_a` reads that.
    """

    functions: tuple[str, ...]
    # What holds functions and gives them a name: classes, modules.
    groups: tuple[str, ...] = ()
    # What a name grows into on its way to a whole call, as in `self.expect(x).to.equal(1)`.
    chains: tuple[str, ...]
    # Siblings that stand before a definition and belong to it.
    marks: tuple[str, ...] = ()
    # What only holds statements.
    blocks: tuple[str, ...] = ("block",)
    # What makes the code within it run only sometimes, and those of them that have a `condition`.
    branches: tuple[str, ...] = ("if_statement",)
    conditionals: tuple[str, ...] = ("if_statement",)
    loops: tuple[str, ...] = ("for_statement",)
    # Lists whose items may be a test's cases, and marks that each hold one: `[InlineData(1, 2)]`.
    tables: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    # The parents of a call that is a statement by itself.
    statement_parents: tuple[str, ...] = ("expression_statement",)
    # An argument that stands for a function which is written elsewhere.
    references: tuple[str, ...] = ()
    # At the top of a file, it shows that the grammar went wrong, although it reports no error.
    misread: tuple[str, ...] = ()
    # What holds bare tokens, among which a call is not parsed as one.
    unparsed: tuple[str, ...] = ()
    # The types of a statement and of its first child, if a body may open with one that does nothing.
    docstring: tuple[str, str] | None = None
    # Searched for in a node's type. `other_text` finds any other token that is not code.
    strings: str = "string"
    comments: str = "comment"
    other_text: str = "escape"

    # From a function or a group.
    name: Ways = ("name",)
    body: Ways = ("body",)
    # From the parent of a function that has no name, to the variable or key that it is given to.
    given_name: Ways = ()
    # From a call. The second leads to a block that follows the arguments.
    arguments: Ways = ("arguments",)
    trailing_block: Ways = ()
    # From one of the `conditionals`. The second leads to its `else`.
    condition: Ways = ("condition",)
    otherwise: Ways = ("alternative",)


class Naming(Struct, frozen=True, kw_only=True):
    """How things are named. Only `keywords`, `declares` and `public` are patterns."""

    # Node types that hold names, each with the field to look in, or None for every child.
    holders: Mapping[str, str | None] = {}
    # Node types that are one name although they have parts.
    whole: tuple[str, ...] = ("string",)
    # Node types that are one token although dots part their names: `Shop.Cart`.
    dotted: tuple[str, ...] = ()
    # Punctuation that can end a name and makes it another name.
    suffixes: str = ""
    # Starts a variable's name and is no part of it.
    sigil: str = ""
    # What the code calls the object or class that it stands in.
    selves: tuple[str, ...] = ("self", "this")
    # Besides the name of the type itself.
    constructors: tuple[str, ...] = ()
    # The stem of a file that stands for its whole folder.
    package_file: str = ""
    # A word that an author may write before a name, as in "adds `def total`".
    keywords: str = NEVER
    # What stands directly before a name that other files can use, with the space.
    declares: str = NEVER
    # From the start of a line up to a name that it declares for use outside its package.
    public: str = NEVER


class Lexical(Struct, frozen=True, kw_only=True):
    """What can be told from the text with no parse."""

    # Opens a comment that runs to the end of the line.
    comment: str = "//"
    # A whole comment, docstring or attribute, in which a test may say what it is for.
    remark: str = r'(?:#|//|/\*).*|"""[\s\S]*?"""'
    string: str = r'''"""[\s\S]*?"""|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`'''
    # A whole import.
    imports: str = r"import .*"
    # Starts a line that can be added along with a new test and leaves the other tests as they were.
    preamble: str = PREAMBLE
    # In a line that can put the code after it out of action: a comment's opening, a handler, a dead branch.
    disables: str = DISABLES
    # Defines a function, whose name is the group that matches.
    function: str = NEVER
    # A call. Its two groups are the receiver, with its punctuation, and the name.
    call: str = r"(?<![\w$])((?:[\w$]+(?:\.|::))*)([\w$]+)!?(?:<[^<>()]*>)?\("


class InlineTests(Struct, frozen=True, kw_only=True):
    """For a language that keeps tests in the file that they test."""

    # Starts one of the `Shapes.marks` that makes a top-level item test code.
    mark: str
    # Nothing in a file before the first match bears on its tests.
    opening: str
    # In a run of changed lines: from here on they are test code.
    in_lines: str


class Layout(Struct, frozen=True, kw_only=True):
    """Where tests are kept, beyond the common `tests/`, `test_cart.x` and `cart.spec.x`."""

    # Searched for in the name of a file, and matched with the whole name of a folder: tests or their helpers.
    files: str = NEVER
    folders: str = NEVER
    # Searched for in a path. If given, such files hold tests and no others do.
    only: str = ""
    # In a path among the tests: it holds none itself.
    never: str = NEVER
    # In the path of a test helper: it may be part of the product too.
    shipped: str = NEVER
    inline: InlineTests | None = None
    # A test may be a program of its own, or come from any macro, so those that are found may not be all.
    open_ended: bool = False


class Testing(Struct, frozen=True, kw_only=True):
    """How tests are written. Give one or more of `declared`, `called` and `headed`."""

    # Starts within the heading of a function that is a test, or at the keyword of a group.
    declared: str = NEVER
    # In that heading: it is no test after all.
    helper: str = NEVER
    # In that heading: the work may be done outside the body, by a decorator or a fixture.
    delegated: str = NEVER
    # In a test: it replaces one that its class inherits.
    overrides: str = NEVER
    # The keyword of a function that is a test by its name alone, and so is none once it is renamed.
    by_name: str = NEVER
    # Starts a call that takes a title and a body. The pattern's group `group` matches if it holds tests.
    called: str = NEVER
    # Whole headings, each up to and with the bracket or colon that opens the body, for forms that are no one
    # node. A pattern has the group `title`. It may have `group`, as above, and `suite`, a group's name.
    headed: tuple[str, ...] = ()
    # It runs once for each of several cases: in a test's heading, in its body, or in a call around it.
    parametrised: str = NEVER
    table: str = NEVER
    loop: str = NEVER
    # Starts the name of one of the `Shapes.rows`.
    row: str = NEVER
    # Stands before the bracket of a call that makes a list, as `listOf` does.
    lists: str = NEVER
    # In a test's heading: its group names the function that supplies the cases.
    provider: str = NEVER
    # Makes a mock or gives it an answer. A test that uses only these and its own literals tests nothing.
    stand_in: str = NEVER
    # Replaces the function that its group names with one that gives a fixed answer, up to that answer.
    patches: str = NEVER
    # In a test: the group that matches names a parameter or variable that is handed a mock.
    given_mock: str = NEVER
    # On one line of code that is no test: it asks whether tests are running it.
    detected: str = NEVER
    # Markers and calls that turn a test off always, or sometimes, and that turn all other tests off.
    skip: str = NEVER
    skip_if: str = NEVER
    focus: str = NEVER
    # Starts a match of those three that is an option, and so means something only outside the body.
    option: str = NEVER
    # Looser than `focus`: anywhere in a file, it may focus a test.
    may_focus: str = NEVER
    # Starts a statement whose skip covers the whole file or class that it stands in.
    skip_all: str = NEVER
    # A comment that leaves its file out of some builds.
    constraint: str = NEVER
    # The keyword that leaves a test early. Not a pattern.
    leaves: str = "return"
    # In an import, in any case: what it brings in may assert on a test's behalf.
    helper_module: str = f"test|{HELPER_MODULE}"
    # A whole word of the language or its frameworks, which says nothing about what is tested.
    filler: str = NEVER


class Assertions(Struct, frozen=True, kw_only=True):
    """How tests check things."""

    starts: str = r"\bassert\w*"
    # Fails the test outright, so the condition around it is the assertion.
    fails: str = NEVER
    # Can fail a test without being an assertion, as `unwrap()` can.
    implicit: str = NEVER
    # In a test's comments: it is meant to assert nothing.
    waived: str = NEVER
    # A call that may be to an inherited or included helper, which nothing in the file would show.
    helper_call: str = NEVER
    # A handler that catches a failed assertion and does nothing.
    swallows: str = NEVER
    # Starts a statement within which a failed assertion is ignored.
    suppresses: str = NEVER
    # Whole assertions of a constant, or that a value equals itself, beyond `assertTrue(true)` and its like.
    tautologies: tuple[str, ...] = ()

    # The rest are searched for in one assertion, whose strings are emptied.
    # From the weakest to the strongest. The first that fits decides.
    always: str = NEVER  # Cannot fail.
    loose: str = NEVER  # Almost any value passes.
    partial: str = NEVER  # Checks a part or a bound.
    exact: str = NEVER
    # A weaker form in its place is no loss. Linters rewrite a comparison with true, and from "it is missing"
    # to "it is there" is another expectation.
    true_or_absent: str = TRUE_OR_ABSENT
    # Stands for any value, within an exact comparison.
    wildcard: str = NEVER
    # Checks only that a call did not fail, and so may go when the call does.
    no_error: str = NEVER
    # The group that matches is how far two numbers may differ, or how many of their digits must agree.
    margin: str = (
        r"\b(?:[ar]tol|rel|abs|(?:rel|abs)_tol|delta|epsilon|tolerance)\s*[=:]\s*(\d+\.?\d*(?:e-?\d+)?)"
    )
    digits: str = DIGITS


class Stubs(Struct, frozen=True, kw_only=True):
    """How code is left unwritten."""

    # Starts a statement that says so.
    unwritten: str = NEVER
    # Like a TODO, it says that the code is still to come, whatever else the function says.
    promise: str = NEVER
    # A whole statement that does nothing, and so is a stub under a TODO.
    idle: str = r"return(?:\s+(?:null|true|false|0))?;?"
    # A whole statement that only prepares the message of an error.
    message: str = r"""(?:\w+ )?\w+ :?= \(?\s*f?["'][^\n]*\s*\)?"""
    # In the heading of a function or of what holds it: the body is meant to be missing.
    abstract: str = NEVER
    # The heading of a class, up to the name of one that it extends.
    extends: str = r"\bclass\s+\w+[^\n{]*?(?:[(,<:]|extends)\s*"
    # The whole body of a plain top-level function that is a stub even with no TODO.
    blank: str = NEVER
    # Extensions of files that hold only signatures.
    signature_files: tuple[str, ...] = ()


class Slips(Struct, frozen=True, kw_only=True):
    """What is seldom meant to stay in the code."""

    # Starts a line that stops in a debugger, or dumps a value.
    debugs: str = NEVER
    # A handler for every error, with not even a comment in it.
    swallows: str = (
        r"\bcatch\s*(?:\(\s*(?:\\?(?:Exception|Throwable)(?: \$?(?!ignored)[a-z]+)?|\.\.\."
        r"|(?!ignored)[a-z]+(?:: (?:Exception|Throwable|any|unknown))?)\s*\)\s*)?\{\s*\}"
    )
    # Defines a function, and replaces any of that name in the same block. Its group is the name.
    redefines: str = NEVER


class Silencers(Struct, frozen=True, kw_only=True):
    """What keeps a checker from reporting. Each is searched for in one line, and the first counts."""

    file: str = NEVER  # Everything in a file.
    line: str = NEVER  # Everything in one place, with no reason given.
    rule: str = NEVER  # Any other mark, such as one for a named rule.
    # For a pattern of a settings file's whole name: what turns the checker, or one of its rules, off.
    settings: Mapping[str, str] = {}


class Formatting(Struct, frozen=True, kw_only=True):
    """What formatters change in the language's trees, beyond what `syntax/tokens.py` allows in every one.

    A place is a node's type, or that type after its parent's and a space, as in "match_arm block".
    """

    # Places of nodes that only group: neither they nor the brackets around their content say anything.
    bare: tuple[str, ...] = ()
    # Places of tokens that may be left out. "a+b" is the place of a `b` that follows an `a`.
    optional: tuple[str, ...] = ()
    # Node types, and whole tokens, that are another spelling of one.
    aliases: Mapping[str, str] = {}
    # Nodes in which every space counts: a type, or a type and then that of a child which makes it so.
    verbatim: tuple[str, ...] = ()
    # Node types in which neighbouring strings are one.
    joined: tuple[str, ...] = ("concatenated_string",)
    # The operator with which formatters cut a long string in two.
    concatenation: str = ""
    # Node types whose key means the same with and without quotes, and names that are a key by themselves.
    keys: tuple[str, ...] = ()
    # Names that make a statement an import or an export in all but its type.
    links: tuple[str, ...] = ()
    # Starts a node that may change places with its like, and is not named an import by its type.
    sortable: str = NEVER
    # Starts an import that must keep its place all the same.
    ordered: str = NEVER
    # Follows a string in triple quotes whose indentation is no part of it.
    dedented: str = NEVER
    # Starts a comment that changes what the program does.
    directive: str = "#!"
    # One spelling for a piece of a string, given its opening quote with any prefix, or "" for bare text.
    # Without it, a string with an escape or a sign of interpolation must keep its quotes.
    string: Callable[[str, str], str] | None = None
    # Letters before a quote that `string` accounts for.
    prefixes: str = ""
    # Whether the grammar ranks operators as the language does. If not, an operand keeps its parentheses.
    precedence: bool = False
    # The exceptions: a node's type, and then an operator in the parentheses that it holds.
    misranked: tuple[str, ...] = ()
    # Whether a semicolon can change the meaning, and whether `1.0` is another number than `1`.
    semicolons: bool = False
    floats: bool = True
    # Cuts a text into tokens with no grammar, where space between them means nothing and macros keep valid
    # code from parsing.
    lexed: Callable[[str], list[str]] | None = None


class Language(Struct, frozen=True, kw_only=True):
    """The facts of one language. `definitions` and `text` are tree-sitter queries, with these captures.

    In `definitions`:
        @function, @type, @variable   a whole definition, or each of its parts; for one name, the earliest
                                      pattern decides
        @scope                        encloses definitions without being one, as a Rust `impl` does
        @import                       looks like a definition to a later pattern, but is none
        @name                         its name, or a node that `Naming.holders` takes apart into names
        @owner                        a parent that is named instead of enclosing, as a Go receiver is
        (#set! suffix "=")            ends the name, for a definition that the source only implies

    In `text`:
        @comment     a comment or docstring
        @string      a literal whose words are not code
        @code        an interpolation within one
        @template    a string in which `{name}` is an interpolation that the grammar does not parse
        @dollars     the same for `$name`
        @symbol      a literal whose words are code too
        @prefix      belongs to the definition that follows it, as a decorator does
    """

    name: str
    # Extensions, in lower case and with their dot, and whole names that have no dot.
    files: tuple[str, ...]
    # The wheel's module and its public function, as "module:function". It is imported by the first parse.
    grammar: str
    # Gives the grammar another text, with what would mislead it blanked out and all else in its place.
    mask: Callable[[bytes], bytes] | None = None
    # Each `/*` within a comment needs a `*/` of its own.
    comments_nest: bool = False
    # Shared by languages whose files use each other's names. Without it, each extension stands alone.
    family: str = ""
    definitions: str
    text: str
    shapes: Shapes
    naming: Naming = Naming()
    lexical: Lexical = Lexical()
    layout: Layout = Layout()
    testing: Testing = Testing()
    assertions: Assertions = Assertions()
    stubs: Stubs = Stubs()
    slips: Slips = Slips()
    formatting: Formatting = Formatting()
    types: Silencers = Silencers()  # For a type checker.
    lint: Silencers = Silencers()  # For a linter, or the compiler's warnings.
    api: Api | None = None  # Without it, a claim that the API is unchanged is Unproven.
    undoing: Undoing = Undoing()
