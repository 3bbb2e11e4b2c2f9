from sayso.languages.api import (
    METHOD,
    METHODS,
    ROUTE,
    TYPE_AFTER,
    WITHIN,
    Api,
    Calls,
    Form,
    Inheritance,
    Interfaces,
    Packaging,
    Types,
    Visibility,
)
from sayso.languages.language import (
    ARGUMENTS,
    MESSAGE,
    NEVER,
    SAYS_LATER,
    SET_TO,
    TEST_CLASS_FILE,
    TRUE_OR_ABSENT,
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
    optional_braces,
)

_DEFINITIONS = """
(function_definition name: (_) @name) @function
(method_declaration name: (_) @name) @function
(class_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(trait_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(enum_case name: (_) @name) @variable
(const_declaration (const_element . (name) @name)) @variable
(property_declaration (property_element name: (_) @name)) @variable
(property_promotion_parameter name: (_) @name) @variable
(assignment_expression left: (variable_name) @name) @variable
(array_element_initializer . (string) @name . "=>") @variable
(function_call_expression function: (name) @_call arguments: (arguments . (argument (string) @name))
  (#eq? @_call "define")) @variable
"""

_INTERPOLATED = "[(variable_name) (member_access_expression) (member_call_expression) (subscript_expression)]"

_TEXT = f"""
(comment) @comment
[(string) (encapsed_string) (heredoc) (nowdoc)] @string
(encapsed_string {_INTERPOLATED} @code)
(heredoc_body {_INTERPOLATED} @code)
"""

_SHAPES = Shapes(
    functions=("function_definition", "method_declaration"),
    groups=("class_declaration", "trait_declaration", "interface_declaration"),
    chains=(
        "function_call_expression",
        "member_access_expression",
        "member_call_expression",
        "nullsafe_member_call_expression",
        "scoped_call_expression",
    ),
    marks=("comment",),  # PHPUnit reads annotations in them.
    blocks=("compound_statement",),
    branches=("if_statement", "catch_clause", "case_statement"),
    loops=("for_statement", "foreach_statement"),
    references=("variable_name", "function_call_expression"),
    tables=("array_creation_expression",),
    rows=("attribute",),
    other_text="escape|nowdoc|^text$",
    arguments=("object+ arguments", "arguments"),  # In `it('adds', …)->skip()`, those of `it`.
)

_NAMING = Naming(
    holders={"variable_name": None},
    sigil="$",
    selves=("$this", "self", "static", "parent"),
    constructors=("__construct",),
    keywords="final|readonly|trait",
    declares="trait ",
    public=r"(?:(?:abstract|final|readonly) )*(?:class|interface|trait|enum|function) "
    r"|\s+(?:(?:abstract|final|static) )*public (?:static )?function &?(?!__)",
)

_LEXICAL = Lexical(
    comment=r"//|#(?!\[)",
    imports=r"use [\w\\ ]+[;{].*",
    function=r"\bfunction\s+(\w+)",
    call=r"(?<![\w$])((?:[\w$]+(?:->|::))*)([\w$]+)\(",
)

_LAYOUT = Layout(files=rf"{TEST_CLASS_FILE}\.php$", shipped=r"\.php$")

_IN_COMMENT = r"(?:(?!\*/|/\*)[\s\S])"

_TESTING = Testing(
    declared=r"#\[(?:[\w\\]*\\)?Test\s*[\],]|(?<!private )(?<!protected )(?<!static )function\s+test\w*\s*\("
    r"|(?<![:>$])\bclass\s",
    # Pest's. One that goes on with `->expect(…)` in place of a body is left out.
    called=r"""(?<![\w$>:\\])(?<!function )(?:(?P<group>describe)|it"""
    r"""|test)\((?!(?:'[^']*'|"[^"]*")\)\s*->(?!todo|skip))""",
    headed=(
        rf"\s/\*\*(?={_IN_COMMENT}*?@test\b){_IN_COMMENT}*+\*/\s*(?:#\[.*\s*)*(?:(?:final"
        r"|public)\s+)*"
        rf"function\s+(?P<title>\w+)\s*{ARGUMENTS}(?:\s*:\s*[\w?\\]+)?\s*\{{",
    ),
    parametrised=r"\bfunction\s*\w*\s*\(\s*[^\s)]|\bfn\s*\(\s*[^\s)]",
    row=r"\bTestWith\(",
    skip=r"\bmarkTest(?:Skipped|Incomplete)\(|->(?:skip\((?=\)|['\"]|true\b)|todo\()",
    skip_if=r"#\[Requires\w+|->skip(?:On\w+|Locally)?\(",
    focus=r"->only\(\)",
    option="->",
    skip_all=r"(?:protected |public )?function setUp\w*\(|beforeEach\(",
    may_focus=r"->only\(\)",
    by_name="function",
    helper_module=NEVER,  # Helpers are the test case's own methods.
    provider=r"""\bDataProvider\(['"](\w+)""",
    stand_in=r"\$this->create(?:Mock|Stub)\([\w\\]+::class\)",
    detected=r"""\bdefined\(['"]PHPUNIT_\w+['"]\)|->runningUnitTests\(\)""",
)

_CALLEE = r"(?:\$this->|\w+::)?"
_VALUE = r"""(?P<value>[\w$.]+|"[^"]*"|'[^']*')"""

_ASSERTIONS = Assertions(
    starts=r"(?<!\$)\b(?:assert\w*|expect\w*|should(?:Not)?(?:Receive|Have\w+))\(",
    fails=r"(?:(?<=->)|(?<=::))fail\(|\bthrow\s",
    implicit=r"DoesNotPerformAssertions|->throws\w*\(|addToAssertionCount|->should\w+\(",
    waived=r"@(?:doesNotPerformAssertions|expectedException)",
    helper_call=r"(?:\$this->|\b(?:self|static|parent)::)(?!assert|expect)\w+\(",
    swallows=r"catch\s*\(\\?(?:Throwable|Exception"
    r"|\w*(?:AssertionFailed|ExpectationFailed)\w*)\b[^)]*\)\s*\{\s*(?://.*\n\s*)*\}",
    always=r"\|\| true\b|^expect\([\w$>-]+(?:\([^()]*\))?\)$",
    loose=r"assert(?:Not(?:Null|Empty|False)|Is[A-Z]\w+|InstanceOf)\(|assertGreaterThan\(0,|> 0\s*[,)]"
    r"|expectException\(\\?(?:Exception|Throwable)::"
    r"|->(?:not->toBe(?:Null|Empty)|toBe(?:Truthy|InstanceOf|Int|String|Array))\([^()]*\)$",
    partial=r"assert(?:Not(?:Same|Equals)|\w*Contains\w*|Greater\w+|Less\w+|String(?:Starts|Ends)With"
    r"|Matches\w+|ArrayHasKey)\("
    r"|assertTrue\(.* [<>]=? |->(?:not->to(?:Be|Equal)|toContain|toMatch|toHaveKey"
    r"|toBe(?:Greater|Less)\w+)\([^()]*\)$",
    exact=r"assert(?:Same|Equals\w*|Count)\(|expectException\(|->to(?:Be|Equal|HaveCount|Throw)\(|==",
    tautologies=(
        rf"{_CALLEE}assert(?:True\(true|False\(false|Null\(null){MESSAGE}",
        rf"{_CALLEE}assert(?:Same|Equals)\({_VALUE}, (?P=value){MESSAGE}",
        rf"expect\({_VALUE}\)->to(?:Be|Equal)\((?P=value)\)",
        r"expect\(true\)->toBeTru\w+\(\)",
    ),
    true_or_absent=rf"{TRUE_OR_ABSENT}|assertNull\b",
    margin=r"WithDelta\(.*, (\d+\.?\d*(?:e-?\d+)?)\)$",
)

_SLIPS = Slips(debugs=r"(?:var_dump|dd)\(")

_STUBS = Stubs(
    unwritten=rf"throw\s+new\s+[\w\\]*?(?:NotImplemented|\w\(\s*{SAYS_LATER})",
    idle=r"""return(?:\s+(?:null|true|false|0|""|''|\[\]))?;""",
    abstract=r"\b(?:abstract|interface|trait)\s|__construct\(",
)

_TYPES = Silencers(
    file=r"@psalm-suppress all\b",
    line=r"@phpstan-ignore(?:-next)?-line\s*(?:\*/\s*)?$",
    rule=r"@(?:phpstan-ignore[\w-]*|psalm-suppress)(?: [\w.]+)?",
    settings={r"phpstan[\w.-]*\.neon(?:\.dist)?": rf"\bignoreErrors:|\bcheck\w+{SET_TO}false"},
)

_LINT = Silencers(
    file=r"phpcs:(?:ignoreFile|disable)\s*(?:\*/\s*)?$",
    line=r"phpcs:ignore\s*$",
    rule=r"phpcs:(?:ignore|disable) [\w.]+",
)

_API = Api(
    forms=(
        Form("function", "function_definition method_declaration", obliges=r"§ .*;$"),
        Form("type", "class_declaration interface_declaration trait_declaration enum_declaration"),
        Form("scope", "namespace_definition", has=("body",)),
        Form("value", "const_element", name=("(name)",), body=("'='",)),
        Form("value", "property_element enum_case", body=("default_value", "value")),
    ),
    blocks="if_statement compound_statement",  # As under `if (!function_exists(…))`.
    wrappers="const_declaration property_declaration",
    visibility=Visibility(
        open=True, private=r"\bprivate\s", protected=r"\bprotected\s", internal=r"@internal\b"
    ),
    calls=Calls(
        parameter=r"(?P<type>.*?) ?&?(?P<rest>\.\.\.)?(?P<name>\$\w+)",
        by_name=True,
        null="null",
        constructor="__construct",
        writes=r"(&) ?\.*\$",
        implied="mixed",
        documents=r"@param +(?!mixed )\S[^$\n]*NAME\b",
    ),
    types=Types(
        declared=rf"\bfunction &? ?{TYPE_AFTER}|^(?!function )(?P<type_>\S+) §(?: ?=|;|$)",
        modifiers=r"#\[.*?\]|\b(?:public|protected|private|readonly|static(?= )|final|abstract|const|var|case"
        r"|class|interface|trait|enum)\b",
        unknown="void",
        top="mixed",
        nothing="void",
        ladders=("int float",),
        wide=r"iterable|object|self|static|\w+Interface",
        spellings={r"^\?(.*)": r"\1|null"},
        restricts=r"\b(?:final|abstract|readonly)\b",
        permits=r"\bstatic(?= function)",
        may_restrict=r"(?<= )(?!static )[\w|?\\]+(?= \$\w+$)",  # A property's type.
        may_permit=r"(?<=[( ])public (?=[^()]*\)[^(]*$)(?!function|static)",
    ),
    inheritance=Inheritance(
        overrides=r"#\[\\?Override\]|(?i:@inheritdoc)",
        extends=r"\bclass .* extends ",
        provides=r"^[ \t]+use [A-Z\\]|function __(?:call|get)\("
        r"|\b(?:public|protected) [^;{(\n]{0,99}NAME\s*[,)=]",
    ),
    packaging=Packaging(
        manifest=r"composer\.json",
        application=r'"type"\s*:\s*"project"',
        application_files=("artisan", "public/index.php"),
        internal="/Internal/",
        namespace=r"^namespace +([\w\\]+) *;",
    ),
    interfaces=Interfaces(
        flags=(r"""->addOption\(\s*["'](?P<name>[\w-]+)""",),
        routes=(
            rf"""(?:Route::|\$(?:app|router)->){METHOD}\(\s*["'](?P<name>[^"']+)""",
            rf"#\[Route\({ROUTE}",
            r"""Route::match\([^\]]*\],\s*["'](?P<name>[^"']+)""",
        ),
        reads=(r"""\b(?:env|getenv|config)\(\s*["'](?P<name>[\w.-]+)["']""",),
        methods=rf"(?:#\[Route\({WITHIN}\bmethods: *|Route::match\(\s*){METHODS}",
    ),
)

_FORMATTING = Formatting(
    bare=optional_braces("compound_statement", "foreach_statement"),
    optional=tuple(f"array_creation_expression {token}" for token in ("array", *"()[]")),
    aliases={"<>": "!=", "TRUE": "true", "FALSE": "false", "NULL": "null"},
    sortable=r"declare\(strict_types",
)

LANGUAGE = Language(
    name="PHP",
    files=(".php",),
    grammar="tree_sitter_php:language_php",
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
    formatting=_FORMATTING,
    types=_TYPES,
    lint=_LINT,
    api=_API,
)
