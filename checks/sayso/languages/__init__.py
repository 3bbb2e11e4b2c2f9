"""What source files say, by their syntax. Text in, facts out.

Each language is one file here, which fills in the record in `language.py`, and one line of `LANGUAGES`.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache

from sayso.languages import (
    c,
    cpp,
    csharp,
    dart,
    elixir,
    go,
    java,
    javascript,
    kotlin,
    php,
    python,
    ruby,
    rust,
    scala,
    swift,
    typescript,
    vue,
)
from sayso.languages.language import Language
from sayso.languages.syntax.definitions import Definition
from sayso.languages.syntax.names import components
from sayso.languages.syntax.outline import Outline

__all__ = ["LANGUAGES", "Definition", "Language", "Outline", "bare_name", "in_any", "language_of", "outline"]

LANGUAGES = (
    c.LANGUAGE,
    cpp.LANGUAGE,
    csharp.LANGUAGE,
    dart.LANGUAGE,
    elixir.LANGUAGE,
    go.LANGUAGE,
    java.LANGUAGE,
    javascript.LANGUAGE,
    kotlin.LANGUAGE,
    php.LANGUAGE,
    python.LANGUAGE,
    ruby.LANGUAGE,
    rust.LANGUAGE,
    scala.LANGUAGE,
    swift.LANGUAGE,
    typescript.LANGUAGE,
    typescript.TSX,
    vue.LANGUAGE,
    vue.SVELTE,
)
_BY_FILE = {file: language for language in LANGUAGES for file in language.files}


@lru_cache(maxsize=1 << 16)  # Most audits ask it of every changed file.
def language_of(path: str) -> Language | None:
    file = path.rpartition("/")[2]
    _, dot, extension = file.rpartition(".")
    return _BY_FILE.get(dot + extension.lower() if dot else file)


def in_any(pattern_of: Callable[[Language], str]) -> str:
    """One pattern out of every language's, for text whose language is not known."""
    return f"(?:{'|'.join(dict.fromkeys(map(pattern_of, LANGUAGES)))})"


# Authors write "function total" of a Python `def` too.
_KEYWORDS = re.compile(rf"(?:{in_any(lambda language: language.naming.keywords)}\s+)+")


def bare_name(name: str) -> str:
    """The last component of a name, without keywords, arguments, type parameters or a leading `#` or `@`."""
    return components(name, _KEYWORDS)[-1]


def outline(path: str, text: str) -> Outline | None:
    """None if no language covers the path. Nothing is parsed until a fact is asked for."""
    language = language_of(path)
    return Outline(language, path, text, _KEYWORDS) if language else None
