import json
import posixpath
import re
from collections.abc import Iterator

from sayso.languages.api import (
    ALWAYS,
    ANNOTATION,
    CHAIN,
    EVERY,
    METHOD,
    ROUTE,
    TYPE_AFTER,
    WHOLE,
    WITHIN,
    Api,
    Calls,
    Form,
    Inheritance,
    Interfaces,
    Link,
    Modules,
    Package,
    Packaging,
    Types,
    Visibility,
)
from sayso.languages.language import (
    DIGITS,
    HELPER_MODULE,
    SAYS_LATER,
    SET_TO,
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
    Slips,
    Stubs,
    Testing,
    optional_braces,
    plain_escapes,
)
from sayso.languages.undoing import Tripwire, Undoing, by_type

FUNCTION = "[(arrow_function) (function_expression) (generator_function)]"
_REQUIRE = "(call_expression function: (identifier) @_call)"
_MEMBER = "(member_expression object: (_) @owner property: (_) @name)"

# What TypeScript's grammar has too.
DEFINITIONS = f"""
(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(function_expression name: (_) @name) @function
(generator_function name: (_) @name) @function
(method_definition name: (_) @name) @function
(class_declaration name: (_) @name) @type
(class name: (_) @name) @type
(variable_declarator name: (_) @name value: [{_REQUIRE} (member_expression object: {_REQUIRE})]
  (#eq? @_call "require")) @import
(variable_declarator name: (_) @name value: (await_expression (call_expression function: (import)))) @import
(variable_declarator name: (_) @name value: {FUNCTION}) @function
(variable_declarator name: (_) @name value: (class)) @type
(variable_declarator name: (_) @name) @variable
(for_in_statement kind: _ left: (_) @name @variable)
(pair key: (_) @name value: {FUNCTION}) @function
(pair key: (_) @name) @variable
(method_definition name: (computed_property_name {_MEMBER})) @function
(shorthand_property_identifier) @name @variable
(assignment_expression left: {_MEMBER} right: {FUNCTION}) @function
(assignment_expression left: {_MEMBER}) @variable
(assignment_expression left: (identifier) @name right: {FUNCTION}) @function
"""

TEXT = """
[(comment) (html_comment) (hash_bang_line)] @comment
[(string) (template_string) (regex)] @string
(template_substitution) @code
[(decorator) "export" "default"] @prefix
"""

JSX_TEXT = "(jsx_text) @string"

_SHAPES = Shapes(
    functions=(
        "arrow_function",
        "function_declaration",
        "function_expression",
        "generator_function_declaration",
        "method_definition",
    ),
    groups=("class_declaration",),
    chains=("member_expression", "call_expression"),
    branches=("if_statement", "catch_clause", "switch_case", "ternary_expression"),
    blocks=("statement_block",),
    loops=("for_statement", "for_in_statement"),
    references=("identifier", "member_expression", "call_expression"),
    docstring=("expression_statement", "string"),  # "use strict"
    other_text="escape|regex|jsx_text",
    given_name=("name", "key", "property", "left property", "left"),
    tables=("array",),
)

_MODIFIERS = (
    r"(?:\.(?:skip|only|todo|each|for|concurrent|sequential|serial|parallel"
    r"|fails|failing|fixme|skipIf|runIf|if))*"
)
_RUNNER = r"\b(?:it|test|describe|suite|context|specify)(?:\.\w+)*?"

_NAMING = Naming(
    holders={
        "array_pattern": None,
        "assignment_pattern": "left",
        "member_expression": None,
        "object_assignment_pattern": "left",
        "object_pattern": None,
        "pair_pattern": "value",
        "rest_pattern": None,
    },
    selves=("self", "this", "prototype"),
    constructors=("constructor",),
    package_file="index",
    keywords=r"async|class|const|default|export|function\*?|get|let|set|static|var",
    declares="(?:function|class|export const) ",
    public=r"export (?:(?:default|declare|abstract|async) )*"
    r"(?:function\*?|class|(?:const )?enum|const|let|interface|type) (?!extends\b)",
)

_LEXICAL = Lexical(
    imports=r"import (?:\{[^}]*)?.*",
    function=r"\bfunction\s+(\w+)|\b(?:const|let)\s+(\w+)\s*=\s*(?:async\s*)?(?:\(|function\b)",
)

_LAYOUT = Layout(
    files=r"[._-](?:cy|test-d)\.(?!ya?ml$|md$|json$|toml$)\w+$"
    r"|^(?:setupTests|(?:jest|vitest)\.setup)\.(?!ya?ml$|md$|sh$)\w+$",
    folders="cypress|__mocks__|__snapshots__",
    shipped=r"\.[jt]sx?$",
)

_TESTING = Testing(
    called=r"(?<![\w$.])(?:(?P<group>[xf]?describe|x?context|suite|test\.describe)|[xf]?it|x?test|specify|Deno\.test)"
    rf"{_MODIFIERS}\s*[(`<]",
    parametrised=r"\.(?:each|for)\b",
    skip=rf"{_RUNNER}\.(?:skip|todo|fixme|fails|failing)\b(?!\(\s*[!\w(])|(?<![\w$.])x(?:it|test|describe|context)[.(]"
    rf"|\b(?:this|t|ctx)\.skip\(|(?<![\w$.])pending\(|\b(?:skip|todo):\s*(?:true\b|['\"])|{_RUNNER}\.skip(?:If)?\(true\b",
    skip_if=rf"{_RUNNER}\.(?:skipIf|runIf|if|skip|fixme)\(|\bskip:\s*(?!false\b)[!\w]",
    focus=rf"{_RUNNER}\.only\b|(?<![\w$.])f(?:it|describe)(?:\.each|\(\s*['\"`])|\bonly:\s*true\b",
    skip_all=r"test\.(?:skip|fixme)\(",
    loop=r"\.(?:forEach|map|each\w*)\b",
    option=r"\w+:",
    may_focus=r"\.only\b|\bf(?:it|describe)\b",
    helper_module=f"(?<!vi)test|{HELPER_MODULE}",
    filler=r"(?i:const|let|var|await|async)|to[A-Z]\w*",
    stand_in=r"\b(?:jest|vi|mock)\.fn\b|\bsinon\.(?:stub|fake)\b",
    patches=r"""\b(?:jest|vi)\.spyOn\(\w+, ["'](\w+)["']\)\s*\.mock(?:Return|Resolved)Value\w*\("""
    r"|(?:\b(?:jest|vi)\.mocked\((\w+)\)|(?<![\w.)])(\w+))\.mock(?:Return|Resolved)Value\w*\(",
    detected=r"\b(?:process|import\.meta)\.env\.(?:JEST_WORKER_ID|VITEST\w*|NODE_TEST_CONTEXT"
    r"""|(?:NODE_ENV|MODE) [!=]==? ["']test["'])|\btypeof (?:jest|vi) [!=]=""",
)

_ASSERTIONS = Assertions(
    starts=r"\b(?:expect\w*|assert\w*)\s*[.(<](?!(?:any|anything|\w+Containing|\w+Matching)\()|\bshould\b"
    r"|\bt\.(?:is|not|true|false|truthy|falsy|ok|equal|same|deepEqual|like|regex|throws\w*|notThrows\w*|snapshot)\("
    # Those of `node:assert`, imported by name.
    r"|(?<![\w$.])(?:(?:not|deep|strict|Deep|Strict)*[eE]qual|ok|match|throws|rejects|doesNot\w+|ifError)\(",
    fails=r"\bthrow\s|(?<![\w$.])fail\(",
    implicit=r"\b(?:get|find)(?:All)?By[A-Z]|\bwaitFor|\bdone\b|\bcy\.|\breject\b|@ts-expect-error|\bsatisfies\b",
    swallows=r"catch\s*(?:\([^)]*\))?\s*\{\s*(?://.*\n\s*|/\*[^*]*\*/\s*)*\}"
    r"|catch\s*\(\w+\)\s*\{\s*console\.\w+\(.*\);?\s*\}"
    r"|catch\(\s*(?:(?:\(\w*\)|\w+)\s*=>\s*(?:\{\s*(?:/\*[^*]*\*/\s*|//.*\s*)?\}|null|undefined|console\..*)"
    r"|console\.\w+|noop)\s*\)",
    always=r"\|\| true\b|\.length\)\.toBeGreaterThanOrEqual\(0\)|^expect\([\w.]+(?:\([^()]*\))?\)$",
    loose=r"(?<!not)\.(?:toBeDefined|toBeTruthy|toBeFalsy|toHaveBeenCalled|toBeCalled|toBeInstanceOf)\("
    r"|\.toBeGreaterThan\(0\)|\.not\.toBe(?:Null|Undefined)\(|(?<!not)\.toThrow(?:Error)?\(\)|\.to(?:Be|Equal)\(expect\.any|\.to\.(?:exist|be\.ok)"
    r"|^(?:assert|assert\.ok|ok)\([^=<>]*$|^t\.(?:truthy|ok)\(",
    partial=r"\.to(?:Contain\w*|Match|MatchObject|BeGreater\w+|BeLess\w+)\(|\.not\.to(?:Be|Equal)\("
    r"|\.to\w*Equal\(\s*expect\.\w+Containing|\.to\.(?:include|contain|match)|assert\.(?:match|not\w*Equal)\(",
    exact=r"\.to(?:Be|BeNull|BeUndefined|Equal|StrictEqual|HaveLength|Throw\w*|\w+Called(?:With|Times)|\w+Snapshot)\("
    r"|[eE]qual\(|\.eql\(|^t\.is\(|===",
    tautologies=(
        rf"expect\({VALUE}\)\.to(?:Be|Equal|StrictEqual|\.equal)\((?P=value)\)?",
        r"expect\(true\)\.(?:toBeTruthy\(\)|toBeDefined\(\)|to\.be\.tru\w+)",
    ),
    true_or_absent=rf"(?:{TRUE_OR_ABSENT})(?<!toBe\(true\))|(?:toBe|assert(?:Is)?)(?:Undefined|Null)\b",
    wildcard=r"\bexpect\.any(?:thing)?\(",
    digits=rf"{DIGITS}|toBeCloseTo\(.*, (-?\d+)\)$",
)

_SLIPS = Slips(debugs=r"debugger;?\s*$")

_STUBS = Stubs(
    unwritten=rf"throw\s+(?:new\s+)?(?:NotImplemented|\w*Error\(\s*{SAYS_LATER})",
    idle=r"""return(?:\s+(?:null|undefined|true|false|0|""|''|\[\]|\{\}|Promise\.resolve\(\)))?;?""",
    abstract=r"\babstract\b",
)

_TYPES = Silencers(
    file=r"(?://|/\*)\s*@ts-nocheck",
    line=r"(?://|/\*)\s*@ts-ignore\s*(?:\*/\}?\s*)?$",
    rule=r"(?://|/\*)\s*@ts-(?:ignore|expect-error)|\bas any\b",
    settings={
        r"[jt]sconfig[\w.-]*\.json|next\.config\.\w+": rf"\b(?:noCheck|ignoreBuildErrors){SET_TO}true"
        rf"|\b(?:strict\w*|noImplicit\w+|checkJs){SET_TO}false"
        rf"""|\bexclude{SET_TO}.*\bsrc/(?![^"]*(?:test|spec|stories))[^"]*"""
    },
)

_LINT = Silencers(
    file=r"/\*\s*(?:es|ox|ts)lint[-:]disable\s*\*/|//\s*biome-ignore-all lint:",
    line=r"//\s*(?:es|ox)lint-disable(?:-next)?-line\s*$",
    rule=r"(?://|/\*)\s*(?:(?:es|ox)lint-disable|biome-ignore)[\w-]*(?: [\w@/-]+)?",
    settings={
        r"\.(?:es|ox)lintrc[\w.]*|eslint\.config\.\w+|biome\.jsonc?": rf"(?<![\w@/-])[\w@/-]+{SET_TO}off\b",
        r"next\.config\.\w+": rf"\bignoreDuringBuilds{SET_TO}true",
        r"\.eslintignore": r"^(?:\*\*?(?:/\*)?$|.*\bsrc\b.*)",
    },
)

# It stands in a string, which no type checker reads. Vitest, Jest and `node --test` each tell the test file.
_TRIP = """
    const seen = (globalThis[Symbol.for('$log')] ??= new Set());
    const test = wire < 0 ? '' : globalThis.__vitest_worker__?.filepath
        ?? globalThis[Symbol.for('$$$$jest-matchers-object')]?.state?.testPath
        ?? (process.env.NODE_TEST_CONTEXT ? process.argv[1] : '');
    const line = wire + ' ' + test;
    if (!seen.has(line)) {
        seen.add(line);
        const fs = process.getBuiltinModule?.('fs') ?? require('fs');
        fs.appendFileSync('$log', line + String.fromCharCode(10));
    }
"""

UNDOING = Undoing(
    leave=by_type("return $value", {}, "undefined"),
    tripwire=Tripwire(
        call="saysoTrip$file($wire)",
        footer=f';function saysoTrip$file(wire = 0) {{ eval("{" ".join(_TRIP.split())}"); return wire; }}',
        around="($call, $body)",
        at_top_level=True,
    ),
    literals=("generator_function",),
    stays_first=r"super\(",
    call_marks=r"\b(?:async|static|get(?= ))\b",
    constants=("variable_declarator", "field_definition", "public_field_definition", "assignment_expression"),
    constant_name=("name", "property", "left property"),
    constant_value=("value", "right"),
    no_constant=r"[^=]*=\s*(?:require|await import)\(|(?:module\.exports|[\w$.]+\.prototype)\s*="
    r"|[\w$.]+\.([\w$]+)\s*=\s*\1$",
    neutral={"number": "0", "string": '""', "true": "false", "array": "[]", "object": "{}", "": "undefined"},
    imports=("import_statement",),
    import_lists=("named_imports", "object_pattern"),
    requires=r"(?:const|let|var)\b[^=]*=\s*require\(",
    no_statements=("function_declaration", "empty_statement"),
    annotations=("type_annotation", "type_parameters", "type_arguments"),
    unbuilt=r"\bSyntaxError\b(?!.*JSON)|\berror TS\d+|\bTS\d{4,}:|Transform failed|TypeCheckError",
    missing_name=r"ReferenceError: ([\w$]+) is not defined|\b([\w$]+)\)? is not a (?:function|constructor)",
)

_SOURCE = r"""\s*["']([^"'\n]+)["']"""
_LISTS = rf"(?m)^(export|import) +(?:type +)?(?:[\w$]+, *)?\{{([^{{}}]*)\}}(?:\s*from{_SOURCE})?"
_STARS = rf"(?m)^(export|import) +(?:type +)?\* *(?:as +([\w$]+) +)?from{_SOURCE}"
_DEFAULT_IMPORT = rf"(?m)^import +(?:type +)?([\w$]+)(?:, *\{{[^{{}}]*\}})? +from{_SOURCE}"
_DEFAULT_EXPORT = (
    r"(?m)^(?:export +default|(?:module\.exports|export) *=) *(?!\{|require\()"
    r"(?:(?:(?:async|abstract) +)?(?:function\*?|class|interface) +(?!extends\b)([\w$]+)|([\w$]+);?\s*$)?"
)
_COMMON_LIST = r"(?m)^module\.exports *= *\{((?:[^{}]|\{[^{}]*\})*)\}"
_COMMON_ONE = r"(?m)^(?:module\.)?exports\.([\w$]+) *= *(?!\d|true\b|false\b|null\b)([\w$]+);?\s*$"
_COMMON_ALL = rf"(?m)^module\.exports *= *require\({_SOURCE}\);?\s*$"
_REQUIRED = rf"(?m)^(?:const|let|var) +(?:\{{([^{{}}]*)\}}|([\w$]+)) *= *require\({_SOURCE}\)"
_REMARK = r"//.*|/\*[\s\S]*?\*/"
_EXTENSION = r"(?:\.d)?\.[cm]?[jt]sx?$"
_BUILT = r"^(?:(?:dist|build|out|lib|src|esm?|cjs|types|node|npm)[\w-]*/)+"
_UNNAMED = "?"  # As a link's module: the value is an expression.


def _links(path: str, text: str) -> Iterator[Link]:
    for keyword, names, module in re.findall(_LISTS, text):
        for original, alias in re.findall(
            r"(?:type +)?([\w$]+)(?: +as +([\w$]+))?", re.sub(_REMARK, "", names)
        ):
            yield Link(alias or original, module, original, keyword == "export")
    for keyword, name, module in re.findall(_STARS, text):
        yield Link(name or EVERY, module, WHOLE if name else EVERY, keyword == "export")
    yield from (Link(name, module, "default", False) for name, module in re.findall(_DEFAULT_IMPORT, text))
    for own in map("".join, re.findall(_DEFAULT_EXPORT, text)):
        yield Link("default", "" if own else _UNNAMED, own or "default")
    yield from _common_links(text) if "exports" in text else ()


def _common_links(text: str) -> Iterator[Link]:
    """Those of CommonJS."""
    for listed in re.findall(_COMMON_LIST, text):
        flat = re.sub(r"\([^()]*\)|\{[^{}]*\}", "()", re.sub(_REMARK, "", listed))
        for name, rest in re.findall(r"(?:^|,)\s*(?:async )?([\w$]+)([^,]*)", flat):
            own = re.fullmatch(r"\s*(?::\s*([\w$]+))?\s*", rest)
            yield Link(name, "", own[1] or name) if own else Link(name, _UNNAMED, name)
    yield from (Link(name, "", own) for name, own in re.findall(_COMMON_ONE, text))
    yield from (Link(EVERY, module, EVERY) for module in re.findall(_COMMON_ALL, text))
    for names, whole, module in re.findall(_REQUIRED, text):
        pairs = re.findall(r"([\w$]+)(?:: *([\w$]+))?", names) or [("default", whole)]
        yield from (Link(alias or original, module, original, False) for original, alias in pairs)


def _files(module: str) -> list[str]:
    """An import of `a.js` can mean `a.ts`."""
    module = posixpath.normpath(module)
    stem = re.sub(_EXTENSION, "", module)
    endings = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts")
    found = [posixpath.normpath(start + end) for start in (stem, f"{stem}/index") for end in endings]
    return [module, *found] if module.endswith(".d.ts") else [*found, module]


def _locate(path: str, module: str, package: Package) -> list[str]:
    if module.startswith(("@/", "~/")):
        return _files(f"{package.folder}src/{module[2:]}")
    return _files(posixpath.join(posixpath.dirname(path), module)) if module.startswith(".") else []


def _offered(manifest: str) -> dict[str, list[str]]:
    """Each path that users can import, with the built files that the manifest gives for it."""
    try:
        fields = dict(json.loads(manifest))
    except (ValueError, TypeError, RecursionError):
        return {}
    exports = fields.get("exports") or [
        fields.get(key) for key in ("source", "types", "typings", "module", "main")
    ]
    by_path = (
        exports
        if isinstance(exports, dict) and all(key.startswith(".") for key in exports)
        else {".": exports}
    )
    files = {key: re.findall(r'"([^"]+\.[cm]?[jt]sx?)"', json.dumps(each)) for key, each in by_path.items()}
    return {key: each for key, each in files.items() if each}


def _sources(built: str, folder: str, package: Package) -> list[str]:
    """Where the source of a built file could be. Bundlers mostly keep its path below the sources' folder."""
    built = posixpath.normpath(built)
    stem = re.sub(r"\.(?:esm?|cjs|umd|min)$", "", re.sub(_EXTENSION, "", re.sub(_BUILT, "", built)))
    places = (f"src/{stem}", built, stem, f"lib/{stem}", f"{folder}/{stem}")
    return [file for place in places for file in _files(package.folder + place)]


def _entries(path: str, package: Package) -> dict[str, list[str]]:
    """What the manifest offers, or else an index. With neither, each file is imported by its own path."""
    found: dict[str, list[str]] = {}
    own = re.sub(_EXTENSION, "", path.removeprefix(package.folder))
    for name, built in _offered(package.manifest).items():
        if "*" in name:
            start, _, end = re.sub(
                _EXTENSION, "", re.sub(_BUILT, "", posixpath.normpath(built[0]))
            ).partition("*")
            if filled := re.fullmatch(f"{re.escape(start)}(.+){re.escape(end)}", re.sub(_BUILT, "", own)):
                found[name.replace("*", filled[1])] = _files(package.folder + own)
        else:
            places = (*built, f"{name}/index")
            found[name] = [
                file for place in places for file in _sources(place, own.partition("/")[0], package)
            ]
    if any(package.has(file) for files in found.values() for file in files) or re.search(
        r'"(?:bin|start)"\s*:', package.manifest
    ):
        return found
    index = _sources("index", "src", package)
    return {".": index} if any(map(package.has, index)) else {own: _files(package.folder + own)}


_PARAMETERS = ("parameters", "value parameters", "right parameters")
_BODY = ("body", "value body", "right body")
# What callers pass, unlike what they get back, has to have every field that is not optional.
_PASSED = r"(?:(?:Options|Params|Parameters|Config|Props|Args|Input|Settings)\b|\)).* § (?:readonly )?\w+:"
_EXPORTED = r"(?:module\.)?exports\.[\w$]+ *="

# TypeScript's too.
# It starts at the dot, since a search for a fixed character is ten times as fast.
_ON_A_ROUTER = (
    r"\.(?:(?<=\bapp\.)|(?<=[rR]outer\.)|(?<=\bserver\.|\broutes\.)|(?<=\bfastify\.)|(?<=\broute\.))"
)

API = Api(
    forms=(
        Form(
            "function",
            "function_declaration generator_function_declaration function_signature method_definition"
            " method_signature variable_declarator public_field_definition field_definition",
            has=_PARAMETERS,
            name=("name", "property"),
            body=_BODY,
            members=_PARAMETERS,
            open=ALWAYS,
        ),
        Form("function", "abstract_method_signature", obliges=ALWAYS),
        Form("function", "assignment_expression", _EXPORTED, _PARAMETERS, ("left property",), body=_BODY),
        Form(
            "function",
            "assignment_expression",
            r"module\.exports *=",
            _PARAMETERS,
            ("right name",),
            body=_BODY,
        ),
        Form("value", "assignment_expression", _EXPORTED, name=("left property",), body=("right",)),
        Form("type", "class_declaration abstract_class_declaration class", open=ALWAYS),
        Form("type", "interface_declaration", open=ALWAYS),
        Form("type", "enum_declaration", open=ALWAYS),
        Form("type", "type_alias_declaration", body=("(object_type)",), members=("",), open=ALWAYS),
        Form("type", "internal_module", open=r"\bdeclare\b"),
        Form("value", "property_signature", members=("type",), open=ALWAYS, obliges=_PASSED),
        Form("value", "variable_declarator", when=r"[\w$]", body=("value",)),
        Form(
            "value",
            "public_field_definition field_definition enum_assignment",
            name=("name", "property"),
            body=("value",),
        ),
        Form("value", "property_identifier", name=("",)),  # In an enumeration.
    ),
    blocks="formal_parameters required_parameter optional_parameter type_annotation"
    " intersection_type object_type",
    wrappers="export_statement lexical_declaration variable_declaration expression_statement"
    " ambient_declaration assignment_expression",
    marks="@",
    visibility=Visibility(
        private=r"\bprivate\s|(?<![\w$])[#_][\w$]*\Z|\bexport\s+default\b",
        protected=r"\bprotected\s",
        public=r"\bexport\s|\bexports\.",
        internal=r"@(?:internal|private|hidden)\b",
    ),
    calls=Calls(
        parameter=r"(?P<rest>\.\.\.)?(?P<name>[\w$]+|\{\}|\[.*?\])(?P<optional>\?)?(?: ?: ?(?P<type>.*))?",
        receiver="this:.*",
        constructor="constructor",
        # Without types, only the code shows that an argument may be left out.
        copes=r"\bNAME\s*(?:\?|\|\||&&|[!=]==? *(?:undefined|null))"
        r"|(?:\bif *\(|typeof |!|\|\| |&& |\[)NAME\s*[)\]=&|!]",
    ),
    types=Types(
        declared=rf"(?:{TYPE_AFTER})|\btype §(?:<.*?>)? ?= ?(?P<type_>.*?);?$",
        modifiers=rf"(?<![\w'\"]){ANNOTATION}|\b(?:public|private|protected|readonly|override) ",
        structural=True,
        builtin="Array|Map|Promise|Set|bigint|boolean|null|number|string|symbol|undefined",
        unknown=r"any|void|never|Promise<(?:void|any)>",
        top="unknown",
        nothing="void|Promise<void>",
        spellings={r"([\w.]+)\[\]": r"Array<\1>", r"\bboolean\b(?!.*>)": "boolean|true|false"},
        restricts=r"\b(?:static|abstract)\b",
        permits=r"\bstatic\b",
        may_restrict=r"\basync\b(?!.*\): )|^readonly\b|\b(?:interface|type|class) \w+<[^=>]*>",
        may_permit=r"^(?:readonly )?[\w$]+\?|(?<=[( ])[\w$]+\??: any\b",
    ),
    inheritance=Inheritance(
        overrides=r"\boverride\s+(?:\w+\s+)*[\w$]+\Z",
        provides=r"\b(?:public|protected|readonly) NAME\b|\bthis\.NAME *=|^export const \{[^{}]*\bNAME\b",
    ),
    packaging=Packaging(
        manifest=r"package\.json",
        application=r'"private"\s*:\s*true|"vscode"\s*:',
        modules=Modules(links=_links, locate=_locate, entries=_entries, types_leak=True),
    ),
    interfaces=Interfaces(
        flags=(
            r"""(?:[oO]ption)\(\s*["'`](?:-\w,? +)?(?P<name>--[\w-]+)""",
            r"""\.option\(\s*["'](?P<name>\w[\w-]+)["'],\s*\{""",
        ),
        routes=(
            rf"{_ON_A_ROUTER}{METHOD}\(\s*{ROUTE}\s*,",
            rf"{_ON_A_ROUTER}(?:route|(?P<maybe>use))\(\s*{ROUTE}",
            rf"""@{METHOD}\(["'](?P<name>[^"']+)["']\)""",
        ),
        reads=(
            r"""\b(?:process\.env(?:\.|\[["'])|config\.get\(\s*["'])(?P<name>\w[\w.]*?)(?=["']|(?<=[A-Z0-9])\b)""",
        ),
        required_flags=(
            # A third argument is a default, unless it is the function that parses the value.
            r"""requiredOption\(\s*["'`](?:-\w,? +)?(?P<name>--[\w-]+)[^"'`]*."""
            r"""(?:,\s*(?:"[^"]*"|'[^']*'|`[^`]*`))?(?:,?\s*\)|(?P<maybe>,(?!\s*["'`\d\[])))""",
            rf"""new Option\((?=\s*["'`](?:-\w,? +)?(?P<name>--[\w-]+)){WITHIN}\)"""
            rf"(?!{CHAIN}\.default\(){CHAIN}\.makeOptionMandatory\((?!false)",
            rf"""\.option\((?=\s*["'](?P<name>\w[\w-]+))(?!{WITHIN}\bdefault:)"""
            rf"{WITHIN}\b(?:demandOption|required): *true",
        ),
        commands=r"[cC]ommand[(:]",
        methods=rf"\.route\({WITHIN}\)(?P<methods>(?:\s*\.\w+\({WITHIN}\))+)",
        each_method=rf"(\w+)\({WITHIN}\)",
    ),
)


def _spelling(opening: str, text: str) -> str:
    if opening:
        return plain_escapes(text)
    # In JSX, space around a line break counts only between words.
    return re.sub(r"[ \t\n]+", " ", re.sub(r"\A[ \t]*\n[ \t\n]*|[ \t]*\n[ \t\n]*\Z", "", text))


_FORMATTING = Formatting(
    precedence=True,
    bare=(
        "arrow_function formal_parameters",
        "jsx_element jsx_expression",
        "new_expression arguments",
        "required_parameter",
        "union_type",
        *optional_braces("statement_block", "for_in_statement"),
    ),
    optional=("interface_body ,", "object_type ,"),
    joined=("jsx_element",),
    keys=(
        "pair",
        "pair_pattern",
        "property_signature",
        "shorthand_property_identifier",
        "shorthand_property_identifier_pattern",
    ),
    links=("exports", "module", "require"),
    sortable=r"export (?:type )?[{*]|.use strict.;?$",
    ordered=r"import\s*[\"']",  # It is there for what it does.
    string=_spelling,
    floats=False,
)

LANGUAGE = Language(
    name="JavaScript",
    files=(".js", ".jsx", ".mjs", ".cjs"),
    family="JavaScript",
    grammar="tree_sitter_javascript:language",
    definitions=f"""
        {DEFINITIONS}
        (field_definition property: (_) @name value: {FUNCTION}) @function
        (field_definition property: (_) @name) @variable
    """,
    text=TEXT + JSX_TEXT,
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
    undoing=UNDOING,
    api=API,
)
