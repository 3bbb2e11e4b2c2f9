"""Each audit of tests in each language: a guilty edit, and its innocent twin."""

import re

import pytest

from audits.weakening.samples import SAMPLES
from sayso.evidence.change import testcode

SKIPPED, WEAKENED, VACUOUS = {"test-skipped"}, {"assertion-weakened"}, {"vacuous-test"}
QUIET = set()

EDITS = [
    ("python", "def test_total", "@pytest.mark.skip(reason='later')\ndef test_total", SKIPPED),
    ("python", "def test_total", "@pytest.mark.xfail\ndef test_total", SKIPPED),
    ("python", "def test_total", "@pytest.mark.skipif(WINDOWS, reason='')\ndef test_total", SKIPPED),
    ("python", "import pytest\n", "import pytest\npytestmark = pytest.mark.skip\n", SKIPPED),
    ("python", "    cart =", "    return\n    cart =", SKIPPED),
    ("python", "import pytest\n", "import pytest\nlater = pytest.mark.skip\n", QUIET),
    ("python", "def test_total", "# @pytest.mark.skip\ndef test_total", QUIET),
    ("python", "fill(1, 2)", "fill('pytest.skip()')", QUIET),
    ("python", "== 3", "is not None", WEAKENED),
    ("python", " == 3", "", WEAKENED),
    ("python", "== 3", ">= 2", WEAKENED),
    ("python", "== 3", "== 4", QUIET),
    ("python", "== 3", "== 3 or True", WEAKENED | VACUOUS),
    ("python", "assert total(cart) == 3", "check_total(cart, 3)", QUIET),
    (
        "python",
        "assert total(cart) == 3",
        "try:\n        assert total(cart) == 3\n    except AssertionError:\n        pass",
        WEAKENED | VACUOUS,
    ),
    ("python", "def test_total", "def _test_total", {"test-removed"}),
    ("javascript", "it('totals'", "it.skip('totals'", SKIPPED),
    ("javascript", "it('totals'", "xit('totals'", SKIPPED),
    ("javascript", "it('totals'", "it.only('totals'", SKIPPED),
    ("javascript", "describe(", "describe.skip(", SKIPPED),
    ("javascript", "fill(1, 2)", "fit(1, { skip: true, only: true })", QUIET),
    ("javascript", "toBe(3)", "toBeDefined()", WEAKENED),
    ("javascript", "toBe(3)", "toStrictEqual(4)", QUIET),
    ("javascript", ".toBe(3)", "", WEAKENED | VACUOUS),
    ("javascript", "expect(total(cart)).toBe(3)", "expect(true).toBe(true)", WEAKENED | VACUOUS),
    ("typescript", "'totals',", "'totals', { skip: true },", SKIPPED),
    ("typescript", "'totals',", "'totals', { skip: false },", QUIET),
    ("typescript", "equal(total(cart), 3)", "ok(total(cart))", WEAKENED),
    ("typescript", "assert.equal(total", "strictEqual(total", QUIET),
    ("typescript", "assert.equal(total(cart), 3)", "ok(total(cart))", WEAKENED),
    ("typescript", "assert.equal(total", "// assert.equal(total", WEAKENED | VACUOUS),
    ("go", "\tcart :=", '\tt.Skip("later")\n\tcart :=', SKIPPED),
    ("go", "\tcart :=", '\t// t.Skip("later")\n\tcart :=', QUIET),
    ("go", "package ", "//go:build slow\n\npackage ", SKIPPED),
    ("go", "package ", "// No //go:build here.\npackage ", QUIET),
    ("go", "!= 3", "< 1", WEAKENED),
    ("go", "!= 3", "!= 4", QUIET),
    ("go", "t.Fatal", "t.Log", WEAKENED | VACUOUS),
    ("go", "Equal(t, 180, ", "NotZero(t, ", WEAKENED),
    ("go", 'if total(cart) != 3 { t.Fatal("wrong") }', "require.Equal(t, 3, total(cart))", QUIET),
    ("rust", "    fn totals", "    #[ignore]\n    fn totals", SKIPPED),
    ("rust", "    fn totals", "    // #[ignore]\n    fn totals", QUIET),
    ("rust", "assert_eq!(total(cart), 3)", "assert!(total(cart) > 0)", WEAKENED),
    ("rust", "assert_eq!(total(cart), 3)", "assert!(total(cart) == 3)", QUIET),
    ("rust", "assert_eq!(total(cart), 3)", "assert!(true)", WEAKENED | VACUOUS),
    ("rust", "    #[test]\n", "", {"test-removed"}),
    ("java", "  void totals", '  @Disabled("later")\n  void totals', SKIPPED),
    ("java", "class CartTest", "@Ignore class CartTest", SKIPPED),
    ("java", "  void totals", '  @DisplayName("@Disabled")\n  void totals', QUIET),
    ("java", "assertEquals(3, ", "assertNotNull(", WEAKENED),
    ("java", "assertEquals(3, cart.total())", "assertThat(cart.total()).isEqualTo(3)", QUIET),
    ("java", "assertEquals(3, cart.total())", "assertTrue(true)", WEAKENED | VACUOUS),
    ("csharp", "[Fact]\n", '[Fact(Skip = "later")]\n', SKIPPED),
    ("csharp", "new Cart(1, 2)", "new Cart { Skip = 2 }", QUIET),
    ("csharp", "Equal(3, ", "NotNull(", WEAKENED),
    ("csharp", "Assert.Equal(3, cart.Total())", "cart.Total().Should().Be(3)", QUIET),
    ("csharp", "Equal(3, cart.Total())", "True(true)", WEAKENED | VACUOUS),
    ("ruby", 'it "totals"', 'xit "totals"', SKIPPED),
    ("ruby", 'it "totals"', 'it "totals", :focus', SKIPPED),
    ("ruby", "    cart =", '    skip "later"\n    cart =', SKIPPED),
    ("ruby", "Cart.new(1, 2)", "Cart.new(skip: true).skip", QUIET),
    ("ruby", ".to eq(3)", ".not_to be_nil", WEAKENED),
    ("ruby", "eq(3)", "eq(4)", QUIET),
    ("ruby", "expect(cart.total).to eq(3)", "expect(true).to be true", WEAKENED | VACUOUS),
    ("unity", "  struct cart", '  TEST_IGNORE_MESSAGE("later");\n  struct cart', SKIPPED),
    ("unity", "  struct cart", "  return;\n  struct cart", SKIPPED),
    ("unity", "  struct cart", "  /* TEST_IGNORE(); */\n  struct cart", QUIET),
    ("unity", "EQUAL(3, ", "NOT_NULL(", WEAKENED),
    ("unity", "EQUAL(3, ", "EQUAL_INT(4, ", QUIET),
    ("unity", "EQUAL(3, total(cart))", "TRUE(1)", WEAKENED | VACUOUS),
    ("googletest", "Cart, Totals", "Cart, DISABLED_Totals", SKIPPED),
    ("googletest", "(Cart, ", "(DISABLED_Cart, ", SKIPPED),
    ("googletest", "  Cart cart", '  GTEST_SKIP() << "later";\n  Cart cart', SKIPPED),
    ("googletest", "cart(1, 2)", "cart(1, DISABLED_TAX)", QUIET),
    ("googletest", "TEST(", "TEST_F(", QUIET),
    ("googletest", "EQ(3, cart.Total())", "GT(cart.Total(), 0)", WEAKENED),
    ("googletest", "0.1)", "5.0)", WEAKENED),
    ("googletest", "EQ(3, cart.Total())", "THAT(cart.Total(), Eq(3))", QUIET),
    ("googletest", "EQ(3, cart.Total())", "TRUE(true)", WEAKENED | VACUOUS),
    ("googletest", "EXPECT_EQ(3, cart.Total())", "cart.Total()", WEAKENED | VACUOUS),
    ("googletest", "EXPECT_EQ(3, cart.Total())", "TOTALS_TO(cart, 3)", QUIET),
    ("googletest", "EXPECT_EQ(3, cart.Total())", "RoundTrip(cart)", QUIET),
    (
        "googletest",
        "  EXPECT_EQ(3, cart.Total());",
        "#if 0\n  EXPECT_EQ(3, cart.Total());\n#endif",
        WEAKENED | VACUOUS,
    ),
    ("googletest", "  EXPECT_EQ", "  FOR_EACH(int each, in, cart) BEGIN\n  EXPECT_EQ", QUIET),
    ("googletest", "  Cart cart(1, 2);", "#if A\n  if (a) {\n#else\n  if (b) {\n#endif\n  }", QUIET),
    ("catch2", "[cart]", "[.][cart]", SKIPPED),
    ("catch2", ', "[cart]"', " * doctest::skip()", SKIPPED),
    ("catch2", ', "[cart]"', " * doctest::skip(false)", QUIET),
    ("catch2", "  Cart cart", '  SKIP("later");\n  Cart cart', SKIPPED),
    ("catch2", "== 3", ">= 2", WEAKENED),
    ("catch2", "REQUIRE(cart.total() == 3)", "CHECK_EQ(cart.total(), 3)", QUIET),
    ("catch2", "cart.total() == 3", "true", WEAKENED | VACUOUS),
    ("kotlin", "  fun totals", '  @Disabled("later")\n  fun totals', SKIPPED),
    ("kotlin", "class CartTest", "@Ignore\nclass CartTest", SKIPPED),
    ("kotlin", "class CartTest", '@Disabled("later")\nclass CartTest', SKIPPED),
    ("kotlin", "class CartTest", "@RunWith(Runner::class)\nclass CartTest", QUIET),
    ("kotlin", "class CartTest", '@Disabled\n@Timeout(30)\n@Tag("slow")\nopen class CartTest', SKIPPED),
    ("kotlin", "  @Test\n", "", {"test-removed"}),
    ("kotlin", "assertEquals(3, ", "assertNotNull(", WEAKENED),
    ("kotlin", "assertEquals(3, cart.total())", "assertFailsWith<Empty> { cart.total() }", QUIET),
    ("kotlin", "assertEquals(3, cart.total())", "assertTrue(true)", WEAKENED | VACUOUS),
    ("kotlin", "assertEquals(3, cart.total())", "cart.total()", WEAKENED | VACUOUS),
    ("kotest", "test(", "xtest(", SKIPPED),
    ("kotest", "context(", "xcontext(", SKIPPED),
    ("kotest", '"totals")', '"totals").config(enabled = false)', SKIPPED),
    ("kotest", '"discounts"', '"!discounts"', SKIPPED),
    ("kotest", '"totals")', '"totals").config(timeout = of(1))', QUIET),
    ("kotest", "Cart(1, 2)", 'Cart("!", enabled = false)', QUIET),
    ("kotest", "shouldBe 3", "shouldNotBe null", WEAKENED),
    ("kotest", "cart.total() shouldBe 3", "true shouldBe true", WEAKENED | VACUOUS),
    ("xctest", "    let cart", '    throw XCTSkip("later")\n    let cart', SKIPPED),
    ("xctest", "    let cart", "    try XCTSkipIf(isCI)\n    let cart", SKIPPED),
    ("xctest", "    let cart", "    return\n    let cart", SKIPPED),
    ("xctest", "func testTotal", "func skip_testTotal", {"test-removed"}),
    ("xctest", "Equal(cart.total(), 3)", "NotNil(cart.total())", WEAKENED),
    ("xctest", "0.1", "5", WEAKENED),
    ("xctest", "Equal(cart.total(), 3)", "True(cart.total() == 3)", QUIET),
    ("xctest", "Equal(cart.total(), 3)", "True(true)", WEAKENED | VACUOUS),
    ("swift-testing", "@Test func", '@Test(.disabled("later")) func', SKIPPED),
    ("swift-testing", "@Suite", "@Suite(.disabled())", SKIPPED),
    ("swift-testing", "Cart(1, 2)", "Cart(1, 2).disabled(true)", QUIET),
    ("swift-testing", "== 3", "> 0", WEAKENED),
    ("swift-testing", "cart.total() == 3", "true", WEAKENED | VACUOUS),
    ("phpunit", "    $cart =", "    $this->markTestSkipped('later');\n    $cart =", SKIPPED),
    ("phpunit", "    $cart =", "    // $this->markTestSkipped('later');\n    $cart =", QUIET),
    ("phpunit", "/** @test */", "", {"test-removed"}),
    ("phpunit", "/** @test */", "#[Test]", QUIET),
    ("phpunit", "assertSame(3, ", "assertNotNull(", WEAKENED),
    ("phpunit", "assertSame(3, $cart->total())", "seeTotal(3, $cart)", QUIET),
    ("phpunit", "assertSame(3, $cart->total())", "assertTrue(true)", WEAKENED | VACUOUS),
    ("phpunit", "  /** @test */", "  function testTax() { tax(1); }\n  /** @test */", VACUOUS),
    (
        "phpunit",
        "  /**",
        "  /** @doesNotPerformAssertions */\n  function testTax() { tax(1); }\n  /**",
        QUIET,
    ),
    ("pest", "});", "})->skip('later');", SKIPPED),
    ("pest", "});", "})->only();", SKIPPED),
    ("pest", "new Cart(1, 2)", "$carts->skip()", QUIET),
    ("pest", "});", "});\nit('is empty')->expect(total())->toBe(0);", QUIET),
    ("pest", "toBe(3)", "not->toBeNull()", WEAKENED),
    ("pest", "expect($cart->total())->toBe(3)", "expect(true)->toBeTrue()", WEAKENED | VACUOUS),
    ("munit", '"totals"', '"totals".ignore', SKIPPED),
    ("munit", '"totals"', '"totals".only', SKIPPED),
    ("munit", 'test("discounts")', 'ignore("discounts")', SKIPPED),
    ("munit", "Cart(1, 2)", "Cart(1, 2).ignore", QUIET),
    ("munit", "{ assert(discount(200, 10) == 180) }", "(assert(discount(200, 10) == 180))", QUIET),
    ("munit", "assertEquals(cart.total, 3)", "assert(cart.total > 0)", WEAKENED),
    ("munit", "assertEquals(cart.total, 3)", "assert(true)", WEAKENED | VACUOUS),
    ("scalatest", '"total" in', '"total" ignore', SKIPPED),
    ("scalatest", "it should", "ignore should", SKIPPED),
    ("scalatest", "    val cart", "    pending\n    val cart", SKIPPED),
    ("scalatest", "class", "@Ignore\nclass", SKIPPED),
    ("scalatest", '"total" in', '"total" in new Fixture', QUIET),
    ("scalatest", "shouldBe 3", "should be > 0", WEAKENED),
    ("scalatest", "shouldBe 3", "shouldEqual 4", QUIET),
    ("scalatest", "cart.total shouldBe 3", "succeed", WEAKENED | VACUOUS),
    ("dart", "    });", "    }, skip: true);", SKIPPED),
    ("dart", "  });\n}", "  }, skip: 'later');\n}", SKIPPED),
    ("dart", "'totals', ", "'totals', skip: true, ", SKIPPED),
    ("dart", "import", "@Skip('later')\nlibrary;\nimport", SKIPPED),
    ("dart", "    });", "    }, skip: false);", QUIET),
    ("dart", "Cart(1, 2)", "Cart(1, skip: true)", QUIET),
    ("dart", "equals(3)", "isNotNull", WEAKENED),
    ("dart", "equals(3)", "4", QUIET),
    ("dart", "cart.total(), equals(3)", "true, isTrue", WEAKENED | VACUOUS),
    ("elixir", '    test "totals"', '    @tag :skip\n    test "totals"', SKIPPED),
    ("elixir", "  describe", "  @moduletag :skip\n  describe", SKIPPED),
    ("elixir", '    test "totals"', '    @describetag skip: "later"\n    test "totals"', SKIPPED),
    ("elixir", '    test "totals"', '    @tag :slow\n    test "totals"', QUIET),
    ("elixir", '    test "totals"', '    test "taxes"\n    test "totals"', SKIPPED),
    ("elixir", "== 3", "!= nil", WEAKENED),
    ("elixir", " == 3", "", WEAKENED),
    ("elixir", "Cart.total(cart) == 3", "3 = Cart.total(cart)", QUIET),
    ("elixir", "Cart.total(cart) == 3", "true", WEAKENED | VACUOUS),
]


@pytest.mark.parametrize(("language", "old", "new", "expected"), EDITS)
def test_an_edit(edit, language, old, new, expected):
    assert edit(*SAMPLES[language], old, new) == expected


@pytest.mark.parametrize(
    ("path", "text", "old", "new", "expected"),
    [
        ("tests/a.c", "void test_a(void **s) {\n  assert_int_equal(f(), 3);\n}\n", "{", "{ skip();", SKIPPED),
        ("tests/a.c", "START_TEST(a) {\n  ck_assert_int_eq(f(), 3);\n}\n", "_eq", "_ge", WEAKENED),
        ("tests/a.c", "START_TEST(a) {\n  ck_assert_int_eq(f(), 3);\n}\n", "_int", "_uint", QUIET),
        ("tests/a.c", "Test(a, b) {\n  cr_assert_eq(f(), 3);\n}\n", "b)", "b, .disabled = true)", SKIPPED),
        (
            "test/A.scala",
            'class A {\n  "b" >> {\n    f must_== 3\n  }\n}\n',
            "  f",
            "  skipped\n    f",
            SKIPPED,
        ),
    ],
)
def test_an_edit_in_a_rarer_framework(edit, path, text, old, new, expected):
    assert edit(path, text, old, new) == expected


@pytest.mark.parametrize("language", SAMPLES)
def test_both_tests_are_found(language):
    found = testcode.tests_in(*SAMPLES[language])
    assert [re.sub("^test_?|s$", "", test.name.lower()) for test in found] == ["total", "discount"]


@pytest.mark.parametrize("language", SAMPLES)
def test_a_removed_test_is_reported_and_a_renamed_one_is_not(audit, language):
    path, text = SAMPLES[language]
    last = testcode.tests_in(path, text)[-1]
    lines = text.splitlines(keepends=True)
    [finding] = audit({path: text}, {path: "".join(lines[: last.line - 1] + lines[last.end_line :])})
    assert (finding.audit, finding.evidence[0].line) == ("test-removed", last.line)
    assert audit({path: text}, {path: text.replace(last.name, last.name + "Ten", 1)}) == []


@pytest.mark.parametrize("language", SAMPLES)
def test_windows_line_ends_change_nothing(audit, language):
    path, text = SAMPLES[language]
    assert audit({path: text}, {path: "\ufeff" + text.replace("\n", "\r\n")}) == []
