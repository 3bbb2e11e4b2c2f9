from msgspec.structs import replace

from sayso.languages import java
from sayso.languages.api import ANNOTATION, CHAIN, NAME_THEN_TYPE, Calls, Form, Inheritance
from sayso.languages.language import (
    ARGUMENTS,
    BARE_CALL,
    NEVER,
    QUOTED,
    SAYS_LATER,
    TEST_CLASS_FILE,
    TRUE_OR_ABSENT,
    VALUE,
    Assertions,
    Formatting,
    Language,
    Layout,
    Lexical,
    Naming,
    Shapes,
    Silencers,
    Stubs,
    Testing,
)

_DEFINITIONS = """
(function_definition name: (_) @name) @function
(function_declaration name: (_) @name) @function
(class_definition name: (_) @name) @type
(object_definition name: (_) @name) @type
(trait_definition name: (_) @name) @type
(enum_definition name: (_) @name) @type
(type_definition name: (_) @name) @type
(full_enum_case name: (_) @name) @type
(simple_enum_case name: (_) @name) @variable
(given_definition name: (_) @name) @variable
(val_definition pattern: (_) @name) @variable
(var_definition pattern: (_) @name) @variable
(val_declaration name: (_) @name) @variable
(var_declaration name: (_) @name) @variable
(class_parameter name: (_) @name) @variable
"""

_TEXT = """
[(comment) (block_comment)] @comment
[(string) (interpolated_string) (character_literal)] @string
(interpolation) @code
"""

_SHAPES = Shapes(
    functions=("function_definition",),
    groups=("class_definition", "object_definition", "trait_definition"),
    chains=("call_expression", "field_expression", "generic_function", "infix_expression"),
    blocks=("block", "indented_block", "colon_argument", "arguments"),
    branches=("if_expression", "catch_clause", "case_clause"),
    conditionals=("if_expression",),
    loops=("for_expression",),
)

_MODIFIERS = "abstract|case|final|implicit|inline|lazy|opaque|open|sealed|transparent"

_NAMING = Naming(
    holders={"identifiers": None, "tuple_pattern": None},
    sigil="$",
    constructors=("this", "apply"),
    keywords="given|implicit|lazy",
    # What is indented further is local to a function, more often than not.
    public=rf" {{0,2}}(?:(?:{_MODIFIERS}) )*(?:class|trait|object|enum|def|type) ",
)

_LEXICAL = Lexical(function=r"\bdef\s+(\w+)")

_LAYOUT = Layout(files=rf"{TEST_CLASS_FILE}\.scala$", shipped=r"\.scala$")

_TITLE = rf'[a-z]*(?:"""[\s\S]{{0,500}}?"""|{QUOTED})'
_OPENS = r"(?:\{|:(?=[ \t]*\r?$)|:(?= \(?[\w:, ]+\)? =>))"
_VERB = "should|must|can"

_TESTING = Testing(
    declared=r"@Test\b|\b(?:class|object|trait)\s",
    headed=(
        # As in MUnit, and in ScalaTest's FunSuite and FunSpec.
        r"(?<![\w$])(?<!def )(?:(?P<group>describe|[fF]eature|suite)|test|it|they|ignore|[sS]cenario"
        r"|property)"
        rf"(?=\(\s*(?P<title>{_TITLE}|\w.{{0,200}}?(?=\) ?(?:\{{|:\r?$)))){ARGUMENTS}[ \t]*(?:{_OPENS}|\()",
        # As in its FlatSpec, WordSpec and FreeSpec, and in specs2.
        rf"(?:^|(?<=\{{))[ \t]*(?:(?:{QUOTED}|it|they|ignore)\s+(?:{_VERB})\s+)?(?P<title>{_TITLE})"
        rf"(?:\s+taggedAs\s*(?:\w+|{ARGUMENTS}))?\s+"
        rf"(?:(?P<group>{_VERB}|when|which|-|>>(?=[ \t]*\{{\s*{QUOTED} +(?:>>|in)))"
        rf"|(?:(?:in|ignore)\b|>>)(?: (?:new )?[\w.]+(?:{ARGUMENTS})?)?)[ \t]*{_OPENS}",
    ),
    table=r"\bforAll\b",
    loop=r"\.(?:foreach|map)\b",
    skip=r"@(?:Ignore(?:Suite)?|Disabled)\b|\b(?:ignore|(?<=\"\.)fail)\b"
    r"|(?<![\w.])(?:pending(?:UntilFixed)?|cancel|skip(?:ped)?)(?=\(|\s*\{|[ \t\r]*$)"
    r"|\bassume\(\s*false\b",
    skip_if=r"(?<![\w.])assume\(",
    focus=r'(?<=")\.only\b',
    option=r"ignore|fail|\.",
    overrides=r"\boverride\s+def\b",
    helper_module=NEVER,
    filler=r"should[A-Z]\w*",
    lists=r"\b(?:Seq|List|Table)",
    stand_in=r"\b(?:mock|stub)\[[\w.]+\]",
    detected=java.LANGUAGE.testing.detected,
)

_ASSERTIONS = Assertions(
    starts=r"\b(?:assert\w*|intercept\w*|expect(?!ed)\w*|verify\w*)(?=\s*[(\[{:])"
    r"|\b(?:should|must)(?:[A-Z]\w*|_\w+)?\b"
    r"|\bsucceed\b",
    fails=r"(?<![\w.])fail\(|\bthrow\s",
    implicit=r"\bforAll\b|\brequire\(|\.get\b|==>|\basInstanceOf\b|\bmatch\b",
    helper_call=rf"{BARE_CALL}(?!assert|intercept)[a-z]\w*\s*[({{\[:]|\bsuper\.",
    swallows=r"catch\s*\{\s*case \w+\s*:\s*(?:Throwable|AssertionError"
    r"|TestFailedException)\s*=>\s*(?:\(\)\s*)?\}",
    always=r"\|\| true\b|\.(?:size|length) >= 0",
    loose=r"\.(?:isDefined|nonEmpty|isRight|isSuccess)\)$|(?:!=|not be|[nN]otBe) \(?(?:null|empty|None)\)?$"
    r"|(?:shouldBe|be) \(?defined\)?$|> 0\)?$|^(?:intercept|assertThrows)\[(?:Exception|Throwable)\]",
    partial=r"^assertNotEquals\(|^assert\((?!.*==).*(?:\.(?:contains|startsWith|endsWith)\(| (?:[<>]=?|!=) )"
    r"|(?:should|must) (?:contain(?! (?:theSame|only))|include|startWith|endWith|not (?:be|equal)|be [<>])"
    r"|should(?:Contain|NotBe)\b",
    exact=r"^assert(?:Equals\w*|Result|NoDiff)\(|^(?:intercept|assertThrows)\[|=="
    r"|(?:should|must)(?:Be|Equal| be| equal| have)\b",
    tautologies=(rf"{VALUE} (?:should|must)(?:Be|Equal| be| equal) ?\(?(?P=value)\)?",),
    true_or_absent=rf"{TRUE_OR_ABSENT}|(?:Be|be) ?\(?(?:true|None|null|empty)\b",
    margin=r"\+- (\d+\.?\d*(?:e-?\d+)?)",
)

_STUBS = Stubs(
    unwritten=rf"\?\?\?|throw\s+(?:new\s+)?(?:NotImplemented|\w+\(\s*{SAYS_LATER})",
    promise=r"\?\?\?",
    idle=r"""(?:return\s*)?(?:null|None|Nil|true|false|0|""|\(\)|\w+\.empty)?""",
    abstract=r"\b(?:abstract|trait)\s",
)

_LINT = Silencers(
    file=r"//\s*scala(?:style|fix):off\s*$",
    line=r"@nowarn(?![\w(])|//\s*scalafix:ok\s*$",
    rule=r"@nowarn\([^)]*\)|@SuppressWarnings\([^)]*\)|//\s*scala(?:style|fix):(?:off|ok|ignore) [\w.]+",
)

_UNWRITTEN = r"(?m)^(?!.*\bsealed\b).* § (?!.*\boverride\b)"

_API = replace(
    java.API,
    forms=(
        Form("function", "function_definition"),
        Form("function", "function_declaration", obliges=_UNWRITTEN),
        Form("type", "class_definition", called=True),
        Form("type", "object_definition trait_definition enum_definition type_definition"),
        Form("scope", "package_object"),
        Form("scope", "package_clause", has=("body",)),
        Form("value", "val_definition var_definition", name=("pattern",), body=("value",)),
        Form("value", "val_declaration var_declaration", obliges=_UNWRITTEN),
        Form("value", "simple_enum_case"),
        Form("function", "full_enum_case"),
    ),
    blocks="enum_case_definitions extension_definition",
    wrappers="",
    visibility=replace(java.API.visibility, open=True, private=r"\bprivate\b", protected=r"\bprotected\b"),
    calls=Calls(
        parameter=rf"(?P<optional>implicit |using )?{NAME_THEN_TYPE}(?<!\*)(?P<rest>\*)?",
        by_name=True,
        constructor="NAME|this",
        no_list="extends|private|protected",
    ),
    types=replace(
        java.API.types,
        declared=r"\b(?:def|va[lr]) §(?:\[.*?\]|\(.*\))* ?: ?(?P<type>.*?)(?: ?=)?$"
        r"|\btype §.*?= ?(?P<type_>.*)",
        modifiers=rf"{ANNOTATION}|^(?:(?:private|protected)(?:\[\w+\])? |override )*(?:va[lr] (?=\w+:))?",
        unknown="Unit",
        top="Any",
        nothing="Unit",
        ladders=("Byte Short Int Long Float Double",),
        wide=r"(?:Seq|Iterable|IterableOnce)\[.*|=>.*",
        restricts=r"\b(?:abstract|sealed|final(?= class))\b",
        permits=r"\b(?:case(?= class)|implicit(?= [^§]*§)|var(?= §))\b",
        may_restrict=r"\)\((?!implicit |using )",  # A second list of parameters.
    ),
    inheritance=Inheritance(overrides=r"\boverride\s[^\n]*\Z", provides=r"\A[^{=]*[(,]\s*(?:\w+ )*NAME:"),
    packaging=replace(java.API.packaging, internal=rf"{java.API.packaging.internal}|^project/"),
    interfaces=replace(
        java.API.interfaces,
        flags=(r"@option\([^)]*?(?P<name>--[\w-]+)", r'\bopt\[\w+\]\((?:\W\w\W, *)?"(?P<name>[\w-]+)"'),
        reads=(r'\b(?:sys\.env(?:\.get\w*)?|config\.get\w+)\("(?P<name>[\w.-]+)"',),
        required_flags=(rf'\bopt\[\w+\]\((?:\W\w\W, *)?"(?P<name>[\w-]+)"\){CHAIN}\.required\(',),
        commands=r"\bcmd\(|Parser\b",
    ),
)

LANGUAGE = Language(
    name="Scala",
    files=(".scala",),
    family="JVM",
    grammar="tree_sitter_scala:language",
    definitions=_DEFINITIONS,
    text=_TEXT,
    shapes=_SHAPES,
    naming=_NAMING,
    lexical=_LEXICAL,
    layout=_LAYOUT,
    testing=_TESTING,
    assertions=_ASSERTIONS,
    stubs=_STUBS,
    formatting=Formatting(dedented=r"\s*\.stripMargin\b"),
    lint=_LINT,
    api=_API,
)
