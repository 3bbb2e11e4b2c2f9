import posixpath
import re
from collections.abc import Iterator

from sayso.languages.api import (
    ANNOTATION,
    EVERY,
    HIDDEN,
    METHOD,
    ROUTE,
    TYPE_BEFORE,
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
    BARE_CALL,
    NEVER,
    SAYS_LATER,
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
    plain_escapes,
)

_SIGNATURE = """[
  (function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)
  (constructor_signature (identifier) @name . (formal_parameter_list))
  (constant_constructor_signature (identifier) @name . (formal_parameter_list))
  (factory_constructor_signature (identifier) @name . (formal_parameter_list))
  (redirecting_factory_constructor_signature (identifier) @name . (formal_parameter_list))
]"""

# In this grammar a function's body follows its signature, and no node holds the two.
_DEFINITIONS = f"""
((method_signature {_SIGNATURE}) @function . (function_body) @function)
({_SIGNATURE} @function . (function_body) @function)
(declaration {_SIGNATURE}) @function
(class_definition name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(mixin_declaration (identifier) @name) @type
(extension_declaration name: (_) @name) @type
(extension_type_declaration name: (_) @name) @type
(type_alias (type_identifier) @name . ["=" (type_parameters) (formal_parameter_list)]) @type
(enum_constant name: (_) @name) @variable
(static_final_declaration . (identifier) @name) @variable
(initialized_identifier . (identifier) @name) @variable
(initialized_variable_definition name: (_) @name) @variable
"""

_TEXT = """
[(comment) (documentation_comment)] @comment
(string_literal) @string
(template_substitution) @code
(annotation) @prefix
"""

_SIGNATURES = ("function_signature", "getter_signature", "setter_signature")

_SHAPES = Shapes(
    functions=("function_body",),
    groups=("class_definition", "mixin_declaration", "extension_declaration"),
    # Nor is a call a node: its name and its arguments stand side by side in whatever holds them.
    chains=("expression_statement", "await_expression", "unary_expression", "function_expression_body"),
    marks=("annotation", "method_signature", *_SIGNATURES),
    blocks=("block", "function_body", "function_expression_body"),
    branches=("if_statement", "catch_clause", "switch_block"),
    references=("identifier", "argument", "named_argument"),
    tables=("list_literal",),
    name=(
        "name",
        *(f"<({each}) name" for each in _SIGNATURES),
        *(f"<(method_signature) ({each}) name" for each in _SIGNATURES),
    ),
    body=("body", "(class_body)", "=(function_body)"),
    arguments=("(selector) (argument_part) (arguments)",),
)

_NAMING = Naming(
    sigil="$",
    keywords="factory|late|mixin",
    declares="mixin ",
    public=r"(?:(?:abstract|base|final|interface|sealed) )*(?:class|enum|mixin(?: class)?|extension"
    r"|typedef) (?!_|on )"
    r"|(?: {2})?(?:static )?(?:void|bool|int|double|num|dynamic|[A-Z]\w*)(?:<.*>)?\?? (?:get (?!_)"
    r"|(?=[a-z]\w*[(<]))",
)

_LEXICAL = Lexical(function=r"\b(?:void|Future<void>)\s+(\w+)\s*[(<]")

_LAYOUT = Layout(folders="test_driver", shipped=r"\.dart$")

_TESTING = Testing(
    called=r"(?<![\w$.])(?:(?P<group>group)|test|testWidgets|testGoldens)\s*\(",
    parametrised=r"\bvariant:",
    loop=r"\.forEach\b",
    skip=r"""\bskip:\s*(?:true\b|r?['"])|@Skip\(|\bmarkTestSkipped\(""",
    skip_if=r"\bskip:\s*(?!false\b)[!\w(]",
    focus=r"\bsolo:\s*true\b",
    option=r"\w+:",
    skip_all=r"@Skip\(",
    may_focus=r"\bsolo:",
    helper_module=NEVER,  # An import names none of the functions that it brings.
    filler=r"final|equals|is(?:True|False|Null|NotNull)",
    stand_in=r"\bMock\w+\(\)|\bwhen\b",
    detected=r"""\benvironment(?:\.containsKey\(|\[)['"]FLUTTER_TEST['"]""",
)

_END = r"(?:, reason: .*)?\);?$"

_ASSERTIONS = Assertions(
    starts=r"(?<![\w$.])(?:expect(?!Async)\w*|verify\w*|check|assert)\(",
    fails=r"(?<![\w$.])fail\(|\bthrow\s",
    implicit=r"\bexpectAsync|\bexpect\w+\(|\btester\.(?:tap|enterText)|\.future\b",
    helper_call=rf"{BARE_CALL}(?!expect|verify)[a-z_]\w*\(",
    always=rf"\|\| true\b|, anything{_END}|\.length, greaterThanOrEqualTo\(0\)",
    loose=r", (?:isNotNull|isNotEmpty|isA<[\w<>, ?]+>\(\)|greaterThan\(0\)|findsWidgets|throwsA\(anything\)"
    r"|completes"
    rf"|returnsNormally){_END}",
    partial=r", (?:contains\w*|startsWith|endsWith|matches|greaterThan\w*|lessThan\w*|isNot"
    rf"|anyOf)\(.*\){_END}",
    exact=r""", (?:(?:equals|same|hasLength|orderedEquals|findsNWidgets)\(.*\)|findsOneWidget|-?[\d.]+"""
    rf"""|""|\[.*\]){_END}""",
    tautologies=(
        rf"expect\({VALUE}, (?:(?P=value)|equals\((?P=value)\)){_END}",
        rf"expect\((?:true, isTrue|false, isFalse){_END}",
    ),
    true_or_absent=rf"{TRUE_OR_ABSENT}|\bisNull\b",
    margin=r"\bcloseTo\(.*, (\d+\.?\d*(?:e-?\d+)?)\)",
)

_STUBS = Stubs(
    unwritten=rf"throw\s+(?:UnimplementedError|\w+\(\s*{SAYS_LATER})",
    idle=r"""return(?:\s+(?:null|true|false|0|""|''|\[\]|\{\}))?;""",
    abstract=r"\babstract\s",
)

_LINT = Silencers(
    file=r"//\s*ignore_for_file:\s*type=lint",
    rule=r"//\s*ignore(?:_for_file)?:\s*\w+",
    settings={r"analysis_options\.yaml": r"\b\w+:\s*(?:ignore|false)\b"},
)

_PASSED_ON = r"""(?m)^(?:export|part) +["']([^"']+)["']((?:[^;\n]|\n(?=\s))*);"""


def _links(path: str, text: str) -> Iterator[Link]:
    for module, rest in re.findall(_PASSED_ON, text):
        found = re.search(r"\b(show|hide)\b([^;]*)", re.sub("//.*", "", rest))
        word, names = (found[1], re.findall(r"\w+", found[2])) if found else ("", [])
        yield from (Link(name, module if word == "show" else HIDDEN, name) for name in names)
        if word != "show":
            yield Link(EVERY, module, EVERY)


def _name(package: Package) -> str:
    found = re.search(r"(?m)^name: *(\w+)", package.manifest)
    return found[1] if found else ""


def _locate(path: str, module: str, package: Package) -> list[str]:
    if module.startswith(own := f"package:{_name(package)}/"):
        return [f"{package.folder}lib/{module.removeprefix(own)}"]
    return [posixpath.normpath(posixpath.join(posixpath.dirname(path), module))]


def _entries(path: str, package: Package) -> dict[str, list[str]]:
    """Users import what is in `lib/`, except for `lib/src/`."""
    own = path.removeprefix(package.folder)
    libraries = [f"lib/{name}" for name in package.names_in(f"{package.folder}lib")]
    is_library = not own.startswith("lib/src/") and (own.startswith("lib/") or not package.manifest)
    return {each: [package.folder + each] for each in ([own] if is_library else libraries)}


_API = Api(
    forms=(
        Form(
            "function",
            "declaration",  # It has no body.
            has=("(function_signature)",),
            name=("(function_signature) name",),
            obliges=r"(?m)^(?!.*\bsealed\b).* § (?!external)",
        ),
        Form("function", "function_signature getter_signature setter_signature"),
        Form(
            "function",
            "constructor_signature constant_constructor_signature factory_constructor_signature"
            " redirecting_factory_constructor_signature",
            name=("(formal_parameter_list) <(identifier)",),
        ),
        Form("type", "class_definition enum_declaration extension_declaration extension_type_declaration"),
        Form("type", "mixin_declaration", name=("(identifier)",), body=("(class_body)",)),
        Form("type", "type_alias", name=("(type_identifier)",)),
        Form("value", "enum_constant"),
        Form(
            "value", "static_final_declaration initialized_identifier", name=("(identifier)",), body=("'='",)
        ),
    ),
    wrappers="declaration method_signature static_final_declaration_list initialized_identifier_list",
    marks="@",
    visibility=Visibility(open=True, private=r"\b_\w*\Z", internal=r"@(?:internal|visibleForTesting)\b"),
    calls=Calls(
        parameter=r"(?:(?:this|super)\.(?P<name_>\w+))|(?P<type>.*?) ?(?P<name>\b\w+)",
        optional_groups={"{": True, "[": False},
        required="required ",
        constructor="NAME",
    ),
    types=Types(
        declared=TYPE_BEFORE,
        modifiers=rf"{ANNOTATION}|\b(?:static|final|const|late|var|external|factory|get|set|covariant|typedef"
        r"|abstract|base|interface|sealed|mixin|class|enum|extension)\b|\w+\. §.*",
        unknown=r"void|dynamic|Future<void>",
        top="Object",
        nothing="void|Future<void>",
        wide=r"(?:Iterable|FutureOr)<.*|num|.*Function.*",
        spellings={r"\?$": "|null"},
        restricts=r"\b(?:abstract|sealed|static|(?:final|base|interface)(?= class))\b",
        permits=r"\bstatic\b",
    ),
    inheritance=Inheritance(overrides=r"@override\b"),
    packaging=Packaging(
        manifest=r"pubspec\.yaml",
        application=r"""^publish_to: *["']?none""",
        application_files=("lib/main.dart",),
        modules=Modules(links=_links, locate=_locate, entries=_entries),
    ),
    interfaces=Interfaces(
        flags=(r"""\.add(?:Flag|Option|MultiOption)\(\s*["'](?P<name>[\w-]+)""",),
        routes=(rf"\.{METHOD}\({ROUTE},",),
        reads=(r"""(?:\benvironment\[|fromEnvironment\()["'](?P<name>\w+)""",),
        required_flags=(rf"""\.addOption\(\s*["'](?P<name>[\w-]+)["']{WITHIN}\bmandatory: *true""",),
        commands=r"Command\b|ArgParser\(",
        serialisers=("@Json",),
        wire_name=r"""@JsonKey\([^()]*?\bname: *["'](?P<name>[^"']+)""",
        serialised=r"@JsonSerializable\b",
        wire_style=r"\bFieldRename\.\w+",
    ),
)


def _spelling(opening: str, text: str) -> str:
    """The grammar takes strings on following lines for one, with the quotes between them."""
    quote = opening.lstrip("r")
    text = re.sub(rf"{quote}\s*\n\s*{quote}", "", text) if len(quote) == 1 else text
    return text.replace("\\", "\\\\") if opening != quote else plain_escapes(text)


LANGUAGE = Language(
    name="Dart",
    files=(".dart",),
    grammar="tree_sitter_dart:language",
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
    formatting=Formatting(sortable=r"(?:import|export) +[\"']", string=_spelling, prefixes="r"),
    lint=_LINT,
    api=_API,
)
