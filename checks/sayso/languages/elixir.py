from sayso.languages.api import (
    ALWAYS,
    METHOD,
    ROUTE,
    Api,
    Calls,
    Form,
    Inheritance,
    Interfaces,
    Packaging,
    Visibility,
)
from sayso.languages.language import (
    NEVER,
    SAYS_LATER,
    Assertions,
    Formatting,
    Language,
    Layout,
    Lexical,
    Naming,
    Shapes,
    Silencers,
    Slips,
    Stubs,
    Testing,
)

_DEFINES = '(#match? @_call "^def(p|macrop?|guardp?|delegate)?$")'
_HEAD = "[(identifier) @name (call target: (identifier) @name)]"

# Everything is a call, and its first word says what it is.
_DEFINITIONS = f"""
(call target: (identifier) @_call (arguments . {_HEAD}) {_DEFINES}) @function
(call target: (identifier) @_call (arguments . (binary_operator left: {_HEAD} operator: "when")) {_DEFINES})
  @function
(call target: (identifier) @_call (arguments . (alias) @name)
  (#any-of? @_call "defmodule" "defprotocol")) @type
(call target: (identifier) @_call (arguments . (alias) @name) (#eq? @_call "defimpl")) @scope
(unary_operator operand: (call target: (identifier) @_call (arguments (binary_operator left: {_HEAD})))
  (#any-of? @_call "type" "typep" "opaque")) @type
(unary_operator operand: (call target: (identifier) @_call (arguments (binary_operator left: {_HEAD})))
  (#any-of? @_call "callback" "macrocallback")) @function
(unary_operator operator: "@" operand: (call target: (identifier) @name)
  (#not-match? @name "^(.*doc|.*tag|spec|typep?|opaque|.*callback|impl|behaviour|derive)$")) @variable
(call target: (identifier) @_call (arguments . (atom) @name)
  (#any-of? @_call "field" "belongs_to" "has_one" "has_many" "many_to_many" "attr" "slot")) @variable
(call target: (identifier) @_call (arguments (list (atom) @name @variable)) (#eq? @_call "defstruct"))
(pair key: (keyword) @name (#not-match? @name "^(do|else):")) @variable
(binary_operator left: (identifier) @name operator: "=") @variable
"""

_TEXT = """
(comment) @comment
((unary_operator operator: "@" operand: (call target: (identifier) @_call (arguments [(string) (sigil)])))
  @comment (#any-of? @_call "doc" "moduledoc" "typedoc"))
((unary_operator operator: "@" operand: (call target: (identifier) @_call)) @prefix
  (#any-of? @_call "spec" "impl"))
[(string) (charlist)] @string
((sigil (sigil_name) @_name) @string (#not-any-of? @_name "H" "L" "F" "w"))
[(atom) (quoted_atom)] @symbol
(interpolation) @code
"""

_SHAPES = Shapes(
    functions=("call def", "call defp"),
    groups=("call defmodule", "call defimpl"),
    chains=("call", "dot"),
    marks=("unary_operator tag",),
    blocks=("do_block",),
    branches=("call if", "call unless", "stab_clause"),
    conditionals=("call if", "call unless"),
    loops=("call for",),
    statement_parents=("do_block",),
    tables=("list",),
    other_text="escape|quoted_content",
    name=(
        "(arguments) (binary_operator) left target",
        "(arguments) (call) target",
        "(arguments) (identifier)",
        "(arguments) (alias)",
    ),
    body=("(do_block)", "(arguments) (keywords) (pair) value"),
    arguments=("(arguments)",),
    trailing_block=("(do_block)",),
    condition=("(arguments)",),
    otherwise=("(do_block) (else_block)",),
)

_NAMING = Naming(
    suffixes="?!",
    dotted=("alias",),
    selves=("__MODULE__",),
    keywords="defp|defmacro|defmodule",
    declares="(?:defp|defmacro) ",
    public=r"\s*(?:def(?:macro|guard|delegate)? (?!_)|def(?:module|protocol) (?:\w+\.)*)",
)

_LEXICAL = Lexical(
    comment="#",
    imports=r"(?:import|alias|require) .*",
    preamble=r"#|(?:import|alias|require)\b",
    disables=r"^\s*(?:rescue|catch|if)\b",
    function=r"\bdef(?:p|macrop?)?\s+(\w+)",
)

_LAYOUT = Layout(only=r"_test\.exs$")

_TAG = r"@(?:module|describe)?tag[ (]"

_TESTING = Testing(
    called=r"(?<![\w.:@])(?:(?P<group>describe|defmodule(?= ))|test|property)(?=[ (]+[\"~A-Z])",
    table=r"\bcheck all\b",
    skip=rf"{_TAG}(?::(?:skip|pending)\b|skip: (?:true\b|\"))",
    skip_if=rf"{_TAG}skip: (?!false\b)",
    skip_all=r"@(?:module|describe)tag\b",
    helper_module=NEVER,  # An import names none of the functions that it brings.
    filler="refute",
    detected=r"\bMix\.env(?:\(\))? [!=]= :test\b",
)

_ASSERTIONS = Assertions(
    starts=r"(?<![\w:])(?:assert\w*|refute\w*|catch_(?:error|exit|throw))\b(?!:)",
    fails=r"\b(?:flunk|raise)\b",
    # A pattern that does not match fails the test.
    implicit=r"\w!(?!=)|^[ \t]*[{\[%:^\"\d].* =(?:\s|$)|\bexpect\(|\bcase\b",
    helper_call=r"(?:^[ \t]*|\|> )(?!assert|refute)[a-z]\w*\(",
    swallows=r"\brescue\s+(?:_\w*|\w+ in \S*AssertionError) ->\s*(?::\w+|nil)\s+end\b",
    always=r"(?:\|\||\bor) true\b|length\(.*\) >= 0",
    loose=r"!= nil$|^refute is_nil\(|^assert is_\w+\([^=]*$|> 0$|^assert (?:_|\{:\w+, _\w*\}) = "
    r"|^assert [\w.]+(?:\([^=<>]*\))?$",
    partial=r"^assert (?!.*==).*(?: (?:[<>]=?|!=|=~|in) )|^refute .*==",
    exact=r"==|^assert_raise\b",
    tautologies=(r"refute[ (](?:false|nil)\)?",),
    margin=r"^assert_in_delta.*, (\d+\.?\d*(?:e-?\d+)?)\)?$",
)

_SLIPS = Slips(debugs=r"(?:\|> )?(?:dbg\(|IEx\.pry\b)")

_STUBS = Stubs(
    unwritten=rf"raise\b{SAYS_LATER}|\{{:error, :not_implemented\}}",
    idle=r"nil|:ok|true|false|0|\[\]|%\{\}",
    extends=NEVER,
)

_TYPES = Silencers(rule=r"@dialyzer \{?:?\w+")

_LINT = Silencers(
    file=r"#\s*credo:disable-for-this-file\s*$",
    line=r"#\s*credo:disable-for-(?:next|previous)-line\s*$",
    rule=r"#\s*credo:disable-for-\S+ [\w.]+",
    settings={r"\.credo\.exs": r"\{Credo\.Check\.[\w.]+, false\}"},
)

_API = Api(
    forms=(
        Form(
            "type",
            "call",
            when=r"def(?:module|protocol)\s",
            name=("(arguments) (alias)",),
            body=("(do_block)",),
        ),
        Form(
            "function",
            "call",
            when=r"def(?:p|macrop?|guardp?|delegate)?\s",
            name=(
                "(arguments) (call) target",
                "(arguments) (binary_operator) left target",
                "(arguments) (identifier)",
            ),
            body=("(do_block)", "(arguments) (keywords)"),
        ),
        Form("macro", "call", when=r"use\s"),
    ),
    marks="@",
    visibility=Visibility(
        open=True,
        private=r"\Adef\w*p\s|\s_\w*\Z",
        internal_file=r"^  @moduledoc false",
        # One mark covers all the clauses of a function.
        retracted=r"@doc false\s+(?:@(?!doc).*\s+){0,9}def\w* +(\w+[?!]?)",
    ),
    calls=Calls(default="\\\\"),
    inheritance=Inheritance(overrides=r"@impl\b"),
    packaging=Packaging(
        manifest=r"mix\.exs",
        application=r":phoenix_live_reload|\b(?:releases|escript):",
        internal=r"\.exs$|_web/",
    ),
    interfaces=Interfaces(
        routes=(rf"^[ \t]*{METHOD}[ (]{ROUTE}",),
        reads=(
            r'\bSystem\.(?:get|fetch)_env!?\("(?P<name>\w+)"',
            r"\bApplication\.\w+_env!?\(:\w+, :(?P<name>\w+)",
        ),
    ),
)

LANGUAGE = Language(
    name="Elixir",
    files=(".ex", ".exs"),
    family="Elixir",
    grammar="tree_sitter_elixir:language",
    definitions=_DEFINITIONS,
    text=_TEXT,
    shapes=_SHAPES,
    naming=_NAMING,
    lexical=_LEXICAL,
    layout=_LAYOUT,
    testing=_TESTING,
    assertions=_ASSERTIONS,
    stubs=_STUBS,
    slips=_SLIPS,
    formatting=Formatting(bare=("call arguments",), links=("alias", "import"), dedented=ALWAYS),
    types=_TYPES,
    lint=_LINT,
    api=_API,
)
