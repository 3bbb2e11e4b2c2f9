from msgspec.structs import replace

from sayso.languages import c
from sayso.languages.api import Form, Inheritance, Visibility
from sayso.languages.language import NEVER

_NAME = "[(identifier) (destructor_name) (operator_name) (template_function)] @name"
_FUNCTION = f"""(function_declarator declarator: [
  (qualified_identifier scope: (_) @owner name: (qualified_identifier scope: (_) @owner name: (_) @name))
  (qualified_identifier scope: (_) @owner name: {_NAME})
  (field_identifier) @name
  {_NAME}
])"""
_DECLARATOR = f"[{_FUNCTION} (_ {_FUNCTION})]"

_DEFINITIONS = f"""
; A macro that opens a block looks like a function with no type. A test goes by its last argument.
(function_definition !type declarator: (function_declarator declarator: (identifier) @_macro
  parameters: (parameter_list (parameter_declaration type: (_) @name) .))
  (#match? @_macro "^[A-Z_]*TEST[A-Z_]*$")) @function
(function_definition !type declarator: (function_declarator declarator: (identifier) @name @import)
  (#match? @name "^[A-Z]*(_|TEST)[A-Z_]*$"))
(function_definition declarator: {_DECLARATOR}) @function
(declaration declarator: {_DECLARATOR}) @function
(field_declaration declarator: {_DECLARATOR}) @function
(function_definition declarator: (_) @name) @function
(class_specifier name: (_) @name body: (_)) @type
(alias_declaration name: (_) @name) @type
(concept_definition name: (_) @name) @type
(namespace_definition name: (_) @name) @type
{c.DEFINITIONS}
"""

_SHAPES = replace(
    c.LANGUAGE.shapes,
    groups=("class_specifier", "struct_specifier"),
    chains=(*c.LANGUAGE.shapes.chains, "qualified_identifier"),
    branches=(*c.LANGUAGE.shapes.branches, "catch_clause"),
    loops=("for_statement", "for_range_loop"),
    other_text="escape|raw_string",
    name=(
        "name",
        "declarator+ (function_declarator) declarator name+",
        "declarator+ (function_declarator) declarator",
        "declarator+ name+",
        "declarator+",
    ),
    condition=("condition value",),
)

_NAMING = replace(
    c.LANGUAGE.naming,
    holders={
        **c.LANGUAGE.naming.holders,
        "nested_namespace_specifier": None,
        "qualified_identifier": "name",
        "reference_declarator": None,
        "structured_binding_declarator": None,
        "template_function": "name",
        "template_type": "name",
    },
    whole=("destructor_name",),
    keywords="class|constexpr|namespace|virtual",
    declares=r"class |\w+::(?=\w+\()",
    public=r"(?:class|struct|enum(?: class)?) (?:[A-Z\d_]+ (?!final\b)(?=\w))?(?=\w+(?: final)?\s*(?:[:{]|$))"
    rf"|(?!static\b)[A-Za-z_][\w:<>,*& ]*[ *&]\w+::(?=\w+\()|{c.LANGUAGE.naming.public}",
)

_STUBS = replace(
    c.LANGUAGE.stubs,
    # A destructor, and a constructor with initialisers, have no need of a body.
    abstract=r"\bvirtual\s|~\w+\(|\)\s*:\s*\w+[({]",
    extends=r"\b(?:class|struct)\s[^\n{;]*?[:,]\s*(?:public\s+)?",
)

_API = replace(
    c.API,
    forms=(
        *c.API.forms,
        Form("type", "class_specifier", has=("body",), open=NEVER),
        Form("type", "alias_declaration concept_definition"),
        Form("scope", "namespace_definition", when=r"(?:inline )?namespace (?!details?\b|internal\b|impl\b)"),
    ),
    wrappers="template_declaration field_declaration",
    visibility=Visibility(
        open=True,
        private=r"\Aprivate\Z|::~?\w+\Z",  # With its class before it, a member is only defined.
        protected=r"\Aprotected\Z",
        public=r"\Apublic\Z",
        internal_file=c.API.visibility.internal_file,
        retracted=r"^static (?!inline|const)[^(=;\n]*?(\w+) *[(=;]",
        sections="public|protected|private",
    ),
    types=replace(
        c.API.types, restricts=r"\b(?:explicit|final|delete)\b", permits=r"\bvirtual\b|(?<=§ )const\b"
    ),
    inheritance=Inheritance(
        overrides=r"\)[\w ]*\boverride\b", provides=rf"{c.API.inheritance.provides}|\busing [\w:<>]+::NAME;"
    ),
)

LANGUAGE = replace(
    c.LANGUAGE,
    name="C++",
    # A header may be either language's, and this grammar reads both.
    files=(".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx"),
    grammar="tree_sitter_cpp:language",
    definitions=_DEFINITIONS,
    text=f"{c.TEXT} (raw_string_literal) @string",
    shapes=_SHAPES,
    naming=_NAMING,
    stubs=_STUBS,
    api=_API,
)
