from sayso.languages.api import (
    ALWAYS,
    ANNOTATION,
    CHAIN,
    METHOD,
    METHODS,
    ROUTE,
    TYPE_BEFORE,
    TYPE_THEN_NAME,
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
    SAYS_LATER,
    TEST_CLASS_FILE,
    TRUE_OR_ABSENT,
    VALUE,
    Assertions,
    Formatting,
    Language,
    Layout,
    Naming,
    Shapes,
    Silencers,
    Stubs,
    Testing,
    optional_braces,
)
from sayso.languages.undoing import Tripwire, Undoing, by_type

_DEFINITIONS = """
(method_declaration name: (_) @name) @function
(constructor_declaration name: (_) @name) @function
(compact_constructor_declaration name: (_) @name) @function
(annotation_type_element_declaration name: (_) @name) @function
(class_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(record_declaration name: (_) @name) @type
(annotation_type_declaration name: (_) @name) @type
(enum_constant name: (_) @name) @variable
(field_declaration declarator: (_) @name) @variable
(constant_declaration declarator: (_) @name) @variable
(local_variable_declaration declarator: (_) @name) @variable
(record_declaration (formal_parameters (formal_parameter name: (_) @name) @variable))
(record_declaration (formal_parameters (spread_parameter (variable_declarator) @name) @variable))
"""

_TEXT = """
[(line_comment) (block_comment)] @comment
[(string_literal) (character_literal)] @string
(string_interpolation) @code
"""

_SHAPES = Shapes(
    functions=("method_declaration",),
    groups=("class_declaration", "interface_declaration"),
    blocks=("block", "constructor_body"),
    chains=("method_invocation", "field_access", "assert_statement"),
    branches=("if_statement", "catch_clause", "switch_block"),
    tables=("element_value_array_initializer",),
)

_NAMING = Naming(
    holders={"variable_declarator": "name"},
    keywords="abstract|class|default|enum|interface|private|protected|public|record|static|void",
    declares=r"(?:class|enum|interface) |(?:public|protected) [\w<>\[\], ?]+ (?=\w+\()",
    public=r"\s*public (?:(?:[\w-]+ )*(?:class|enum|@?interface|record) |[\w<>\[\],.? ]+ (?=\w+\())",
)

_LAYOUT = Layout(files=rf"{TEST_CLASS_FILE}\.java$", shipped=r"\.java$")

_TESTING = Testing(
    declared=r"@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)\b|(?<!\.)\bclass\s"
    r"|(?<=public )void\s+test\w*\(\)",
    helper=r"@(?:Before|After)\w*",
    delegated=r"contextLoads",
    parametrised=r"@(?:ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)|dataProvider",
    skip=r"@(?:[\w.]+\.)?(?:Disabled|Ignore)\b|@Test\s*\([^)]*enabled\s*=\s*false"
    r"|\bassume(?:True\(\s*false|False\(\s*true)\b",
    skip_if=r"@(?:Disabled|Enabled)(?:If|On|For|In)\w*|\bassume(?:True|False|That|NotNull)\(",
    overrides="@Override",
    lists=r"\b(?:(?:List|Stream)\.of|Arrays\.asList)",
    provider=r'@MethodSource\("(\w+)"',
    stand_in=r"\b(?:Mockito\.)?(?:mock\([\w.]*\)|when\b|given\b)",
    detected=r"""\b(?:forName|startsWith|contains)\("org\.junit[\w.]*"\)""",
)

_ASSERTIONS = Assertions(
    starts=r"\b(?:assert\w*|verify\w*|andExpect\w*|expect\w*)\b(?!\s*[=,;.)])",
    fails=r"\bfail\(|\bthrow\s+new\s+AssertionError",
    implicit=r"\bexpected\w*\s*=|\.until\w*\(|\bthrow\s|\.should\w*\(",
    helper_call=r"(?<![\w.])(?!(?:assert\w*|if|for|while|try|catch|switch)\b)[a-z]\w*\(|\bsuper\.",
    swallows=r"catch\s*\((?:final\s+)?(?:AssertionError|Throwable|Error)\b[^)]*\)\s*\{\s*(?://.*\n\s*)*\}",
    always=r"\|\| true\b|\.size\(\) >= 0",
    loose=r"assertNotNull\(|\.isNot(?:Null|Empty)\(\)$|> 0\s*[,)]"
    r"|assertThrows\(\s*(?:Exception|Throwable)\.class",
    partial=r"assertNotEquals\(|\.(?:contains|startsWith|endsWith|isGreater\w+|isLess\w+)\("
    r"|assertTrue\(.* [<>]=? ",
    exact=r"assert\w*(?:Equals|Same|Throws\w*)\(|\.(?:isEqualTo|containsExactly\w*|hasSize|equals)\(|==",
    tautologies=(rf"assertThat\({VALUE}\)\.isEqualTo\((?P=value)\)?", r"assertThat\(true\)\.isTrue\(\)"),
    true_or_absent=rf"{TRUE_OR_ABSENT}|assert(?:Is)?Null\b",
)

_STUBS = Stubs(
    unwritten=rf"throw\s+new\s+(?:NotImplemented|\w+\(\s*{SAYS_LATER})",
    idle=r"""return(?:\s+(?:null|true|false|0|""|(?:List|Map|Set)\.of\(\)|\w+\.empty\w*\(\)))?;""",
    abstract=r"\b(?:abstract|interface)\s",
)

_LINT = Silencers(
    line=r"""@SuppressWarnings\("all"\)|//\s*CHECKSTYLE:OFF\s*$""",
    rule=r"@SuppressWarnings\([^)]*\)|//\s*NO(?:PMD|SONAR)",
    settings={
        r"pom\.xml": r"<(?:failOnViolation|failsOnError|failOnWarning)>false"
        r"|<(?:checkstyle|pmd|spotbugs)\.skip>true"
    },
)

# Kotlin and Scala build on this.
API = Api(
    forms=(
        Form(
            "function",
            "method_declaration",
            obliges=r"(?m)^(?!.*\bsealed\b)(?:.*\binterface .* § (?!@Override).*;|.* § .*\babstract .*)$",
        ),
        Form("function", "constructor_declaration annotation_type_element_declaration"),
        Form("type", "class_declaration enum_declaration"),
        Form("type", "record_declaration", called=True),
        Form("type", "interface_declaration annotation_type_declaration", open=ALWAYS),
        Form("value", "enum_constant", exposed=True),
        Form("value", "variable_declarator", body=("value",)),
    ),
    blocks="enum_body_declarations",
    wrappers="field_declaration constant_declaration",
    visibility=Visibility(
        private=r"\bprivate\s",
        protected=r"\bprotected\s",
        public=r"\bpublic\s",
        internal=r"@(?:[\w.]+\.)?(?:Internal\w*|VisibleForTesting|TestOnly|RestrictTo|hide|GET|POST|PUT|DELETE|\w+Mapping)\b",
    ),
    calls=Calls(parameter=TYPE_THEN_NAME, constructor="NAME"),
    types=Types(
        declared=TYPE_BEFORE,
        modifiers=rf"{ANNOTATION}|\b(?:public|protected|static|final|abstract|default|synchronized|native"
        r"|volatile|transient|(?:non-)?sealed|class|interface|enum|record)\b",
        unknown="void",
        top="Object",
        nothing="void",
        ladders=(
            "byte short int Integer long Long float double Double",
            "ArrayList List",
            "HashSet Set",
            "HashMap Map",
        ),
        wide=r"(?:Iterable|Collection|List|Set|Map|CharSequence|Number|Throwable)\b(?:<.*[?T].*>)?|(?:Iterable|Collection)<.*",
        restricts=r"\b(?:abstract|sealed)\b|\bfinal(?= class)"
        r"|\bthrows\b(?! (?:Illegal\w+|NullPointer|Runtime|UnsupportedOperation)Exception$)",
        permits=r"\bstatic\b",
    ),
    inheritance=Inheritance(
        overrides=r"@Override\b", provides=r"@(?:Getter|Setter|Data|Value|\w+Constructor)\b"
    ),
    packaging=Packaging(
        manifest=r"pom\.xml|build\.(?:gradle(?:\.kts)?|sbt)",
        application=r"spring-boot-maven-plugin|<packaging>war|android[.-]application|^[ \t]*application\b"
        r"""|\bid\W+(?:application|org\.springframework\.boot)["']""",
        internal=r"/(?:internal|impl)/|(?:^|/)buildSrc/",
        namespace=r"^package +([\w.]+)",
    ),
    interfaces=Interfaces(
        flags=(r'@(?:Option|Parameter)\([^)]*?"(?P<name>--[\w-]+)"', r'\.longOpt\("(?P<name>[\w-]+)"'),
        routes=(
            rf"@(?:(?:{METHOD}|Request)Mapping|Path)\(\s*(?:(?:value|path) *= *)?{ROUTE}",
            # Where the method stands apart from the path, the handler's name stands for that.
            rf"@(?=[A-Z]+\s){METHOD}(?P<maybe>)(?:\s+{ANNOTATION})*+[^(;=]*?(?P<name>\w+)\(",
        ),
        reads=(r'(?:\bgetenv\(|\bgetProperty\(|@Value\()\s*"(?:\\?\$\{)?(?P<name>[\w.-]+)',),
        required_flags=(
            rf"@(?:Option|Parameter)\((?={WITHIN}\brequired *= *true)(?!{WITHIN}\bdefaultValue)"
            rf'{WITHIN}"(?P<name>--[\w-]+)"',
            rf'\.longOpt\("(?P<name>[\w-]+)"\){CHAIN}\.required\((?!false)',
        ),
        commands=r"Command\b|\bclass |\bnew Options\b",
        methods=rf"@RequestMapping\({WITHIN}\bmethod *= *{METHODS}",
        serialisers=("Json", "Serial"),
        wire_name=r"(?:JsonProperty|Json|Serial(?:ized)?Name)\((?:[^()]*?\b(?:value|name) *=)?\s*"
        r'"(?P<name>[^"]+)"',
        serialised=r"@(?:Serializable|JsonNaming)\b",
        wire_style=r"@JsonNaming\([^)]*\)",
    ),
)

# A system property remembers the wire, since no field can be declared here.
_TRIP = """if (java.lang.System.getProperties().putIfAbsent("$log.$wire", "") == null)
try (java.io.Writer saysoLog = new java.io.FileWriter("$log", true)) { saysoLog.write("$wire \\n"); }
catch (java.io.IOException saysoError) { }"""

_UNDOING = Undoing(
    leave=by_type(
        "if (true) return $value",
        {"void|": "", "boolean": "false", "byte|char|short|int|long|float|double": "0", "String": '""'},
        "null",
    ),
    tripwire=Tripwire(call=" ".join(_TRIP.split())),
    return_type=("type",),
    literals=("constructor_declaration",),
    stays_first=r"(?:super|this)\(",
    constants=("variable_declarator",),
    neutral={"decimal_integer_literal": "0", "string_literal": '""', "true": "false"},
    opening=("package_declaration",),
    imports=("import_declaration",),
    unbuilt=r"COMPILATION ERROR|Compilation failed",
)

_FORMATTING = Formatting(
    precedence=True,
    bare=optional_braces("block", "enhanced_for_statement"),
    concatenation="+",
    dedented=ALWAYS,
)

LANGUAGE = Language(
    name="Java",
    files=(".java",),
    family="JVM",
    grammar="tree_sitter_java:language",
    definitions=_DEFINITIONS,
    text=_TEXT,
    shapes=_SHAPES,
    naming=_NAMING,
    layout=_LAYOUT,
    testing=_TESTING,
    assertions=_ASSERTIONS,
    stubs=_STUBS,
    formatting=_FORMATTING,
    lint=_LINT,
    undoing=_UNDOING,
    api=API,
)
