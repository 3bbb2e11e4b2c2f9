import re

from msgspec.structs import replace

from sayso.languages import java
from sayso.languages.api import (
    ANNOTATION,
    CHAIN,
    METHOD,
    NAME_THEN_TYPE,
    ROUTE,
    TYPE_AFTER,
    WITHIN,
    Calls,
    Form,
    Inheritance,
)
from sayso.languages.language import (
    ARGUMENTS,
    BARE_CALL,
    QUOTED,
    SAYS_LATER,
    TEST_CLASS_FILE,
    VALUE,
    Formatting,
    Language,
    Layout,
    Lexical,
    Naming,
    Shapes,
    Silencers,
    Stubs,
)
from sayso.languages.syntax.masks import blank

_DEFINITIONS = """
(function_declaration (user_type (identifier) @owner .) . name: (_) @name) @function
(function_declaration name: (_) @name) @function
(class_declaration name: (_) @name) @type
(object_declaration name: (_) @name) @type
(companion_object name: (_) @name) @type
(type_alias type: (_) @name) @type
(enum_entry (identifier) @name) @variable
(property_declaration (variable_declaration (identifier) @name)) @variable
(property_declaration (multi_variable_declaration (variable_declaration (identifier) @name))) @variable
(class_parameter ["val" "var"] . (identifier) @name) @variable
"""

_TEXT = """
[(line_comment) (block_comment) (shebang)] @comment
[(string_literal) (multiline_string_literal)] @string @dollars
(character_literal) @string
(interpolation) @code
"""

_ONE_ARGUMENT = rf"(?m)^(@[\w.]+)(\((?:{QUOTED}|[\w.:]+)\))".encode()
_ONE_LINE_CLASS = rb"(?m)^(?=[ \t@\w]*\b(?:class|interface|object)\b)(?!.*//)(.*) (?=\}[ \t\r]*$)"


def _made_plain(text: bytes) -> bytes:
    """The grammar takes `@Tag("slow")` above a class for an expression, and wants a line end after a member.

    Without one at the end of the file, it can loop for ever on a last annotation.
    """
    text = re.sub(_ONE_ARGUMENT, lambda found: found[1] + blank(found[2]), text)
    text = re.sub(_ONE_LINE_CLASS, rb"\1\n", text)
    return text if text.endswith(b"\n") else text + b"\n"


_SHAPES = Shapes(
    functions=("function_declaration",),
    groups=("class_declaration", "object_declaration"),
    # The grammar takes `assertThrows<E> { }` for two comparisons.
    chains=("call_expression", "navigation_expression", "infix_expression", "binary_expression"),
    blocks=("function_body", "block", "lambda_literal"),
    branches=("if_expression", "catch_block", "when_entry"),
    conditionals=("if_expression",),
    tables=("collection_literal",),
    misread=("annotated_expression",),
    body=("(function_body)", "(class_body)", "(enum_class_body)"),
    arguments=("(value_arguments)",),
    trailing_block=("(annotated_lambda)",),
    otherwise=("'else'",),
)

_MODIFIERS = "abstract|annotation|const|data|enum|infix|inline|open|operator|public|sealed|suspend|value"

_NAMING = Naming(
    sigil="$",
    keywords="companion|data|fun|internal|object|override|sealed|suspend|typealias|val",
    declares=r"(?:fun|object) ",
    public=rf"\s*(?:(?:{_MODIFIERS}) )*(?:class|(?:fun )?interface|object|typealias) "
    rf"|\s*(?:(?:{_MODIFIERS}) )*fun (?:<[^()]*?> )?(?:[\w<>?, ]+\.)*"
    r"|(?:(?:const|public) )*va[lr] (?:\w+\.)?",
)

_LEXICAL = Lexical(function=r"\bfun\s+(?:<[^()]*?>\s*)?(?:[\w<>?]+\.)*(\w+)")

_LAYOUT = Layout(files=rf"{TEST_CLASS_FILE}\.kt$", shipped=r"\.kt$")

# Kotest's styles.
_GROUP = "describe|context|feature|[gG]iven|When|`when`|[aA]nd"
_TEST = "test|it|should|expect|scenario|[tT]hen"
_CONFIG = rf"(?:\s*\.config{ARGUMENTS})?"

_TESTING = replace(
    java.LANGUAGE.testing,
    declared=r"@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)\b"
    r"|(?<![:.])\bclass\s",
    headed=(
        rf"(?<![\w.`])[xf]?(?:(?P<group>{_GROUP})"
        rf"|{_TEST})(?=\(\s*(?P<title>{QUOTED})){ARGUMENTS}{_CONFIG}\s*\{{",
        rf"(?:^|(?<=\{{))[ \t]*(?P<title>{QUOTED}){_CONFIG}[ \t]*(?P<group>should|When|-)?[ \t]*\{{",
    ),
    table=r"\b(?:withData|forAll|checkAll)\b",
    loop=r"\.forEach\w*\b",
    skip=rf"{java.LANGUAGE.testing.skip}|@Ignored\b|(?<![\w.])x(?:{_GROUP}|{_TEST})\(|\benabled\s*=\s*false"
    r'|"!',
    skip_if=rf"{java.LANGUAGE.testing.skip_if}|\benabled(?:OrReason)?If\s*=",
    focus=r'"f:',
    option='enabled|"',
    overrides=r"\boverride\s+fun\b",
    filler="val|fun",
    lists=r"\b(?:listOf|arrayOf|Stream\.of)",
    provider=r'@MethodSource\("(\w+)"',
    stand_in=r"\b(?:mockk?(?:<[\w.]+>)?|every|whenever|returns)\b",
)

_ASSERTIONS = replace(
    java.LANGUAGE.assertions,
    starts=r"\b(?:assert\w*|(?:co)?[vV]erify\w*|andExpect\w*|expect(?!ed)\w*)(?=\s*[({<])"
    r"|\b(?:should|must)(?:[A-Z]\w*)?\b",
    fails=r"\bfail\(|\bthrow\s+AssertionError",
    implicit=r"\bexpected\w*\s*=|\bthrow\s|\b(?:check|require|error)\w*\(|!!|\bas [A-Z]|\.await\w*\(",
    helper_call=rf"{BARE_CALL}(?!assert)[a-z]\w*\s*[({{]|\bsuper\."
    rf"|=\s*(?!run(?:Test|Blocking)\b)[a-z]\w*\s*\{{",
    swallows=r"catch\s*\(\w+:\s*(?:AssertionError|Throwable|Error)\)\s*\{\s*(?://.*\n\s*)*\}",
    always=r"\|\| true\b|\.size >= 0",
    loose=r"assertNotNull\(|\.isNot(?:Null|Empty)\(\)\)?$|(?:>|shouldBeGreaterThan) 0\s*(?:[,)]|$)|!= null\)$"
    r"|shouldNotBe(?:Null|Empty)\(\)$|shouldNotBe null|shouldThrowAny"
    r"|(?:FailsWith|Throws?)<(?:Exception|Throwable)>"
    r"|assertFails\b",
    partial=r"assert(?:NotEquals|Contains)\(|\.(?:contains|startsWith|endsWith|isGreater\w+|isLess\w+)\("
    r"|assert(?:True)?\(.* [<>]=? |should(?:NotBe|Contain|StartWith|EndWith|Be(?:Greater|Less)\w+)\b",
    exact=rf"{java.LANGUAGE.assertions.exact}|\bshould(?:Be|Equal|HaveSize|ContainExactly\w*)\b"
    r"|(?:FailsWith|Throws?)<",
    tautologies=(*java.LANGUAGE.assertions.tautologies, rf"{VALUE}[ .]shouldBe[ (](?P=value)\)?"),
    true_or_absent=rf"{java.LANGUAGE.assertions.true_or_absent}|shouldBe (?:true|null)\b",
)

_STUBS = Stubs(
    unwritten=rf"(?:return\s+)?TODO\(|throw\s+NotImplemented|(?:throw\s+\w+|error)\(\s*{SAYS_LATER}",
    idle=r"""(?:return\s*)?(?:null|true|false|0|""|Unit|empty(?:List|Map|Set)\(\))?""",
    abstract=r"\b(?:abstract|interface)\s|\bopen\s+fun\b",
)

_LINT = Silencers(
    file=r"""@file:Suppress\("(?i:all|ktlint)"\)""",
    line=r"""@Suppress\("(?i:all)"\)""",
    rule=r"@(?:file:)?Suppress(?:Lint)?\([^)]*\)|//\s*ktlint-disable",
    settings={
        r"detekt[\w.-]*\.ya?ml": r"\bactive:\s*false",
        r"build\.gradle(?:\.kts)?": r"\b(?:allWarningsAsErrors|warningsAsErrors|abortOnError)\s*=?\s*false",
    },
)

_BODIES = ("(class_body)", "(enum_class_body)")
_UNWRITTEN = r"(?m)^(?!.*\bsealed\b)(?:.*\binterface .* § (?!.*\boverride\b).*;|.* § .*\babstract .*)$"

_API = replace(
    java.API,
    forms=(
        Form("function", "function_declaration", body=("(function_body)",), obliges=_UNWRITTEN),
        Form("function", "secondary_constructor", name=("'constructor'",), body=("(block)",)),
        Form("type", "class_declaration", body=_BODIES, called=True),
        Form("type", "object_declaration", body=_BODIES),
        Form("type", "type_alias", name=("type",)),
        Form("value", "enum_entry", name=("(identifier)",), body=("(value_arguments)", *_BODIES)),
        Form(
            "value",
            "property_declaration",
            name=("(variable_declaration) (identifier)",),
            body=("'='", "(getter)", "(property_delegate)"),
            obliges=_UNWRITTEN,
        ),
    ),
    blocks="companion_object class_body",
    wrappers="",
    marks="(?:private|internal) companion",
    visibility=replace(java.API.visibility, open=True, private=r"\b(?:private|internal)\s"),
    calls=Calls(
        parameter=rf"(?P<rest>vararg )?{NAME_THEN_TYPE}",
        by_name=True,
        no_list=":|private|internal|protected",
        trailing="->",
        constructor="NAME|constructor",
    ),
    types=replace(
        java.API.types,
        declared=rf"^(?:[^§]*\b(?:fun|va[lr]) [^§]*{TYPE_AFTER}|[^§]*typealias §.*?= ?(?P<type_>.*))",
        modifiers=rf"{ANNOTATION}"
        r"|^(?:(?:public|private|internal|protected|override|open|crossinline|noinline) )*"
        r"(?:va[lr] (?=\w+:))?",
        unknown="Unit",
        top="Any",
        nothing="Unit",
        spellings={r"\?$": "|null"},
        restricts=r"\b(?:abstract|sealed|suspend(?= fun))\b",
        permits=r"\b(?:open|data|var(?= §))\b",
        # What a function extends, and a property in a constructor.
        may_permit=r"(?<=\bfun )\w+(?=\??\.)|(?<=\bva[lr] )(?<!private va[lr] )\w+(?=:.*\))",
    ),
    inheritance=Inheritance(overrides=r"\boverride\s[^\n]*\Z", provides=r"[(,]\s*(?:\w+ )*va[lr] NAME:"),
    packaging=replace(java.API.packaging, internal=rf"{java.API.packaging.internal}|\.kts$"),
    interfaces=replace(
        java.API.interfaces,
        flags=(r'\boption\([^)]*?"(?P<name>--[\w-]+)"',),
        routes=(*java.API.interfaces.routes, rf"^[ \t]*{METHOD}\({ROUTE}\) *\{{"),
        required_flags=(rf'\boption\((?=[^)]*?"(?P<name>--[\w-]+)"){WITHIN}\){CHAIN}\.required\(',),
    ),
)

LANGUAGE = Language(
    name="Kotlin",
    files=(".kt", ".kts"),
    family="JVM",
    grammar="tree_sitter_kotlin:language",
    mask=_made_plain,
    comments_nest=True,
    definitions=_DEFINITIONS,
    text=_TEXT,
    shapes=_SHAPES,
    naming=_NAMING,
    lexical=_LEXICAL,
    layout=_LAYOUT,
    testing=_TESTING,
    assertions=_ASSERTIONS,
    stubs=_STUBS,
    formatting=Formatting(dedented=r"\s*\.trim(?:Indent|Margin)\("),
    lint=_LINT,
    api=_API,
)
