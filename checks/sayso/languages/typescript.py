from msgspec.structs import replace

from sayso.languages import javascript
from sayso.languages.undoing import by_type

_DEFINITIONS = f"""
{javascript.DEFINITIONS}
(function_signature name: (_) @name) @function
(method_signature name: (_) @name) @function
(abstract_method_signature name: (_) @name) @function
(abstract_class_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(type_alias_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(internal_module name: (nested_identifier object: (_) @owner property: (_) @name)) @type
(internal_module name: (_) @name) @type
(module name: (_) @name) @type
(public_field_definition name: (_) @name value: {javascript.FUNCTION}) @function
(public_field_definition name: (_) @name) @variable
(property_signature name: (_) @name) @variable
(enum_body name: (_) @name @variable)
(enum_assignment name: (_) @name) @variable
; A constructor's parameter with a modifier declares a field.
(required_parameter [(accessibility_modifier) "readonly"] pattern: (_) @name) @variable
(optional_parameter [(accessibility_modifier) "readonly"] pattern: (_) @name) @variable
"""

_TEXT = f"""
{javascript.TEXT}
(template_literal_type) @string
(template_type) @code
"""

_SHAPES = replace(
    javascript.LANGUAGE.shapes,
    groups=(*javascript.LANGUAGE.shapes.groups, "abstract_class_declaration"),
    chains=(*javascript.LANGUAGE.shapes.chains, "non_null_expression"),
)

# The condition keeps the rest of the body reachable for the type checker, and `never` fits any type.
_LEAVE = by_type(
    "if (Math.abs(1)) return $value as never",
    {"boolean": "false", "number": "0", "string": '""', r"[\w.]+\[\]|Array<.*>": "[]"},
    "undefined",
)

LANGUAGE = replace(
    javascript.LANGUAGE,
    name="TypeScript",
    files=(".ts", ".mts", ".cts"),
    grammar="tree_sitter_typescript:language_typescript",
    definitions=_DEFINITIONS,
    text=_TEXT,
    shapes=_SHAPES,
    undoing=replace(javascript.UNDOING, leave=_LEAVE, lenient="// @ts-nocheck\n"),
)

TSX = replace(
    LANGUAGE,
    files=(".tsx",),
    grammar="tree_sitter_typescript:language_tsx",
    text=_TEXT + javascript.JSX_TEXT,
)
