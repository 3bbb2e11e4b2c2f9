from sayso.languages import preprocessor
from sayso.languages.api import (
    CHAIN,
    TYPE_BEFORE,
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
    optional_braces,
)

_FUNCTION = "(function_declarator declarator: (identifier) @name)"
_POINTER = "(pointer_declarator declarator: {})"
_DECLARATOR = f"[{_FUNCTION} {_POINTER.format(f'[{_FUNCTION} {_POINTER.format(_FUNCTION)}]')}]"

# What C++'s grammar has too.
DEFINITIONS = """
(preproc_function_def name: (_) @name) @function
(struct_specifier name: (_) @name body: (_)) @type
(union_specifier name: (_) @name body: (_)) @type
(enum_specifier name: (_) @name body: (_)) @type
(type_definition declarator: (_) @name) @type
(preproc_def name: (_) @name) @variable
(enumerator name: (_) @name) @variable
(field_declaration declarator: (_) @name) @variable
(declaration declarator: (_) @name) @variable
"""

TEXT = """
(comment) @comment
[(string_literal) (char_literal)] @string
"""

_SHAPES = Shapes(
    functions=("function_definition",),
    chains=("call_expression", "field_expression"),
    blocks=("compound_statement",),
    branches=("if_statement", "case_statement", "preproc_if", "preproc_ifdef"),
    tables=("initializer_list",),
    name=("declarator+",),
)

_NAMING = Naming(
    holders={
        "array_declarator": "declarator",
        "function_declarator": "declarator",
        "init_declarator": "declarator",
        "parenthesized_declarator": None,
        "pointer_declarator": "declarator",
    },
    keywords="#define|enum|extern|inline|static|struct|typedef|union|void",
    declares=r"(?:struct|enum) |(?:void|bool|int) (?=\w+\()",
    public=r"(?:typedef )?(?:struct|enum|union) (?=\w+\s*(?:\{|$))"
    r"|(?!(?:static|typedef|return|else|template|using)\b)[A-Za-z_][\w:<>,*& ]*[ *&](?=\w*[a-z]\w*\()",
)

_LEXICAL = Lexical(
    imports=r"#\s*include\b.*",
    preamble=r"#\s*include\b|//|using\b",
    disables=rf"{DISABLES}|^\s*#\s*if",
    function=r"#\s*define\s+(\w+)|\bvoid\s+(\w+)\(|\bauto\s+(\w+)\s*=\s*\[",
    call=r"(?<!\w)((?:\w+(?:\.|::|->))*)(\w+)(?:<[^<>()]*>)?\(",
)

_LAYOUT = Layout(
    files=rf"(?:{TEST_CLASS_FILE}|_browsertest)\.c(?:|c|pp|xx)$",
    folders="unittests?",
    shipped=r"\.[ch](?:|c|h|pp|xx)$",
    open_ended=True,
)

_LINE = r"(?:^|(?<=[{};]))[ \t]*"
_OFF = "(?:DISABLED_)?"

_TESTING = Testing(
    # Unity's, cmocka's, and those of programs with no framework.
    declared=r"\bvoid\s+test(?:_|[A-Z])\w*\s*\(\s*(?:void\s*(?:\*\*\s*\w+\s*)?)?\)",
    headed=(
        # GoogleTest's, and their like.
        rf"{_LINE}(?:[A-Z_]+_)?(?<!FUZZ_)TEST(?:_[FP])?\s*\(\s*{_OFF}(?P<suite>\w+)\s*,\s*{_OFF}(?P<title>\w+)\s*\)\s*\{{",
        # Criterion's.
        rf"^Test\s*(?=\(\s*(?P<suite>\w+)\s*,\s*(?P<title>\w+)){ARGUMENTS}\s*\{{",
        # Catch2's and doctest's.
        rf"{_LINE}(?:[A-Z_]+_)?(?:(?P<group>TEST_SUITE)|TEST_CASE\w*|SCENARIO\w*)\s*"
        rf'(?=\([^"()]*(?P<title>{QUOTED})){ARGUMENTS}\s*\{{',
        # Boost's, Check's, and a project's own.
        rf"{_LINE}(?:[A-Z_]+_)?TEST(?:_CASE|_METHOD)?\s*\(\s*(?P<title>\w+)\s*\)\s*\{{",
        rf"{_LINE}BOOST_\w+_TEST_CASE\w*\s*(?=\(\s*(?P<title>\w+)\s*,){ARGUMENTS}\s*\{{",
    ),
    parametrised=r"TEST_P\b|TYPED_TEST|TEMPLATE|DATA_TEST",
    table=r"\b(?:SECTION|SUBCASE|GENERATE)\w*\(",
    skip=r"\b(?:GTEST_SKIP|SKIP|TEST_IGNORE\w*)\s*\(|\bIGNORE_TEST\(|\bDISABLED_\w+"
    r"|(?<![\w.>:])skip\(\)(?=;)|\bcr_skip_test\(|,\s*\.disabled\s*=\s*true"
    r"|\b(?:doctest|utf|unit_test)::(?:skip|disabled|may_fail|should_fail)\((?:true)?\)"
    r'|,\s*"[^"\n]*\[(?:\.[^\]\n]*|!(?:hide|mayfail|shouldfail))\]',
    skip_if=r"\bdoctest::skip\((?!false)[!\w]",
    option=r"DISABLED_|,|\w+::",
    helper_module=NEVER,  # An `#include` names none of the functions that it brings.
    filler=r"(?:EXPECT|ASSERT|TEST_ASSERT|REQUIRE|CHECK)(?:_[A-Z_]+)?",
)

_CHECK = r"(?:[A-Z\d]+_)*(?:ASSERT|EXPECT|CHECK|REQUIRE)"
_VALUES = rf"\({VALUE}, (?P=value)\);?"

_ASSERTIONS = Assertions(
    starts=rf"\b(?:{_CHECK}[A-Z\d_]*|(?:\w+_)?assert\w*|BOOST_TEST|SUCCEED|TEST_PASS)\s*\(",
    fails=r"\b(?:(?:TEST_|BOOST_|GTEST_)?FAIL\w*|ADD_FAILURE|abort|exit)\s*\(|\bthrow\s",
    # Any other macro may be the project's own assertion.
    implicit=rf"\b(?!{_CHECK}|SUCCEED|TEST_PASS)[A-Z][A-Z\d_]{{2,}}\s*\((?![^()]*\)\s*\{{)",
    helper_call=rf"{BARE_CALL}(?!{_CHECK}|SUCCEED|TEST_PASS|assert)(?:this->)?[\w:]+(?:<[^()]*>)?\(",
    always=r"\|\| true\b|^(?:SUCCEED|TEST_PASS)\(|_GE\([\w.>-]+size\(\), 0u?\)",
    loose=r"_NOT_(?:NULL|EMPTY)\(|_NE\((?:nullptr|NULL),|(?:_NE\(.*,|!=) (?:nullptr|NULL)\)$"
    r"|(?:_GT\(.*,| >) 0[uU]?\)$"
    r"|_(?:ANY_THROW|THROWS|NO_?THROW)\(|_FALSE\(.*empty\(\)\)$"
    r"|_gt\(.*, 0\)$|assert_(?:non_null|ptr_nonnull|not_null)\(",
    partial=r"_(?:NE|[GL][TE]|NOT_EQUAL|(?:GREATER|LESS)_\w+|STRNE)\("
    r"|assert\w*_(?:ne|[gl][te]|not_equal|in_range)\(|\b(?:HasSubstr|Contains\w*|StartsWith)\("
    r"|^(?!\w+_(?i:FALSE|EQ))\w+\((?!.*==).* (?:[<>]=?|!=) ",
    exact=r"assert\w*_eq(?:ual)?\(|_(?:\w*EQ|EQUAL\w*|THROW|THROWS_\w+|NEAR)\(|\b(?:Eq|ElementsAre)\(|==",
    tautologies=(
        rf"{_CHECK}(?:_TRUE)?\((?:true|1|{VALUE} == (?P=value))\)",
        rf"{_CHECK}_FALSE\((?:false|0)\)",
        rf"{_CHECK}_(?:\w*EQ|EQUAL\w*){_VALUES}",
    ),
    true_or_absent=rf"{TRUE_OR_ABSENT}|(?:==|,) (?:nullptr|NULL)\b|\((?:nullptr|NULL),",
    margin=r"_NEAR\(.*, (\d+\.?\d*(?:e-?\d+)?)f?\)$|\.(?:epsilon|margin)\((\d+\.?\d*(?:e-?\d+)?)",
)

_STUBS = Stubs(
    unwritten=rf"(?:throw\s+[\w:]+|assert|\b(?=[A-Z_]*(?:ASSERT|FATAL|PANIC))\w++)\({SAYS_LATER}",
    idle=r"return(?:\s+(?:NULL|nullptr|true|false|0|-1|\"\"|\{\}))?;|\(void\)\s*\w+;",
)

_LINT = Silencers(
    file=r"//\s*NOLINTBEGIN\s*$",
    line=r"//\s*NOLINT(?:NEXTLINE)?\s*$",
    rule=r"//\s*NOLINT\w*\([^)]*\)|#\s*pragma (?:\w+ diagnostic ignored|warning\s*\(\s*disable)"
    r"|cppcheck-suppress",
    settings={r"CMakeLists\.txt|Makefile|.*\.cmake": r"-Wno-[\w=-]+"},
)


HEADERS = (".h", ".hh", ".hpp", ".hxx")


def _offers(path: str, package: Package) -> bool:
    """Headers that are kept for users, or else those near the top. With no headers at all, sources."""
    if not path.endswith(HEADERS):
        own = (f"{path.rpartition('.')[0]}{ending}" for ending in HEADERS)
        return not (package.names or any(map(package.has, ("include", *own))))
    kept_for_users = not {"include", "inc", "api", "public"}.isdisjoint(path.split("/"))
    return kept_for_users or (path.count("/") < 2 and not package.has("include"))


_CALLED = (
    "declarator =(function_declarator)",
    "declarator (function_declarator)",
    "declarator declarator (function_declarator)",
)
_BUILT_IN = r"(?:char|short|int|long|float|double|bool|unsigned)"

# C++ builds on this.
API = Api(
    forms=(
        Form(
            "function",
            "function_definition declaration field_declaration",
            has=_CALLED,
            name=tuple(f"{way} declarator" for way in _CALLED),
            obliges=r"\) ?(?:\w+ )*= ?0;$",
        ),
        Form("type", "struct_specifier union_specifier enum_specifier", has=("body",)),
        Form("type", "type_definition", name=("declarator+",), body=("type body",)),
        Form(
            "value",
            "declaration field_declaration",
            name=("declarator+",),
            body=("default_value", "declarator value"),
        ),
        Form("value", "enumerator", body=("value",)),
        Form("value", "preproc_def", has=("value",), body=("value",)),
        Form("macro", "preproc_function_def expression_statement"),
    ),
    blocks="preproc_if preproc_ifdef preproc_elif preproc_else linkage_specification declaration_list",
    masked=preprocessor.MACRO_CALL,
    visibility=Visibility(open=True, private=r"\Astatic\s", internal_file=r"^int main\("),
    calls=Calls(
        parameter=r"(?P<rest>.*\.\.\..*)"
        rf"|(?P<type>.*\S ?[ *&])(?P<name>(?!{_BUILT_IN}$)\w+)(?P<array>(?:\[\w*\])*)|(?P<type_>.*)",
        receiver="void",
        constructor="NAME",
        # A `const` guards the next pointer or reference.
        writes=r"\bconst\b(?:[^*&\[<]|<.*>)*[*&\[]|<.*>|&&|([*&\[])",
    ),
    types=Types(
        declared=TYPE_BEFORE,
        modifiers=r"^template ?<.*?> |\[\[.*?\]\]|#define|\b[A-Z]+_(?:API|EXPORT|CALL|INLINE)\w*"
        r"|\b(?:const|static|inline"
        r"|extern|virtual|explicit|constexpr|restrict|typedef|struct|class|enum|union|using)\b",
        unknown="void|auto",
        nothing="void",
        ladders=(
            "char short int int32_t long int64_t",
            "uint8_t uint16_t uint32_t unsigned size_t uint64_t",
            "float double",
        ),
        wide=r".*\(.*|void\*|string_view|span<.*",
        spellings={"&+$": "", r"\[\w*\]$": "*", r"\b(unsigned|short|long) int\b": r"\1"},
        # A result that becomes read-only, a reference that may take only temporaries, and a view that writes.
        may_restrict=r"\bconst(?= [^()]*[*&][^()]*\()|\w+>* ?&&",
        may_permit=r"(?<=<)const \w+",
    ),
    inheritance=Inheritance(provides=r"^# *define +NAME\b|\benum\b[^;]{0,300}\bNAME\b"),
    packaging=Packaging(
        manifest=r"CMakeLists\.txt|meson\.build|Makefile(?:\.am)?",
        application=r"\A(?=[\s\S]*^project\()(?![\s\S]*add_(?:library|subdirectory))[\s\S]*add_executable",
        internal=r"(?i)(?:^|[/_])(?:internal|details?|private|impl)[/.]",
        offers=_offers,
    ),
    interfaces=Interfaces(
        flags=(
            r'\{\s*"(?P<name>[\w-]+)",\s*(?:no|required|optional)_argument',
            r'add_(?:option|flag)\("[^"]*?(?P<name>--[\w-]+)',
        ),
        reads=(r'\bgetenv\("(?P<name>\w+)"',),
        required_flags=(
            rf'add_(?:option|flag)\((?="[^"]*?(?P<name>--[\w-]+)){WITHIN}\){CHAIN}->required\((?!false)',
        ),
        commands=r"add_subcommand|\bApp\b",
    ),
)

_FORMATTING = Formatting(
    precedence=True,
    bare=optional_braces("compound_statement", "for_range_loop"),
    sortable=r"#\s*pragma once",
    lexed=preprocessor.tokens,
)

LANGUAGE = Language(
    name="C",
    files=(".c",),
    family="C",
    grammar="tree_sitter_c:language",
    mask=preprocessor.without_macros,
    definitions=f"""
        (function_definition declarator: {_DECLARATOR}) @function
        (declaration declarator: {_DECLARATOR}) @function
        {DEFINITIONS}
    """,
    text=TEXT,
    shapes=_SHAPES,
    naming=_NAMING,
    lexical=_LEXICAL,
    layout=_LAYOUT,
    testing=_TESTING,
    assertions=_ASSERTIONS,
    stubs=_STUBS,
    formatting=_FORMATTING,
    lint=_LINT,
    api=API,
)
