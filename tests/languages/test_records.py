import re
from collections import Counter
from importlib import import_module

import pytest
import tree_sitter

from sayso.evidence.change.testcode.suite import Suite
from sayso.evidence.change.testcode.vacuous import why_vacuous
from sayso.languages import LANGUAGES, Language, Outline, language, outline
from sayso.languages.syntax.nodes import part


def test_no_two_languages_claim_a_file():
    assert set(Counter(file for each in LANGUAGES for file in each.files).values()) == {1}


@pytest.mark.parametrize("each", LANGUAGES, ids=lambda each: each.files[0])
def test_a_record_names_only_nodes_that_its_grammar_has(each):
    module, function = each.grammar.split(":")
    grammar = tree_sitter.Language(getattr(import_module(module), function)())
    shapes = each.shapes
    named = shapes.functions + shapes.groups + shapes.chains + shapes.marks + shapes.blocks + shapes.branches
    assert [kind for kind in named if not grammar.id_for_node_kind(kind.split()[0], True)] == []


def test_a_record_that_leaves_out_all_it_can_still_finds_tests():
    small = Language(
        name="Small",
        files=(".small",),
        grammar="tree_sitter_python:language",
        definitions="(function_definition name: (_) @name) @function",
        text="(comment) @comment",
        shapes=language.Shapes(functions=("function_definition",), chains=("call",)),
        testing=language.Testing(declared="def spec"),
    )
    text = "def spec_a():\n    assertEqual(f(), 1)\n\ndef spec_b():\n    assertTrue(True)\n"
    source = Outline(small, "a.small", text, re.compile(language.NEVER))
    assert [definition.line for definition in source.find("spec_b")] == [4]
    assert source.stubs == []
    found = {test.name: why_vacuous(test) for test in Suite(source, "a.small", "a.small").tests()}
    assert found == {"spec_a": None, "spec_b": "has no assertion that can fail"}


@pytest.mark.parametrize(
    ("ways", "expected"),
    [
        (("name",), b"total"),
        (("(parameters) (identifier)",), b"cart"),
        (("no_such_field name", "body (pass_statement)"), b"pass"),
        (("(decorator)",), None),
    ],
)
def test_a_part_is_reached_by_fields_and_types(ways, expected):
    found = part(outline("a.py", "def total(cart): pass").parsed.root.children[0], ways)
    assert (found and found.text) == expected
