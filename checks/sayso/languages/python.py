import posixpath
import re
from collections.abc import Iterator
from itertools import takewhile

from sayso.languages.api import (
    EVERY,
    METHOD,
    METHODS,
    ROUTE,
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
    CALLEE,
    HELPER_MODULE,
    MESSAGE,
    SAYS_LATER,
    SET_TO,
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
    plain_escapes,
)
from sayso.languages.undoing import Tripwire, Undoing, by_type

_DEFINITIONS = """
(function_definition name: (_) @name) @function
(class_definition name: (_) @name) @type
(type_alias_statement left: (type [(identifier) @name (generic_type . (identifier) @name)])) @type
(assignment left: (attribute object: (_) @owner attribute: (_) @name)) @variable
(assignment left: (_) @name right: (lambda)) @function
(assignment left: (_) @name) @variable
(named_expression name: (_) @name) @variable
(for_statement left: (_) @name @variable)
(as_pattern_target (_) @name) @variable
(pair key: (string) @name) @variable
"""

_TEXT = """
(comment) @comment
(expression_statement . [(string) (concatenated_string)] @comment . (#not-match? @comment "^[rR]?[fFtT]"))
(string) @string
(interpolation) @code
(decorator) @prefix
"""

_SHAPES = Shapes(
    functions=("function_definition",),
    groups=("class_definition",),
    chains=("attribute", "call", "assert_statement"),
    marks=("decorator",),
    branches=(
        "if_statement",
        "else_clause",
        "except_clause",
        "case_clause",
        "conditional_expression",
        "keyword_argument",
    ),
    docstring=("expression_statement", "string"),
    tables=("list", "tuple"),
)

_NAMING = Naming(
    holders={
        "attribute": "attribute",
        "list_pattern": None,
        "list_splat_pattern": None,
        "pattern_list": None,
        "tuple": None,
        "tuple_pattern": None,
    },
    selves=("self", "cls", "this"),
    constructors=("__init__",),
    package_file="__init__",
    keywords="async|class|def|type",
    declares="(?:def|class) ",
    public=r"(?:(?:async )?def |class |    (?:async )?def (?=\w+\((?:self|cls|$)))(?!_)",
)

_LEXICAL = Lexical(
    comment="#",
    imports=r"from \S+ import (?:\([^)]*|.*)|import .*",
    disables=r"""^\s*(?:(?:"{3}|'{3})\s*$|except\b)""",
    function=r"\bdef\s+(\w+)",
)

_LAYOUT = Layout(files=r"^conftest\.(?!ya?ml$|md$|sh$)\w+$|\.ambr$", shipped=r"^(?!.*conftest).+\.py$")

_RUNNER_IS_LOADED = (
    r"""["'](?:_?pytest|unittest|test|PYTEST_\w+)["'] (?:not )?in (?:sys\.modules|sys\.argv|os\.environ)"""
)
_TESTING = Testing(
    declared=r"def\s+test|class\s",
    helper=r"@(?:\w+\.)*fixture\b|@(?:property|contextmanager|(?:app|router)\.\w+)\b",
    delegated=r"@(?!pytest\.mark)|def \w+\((?!self\)|\))",
    parametrised=r"parametrize|parameterized|@(?:ddt\.)?data\b",
    table=r"\.subTest\(|subtests\.test\(",
    # An `xfail` that names the exception for one case of many is how that case is tested.
    skip=r"(?!(?<=marks=pytest\.)mark\.xfail\(\s*raises)(?:mark|pytest|unittest)\.(?:skip|xfail)\b"
    r"(?!\.Exception)|@skip\b|skipTest\(|raise\s+(?:\w+\.)?SkipTest"
    r"|expectedFailure\b|__test__\s*=\s*False|skip[iI]f\(\s*True\b|skipUnless\(\s*False\b",
    skip_if=r"skip(?:if|If|Unless)\b|importorskip\b|mark\.xfail\(\s*(?:condition|[\w.]+\s*[<>(]|[\w.]+\s*[=!]=)",
    skip_all=r"pytestmark\b|pytest\.\w*skip\(|__test__\b|raise\b|def set[uU]p",
    by_name="def",
    helper_module=rf"(?<!py)test|{HELPER_MODULE}|from \.",
    filler=r"(?i:none|with|pytest|len)",
    stand_in=r"(?:\bmock\.|\bmocker\.)?\b(?:(?:Magic|Async)?Mock\b|(?<=with )patch(?=\())",
    patches=r"""(?:\w+\.)*patch(?:\.object\(\w+, |\()["'](?:[\w.]+\.)?(\w+)["'], return_value="""
    r"""|monkeypatch\.setattr\((?:[\w.]+, )?["'](?:[\w.]+\.)?(\w+)["'], lambda[^:\n]*:""",
    given_mock=r"@(?:\w+\.)*patch\b[\s\S]*?def \w+\((?:self, )?(\w+)|\bpatch\(.*\) as (\w+):",
    detected=r"""\b(?:(?:environ|getenv)\b[^\n]{0,12}"""
    r"""(?:PYTEST_\w+|(?<=["'])(?:TESTING|UNDER_TEST))["'][)\]]?"""
    rf"|(?:if|elif|and|or|not|return) {_RUNNER_IS_LOADED}"
    r"""|(?:environ\.get|getenv)\(["']\w*ENV\w*["']\) == ["']test(?:ing)?["']"""
    r"""|any\(["']pytest["'] in \w+ for \w+ in sys\.argv\)|isinstance\(\w+, (?:\w+\.)*(?:Magic)?Mock\)"""
    r"""|sys\._called_from_test|sys\.modules\.get\(["']pytest["']\)"""
    r"|(?:inspect\.stack|sys\._getframe|traceback\.extract_stack)\(.*[\"']test_?[\"'])"
    f"|= {_RUNNER_IS_LOADED}",
)

_ASSERTIONS = Assertions(
    starts=r"\b_?assert\w*|\b(?:raises|warns|deprecated_call|expect)\(",
    fails=r"\b(?:self|pytest)\.fail\(|\braise\s+AssertionError",
    implicit=r"\braise\b|\braises=|check=True|\.check_(?:call|output)\(|raise_for_status",
    swallows=r"except(?:\s+\(?(?:AssertionError|Exception|BaseException)\b[^:]*)?:\s*(?:#.*\n\s*)*(?:pass|\.\.\.)\s*$"
    r"|except\s+AssertionError\b[^:]*:\s*(?:print|log\w*\.\w+|warnings\.warn)\(.*\)\s*$(?!\s*(?:raise|.*fail))",
    suppresses=r"\bwith (?:contextlib\.)?suppress\([\w, ]*\b(?:AssertionError|(?:Base)?Exception)\b",
    always=r'^assert \((?:[^()]|\([^()]*\))*, f?""\)$'
    r"|\bor (?:True|1)\s*(?:,|$)|^assert len\([\w.]+\) >= 0\s*(?:,|$)",
    loose=r"is not None\)?\s*(?:,|$)|!= None|^assert (?:isinstance|hasattr|callable)\("
    r"|^assert [\w.]+\s*(?:,|$)"
    r"|^assert (?!.*(?:\b(?:is|has_|all|any|exists)|with\(|==| in ))[\w.]+\([^<>]*\)$"
    r"|(?:> 0|>= 1)\)?\s*(?:,|$)|assert(?:IsNotNone|IsInstance)\b|assertTrue\([^=<>]*$"
    r"|assert_called(?:_once)?\(|[rR]aises\((?:Base)?Exception\)",
    partial=r"^assert (?!.*==).*(?: in |[<>]|!=|\.(?:starts|ends)with\()"
    r"|assert(?:In|Greater\w*|Less\w*|NotEqual|Regex)\(",
    exact=r"==| is (?:None|True|False)|assert\w*Equal|assertIs(?:None)?\("
    r"|assert_called\w*_with|[rR]aises\w*\(",
    tautologies=(rf"{CALLEE}assert(?:True)?[ (]not False{MESSAGE}",),
    true_or_absent=rf"{TRUE_OR_ABSENT}|assertIsNone\b",
    wildcard=r"\bANY\b",
)

_SLIPS = Slips(
    debugs=r"breakpoint\(\)|(?:import i?pdb; ?)?i?pdb\.set_trace\(\)",
    swallows=r"\bexcept(?: (?:Base)?Exception(?: as \w+)?)?:\s*pass\b(?![ \t]*#)",
    redefines=r"\bdef (\w+)",
)

_STUBS = Stubs(
    unwritten=rf"raise\s+(?:NotImplemented(?:Error)?\b|(?:Exception|RuntimeError)\({SAYS_LATER})",
    idle=r"""pass|\.\.\.|return(?:\s+(?:None|True|False|0|0\.0|""|''|\[\]|\{\}))?""",
    abstract=r"abstract\w*|overload\b|singledispatch|\b(?:ABC|ABCMeta|Protocol|Interface)\b",
    blank=r"pass|\.\.\.",
    signature_files=(".pyi",),
)

_EXCLUDES_FILE = r"^(?:extend-)?exclude\s*=.*\w\\?\.py\b.*"

_TYPES = Silencers(
    file=r"^#\s*(?:mypy:\s*ignore-errors|type:\s*ignore\s*$|pyre-ignore-all-errors|pyright:.*=\s*false)",
    line=r"#\s*(?:type|pyright|ty):\s*ignore\s*$",
    rule=r"#\s*(?:type|pyright|ty):\s*ignore(?:\[[^\]]*\])?|#\s*mypy:\s*disable-error-code\S*|@(?:typing\.)?no_type_check\b",
    settings={
        r"\.?mypy\.ini|setup\.cfg|pyproject\.toml|pyrightconfig\.json": rf"\bignore_errors{SET_TO}[tT]rue"
        rf"|\b(?:strict|check_untyped_defs|report[A-Z]\w+){SET_TO}(?:[fF]alse|none)|\btypeCheckingMode{SET_TO}off"
        rf"|\bdisable_error_code\b|\bfollow_imports{SET_TO}skip",
        r"\.?mypy\.ini|pyrightconfig\.json": rf"\b(?:exclude|ignore){SET_TO}.*",
        r"pyproject\.toml|setup\.cfg": _EXCLUDES_FILE,
    },
)

_LINT = Silencers(
    file=r"^#\s*(?:(?:ruff|flake8):\s*noqa\s*$|pylint:\s*(?:skip-file|disable=all))",
    line=r"#\s*noqa\s*$",
    rule=r"#\s*(?:(?:ruff|flake8):\s*)?noqa\b(?::\s*\w+)?|#\s*pylint:\s*disable\S*",
    settings={
        r"\.?ruff\.toml|pyproject\.toml|\.flake8|setup\.cfg|tox\.ini": r"^(?:extend-)?ignore\s*=.*\w.*",
        r"\.?ruff\.toml|\.flake8": r"^(?:extend-)?exclude\s*=.*\w.*",
        r"\.?ruff\.toml|pyproject\.toml": _EXCLUDES_FILE
        + r"""|^"(?!.*(?:test|__init__))[^"]+" = \["[A-Z]+\d*".*""",
        r"\.?pylintrc": r"^disable\s*=.*\w.*",
    },
)

# It uses `posix`, since tests mock `os` and `open`. A fixture may serve other tests of its file, and the
# search of the stack for a test of unittest is too slow to repeat without end.
_TRIP = """
def _sayso_trip():
    import os, posix, sys
    seen, searches = set(), iter(range(20000))
    def test():
        name, _, phase = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" ")
        if name:
            return name.partition("[" if phase == "(call)" else "::")[0]
        frame = sys._getframe() if next(searches, None) is not None else None
        while frame:
            if frame.f_code.co_name == "run" and frame.f_globals.get("__name__") == "unittest.case":
                case = frame.f_locals["self"]
                return getattr(sys.modules.get(type(case).__module__), "__file__", "") + "::" + case.id()
            frame = frame.f_back
        return ""
    def trip(wire):
        key = wire, test() if wire > 0 else ""
        if key not in seen:
            seen.add(key)
            log = posix.open("$log", posix.O_WRONLY | posix.O_APPEND)
            posix.write(log, ("%d %s\\n" % key).encode(errors="replace"))
            posix.close(log)
    return trip
_sayso_trip = _sayso_trip()
"""

_UNDOING = Undoing(
    leave=by_type(
        "return $value",
        {
            "bool": "False",
            "int|float": "0",
            "str": '""',
            "bytes": 'b""',
            r"(?:\w+\.)*(?:[lL]ist|Sequence)(?:\[.*\])?": "[]",
            r"(?:\w+\.)*(?:[dD]ict|Mapping)(?:\[.*\])?": "{}",
            r"(?:\w+\.)*[sS]et(?:\[.*\])?": "set()",
            r"(?:\w+\.)*Async(?:Iter|Gen).*|": "",  # An asynchronous generator may return no value.
        },
        "None",
    ),
    tripwire=Tripwire(call="_sayso_trip($wire)", header=_TRIP, barred=r"@\S*jit\b", at_top_level=True),
    call_marks=r"\basync\b|@[\w.]*(?:property|staticmethod|classmethod)\b",
    doctest=">>> ",
    constants=("assignment",),
    constant_name=("left",),
    constant_value=("right",),
    no_constant=r"__\w+__|\w+: (?:\w+\.)?TypeAlias|\w+ = (?:\w+\.)?(?:TypeVar|ParamSpec|NewType)\(",
    neutral={
        "integer": "0",
        "float": "0.0",
        "string": '""',
        "true": "False",
        "list": "[]",
        "tuple": "()",
        "dictionary": "{}",
        "set": "set()",
        "": "None",
    },
    opening=("future_import_statement",),
    imports=("import_statement", "import_from_statement"),
    no_statements=("case_clause",),
    annotations=("type",),
    wrappers=("parenthesized_expression", "typed_parameter", "default_parameter", "typed_default_parameter"),
    indented=True,
    unbuilt=r"\b(?:Syntax|Indentation|Tab)Error\b",
    misfit=r"unexpected keyword argument|(?:required|takes .{1,30}) (?:positional|keyword-only) argument"
    r"|got multiple values for|a coroutine was expected|can't be (?:used in 'await'|awaited)",
    # A built-in value lacks an attribute only because it is the wrong value.
    missing_name=r"NameError: name '(\w+)'|(?m:AttributeError: (\w+)$)"
    r"|(?:module '[\w.]+'|type object '\w+'|'"
    r"(?!(?:NoneType|str|bytes|int|float|bool|list|tuple|dict|set)')[\w.]+' object)"
    r" has no attribute '(?:_[A-Z]\w*?(?=__))?(\w+)'",
)

_FROM = r"(?m)^( {0,4})from +(\S+) +import +(?:\(([^()]*)\)|(.*))"
_ALL = r"(?m)^__all__\b[^=\n]*= *[\[(]([^\])]*)"
_DEFINITION = r"(?m)^(?:async def|def|class) .*\n(?:(?:[ \t)].*)?\r?\n)*"
_COMMANDS = r"(?m)^\[(?:project|tool\.poetry)\.scripts\]|console_scripts"


def _links(path: str, text: str) -> Iterator[Link]:
    """An import is for others if `__all__` lists it, or if a package's `__init__` takes it from within."""
    text = re.sub("#.*", "", re.sub(_DEFINITION, "", text))
    listed = dict.fromkeys(name for each in re.findall(_ALL, text) for name in re.findall(r"\w+", each))
    gathers = not listed and posixpath.basename(path).startswith("__init__.")
    imported = set()
    for indent, module, in_brackets, plain in re.findall(_FROM, text):
        own = module.startswith(".") or module.partition(".")[0] in path.split("/")
        for original, alias in re.findall(r"(\w+|\*)(?: +as +(\w+))?", in_brackets or plain):
            name = alias or original
            passed_on = own and not indent and (gathers or name == EVERY) and not name.startswith("_")
            imported.add(name)
            yield Link(name, module, original, passed_on or name in listed or alias == original)
    yield from (Link(name, "", name) for name in listed if name not in imported)


def _files(module: str) -> list[str]:
    return [f"{module}{end}".lstrip("/") for end in ("/__init__.py", ".py", "/__init__.pyi", ".pyi")]


def _locate(path: str, module: str, package: Package) -> list[str]:
    folders, names = path.split("/")[:-1], module.lstrip(".").split(".")
    if dots := len(module) - len(module.lstrip(".")):
        return _files("/".join(filter(None, [*folders[: max(len(folders) + 1 - dots, 0)], *names])))
    return [file for at in range(len(folders) + 1) for file in _files("/".join([*folders[:at], *names]))]


def _is_package(folder: str, package: Package) -> bool:
    """One with no `__init__.py` is known by having the project's name."""
    named = re.search(r"""(?m)^name *= *["']([\w.-]+)""", package.manifest)
    is_namesake = named and posixpath.basename(folder) == named[1].replace("-", "_")
    return package.has(f"{folder}/__init__.py") or bool(is_namesake and folder.startswith(package.folder))


def _entries(path: str, package: Package) -> dict[str, list[str]]:
    """The module and the packages above it. Of a program, only the topmost."""
    parts = path.rpartition(".")[0].removesuffix("/__init__").split("/")
    places = ["/".join(parts[: end + 1]) for end in range(len(parts))]
    top = next((at for at, place in enumerate(places) if _is_package(place, package)), None)
    if top is None:  # A lone file is a script, unless it lies where a project's modules do.
        is_module = posixpath.dirname(path) in (package.folder.rstrip("/"), f"{package.folder}src")
        return {parts[-1]: [path]} if is_module and not re.search(_COMMANDS, package.manifest) else {}
    is_typed_library = (
        any(package.has(f"{place}/py.typed") for place in places) and ":: Console" not in package.manifest
    )
    is_program = re.search(_COMMANDS, package.manifest) and not is_typed_library
    public = takewhile(lambda at: parts[at][:1] != "_", range(top, top + 1 if is_program else len(parts)))
    own = [path] if path.endswith(".pyi") else []
    return {".".join(parts[top : at + 1]): own * (at == len(parts) - 1) + _files(places[at]) for at in public}


_API = Api(
    forms=(
        Form("function", "function_definition", obliges=r"§ @(?:abc\.)?abstractmethod"),
        Form("type", "class_definition"),
        Form("type", "type_alias_statement", name=("left",), body=()),
        Form(
            "value",
            "assignment",
            when=r"\w+\s*[:=]",
            name=("left",),
            body=("right",),
            obliges=r"(?:@(?:\w+\.)?dataclass|\((?:BaseModel|NamedTuple)\)).* § \w+: (?!ClassVar).*;$",
        ),
    ),
    blocks="block if_statement elif_clause else_clause try_statement except_clause",
    wrappers="decorated_definition expression_statement",
    marks="if __name__",
    visibility=Visibility(
        open=True,
        private=r"\b_(?!_(?:init|call|getitem|iter|len|contains|a?enter|a?exit)__)\w*\Z|\A(?:logger|log|[A-Z])\Z",
        internal_file=r"^(?:setup\(|import nox\b)",
        listed_only=r"^__all__\b",
    ),
    calls=Calls(
        parameter=r"(?:(?P<named>\*)?(?P<rest>\*))?(?P<name>\w+)(?: ?: ?(?P<type>.*))?",
        by_name=True,
        null="None",
        receiver=r"(?:self|cls)\b.*",
        named_after=r"\*(?:\w.*)?",
        positional_before="/",
        constructor="__init__",
    ),
    types=Types(
        declared=r"§ ?(?:->|:) ?(?P<type>.*?) ?[:=]?$",
        structural=True,
        builtin="None|bool|bytes|dict|float|int|list|set|str|tuple",
        unknown="Any",
        top="object",
        spellings={
            r"^(['\"])(.*)\1(?=(?:\|None)?$)": r"\2",
            r"\b(?:typing|t)\.": "",
            r"^Optional\[(.*)\](?:\|None)?$": r"\1|None",
            r"^(?:Union|Literal)\[([^\[\]]*)\]((?:\|None)?)$": lambda found: (
                found[1].replace(",", "|") + found[2]
            ),
            r"\b(?:Dict|List|Set|Tuple)\b": lambda found: found[0].lower(),
            r"(?:^|(?<=\| )|(?<=\|))float\b(?!.*\])": "float|int",
        },
        restricts=r"\basync\b|(?<=[@_])property\b",
        permits=r"\basync\b|(?<=[@_])property\b",
        may_permit=r"@(?:static|class)method\b",
    ),
    inheritance=Inheritance(
        overrides=r"@(?:\w+\.)?(?:override|\w*validator)\b",
        extends=r"class \w+\((?!(?:\w+\.)?(?:ABC|object|Protocol|Generic\[.*\]|\w*Enum|Exception)\))[^)]",
        provides=r"\bself\.NAME *[:=]|def __getattr__\(|^ *import .*\bNAME\b|^ *(?:\w+, *)+NAME\b.*="
        r"|^ *NAME,.* = ",
    ),
    packaging=Packaging(
        manifest=r"pyproject\.toml|setup\.(?:py|cfg)|manage\.py",
        application=r"Private :: Do Not Upload|^package(?:-mode)? *= *false",
        application_files=("manage.py",),
        modules=Modules(links=_links, locate=_locate, entries=_entries, imports_leak=True),
    ),
    interfaces=Interfaces(
        flags=(
            r"""(?:add_argument|[oO]ption)\(\s*(?:[^(),]*,\s*)??(?:["']-\w["'],\s*)?["'](?P<name>--[\w-]+)""",
            r"""(?:add_argument|option)\(\s*(?:["']-\w["'],\s*)?["']--[\w-]+["'],\s*["'](?P<name>--[\w-]+)""",
        ),
        routes=(
            rf"prefix *= *{ROUTE}(?P<maybe>)",
            rf"@\w+\.(?:{METHOD}|(?:api_)?route|websocket)\(\s*{ROUTE}",
            r"""^[ \t]*path\(\s*["'](?P<name>[^"']+)["'],""",
        ),
        reads=(
            r"""\b(?:environ(?:\.get)?|getenv|(?:config|settings)(?:\.get)?)[(\[]\s*["'](?P<name>[\w.-]+)["']""",
        ),
        required_flags=(
            rf"""(?:add_|click\.)argument\("""
            rf"(?!{WITHIN}\b(?:nargs *=(?! *(?:\d|.\+))|default|required *= *False))"
            r"""\s*["'](?P<name>\w[\w-]*)(?P<positional>)""",
            r"""\bOption\(\s*\.\.\.,\s*(?:["']-\w["'],\s*)?["'](?P<name>--[\w-]+)""",
            rf"(?:add_argument\(|[oO]ption\((?!{WITHIN}\b(?:default|prompt) *=))"
            rf"(?={WITHIN}\brequired *= *(?:True|(?P<maybe>(?!False)\w)))"
            rf"""{WITHIN}["'](?P<name>--[\w-]+)""",
        ),
        commands=r"add_parser\(|Parser\(|@[\w.]*(?:command|group)\b",
        methods=rf"@\w+\.(?:api_)?route\((?:{WITHIN}\bmethods? *= *{METHODS}"
        rf"|{WITHIN}(?P<get>\))(?!\s*class))",
        serialisers=("pydantic", "BaseModel", "alias="),
        wire_name=r"""\b(?:serialization_|validation_)?alias *= *["'](?P<name>[^"']+)""",
        serialised=r"\bBase(?:Model|Settings)\b",
        wire_style=r"\b(?:alias_generator|env_prefix) *= *[^\s,)]+",
    ),
)


def _spelling(opening: str, text: str) -> str:
    """As it would stand in a string with no prefix, if quotes needed no escape."""
    if "f" in opening.lower():
        text = text.replace("{{", "{").replace("}}", "}")
    return text.replace("\\", "\\\\") if "r" in opening.lower() else plain_escapes(text)


_FORMATTING = Formatting(
    precedence=True,
    misranked=("await **", "binary_operator &", "binary_operator ^", "binary_operator await"),
    bare=("class_definition argument_list", "type", "type_parameter", "with_clause"),
    optional=("line_continuation", "tuple (", "tuple )", "tuple_pattern (", "tuple_pattern )"),
    aliases={
        "expression_list": "tuple",
        "pattern_list": "tuple_pattern",
        # An annotation is parsed as any other expression once it stands in parentheses.
        "generic_type": "subscript",
        "member_type": "attribute",
        "union_type": "binary_operator",
    },
    verbatim=("format_specifier", "interpolation ="),
    links=("__all__",),
    string=_spelling,
    prefixes="fru",
)

LANGUAGE = Language(
    name="Python",
    files=(".py", ".pyi", ".pyw"),
    grammar="tree_sitter_python:language",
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
    undoing=_UNDOING,
    api=_API,
)
