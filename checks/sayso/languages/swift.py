from sayso.languages.api import (
    ALWAYS,
    ANNOTATION,
    METHOD,
    WITHIN,
    Api,
    Calls,
    Form,
    Inheritance,
    Interfaces,
    Package,
    Packaging,
    Types,
    Visibility,
)
from sayso.languages.language import (
    ARGUMENTS,
    BARE_CALL,
    DISABLES,
    MESSAGE,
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
(function_declaration "func" . _ @name) @function
(protocol_function_declaration name: (simple_identifier) @name) @function
(init_declaration "init" @name) @function
(deinit_declaration "deinit" @name) @function
(subscript_declaration "subscript" @name) @function
(macro_declaration (simple_identifier) @name) @function
(class_declaration name: (type_identifier) @name) @type
(protocol_declaration name: (type_identifier) @name) @type
(typealias_declaration name: (type_identifier) @name) @type
(associatedtype_declaration name: (type_identifier) @name) @type
; Authors call an extension by the name of the type that it extends.
(class_declaration name: (user_type (type_identifier) @name .)) @type
(class_declaration name: (user_type (type_identifier) @name . (type_arguments))) @type
(property_declaration name: (pattern) @name) @variable
(protocol_property_declaration name: (pattern (simple_identifier) @name)) @variable
(enum_entry name: (simple_identifier) @name) @variable
"""

_TEXT = """
[(comment) (multiline_comment)] @comment
[(line_string_literal) (multi_line_string_literal) (raw_string_literal) (regex_literal)] @string
(interpolated_expression) @code
"""


def _without_units(text: bytes) -> bytes:
    """The grammar does not know the empty tuple as an argument."""
    return text.replace(b"(())", b"([])")


_SHAPES = Shapes(
    functions=("function_declaration",),
    groups=("class_declaration", "protocol_declaration"),
    chains=("call_expression", "navigation_expression", "navigation_suffix", "macro_invocation"),
    blocks=("function_body", "statements", "lambda_literal"),
    branches=("if_statement", "guard_statement", "catch_block", "switch_entry"),
    tables=("array_literal",),
    strings="string|_str_",
    other_text="escape|regex",
    arguments=("(call_suffix)",),
    otherwise=("(else)",),
)

_NAMING = Naming(
    holders={"pattern": None},
    sigil="$",
    constructors=("init",),
    keywords="actor|case|extension|fileprivate|func|mutating|open|protocol",
    declares=r"(?:protocol|actor) ",
    public=r"\s*(?:@\w+ )*(?!.*\boverride )(?:\w+ )*?(?:public|open) (?:[\w()]+ )*"
    r"(?:func|class|struct|enum|protocol|actor|typealias|var|let) ",
)

_LEXICAL = Lexical(
    imports=r"(?:@testable )?import .*",
    preamble=r"//|(?:@testable )?import\b",
    disables=rf"{DISABLES}|^\s*#if\b",
    function=r"\bfunc\s+(\w+)",
)

_LAYOUT = Layout(files=rf"{TEST_CLASS_FILE}\.swift$", shipped=r"^(?!Tests/).*\.swift$")

_TESTING = Testing(
    declared=r"@Test\b|(?<!private )(?<!static )(?<!class )func\s+test\w*\s*\(\s*\)"
    r"|(?<!\.)\b(?:class|struct|extension|actor|enum)\s+(?!func\b|var\b)",
    # Quick's.
    headed=(rf"(?<![\w.])[xf]?(?:(?P<group>describe|context)|it)(?=\((?P<title>{QUOTED})){ARGUMENTS}\s*\{{",),
    parametrised=r"\barguments:",
    skip=r"\bXCTSkip(?:\(|If\(\s*true\b|Unless\(\s*false\b)|\b(?:XCTExpectFailure|withKnownIssue)\b"
    r"|\.disabled\((?!if:)|\.enabled\(if: false\)|(?<![\w.])x(?:describe|context|it)\(",
    skip_if=r"\bXCTSkip(?:If|Unless)\(|\.(?:disabled|enabled)\(if:",
    focus=r"(?<![\w.])f(?:describe|context|it)\(",
    option=r"\.",  # A view has `.disabled(…)` too.
    skip_all=r"override func setUp",
    overrides=r"\boverride\s+func\b",
    helper_module=NEVER,  # An import names none of the functions that it brings.
    filler=r"XCT\w+",
    detected=r"""\["XCTestConfigurationFilePath"\]|\bNSClassFromString\("XCTest\w*"\)""",
)

_ASSERTIONS = Assertions(
    starts=r"\b(?:XCT(?:Assert\w*|Unwrap)|assert\w*|expect)\s*\(|(?<=#)(?:expect|require)\b",
    fails=r"\b(?:XCTFail|Issue\.record|fatalError|fail)\(",
    implicit=r"\btry\b|\b(?:wait\w*|fulfillment|confirmation|measure|expectation)\b|\bas!|\bthrow\s",
    helper_call=rf"{BARE_CALL}(?!XCT|assert|expect)[a-z]\w*\s*[({{]|\bsuper\.",
    always=r"\|\| true\b|\.count >= 0",
    loose=r"^XCTAssertNotNil\(|!= nil\)$|(?:GreaterThan\(.*,| >) 0\)$|(?:False\(|\(!)[\w.]+\.isEmpty\)$"
    r"|\.toNot\(beNil\(\)\)|throws: \(any Error\)",
    partial=r"^XCTAssert(?:NotEqual|Greater\w+|Less\w+)\("
    r"|^(?:XCTAssert(?:True)?|#expect)\((?!.*==).*(?:\.(?:contains|hasPrefix|hasSuffix)\(| (?:[<>]=?|!=) )",
    exact=r"^XCTAssert(?:Equal|Identical)\(|==|\.to\(equal\(|throws:",
    tautologies=(
        rf"(?:XCTAssert(?:True)?|#expect)\((?:true|Bool\(true\)|{VALUE} == (?P=value)){MESSAGE}",
        rf"XCTAssertFalse\(false{MESSAGE}",
        rf"XCTAssertEqual\({VALUE}, (?P=value){MESSAGE}",
    ),
    true_or_absent=rf"{TRUE_OR_ABSENT}|XCTAssertNil\b",
    margin=r"\baccuracy:\s*(\d+\.?\d*(?:e-?\d+)?)",
)

_STUBS = Stubs(
    unwritten=rf"(?:fatalError|preconditionFailure|assertionFailure)\({SAYS_LATER}",
    idle=r"""(?:return\s*)?(?:nil|true|false|0|""|\[:?\])?""",
    abstract=r"\bopen\s+func\b",
)

_LINT = Silencers(
    file=r"//\s*swiftlint:disable all\b",
    line=r"//\s*swiftlint:disable:\w+ all\b",
    rule=r"//\s*(?:swift(?:lint|format):disable[\w:]*(?: \w+)?|swift-format-ignore)",
    settings={r"\.swiftlint\.ya?ml": r"^disabled_rules:.*"},
)


def _offers(path: str, package: Package) -> bool:
    """What only an Xcode project builds is an app."""
    return not package.names or not all(name.endswith(".xcodeproj") for name in package.names)


_API = Api(
    forms=(
        Form("function", "function_declaration"),
        Form("function", "init_declaration", name=("'init'",)),
        Form("function", "protocol_function_declaration", obliges=r"§ (?!.*\boptional\b)"),
        Form("scope", "class_declaration", has=("'extension'",), open=r"\bpublic\s"),
        Form("type", "class_declaration typealias_declaration"),
        Form("type", "protocol_declaration", open=ALWAYS),
        Form("value", "enum_entry", name=("",), names=("simple_identifier",), exposed=True),
        Form(
            "value", "property_declaration", name=("name bound_identifier",), body=("value", "computed_value")
        ),
        Form("value", "protocol_property_declaration", name=("name bound_identifier",), obliges=ALWAYS),
        Form("macro", "macro_invocation"),
    ),
    visibility=Visibility(
        private=r"\b(?:private|fileprivate|internal|package)\s",
        public=r"\b(?:public|open)\s",
        internal=r"@_spi\b",
    ),
    # A label is part of the call, and the name after it is the function's own affair.
    calls=Calls(
        parameter=r"(?:_ \w+|(?P<named>(?P<name>\w+))(?: \w+)?) ?: ?(?P<type>.*?)(?P<rest>\.\.\.)?",
        in_order=True,
    ),
    types=Types(
        declared=r"\b(?:func §.*?->|(?:var|let) § ?:|typealias §.*?=) ?(?P<type>.*?)(?: where .*| ?="
        r"| ?\{\})?$",
        modifiers=rf"{ANNOTATION}|\b(?:any|sending|borrowing|consuming) ",
        unknown="Void",
        top="Any",
        nothing="Void|",
        wide="some .*",
        spellings={r"^Optional<(.*)>$": r"\1?", r"\bArray<(\w+)>": r"[\1]", r"\?$": "|nil"},
        restricts=r"\b(?:async|throws|mutating|static)\b|\b(?:private|internal)\(set\)",
        permits=r"\b(?:open|static)\b",
        may_permit=r"\bvar\b",
    ),
    inheritance=Inheritance(overrides=r"\boverride\s[^\n]*\Z"),
    packaging=Packaging(
        manifest=r"Package\.swift|.*\.(?:podspec|xcodeproj)",
        application=r"\A(?![\s\S]*\.library\()[\s\S]*\.executable",
        offers=_offers,
    ),
    interfaces=Interfaces(
        flags=(r"@(?:Option|Flag)\b(?:\((?:[^()]|\([^()]*\))*\))?\s+(?:\w+ )*var (?P<name>\w+)",),
        routes=(rf'\b(?:app|routes)\.{METHOD}\("(?P<name>[^"]+)"',),
        reads=(r'(?:\benvironment\[|Environment\.get\()"(?P<name>\w+)"',),
        required_flags=(rf"@Option\b(?:\({WITHIN}\))?\s+(?:\w+ )*var (?P<name>\w+): *[\w.]+[ \t\r]*$",),
        commands=r"\bParsable|Command\b",
    ),
)

LANGUAGE = Language(
    name="Swift",
    files=(".swift",),
    grammar="tree_sitter_swift:language",
    mask=_without_units,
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
    formatting=Formatting(bare=("if_statement tuple_expression",), dedented=ALWAYS),
    lint=_LINT,
    api=_API,
)
