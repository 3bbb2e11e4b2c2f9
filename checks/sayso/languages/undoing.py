"""The part of a language's record that says how to undo a function, and how to see that it runs.

Templates are filled in with `string.Template`. What they add goes only into a temporary work tree.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping

from msgspec import Struct
from tree_sitter import Node


class Tripwire(Struct, frozen=True, kw_only=True):
    """Code that appends a line to the file `$log` when it is reached: its number, a space, and the test.

    The test is `path::name`. Either part is left out if it is not known, and both are for a negative number.
    """

    # A statement, with no ending, for the wire with the number `$wire`.
    call: str
    # What the calls need, after the file's opening and at its end. `$file` is a number that no other has.
    header: str = ""
    footer: str = ""
    # In place of a function's `$body`, if that is an expression.
    around: str = ""
    # A pattern for the heading of a function that can hold none.
    barred: str = r"(?!)"
    # Whether a constant is set by a statement, so that one can stand before it.
    at_top_level: bool = False
    # Otherwise, code for the file's end that makes the `$call` when the constant's package is loaded.
    on_load: str = ""


class Undoing(Struct, frozen=True, kw_only=True):
    """Tuples hold node types, or the ways to a part as in `Shapes`."""

    # The statement that leaves a function at once with a neutral value, given its declared return type.
    # The body stays behind it, so that no import or variable becomes unused.
    leave: Callable[[Node | None], str] | None = None
    # Without one, the language's changed functions are listed but not tried.
    tripwire: Tripwire | None = None
    return_type: tuple[str, ...] = ("return_type",)
    # In place of a body that is an expression, with `$leave` for that statement.
    block: str = "{ $leave }"
    # From a method to the type that it belongs to, if it does not stand within it.
    owner: tuple[str, ...] = ()
    # Functions besides `Shapes.functions`.
    literals: tuple[str, ...] = ()
    # The name under which a function can be kept unused, where an unused import stops the build.
    blank_name: str = ""
    # A pattern for a first statement that must stay the first.
    stays_first: str = r"(?!)"
    # A pattern for the words of a heading that change how the function is called.
    call_marks: str = r"(?!)"
    # A pattern for a docstring that holds tests. It stays when the function is put back.
    doctest: str = r"(?!)"
    # Put at the top of a file, it lets the file build with code that nothing uses any more.
    lenient: str = ""

    constants: tuple[str, ...] = ()
    constant_name: tuple[str, ...] = ("name",)
    constant_value: tuple[str, ...] = ("value",)
    # A pattern for a whole declaration that only imports, exports or describes the module.
    no_constant: str = r"(?!)"
    # A neutral value for each type of literal. The key "" is for any other value.
    neutral: Mapping[str, str] = {}

    # What must come before any other code in a file.
    opening: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()
    import_lists: tuple[str, ...] = ()
    # A pattern for another statement that imports.
    requires: str = r"(?!)"
    # Children of a block before which no statement may stand.
    no_statements: tuple[str, ...] = ()
    # What does nothing when the code runs, and what only wraps its children.
    annotations: tuple[str, ...] = ()
    wrappers: tuple[str, ...] = ("parenthesized_expression",)
    indented: bool = False

    # Patterns for a failure's message: the code did not build, a call did not fit, or a name was missing.
    unbuilt: str = r"(?!)"
    misfit: str = r"(?!)"
    missing_name: str = r"(?!)"  # Its one group that matches is the name.


def by_type(statement: str, values: Mapping[str, str], otherwise: str) -> Callable[[Node | None], str]:
    """A `leave` that fills `statement` with the value of the first pattern that the whole type matches."""

    def leave(declared: Node | None) -> str:
        text = (declared.text or b"").decode(errors="replace").strip(": \"'") if declared else ""
        fitting = (value for pattern, value in values.items() if re.fullmatch(pattern, text, re.DOTALL))
        return statement.replace("$value", next(fitting, otherwise))

    return leave
