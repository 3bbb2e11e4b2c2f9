from tree_sitter import Node

from sayso.languages.api import (
    ALWAYS,
    CHAIN,
    METHOD,
    METHODS,
    ROUTE,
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
    CALLEE,
    MESSAGE,
    SAYS_LATER,
    SET_TO,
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
from sayso.languages.undoing import Tripwire, Undoing

_DEFINITIONS = """
(function_declaration name: (_) @name) @function
(method_declaration receiver: (_) @owner name: (_) @name) @function
(method_elem name: (_) @name) @function
(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type
[(const_spec) (var_spec)] @name @variable
(field_declaration name: (_)) @name @variable
; An embedded field is named after its type.
(field_declaration !name type: (_) @name) @variable
(short_var_declaration left: (_) @name) @variable
"""

_TEXT = """
(comment) @comment
[(interpreted_string_literal) (raw_string_literal) (rune_literal)] @string
"""

_SHAPES = Shapes(
    functions=("function_declaration", "method_declaration"),
    chains=("selector_expression", "call_expression"),
    branches=("if_statement", "expression_case", "default_case", "type_case", "communication_case"),
    blocks=("block", "statement_list"),
    references=("identifier", "call_expression"),
    tables=("literal_value",),
)

_NAMING = Naming(
    holders={
        "const_spec": "name",
        "expression_list": None,
        "field_declaration": "name",
        "generic_type": "type",
        "parameter_declaration": "type",
        "parameter_list": None,
        "pointer_type": None,
        "qualified_type": "name",
        "var_spec": "name",
    },
    keywords="const|func|interface|struct|type|var",
    declares=r"func(?: \([^)]*\))? ",
    public=r"(?:func(?: \([^)]*\))?|type|var|const) (?=[A-Z])",
)

_LEXICAL = Lexical(preamble=r"//(?!go:| \+build)|import\b", function=r"\bfunc\s+(\w+)")

_LAYOUT = Layout(only=r"_test\.go$")

_TESTING = Testing(
    declared=r"func\s+(?:\([^)]*\)\s*)?(?:Test(?!Main\b)|Fuzz)(?![a-z])",
    called=r"(?<![\w.])[FPX]?(?:(?P<group>Describe|Context|When)|It|Specify)\(",
    table=r"\.(?:Run|Fuzz)\(|\brange\s+(?:\w*(?:[tT]ests|[cC]ases|tcs)\b|\[\]struct)",
    skip=r"\b(?:t|tb|f|T\(\))\.Skip(?:f|Now)?\(|(?<![\w.])(?:[PX](?:Describe|Context|When|It)|Skip)\(",
    focus=r"(?<![\w.])F(?:Describe|Context|When|It)\(",
    constraint=r"^//go:build\b",
    by_name="func",
    filler=r"(?i:t|err|require)|(?:Error|Fatal)f?",
    detected=r"""\btesting\.Testing\(\)|\bflag\.Lookup\("test\.v"\)|\bos\.Args\[0\], "\.test"\)""",
)

_ASSERTIONS = Assertions(
    starts=r"\b(?:assert|require)\w*[.(]|\b(?:Expect|Eventually|Consistently)\("
    r"|\b(?:s|suite)\.(?:Require|Assert|Equal|NoError|Error|True|False|Nil|NotNil|Len|Contains)\w*\(",
    fails=r"\b(?:t|tb|f|T\(\))\.(?:Error|Fatal|Fail)\w*\(|\bpanic\(",
    implicit=r"\bMust[A-Z]|\.Fuzz\(",
    # Whatever is handed the test's handle can fail it, and a subtest can be written elsewhere.
    helper_call=r"\b(?<!assert\.)(?<!require\.)\w+\((?:[^()\n]*, )?t[,)]|\.Run\(.*, (?!func)\w+",
    loose=r"\.(?:NotNil|NotEmpty|NotZero|Error|IsType)f?\(|^[\w.]+ == (?:nil|\"\")$|^len\([\w.]+\) == 0$",
    partial=r"\.(?:Contains|Greater\w*|Less\w*|NotEqual|Regexp|Subset)f?\(|^!strings\.|^[^=!]*[<>]",
    exact=r"!=|Equal\w*\(|\.(?:Len|ErrorIs|ElementsMatch|Is)\(",
    tautologies=(
        rf"{CALLEE}(?:assert|assertTrue|(?:Is)?True|ok)\(t, true{MESSAGE}",
        rf"{CALLEE}(?:assert|Is)?False\(t, false\)",
        rf"{CALLEE}\w*(?<!Not)[eE]quals?\(t, {VALUE}, (?P=value){MESSAGE}",
    ),
    no_error=r"^err != nil$|\.NoError\(",
)

_STUBS = Stubs(
    unwritten=rf"(?:panic|return\s+(?:[\w\"]+,\s*)*(?:errors\.New|fmt\.Errorf))\({SAYS_LATER}",
    idle=r"""return(?:\s+(?:nil|true|false|0|"")(?:,\s*(?:nil|true|false|0|""))*)?|_ = \w+""",
    abstract=r"\bUnimplemented\w+\)",
)

_LINT = Silencers(
    line=r"//\s*nolint(?::all)?\s*$",
    rule=r"//\s*nolint\b[\w:,]*|//lint:(?:file-)?ignore \w+",
    settings={r"\.golangci\.\w+": rf"\bissues-exit-code{SET_TO}0|^\s*disable:.*"},
)

# The search of the stack for the test is too slow to repeat without end.
_TRIP = """
var saysoSeen$file saysoSync$file.Map
var saysoSearches$file int64

func saysoTrip$file(wire int) {
	test := ""
	if wire > 0 && saysoAtomic$file.AddInt64(&saysoSearches$file, 1) < 50000 {
		var stack [128]uintptr
		frames := saysoRuntime$file.CallersFrames(stack[:saysoRuntime$file.Callers(2, stack[:])])
		for frame, more := frames.Next(); more; frame, more = frames.Next() {
			if name := saysoTest$file(frame.Function); name != "" {
				test = frame.File + "::" + name
			}
		}
	}
	key := struct { wire int; test string }{wire, test}
	if _, seen := saysoSeen$file.Load(key); !seen {
		saysoSeen$file.Store(key, true)
		log, _ := saysoOs$file.OpenFile("$log", saysoOs$file.O_WRONLY|saysoOs$file.O_APPEND, 0)
		log.WriteString(saysoStrconv$file.Itoa(wire) + " " + test + "\\n")
		log.Close()
	}
}

func saysoTest$file(function string) string {
	parts := saysoStrings$file.Split(function[saysoStrings$file.LastIndex(function, "/")+1:]+".", ".")
	for _, start := range []string{"Test", "Example", "Fuzz"} {
		if saysoStrings$file.HasPrefix(parts[1], start) && parts[1] != "TestMain" {
			return parts[1]
		}
	}
	return ""
}
"""
_TRIP_IMPORTS = """import (
	saysoAtomic$file "sync/atomic"; saysoOs$file "os"; saysoRuntime$file "runtime"
	saysoStrconv$file "strconv"; saysoStrings$file "strings"; saysoSync$file "sync"
)"""


def _leave(result: Node | None) -> str:
    """With the zero value of each result. Named results have theirs already."""
    results = [result] if result else []
    if result and result.type == "parameter_list":
        results = [each for each in result.named_children if not each.is_extra]
        results = [each for each in results if not each.child_by_field_name("name")]
    types = [(each.text or b"").decode() for each in results]
    return f"if true {{ return {', '.join(_ZEROS.get(each, f'*new({each})') for each in types)} }}"


_ZEROS = {"bool": "false", "error": "nil", "int": "0", "string": '""'}
_UNDOING = Undoing(
    leave=_leave,
    tripwire=Tripwire(
        call="saysoTrip$file($wire)", header=_TRIP_IMPORTS, footer=_TRIP, on_load="func init() { $call }"
    ),
    return_type=("result",),
    owner=("receiver (parameter_declaration) type",),
    literals=("func_literal",),
    blank_name="_",
    constants=("const_spec", "var_spec"),
    no_constant=r"_\s",
    neutral={
        "int_literal": "0",
        "float_literal": "0.0",
        "interpreted_string_literal": '""',
        "raw_string_literal": '""',
        "true": "false",
    },
    opening=("package_clause",),
    imports=("import_declaration",),
    import_lists=("import_spec_list",),
    unbuilt=r"(?m)^\S+\.go:\d+:\d+: |\[(?:build|setup) failed\]",
)

_API = Api(
    forms=(
        Form("function", "function_declaration method_declaration", owner=("receiver",)),
        Form("function", "method_elem", obliges=ALWAYS),
        Form(
            "type",
            "type_spec",
            has=("type (field_declaration_list)",),
            body=("type (field_declaration_list)",),
        ),
        Form("type", "type_spec", has=("(interface_type)",), body=("type",)),
        Form("type", "type_spec type_alias"),
        Form("value", "const_spec var_spec", name=("",), names=("identifier",), body=("value",)),
        Form(
            "value",
            "field_declaration",
            has=("name",),
            name=("",),
            names=("field_identifier",),
            body=("tag",),
        ),
        Form("value", "field_declaration", name=("type name", "type"), body=("tag",)),  # An embedded one.
    ),
    blocks="type_declaration const_declaration var_declaration var_spec_list",
    visibility=Visibility(
        private=r"^func \((?:\w+ )?\*?[a-z_]\w*(?:\[.*\])?\)",
        public=r"\b[A-Z]\w*\Z",
        internal_file=r"^package main\b",
    ),
    calls=Calls(
        parameter=r"(?:(?!(?:chan|func|struct|interface)\b)(?P<name>\w+) )?(?P<rest>\.\.\.)?(?P<type>.+)",
        shared_types=True,
    ),
    types=Types(
        may_restrict=r"\*\w+(?=\) \w+\()",  # A value of the type no longer has this method.
        declared=r"§(?:, \w+)* ?(?P<type>(?!=|\[\w+ |struct$).*?)(?: ?=)?$",
        top="any",
        nothing="",
        wide=r"\w+er|\w*Interface",
        spellings={
            r"interface ?\{\}": "any",
            r"(?<=[(,]) ?(?!chan\b)\w+ (?=[\w*\[.])": "",
            r"^\(([^,]*)\)$": r"\1",
        },
    ),
    # An embedded type brings its members.
    inheritance=Inheritance(provides=r"^\t\*?(?!sync\.)(?:\w+\.)?[A-Z]\w*$"),
    packaging=Packaging(
        manifest=r"go\.mod",
        application_files=("main.go",),
        internal=r"(?:^|/)(?:internal|cmd)/",
        by_folder=True,
    ),
    interfaces=Interfaces(
        flags=(
            r"(?:\bp?flags?|\bfs|Flags\(\))\.(?:String|Bool|Int|Uint|Float|Duration|Count)\w*"
            r'\(\s*(?:&[\w.]+,\s*)?"(?P<name>[\w-]+)"',
        ),
        routes=(
            rf'\.Handle(?:Func)?\(\s*"(?:{METHOD} )?(?P<name>/[^"]*)"',
            rf"\.{METHOD}\(\s*{ROUTE},",
            rf"\.(?:Group|Route|Mount|PathPrefix)\({ROUTE}(?P<maybe>)",
        ),
        keys=(r'`.*\b(?:mapstructure|toml|yaml|env|envconfig):"(?P<name>\w[\w.-]*)',),
        reads=(r'\b(?:Getenv|LookupEnv|viper\.Get\w*)\(\s*"(?P<name>[\w.-]+)"',),
        required_flags=(r'\bMark\w*FlagRequired\(\s*(?:[\w.()]+, *)?"(?P<name>[\w-]+)"',),
        commands=r"\bCommand\{",
        methods=rf"\.Handle\w*\({WITHIN}\){CHAIN}\.Methods{METHODS}",
        serialisers=(':"',),
        wire_name=r'\b(?:json|yaml|toml|xml|bson|msgpack|mapstructure|form|query):"(?P<name>\w[\w.-]*)',
    ),
)

_FORMATTING = Formatting(
    precedence=True, directive=r"//(?:go:|export )|// \+build|/[/*]\s*#(?:cgo|define|include)\b"
)

LANGUAGE = Language(
    name="Go",
    files=(".go",),
    grammar="tree_sitter_go:language",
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
    lint=_LINT,
    undoing=_UNDOING,
    api=_API,
)
