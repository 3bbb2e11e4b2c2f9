import posixpath
import re
from collections.abc import Iterator

from tree_sitter import Node

from sayso.languages.api import (
    ALWAYS,
    CHAIN,
    METHOD,
    ROUTE,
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
    CALLEE,
    MESSAGE,
    SAYS_LATER,
    VALUE,
    Assertions,
    Formatting,
    InlineTests,
    Language,
    Layout,
    Lexical,
    Naming,
    Shapes,
    Silencers,
    Slips,
    Stubs,
    Testing,
)
from sayso.languages.undoing import Tripwire, Undoing, by_type

_DEFINITIONS = """
(function_item name: (_) @name) @function
(function_signature_item name: (_) @name) @function
(macro_definition name: (_) @name) @function
(struct_item name: (_) @name) @type
(enum_item name: (_) @name) @type
(union_item name: (_) @name) @type
(trait_item name: (_) @name) @type
(type_item name: (_) @name) @type
(associated_type name: (_) @name) @type
(mod_item name: (_) @name) @type
(impl_item type: (_) @name) @scope
(const_item name: (_) @name) @variable
(static_item name: (_) @name) @variable
(enum_variant name: (_) @name) @variable
(field_declaration name: (_) @name) @variable
(let_declaration pattern: (_) @name) @variable
(let_declaration pattern: (tuple_pattern (mut_pattern (identifier) @name))) @variable
; A macro's arguments are bare tokens, so an item in them is known by its keyword alone.
(token_tree "fn" . (identifier) @name @function)
(token_tree ["struct" "enum" "trait" "type" "mod"] . (identifier) @name @type)
(token_tree "static" . (identifier) @_ref . (identifier) @name @variable (#eq? @_ref "ref"))
(token_tree "static" . (mutable_specifier)? . (identifier) @name @variable . ":")
(token_tree "const" . (identifier) @name @variable . [":" "="])
"""

_TEXT = """
[(line_comment) (block_comment)] @comment
[(string_literal) (raw_string_literal) (char_literal)] @string
(token_tree [(string_literal) (raw_string_literal)] @template)
(attribute_item) @prefix
"""

_SHAPES = Shapes(
    functions=("function_item",),
    groups=("mod_item", "impl_item", "trait_item"),
    chains=("macro_invocation", "scoped_identifier", "field_expression", "call_expression"),
    marks=("attribute_item",),
    branches=("if_expression", "match_arm", "let_declaration"),
    conditionals=("if_expression",),
    unparsed=("token_tree",),
    name=("name", "type"),
    tables=("array_expression",),
    rows=("attribute_item",),
)

_NAMING = Naming(
    holders={
        "dynamic_type": "trait",
        "generic_type": "type",
        "reference_type": "type",
        "scoped_type_identifier": "name",
        "slice_pattern": None,
        "tuple_pattern": None,
    },
    constructors=("new",),
    keywords=r"async|const|enum|fn|let|macro_rules!|mod|pub|pub\(\w+\)|static|struct|trait|type",
    declares="(?:fn|struct|enum|trait) ",
    public=r"\s*pub (?:(?:async|const|unsafe) )*(?:fn|struct|enum|trait|type|const|static(?: mut)?) ",
)

_LEXICAL = Lexical(
    imports=r"use [^;]*",
    function=r"\b(?:fn|macro_rules!)\s+(\w+)|\b(?:const|let)\s+(\w+)\s*=\s*(?:async\s*)?[(|]",
)

_LAYOUT = Layout(
    inline=InlineTests(
        mark=r"#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*test\b)",
        opening=r"#\[(?:[^\]\n]*(?:test|quickcheck|ignore)|cfg\((?:any\(\)|false))",
        in_lines=r"#\[(?:cfg\(test\)|[\w:]*test\b)|\bassert\w*!",
    )
)

_TESTING = Testing(
    declared=r"#\[(?:\w+::)*(?:test|\w+_test|rstest|test_case|quickcheck)\b|\bmod\s",
    parametrised=r"#\[(?:case|values|test_case)\b",
    skip=r"#\[(?:ignore\b|cfg\((?:any\(\)|false)\))",
    skip_if=r"#\[cfg_attr\([^\]]*\bignore\b",
    filler=r"(?i:unwrap)|is_\w+",
    lists=r"\bvec!",
    row=r"(?<=#\[)(?:test_)?case\b",
    detected=r"\bcfg!\((?:not\()?test\)+",
)

_ASSERTIONS = Assertions(
    helper_call=r"^[ \t]*super::\w+::\w+\(",  # In another module of tests.
    starts=r"\b(?:\w+_)?assert\w*(?:!|\()|\b(?:expect|ensure)\w*!",
    fails=r"\b(?:panic|unreachable|bail)!",
    implicit=r"\.(?:unwrap|expect)(?:_err)?\(|\?\s*[;.)]|should_panic|->\s*[\w:]*Result|\blet\s+_\w*\s*:",
    always=r"\|\| true\b|\.len\(\) >= 0",
    loose=r"\.is_(?:ok|err|some)\(\)\s*[,)]|!\(\s*![\w.()]+\.is_empty\(\)|> 0\s*[,)]",
    partial=r"assert_ne!|^assert!\((?!.*==).*(?:\.(?:contains|starts_with|ends_with)\(| [<>]=? |!=)",
    exact=r"assert_eq!|==|snapshot!|matches!",
    tautologies=(
        rf"{CALLEE}assert!\((?:true|{VALUE} == (?P=value)|){MESSAGE}",
        rf"{CALLEE}\w*_eq!\({VALUE}, (?P=value){MESSAGE}",
    ),
)

_SLIPS = Slips(debugs=r"dbg!\(")

_STUBS = Stubs(
    unwritten=rf"(?:todo|unimplemented)!|(?:panic|(?:anyhow::)?bail)!\({SAYS_LATER}",
    idle=r"(?:return\s+)?(?:Ok\(\(\)\)|None|true|false|0|(?:Vec|String)::new\(\)|vec!\[\]|Default::default\(\));?"
    r"|let _ = [^;]*;",
    abstract=r"\btrait\s|#\[cfg\((?:test|not)\b",
    promise=r"\btodo!",
)

_LINT = Silencers(
    file=r"#!\[allow\((?:warnings|clippy::all|unused)\b[^\]]*\]",
    line=r"#\[allow\((?:warnings|clippy::all)\)\]",
    rule=r"#!?\[(?:allow|expect)\([^\]]*\]",
    settings={r"Cargo\.toml": r'^[\w-]+ = "allow"'},
)

# Each test has a thread of its own name. The crate may be `no_std`, so the block brings in `std` itself.
_TRIP = """#[allow(warnings, unused, unused_qualifications)] {
    extern crate std as sayso;
    sayso::thread_local!(static SEEN: sayso::cell::Cell<bool> = sayso::cell::Cell::new(false));
    if !SEEN.try_with(|seen| seen.replace(true)).unwrap_or(true) {
        let thread = sayso::thread::current();
        let test = thread.name().filter(|name| *name != "main").unwrap_or("");
        let mut log = sayso::fs::OpenOptions::new().append(true).open("$log").unwrap();
        sayso::io::Write::write_all(&mut log, sayso::format!("$wire ::{}\\n", test).as_bytes()).unwrap();
    }
}"""

_LEAVE_WITH_DEFAULT = by_type(
    "if true { return $value; }",
    {
        "bool": "false",
        r"[iu](?:\d+|size)": "0",
        "Option<.*": "None",
        r"(?:\w+::)*Result\b.*": "Ok(Default::default())",
    },
    "Default::default()",
)
_BUILDER = re.compile(
    rb"[^(]*\(\s*(?:(?:mut )?self\b[^{]*-> Self|&mut self\b[^{]*-> &mut Self)\s*(?:\{|where)"
)


def _leave(result: Node | None) -> str:
    """A builder's method gives back the builder as it got it."""
    function = result and result.parent and result.parent.text
    return "if true { return self; }" if _BUILDER.match(function or b"") else _LEAVE_WITH_DEFAULT(result)


_UNDOING = Undoing(
    leave=_leave,
    lenient="#![allow(unused)] ",
    tripwire=Tripwire(call=" ".join(_TRIP.split()), barred=r"\bconst\s+(?:unsafe\s+)?fn\b"),
    constants=("const_item", "static_item"),
    neutral={
        "integer_literal": "0",
        "float_literal": "0.0",
        "string_literal": '""',
        "boolean_literal": "false",
    },
    opening=("inner_attribute_item", "line_comment", "block_comment"),
    imports=("use_declaration",),
    import_lists=("use_list",),
    no_statements=("attribute_item", "inner_attribute_item", "label", "empty_statement"),
    unbuilt=r"(?ms)^error(?:\[E\d+\]|: .*could not compile)|Couldn't compile the test",
)

_ITEM = (
    r"(?m)^(#\[doc\(hidden\)\]\s*)?(pub(?:\([^)]*\))? +)?(?:mod +(\w+) *;|use +((?:[^;\n]|\n(?=[\s}]))+);)"
)
_INNERMOST = r"(?<![\w:])([\w:]*)\{([^{}]*)\}"
_MOST_BRACES = 5  # Inside each other.
_LONGEST_PATH = 100


def _links(path: str, text: str) -> Iterator[Link]:
    for hidden, visibility, module, used in re.findall(_ITEM, text):
        public = visibility.strip() == "pub" and not hidden
        if module:
            yield Link(module, f"self::{module}", WHOLE, public)
        for each in _spelled_out(used):
            whole, _, alias = each.partition(" as ")
            source, _, original = whole.removesuffix("::self").rpartition("::")
            if original and alias != "_":
                yield Link(alias or original, source or original, original if source else WHOLE, public)


def _spelled_out(tree: str) -> list[str]:
    """`a::{b, c::{d}}` is `a::b` and `a::c::d`."""
    tree = " ".join(re.sub("//.*", "", tree).split())
    for _ in range(_MOST_BRACES):
        tree = re.sub(_INNERMOST, _multiplied, tree)
    return [each.strip() for each in tree.split(",")]


def _multiplied(group: re.Match[str]) -> str:
    return ",".join(group[1][-_LONGEST_PATH:] + each.strip() for each in group[2].split(",") if each.strip())


def _root(path: str, package: Package) -> str:
    """The file of the crate's library."""
    if stated := re.search(r'(?m)^\[lib\]\s*\n(?:[^\[\n].*\n)*?path *= *"(?:\./)?([^"]+)"', package.manifest):
        return package.folder + stated[1]
    return (
        package.folder if package.manifest or "src/" not in path else path.partition("src/")[0]
    ) + "src/lib.rs"


def _locate(path: str, module: str, package: Package) -> list[str]:
    root = _root(path, package)
    top = posixpath.dirname(root)
    place = top if path == root else path.removesuffix(".rs").removesuffix("/mod")
    for step in module.split("::"):
        steps = {"crate": top, "self": place, "super": posixpath.dirname(place)}
        place = steps.get(step, posixpath.join(place, step))
    return [root] if place == top else [f"{place}.rs", f"{place}/mod.rs"]


def _entries(path: str, package: Package) -> dict[str, list[str]]:
    root = _root(path, package)
    return {"crate": [root]} if package.has(root) or "[package]" in package.manifest else {path: [path]}


_EXHAUSTIVE = r"\A(?![\s\S]*non_exhaustive)[\s\S]*§ "

_TO_FIELD = rf"{WITHIN}\)\]\s*(?:pub\S* +)?"
# Clap requires a field that has no default, unless its type can stand for "not given".
_REQUIRED_ARG = (
    rf"#\[(?:arg|clap|structopt)\((?:(?={WITHIN}\brequired *= *true)"
    rf"|(?!{WITHIN}\b(?:default\w*|required\w*|Count|parse)\b)"
    rf"(?={_TO_FIELD}\w+: *(?![\w:]*\b(?:Option|Vec|bool)\b)\w)){WITHIN}"
)

_API = Api(
    forms=(
        Form("function", "function_item"),
        Form("function", "function_signature_item", obliges=r"(?m)^pub (?:unsafe )?trait (?!.*Sealed)"),
        Form("type", "struct_item union_item", body=("(field_declaration_list)",)),
        Form("type", "enum_item trait_item", open=ALWAYS),
        Form("type", "mod_item", has=("body",)),
        Form("type", "type_item associated_type"),
        Form("scope", "impl_item", when=r"impl(?![^{]*\bfor\s)", name=("type",)),
        Form("value", "const_item static_item", body=("value",)),
        Form("value", "field_declaration", obliges=_EXHAUSTIVE),
        Form(
            "value",
            "enum_variant",
            body=("(field_declaration_list)", "value"),
            members=("(field_declaration_list)",),
            open=ALWAYS,
            obliges=_EXHAUSTIVE,
        ),
        Form("macro", "macro_invocation macro_definition"),
    ),
    blocks="expression_statement foreign_mod_item declaration_list",
    marks=r"#\[",
    visibility=Visibility(
        private=r"^pub\(", public=r"^pub\s", internal=r"#\[(?:doc\(hidden\)|cfg\(test\))\]"
    ),
    calls=Calls(parameter=r"(?P<type>&?(?:mut )?(?P<name>self))|(?P<name_>.*?) ?:(?!:) ?(?P<type_>.*)"),
    types=Types(
        declared=r"§ ?(?:(?:->|:) ?(?P<type>.*?)(?: where .*| ?=|;)?|(?P<type_>\(.*\));?"
        r"|= ?(?P<type__>.*);)$",
        modifiers=r"^mut |'\w+\b(?:, | )?|#\[.*?\]|\bpub(?:\(\w+\))? ",
        wide=r"&?(?:mut )?(?:impl|dyn) .*|.*\b(?:Self|T)\b.*",
        nothing=r"\(\)|",
        spellings={
            "<>": "",
            r"&String\b": "&str",
            r"&PathBuf\b": "&Path",
            r"&Vec<(.*)>$": r"&[\1]",
            r"^&(?!mut )(.*)": r"&\1|&mut \1",  # A shared reference can be made from either kind.
        },
        restricts=r"\b(?:async|unsafe)\b",
        permits=r"\b(?:async|const)(?= (?:\w+ )?fn)",
        may_restrict=r"(?:(?<=\b[A-Z]: )|(?<= \+ ))[A-Z]\w*",  # A bound.
        may_permit=r"(?<=[( ])pub [^,()]+",  # A field of a tuple.
    ),
    inheritance=Inheritance(
        derives=r"#\[derive\(([^()]*)\)", provides=r"#\[derive\([^()]*(?:Builder|Getters|new)\b"
    ),
    packaging=Packaging(
        manifest=r"Cargo\.toml",
        # A member of a workspace cannot be published without a version.
        application=r'^publish *= *false|^crate-type *= *\["cdylib"\]'
        r"|\A(?![\s\S]*^version\b)[\s\S]*\.workspace *=",
        application_files=("src/main.rs",),
        modules=Modules(links=_links, locate=_locate, entries=_entries),
    ),
    interfaces=Interfaces(
        flags=(
            r'(?:\blong *= *|\.long\()"(?P<name>[\w-]+)"',
            r"#\[(?:arg|clap"
            r"|structopt)\((?:[^\]]*, *)?\s*long\b(?! *=)[^\]]*\]\s*(?:pub\S* +)?(?P<name>\w+):",
        ),
        routes=(rf"\.route\(\s*{ROUTE}", rf"#\[{METHOD}\({ROUTE}"),
        reads=(r'\benv::var(?:_os)?\(\s*"(?P<name>\w+)"',),
        required_flags=(
            rf'{_REQUIRED_ARG}\blong *= *"(?P<name>[\w-]+)"',
            rf"{_REQUIRED_ARG}\blong\b(?! *=){_TO_FIELD}(?P<name>\w+):",
            rf'Arg::\w+\({WITHIN}\)(?={CHAIN}\.required\(true){CHAIN}\.long\("(?P<name>[\w-]+)"',
        ),
        commands=r"(?:Command|App)::|\bstruct |(?m:^\s*[A-Z]\w* \{)",
        methods=rf"\.route\(\s*\S+,(?P<methods>{WITHIN})\)",
        each_method=rf"(\w+)\({WITHIN}\)",
        serialisers=("serde", "erialize"),
        wire_name=r'\b(?:rename|(?:de)?serialize) *= *"(?P<name>[^"]+)"',
        serialised=r"derive\([^)]*\b(?:S|Des)erialize\b",
        wire_style=r'\b(?:rename_all\w*|tag|content) *= *"[^"]*"',
    ),
)

_FORMATTING = Formatting(
    precedence=True,
    bare=("closure_expression block", "expression_statement", "match_arm block"),
    optional=("break_expression+;", "continue_expression+;", "match_arm ,", "return_expression+;"),
    sortable=r"(?:pub\S* )?mod \w+;|extern crate ",
    semicolons=True,
)

LANGUAGE = Language(
    name="Rust",
    files=(".rs",),
    grammar="tree_sitter_rust:language",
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
    lint=_LINT,
    undoing=_UNDOING,
    api=_API,
)
