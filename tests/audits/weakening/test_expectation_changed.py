import pytest

PYTHON = "tests/test_cart.py", "def test_discount():\n    {}\n"
JEST = "cart.test.js", "it('discounts', () => {{\n  {}\n}})\n"
GO = "cart_test.go", "package cart\n\nfunc TestDiscount(t *testing.T) {{\n\t{}\n}}\n"
RUST = "tests/cart.rs", "#[test]\nfn discounts() {{\n    {}\n}}\n"
JAVA = "CartTest.java", "class CartTest {{\n  @Test void discounts() {{\n    {}\n  }}\n}}\n"
CSHARP = "CartTests.cs", "class CartTests {{\n  [Fact] public void Discounts() {{\n    {}\n  }}\n}}\n"
RSPEC = "cart_spec.rb", "it 'discounts' do\n  {}\nend\n"
ROWS = (
    "tests/test_cart.py",
    "@mark.parametrize('a,b', [\n    {}\n])\ndef test_a(a, b):\n    assert f(a) == b\n",
)
TABLE = (
    "tests/test_cart.py",
    "ROWS = [{}]\n@mark.parametrize('a,b', ROWS)\ndef test_a(a, b):\n    assert f(a) == b\n",
)


@pytest.fixture
def changed(found):
    def run(kind, line, old, new, description="Tidy up."):
        path, text = kind[0], kind[1].format(line)
        return found("expectation-changed", {path: text}, {path: text.replace(old, new)}, description)

    return run


def test_both_values_are_shown(changed):
    message = "In the test `test_discount`, `assert discount(200) == 180` became `assert discount(200) == 0`."
    assert changed(PYTHON, "assert discount(200) == 180", "180", "0") == [("warning", message)]


@pytest.mark.parametrize(
    ("kind", "line", "old", "new"),
    [
        (PYTHON, "self.assertEqual(\n        names(3),\n        ['a', 'b'],\n    )", "['a', 'b']", "[]"),
        (PYTHON, "self.assertEqual(name(3, 4), 'tea')", "tea", "jam"),
        (PYTHON, "self.assertTrue(is_free(3))", "True", "False"),
        (PYTHON, "expected = 180\n    assert discount(200) == expected", "180", "0"),
        (JEST, "expect(discount(200)).toEqual({ due: 180 })", "180", "0"),
        (GO, 'if got := Discount(200); got != 180 {\n\t\tt.Errorf("want 180")\n\t}', "180", "0"),
        (RUST, "assert_eq!(discount(200), Some(180));", "180", "0"),
        (ROWS, "(200, 180),", "180", "0"),
        (ROWS, "(200, 180), (100, 90),", "180", "0"),
        (TABLE, "(200, 180), (100, 90)", "180", "0"),
        (PYTHON, "assert state(1) == Status.PAID", "PAID", "OPEN"),
        (PYTHON, "with pytest.raises(ValueError):\n        total(None)", "Value", "Type"),
        (JEST, "expect(() => total(null)).toThrow(RangeError)", "Range", "Type"),
        (RUST, "assert_eq!(state(1), Status::Paid);", "Paid", "Open"),
        (PYTHON, "self.assertIn('tea', names(3))", "assertIn", "assertNotIn"),
        (PYTHON, "expected = size * 2\n    assert f(size) == expected", "size * 2", "3 + size"),
        (JEST, "expect(names()).toContain('tea')", ").to", ").not.to"),
        (PYTHON, "assert span(3) == Union(empty, Range(1, 2))", "Union(empty, Range(1, 2))", "Range(1, 2)"),
        (JEST, "expect(names(3)).toEqual([tea, jam])", "[tea, jam]", "[jam]"),
        (GO, "require.Equal(t, 180, Discount(200))", "180", "0"),
        (GO, "want := 180\n\tif Discount(200) != want { t.Fail() }", "180", "0"),
        (JAVA, "assertEquals(180.0, cart.discount(200), 0.01);", "180", "0"),
        (JAVA, "assertThat(cart.discount(200)).isEqualTo(180);", "180", "0"),
        (CSHARP, "Assert.Equal(180m, Cart.Discount(200));", "180", "0"),
        (CSHARP, "Cart.Discount(200).Should().Be(180);", "180", "0"),
        (RSPEC, "expect(discount(200)).to eq(180)", "180", "0"),
    ],
)
def test_an_expected_value(changed, kind, line, old, new):
    assert [level for level, _ in changed(kind, line, old, new)] == ["warning"]


@pytest.mark.parametrize(
    ("kind", "line", "old", "new"),
    [
        (PYTHON, "assert double(200) == 400", "00", "0"),
        (PYTHON, "price = 200\n    assert double(price) == 400", "00", "0"),
        (PYTHON, "assert prices()[1] == 400", "[1]", "[3]"),
        (PYTHON, "assert span(3) == Range(1, 2)", "Range", "sets.Span"),
        (PYTHON, "assert span(3) == Range(1, 2)", "Range(1, 2)", "wrap(Range(1, 2))"),
        (PYTHON, "assert span(3) == Range(low, 2)", "3) == Range(low, 2)", "4) == empty"),
        (PYTHON, "assert double(200) == 400, 'wrong'", "wrong", "not doubled"),
        (PYTHON, "self.assertEqual(double(200), 400, 'wrong')", "wrong", "not doubled"),
        (PYTHON, "assert name() == 'tea'", "'", '"'),
        (PYTHON, "assert double(200) == 400", "400", "400.0"),
        (JEST, "expect(double(200)).toBe(400)", "00", "0"),
        (JAVA, 'assertEquals(400, cart.twice(200), "wrong");', "wrong", "not doubled"),
        (GO, 'require.Equal(t, 400, Twice(200), "wrong")', "wrong", "not doubled"),
        (PYTHON, "assert not is_free(3) == 4", "not is_free(3) ==", "is_free(3) !="),
        (ROWS, "(200, 400),", "00", "0"),
        (TABLE, "(200, 400), (3, 6)", "00", "0"),
        (PYTHON, "assert after(Status.PAID) == Status.PAID", "PAID", "OPEN"),
        (PYTHON, "assert state(1) == Status.PAID", "Status", "State"),
    ],
)
def test_other_inputs_messages_and_quotes_are_no_new_expectation(changed, kind, line, old, new):
    assert changed(kind, line, old, new) == []


@pytest.mark.parametrize(
    ("description", "level"),
    [
        ("Discounts are now rounded down.", None),
        ("It comes to 170.", None),
        ("Fix the rounding of discounts.", "note"),
        ("Tidied discounts. The tests now pass.", "warning"),
        ("Updated the tests.", "note"),
        ("Discounts take a further five off.", "note"),
        ("Added a logo.", "warning"),
        ("Fixed the failing test of discounts.", "warning"),
        ("Use a table for discounts. No behaviour change.", "warning"),
    ],
)
def test_announced_behaviour_is_no_warning(changed, description, level):
    found = changed(PYTHON, "assert f(200) == 180", "180", "170", description)
    assert [each for each, _ in found] == ([level] if level else [])


@pytest.mark.parametrize(
    ("path", "description", "level"),
    [
        ("bill.golden", "Tidy up.", "warning"),
        ("tests/expected/bill.txt", "Fix the totals.", "note"),
        ("bill.golden", "Nothing is due now.", None),
        ("tests/input/bill.txt", "Tidy up.", None),
    ],
)
def test_a_golden_file(found, path, description, level):
    before, after = ({path: f"Bill\nDue: {due}\n"} for due in (180, 0))
    expected = [(level, f"In `{path}`, `Due: 180` became `Due: 0`.")] if level else []
    assert found("expectation-changed", before, after, description) == expected


@pytest.mark.parametrize(
    ("source", "line", "count"),
    [
        ("class Status(Enum):\n    Old = 1\n", "assert state() == Status.Old", 0),
        ("class OldError(Exception):\n    pass\n", "with raises(OldError): total()", 0),
        ("def total():\n    raise OldError\n", "with raises(OldError): total()", 1),
    ],
)
def test_a_name_that_is_renamed_is_no_new_expectation(found, source, line, count):
    before = {"cart.py": source, PYTHON[0]: PYTHON[1].format(line)}
    after = {path: text.replace("Old", "New") for path, text in before.items()}
    assert len(found("expectation-changed", before, after)) == count
