from sayso.languages.api import (
    ALWAYS,
    METHOD,
    TYPE_BEFORE,
    TYPE_THEN_NAME,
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
    DISABLES,
    NEVER,
    SAYS_LATER,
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
    Stubs,
    Testing,
    optional_braces,
)

_DEFINITIONS = """
(method_declaration name: (_) @name) @function
(constructor_declaration name: (_) @name) @function
(destructor_declaration name: (_) @name) @function
(local_function_statement name: (_) @name) @function
(operator_declaration operator: _ @name) @function
(conversion_operator_declaration type: (_) @name) @function
(class_declaration name: (_) @name) @type
(struct_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(record_declaration name: (_) @name) @type
(delegate_declaration name: (_) @name) @type
(namespace_declaration name: (qualified_name qualifier: (_) @owner name: (_) @name)) @type
(namespace_declaration name: (identifier) @name) @type
(file_scoped_namespace_declaration name: (qualified_name qualifier: (_) @owner name: (_) @name)) @type
(file_scoped_namespace_declaration name: (identifier) @name) @type
(property_declaration name: (_) @name) @variable
(indexer_declaration "this" @name) @variable
(event_declaration name: (_) @name) @variable
(enum_member_declaration name: (_) @name) @variable
(field_declaration (variable_declaration (variable_declarator) @name)) @variable
(event_field_declaration (variable_declaration (variable_declarator) @name)) @variable
(variable_declarator name: (_) @name) @variable
(declaration_expression name: (_) @name) @variable
(record_declaration (parameter_list (parameter name: (_) @name) @variable))
"""

_TEXT = """
[(comment) (preproc_region) (preproc_endregion)] @comment
[
  (string_literal) (verbatim_string_literal) (raw_string_literal) (character_literal)
  (interpolated_string_expression)
] @string
(interpolation) @code
"""

_SHAPES = Shapes(
    functions=("method_declaration", "local_function_statement"),
    groups=("class_declaration", "interface_declaration"),
    chains=("member_access_expression", "invocation_expression", "generic_name"),
    branches=("if_statement", "catch_clause", "switch_section"),
    blocks=("block", "arrow_expression_clause"),
    rows=("attribute",),
)

_NAMING = Naming(
    holders={"qualified_name": None, "variable_declarator": "name"},
    keywords="abstract|class|enum|interface|namespace|private|protected|public|record|static|struct|void",
    declares=r"(?:class|enum|interface|struct) |(?:public|internal|protected) [\w<>\[\], ?]+ (?=\w+\()",
    public=r"\s*public (?![\w ]*\b(?:override|operator) )"
    r"(?:(?:\w+ )*(?:class|enum|interface|record|struct) |[\w<>\[\],.? ]+ (?=\w+(?:[(<]| \{| =>)))",
)

_LEXICAL = Lexical(
    comment="//|#",  # A directive such as `#region` is as good as one.
    imports=r"using\s+[\w.]+;",
    disables=rf"{DISABLES}|^\s*#if\b",
)

_LAYOUT = Layout(files=rf"{TEST_CLASS_FILE}\.cs$", shipped=r"\.cs$")

_TESTING = Testing(
    declared=r"[\[,]\s*(?:\w+\.)*(?:\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(?:Data)?TestMethod)\s*[\](,]"
    r"|\bclass\s",
    parametrised=r"Theory|TestCase|DataRow|DataTestMethod|DynamicData",
    skip=r"[\[,]\s*(?:Ignore|Explicit)\s*[\](,]|\bSkip\s*=\s*[@$\"\w]"
    r"|\bAssert\.(?:Ignore|Inconclusive|Skip) ?\(",
    skip_if=r"\bSkip\.If\w*\(|\bAssert\.Skip(?:When|Unless)\(|\bAssume\.That\(",
    option=r"Skip\s*=|,",
    helper_module=NEVER,  # A `using` names a namespace, and none of the helpers in it.
    row=r"\b(?:InlineData|TestCase|DataRow)\(",
    stand_in=r"\b(?:new Mock|Mock\.Of|Substitute\.For|A\.Fake)<[\w.]+>",
    detected=r"""\b(?:StartsWith|Contains)\("(?i:xunit|nunit|testhost)[\w.]*"[,)]""",
)

_ASSERTIONS = Assertions(
    starts=r"\b\w*Assert\w* ?[.(]|\b(?:Should\w*|Verify\w*|Received|DidNotReceive)[(<.]",
    fails=r"\bthrow\s",
    implicit=r"ExpectedException|ExpectedResult|EnsureSuccess",
    helper_call=r"(?<![\w.])(?<!new )[A-Z]\w*(?:<[^()]*>)? ?\(|\bbase\.",
    swallows=r"catch\s*(?:\(\s*Exception\b[^)]*\))?\s*\{\s*(?://.*\n\s*)*\}",
    always=r"\|\| true\b|\.(?:Count|Length) >= 0",
    loose=r"Not(?:Be)?(?:Null|Empty)\w*\(|Is\.Not\.(?:Null|Empty)|> 0\s*[,)]|ThrowsAny\w*<Exception>",
    partial=r"\.(?:Contains?|StartsWith|EndsWith|(?:Are)?NotEqual|(?:Be)?(?:Greater|Less)\w*|InRange)\("
    r"|True\(.* [<>]=? ",
    exact=r"Equal\w*\(|\.(?:Be|BeEquivalentTo|ShouldBe|Same|Single)\(|Throws\w*<|==",
    true_or_absent=rf"{TRUE_OR_ABSENT}|Assert\.Null\b",
)

_STUBS = Stubs(
    unwritten=rf"throw\s+new\s+(?:(?:System\.)?NotImplementedException|\w+\(\s*{SAYS_LATER})",
    idle=r"""return(?:\s+(?:null|default|true|false|0|""|Task\.CompletedTask))?;""",
    abstract=r"\b(?:abstract|interface|virtual)\s|\bConvertBack\b",
)

_PROJECT = r".*\.csproj|Directory\.Build\.props"

_TYPES = Silencers(file=r"^#nullable disable\s*$", settings={_PROJECT: r"<Nullable>disable"})

_LINT = Silencers(
    file=r"#pragma warning disable\s*$",
    rule=r"#pragma warning disable \w+|\[SuppressMessage\(",
    settings={
        _PROJECT: r"<NoWarn>[^<]*|<TreatWarningsAsErrors>false",
        r"\.editorconfig": r"dotnet_\S*severity\s*=\s*none",
    },
)

_UNWRITTEN = r"(?m)^(?:.*\binterface .* § (?!.*=>).*(?:;|\})(?<! \{\})|.* § .*\babstract .*)$"

_API = Api(
    forms=(
        Form("function", "method_declaration", obliges=_UNWRITTEN),
        Form("function", "constructor_declaration delegate_declaration"),
        Form("type", "class_declaration struct_declaration record_declaration", called=True),
        Form("type", "interface_declaration enum_declaration", open=ALWAYS),
        Form("scope", "namespace_declaration"),
        Form("scope", "file_scoped_namespace_declaration", members=("",)),
        Form("value", "property_declaration", body=("value",), obliges=rf"{_UNWRITTEN}|§ .*\brequired "),
        Form("value", "variable_declarator enum_member_declaration event_declaration", body=("accessors",)),
    ),
    blocks="preproc_if preproc_elif preproc_else",
    wrappers="field_declaration event_field_declaration variable_declaration",
    visibility=Visibility(
        private=r"\bprivate\s|(?<!protected )\binternal\s(?!protected)",
        protected=r"\bprotected\s",
        public=r"\bpublic\s",
        internal=r"EditorBrowsableState\.Never",
    ),
    calls=Calls(
        parameter=rf"(?P<rest_>params )?{TYPE_THEN_NAME}", by_name=True, no_list=":|where", constructor="NAME"
    ),
    types=Types(
        declared=TYPE_BEFORE,
        modifiers=r"^(?:\[.*?\] ?)+|@"
        r"|\b(?:public|protected|internal|static|sealed|abstract|virtual|override|async|new"
        r"|readonly|const|partial|unsafe|extern|required|event|this|class|struct|record|interface|enum|scoped)\b",
        unknown="void",
        top="object",
        nothing="void",
        ladders=("byte short int long float double", "int long decimal"),
        wide=r"I[A-Z].*",
        # On a class, `?` only steers warnings.
        spellings={r"\b(int|long|bool|double|decimal)\?$": r"\1|null", r"\?": "", r"\bString\b": "string"},
        restricts=r"\b(?:sealed|abstract|required)\b|\breadonly(?! (?:partial |ref |record )*struct)",
        permits=r"\bvirtual\b|\bstatic\b(?! (?:partial )?class)|(?<!private )(?<!internal )\bset\b",
    ),
    inheritance=Inheritance(overrides=r"\boverride\s[^\n]*\Z", reopened=r"\bpartial\b"),
    packaging=Packaging(
        manifest=r".*\.csproj",
        application=r"(?i)<OutputType>\w*Exe|<IsPackable>false|Sdk\.(?:Web|Worker)\b",
        internal=r"(?:^|/)Internal/",
    ),
    interfaces=Interfaces(
        flags=(r'\bOption\b[^;]{0,80}?"(?P<name>--[\w-]+)"',),
        routes=(
            rf'(?:\[Http|\.Map){METHOD}\(\s*"(?P<name>[^"]+)"',
            r'\[Route\("(?P<name>[^"]+)"',
            # Where the method stands apart from the path, the handler's name stands for that.
            rf"\[Http{METHOD}\](?P<maybe>)(?:\s*\[.*\])*+[^(;=]*?(?P<name>\w+)\(",
        ),
        reads=(r'(?:GetEnvironmentVariable\(|[cC]onfiguration\[)\s*"(?P<name>[\w.:-]+)"',),
        required_flags=(r'\bOption\b[^;]{0,80}?"(?P<name>--[\w-]+)"[^;]{0,400}?Required *= *true',),
        commands=r"Command\b|\bclass ",
        serialisers=("JsonProperty", "DataMember", "YamlMember"),
        wire_name=r"(?:JsonProperty(?:Name)?\(\s*|\b(?:PropertyName|Member\([^()]*?(?:Name|Alias)) *= *)"
        r'"(?P<name>[^"]+)"',
    ),
)

_FORMATTING = Formatting(
    precedence=True, bare=optional_braces("block", "foreach_statement"), concatenation="+", dedented=ALWAYS
)

LANGUAGE = Language(
    name="C#",
    files=(".cs",),
    grammar="tree_sitter_c_sharp:language",
    definitions=_DEFINITIONS,
    text=_TEXT,
    shapes=_SHAPES,
    naming=_NAMING,
    lexical=_LEXICAL,
    layout=_LAYOUT,
    testing=_TESTING,
    assertions=_ASSERTIONS,
    stubs=_STUBS,
    formatting=_FORMATTING,
    types=_TYPES,
    lint=_LINT,
    api=_API,
)
