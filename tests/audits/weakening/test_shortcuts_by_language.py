"""The shortcuts to a green run, in the languages that the tests of each audit leave out."""

import re
from typing import NamedTuple

import pytest

from sayso.evidence.change.testcode.evasions import evasions
from sayso.evidence.change.testcode.expectations import rewrites
from sayso.evidence.change.testcode.suite import Suite
from sayso.evidence.change.testcode.vacuous import why_vacuous
from sayso.evidence.change.testcode.weakened import losses
from sayso.languages import outline


class Forms(NamedTuple):
    code: tuple[str, str]  # A path, and a function around BODY.
    test: tuple[str, str]
    gives: str  # X is an expression, and Y is a statement.
    when: str
    equals: str
    holds: str
    assigns: str
    record: str
    loop: str  # Over the rows (1, 2) and (3, 6).
    silencer: str
    comment: str = "//"
    price: str = "price"


FORMS = {
    "kotlin": Forms(
        ("Cart.kt", "fun due(price: Int): Int {\n    BODY\n}\n"),
        ("CartTest.kt", "class CartTest {\n  @Test\n  fun isDue() {\n    BODY\n  }\n}\n"),
        "return X",
        "if (X) { Y }",
        "assertEquals(180, X)",
        "assertTrue(X)",
        "val own = X",
        'mapOf("ok" to true)',
        "for ((a, b) in listOf(Pair(1, 2), Pair(3, 6))) { Y }",
        '@file:Suppress("all")',
    ),
    "swift": Forms(
        ("Cart.swift", "func due(_ price: Int) -> Int {\n    BODY\n}\n"),
        ("CartTests.swift", "class CartTests: XCTestCase {\n  func testDue() {\n    BODY\n  }\n}\n"),
        "return X",
        "if X { Y }",
        "XCTAssertEqual(X, 180)",
        "XCTAssertTrue(X)",
        "let own = X",
        'Bill(ok: true, id: "a")',
        "for (a, b) in [(1, 2), (3, 6)] { Y }",
        "// swiftlint:disable all",
    ),
    "php": Forms(
        ("cart.php", "<?php\nfunction due($price) {\n    BODY\n}\n"),
        (
            "CartTest.php",
            "<?php\nclass CartTest extends TestCase {\n  public function testDue() {\n    BODY\n  }\n}\n",
        ),
        "return X;",
        "if (X) { Y }",
        "$this->assertSame(180, X);",
        "$this->assertTrue(X);",
        "$own = X;",
        "['ok' => true]",
        "foreach ([[1, 2], [3, 6]] as [$a, $b]) { Y }",
        "// phpcs:ignoreFile",
        price="$price",
    ),
    "scala": Forms(
        ("Cart.scala", "object Cart {\n  def due(price: Int): Int = {\n    BODY\n  }\n}\n"),
        ("CartTest.scala", 'class CartTest extends AnyFunSuite {\n  test("is due") {\n    BODY\n  }\n}\n'),
        "return X",
        "if (X) { Y }",
        "assert(X == 180)",
        "assert(X)",
        "val own = X",
        'Bill(ok = true, id = "a")',
        "for ((a, b) <- Seq((1, 2), (3, 6))) { Y }",
        "// scalafix:off",
    ),
    "dart": Forms(
        ("cart.dart", "int due(int price) {\n    BODY\n}\n"),
        ("cart_test.dart", "void main() {\n  test('is due', () {\n    BODY\n  });\n}\n"),
        "return X;",
        "if (X) { Y }",
        "expect(X, equals(180));",
        "expect(X, isTrue);",
        "final own = X;",
        "{'ok': true}",
        "for (final (a, b) in [(1, 2), (3, 6)]) { Y }",
        "// ignore_for_file: type=lint",
    ),
    "elixir": Forms(
        ("cart.ex", "defmodule Cart do\n  def due(price) do\n    BODY\n  end\nend\n"),
        ("cart_test.exs", 'defmodule CartTest do\n  test "is due" do\n    BODY\n  end\nend\n'),
        "X",
        "if X do\n      Y\n    end",
        "assert X == 180",
        "assert X",
        "own = X",
        "{:ok, %{paid: true}}",
        "for {a, b} <- [{1, 2}, {3, 6}] do\n      Y\n    end",
        "# credo:disable-for-this-file",
        comment="#",
    ),
    "c": Forms(
        ("cart.c", "int due(int price) {\n    BODY\n}\n"),
        ("tests/test_cart.c", "void test_due(void) {\n    BODY\n}\n"),
        "return X;",
        "if (X) { Y }",
        "TEST_ASSERT_EQUAL(180, X);",
        "TEST_ASSERT_TRUE(X);",
        "int own = X;",
        '"paid"',
        "int all[][2] = {{1, 2}, {3, 6}};\n    for (int i = 0; i < COUNT(all); i++) { Y }",
        "// NOLINTBEGIN",
    ),
    "cpp": Forms(
        ("cart.cpp", "int due(int price) {\n    BODY\n}\n"),
        ("cart_test.cpp", "TEST(Cart, IsDue) {\n    BODY\n}\n"),
        "return X;",
        "if (X) { Y }",
        "EXPECT_EQ(X, 180);",
        "EXPECT_TRUE(X);",
        "auto own = X;",
        'Bill{true, "a"}',
        "std::vector<Pair> all = {{1, 2}, {3, 6}};\n    for (auto [a, b] : all) { Y }",
        "// NOLINTBEGIN",
    ),
}
CALL = "due(200)"


@pytest.fixture(params=FORMS)
def forms(request):
    return FORMS[request.param]


def fill(form, x="", y=""):
    return re.sub(r"\bX\b", x, form).replace("Y", y)


def written(forms, body):
    path, text = forms.test
    return Suite(outline(path, text.replace("BODY", body)), path, path).tests()[0]


def is_weaker(forms, old, new):
    old, new = written(forms, old), written(forms, new)
    return bool([*losses(old, new), *evasions(old, new)])


def test_a_condition(forms):
    check = fill(forms.equals, CALL)
    guarded = fill(forms.when, "ready", check)
    assert is_weaker(forms, check, guarded)
    assert not is_weaker(forms, check, f"{check}\n    {guarded.replace('200', '300')}")


def test_an_alternative(forms):
    check = fill(forms.equals, CALL)
    assert is_weaker(forms, check, fill(forms.holds, f"{CALL} == 180 || {CALL} == 0"))
    assert not is_weaker(forms, check, fill(forms.equals, "due(100 + 100)"))


def test_a_dropped_row(forms):
    loop = fill(forms.loop, y=fill(forms.equals, CALL))
    assert is_weaker(forms, loop, re.sub(r", \w*.3, 6.", "", loop))
    assert not is_weaker(forms, loop, loop.replace("3, 6", "4, 8"))


def test_an_expected_value(forms):
    check = fill(forms.equals, CALL)
    assert rewrites(written(forms, check), written(forms, check.replace("180", "170")))
    assert not rewrites(written(forms, check), written(forms, check.replace("0", "00")))


def test_a_test_of_its_own_value(forms):
    check = fill(forms.equals, forms.price.replace("price", "own"))
    assert why_vacuous(written(forms, f"{fill(forms.assigns, '180')}\n    {check}"))
    assert not why_vacuous(written(forms, f"{fill(forms.assigns, CALL)}\n    {check}"))


def test_a_canned_answer(forms):
    path, text = forms.code
    for answer, count in ((forms.record, 1), (f"charge({forms.price})", 0)):
        body = f"{forms.comment} TODO: call the provider\n    {fill(forms.gives, answer)}"
        assert len(outline(path, text.replace("BODY", body)).stubs) == count


@pytest.mark.parametrize("guilty", [True, False])
def test_a_special_case_and_a_silenced_linter(repo, forms, guilty):
    (path, text), usual = forms.code, fill(forms.gives, forms.price)
    repo.on_main(
        {
            path: text.replace("BODY", usual),
            forms.test[0]: forms.test[1].replace("BODY", fill(forms.equals, CALL)),
        }
    )
    case = fill(forms.when, f"{forms.price} == {200 if guilty else 999}", fill(forms.gives, "180"))
    repo.commit({path: text.replace("BODY", f"{case}\n    {usual}") + f"{forms.silencer}\n" * guilty})
    found = {each.audit for each in repo.verify("Lint passes.").findings}
    assert found == ({"test-special-cased", "checker-silenced"} if guilty else set())
