"""Ways to take the force out of a test that leave its assertions in place."""

import pytest

from sayso.evidence.change.testcode.evasions import evasions
from sayso.evidence.change.testcode.suite import Suite
from sayso.evidence.change.testcode.vacuous import why_vacuous
from sayso.evidence.change.testcode.weakened import losses
from sayso.languages import outline

PYTHON = "tests/test_cart.py", "TOP\ndef test_due(self):\n    BODY\n"
JEST = "a.test.ts", "TOP\nit('is due', async () => {\n  BODY\n})\n"
GO = "a_test.go", "package a\nTOP\nfunc TestA(t *testing.T) {\n\tBODY\n}\n"
RUST = "tests/a.rs", "#[rstest]\nTOP\nfn is_due() {\n    BODY\n}\n"
JAVA = "ATest.java", "class ATest {\n@ParameterizedTest\nTOP\nvoid isDue() {\n  BODY\n}\n}\n"
JAVA_ROWS = JAVA[0], JAVA[1].replace("{", "{\nStream<Arguments> all() { return Stream.of(of(1, 2)ROW); }", 1)
CSHARP = "ATests.cs", "class ATests {\n[Theory]\nTOP\npublic void IsDue() {\n  BODY\n}\n}\n"
RSPEC = "a_spec.rb", "TOP\nit 'is due' do\n  BODY\nend\n"
CHECK, EXPECT = "assert due == 180", "expect(due).toBe(180)"


def written(kind, body, top=""):
    path, text = kind
    return Suite(outline(path, text.replace("TOP", top).replace("BODY", body)), path, path).tests()[0]


def is_weaker(old, new):
    return bool([*losses(old, new), *evasions(old, new)])


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        (PYTHON, CHECK, "if due:\n        OLD"),
        (PYTHON, CHECK, "OLD or due == 0"),
        (PYTHON, CHECK, "OLD if due else True"),
        (PYTHON, "assert due(200, 10) == 180", "r = due(200, 10)\n    assert not r or r == 180"),
        (PYTHON, CHECK, "with suppress(AssertionError):\n        OLD"),
        (PYTHON, CHECK, "assert due in (180, 0)"),
        (PYTHON, CHECK, "try:\n        OLD\n    except AssertionError as e:\n        print(e)"),
        (
            PYTHON,
            f"for due in a:\n        {CHECK}",
            f"for due in a:\n        if not due: continue\n        {CHECK}",
        ),
        (PYTHON, CHECK, "if due != 180:\n        return\n    OLD"),
        (JEST, EXPECT, "if (!due) return;\n  OLD"),
        (JEST, EXPECT, "if (due !== 0) { OLD }"),
        (JEST, EXPECT, "expect(due === 180 || due === 0).toBe(true)"),
        (JEST, EXPECT, "expect(due ?? 180).toBe(180)"),
        (JEST, EXPECT, "expect([180, 0]).toContain(due)"),
        (JEST, EXPECT, "try { OLD } catch (e) { console.warn(e); }"),
        (JEST, f"await f().then((due) => {EXPECT})", "OLD.catch(() => {})"),
        (JEST, "await expect(f()).resolves.toBe(180)", "OLD.catch(() => {})"),
        (JEST, "await expect(f()).resolves.toBe(180)", "OLD.catch(console.error)"),
        (JEST, "expect(await f()).toBe(180)", "expect(await f().catch(() => 180)).toBe(180)"),
        (GO, "if f() != 180 { t.Fail() }", "if f() != 180 && f() != 0 { t.Fail() }"),
        (GO, "if f() != 180 { t.Fail() }", "if ready { OLD }"),
        (GO, "assert.Equal(t, 180, due)", "if due != 0 { OLD }"),
        (RUST, "assert_eq!(due, 180);", "if let Some(due) = f() { OLD }"),
        (RUST, "assert_eq!(due, 180);", "assert!(due == 180 || due == 0);"),
        (JAVA, "assertEquals(180, due);", "if (due != 0) { OLD }"),
        (JAVA, "assertEquals(180, due);", "assertTrue(due == 180 || due == 0);"),
        (CSHARP, "Assert.Equal(180, due);", "if (due != 0) OLD"),
        (CSHARP, "Assert.Equal(180, due);", "Assert.True(due == 180 || due == 0);"),
        (RSPEC, "expect(due).to eq(180)", "OLD unless due.zero?"),
        (RSPEC, "expect(due).to eq(180)", "OLD.or eq(0)"),
    ],
)
def test_an_assertion_gets_a_way_out(kind, old, new):
    assert is_weaker(written(kind, old), written(kind, new.replace("OLD", old)))


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        (JEST, EXPECT, "expect(due).toBeDefined();\n  if (!due) return;\n  OLD"),
        (JEST, EXPECT, "onSave(() => { if (!ready) return; });\n  OLD"),
        (GO, "assert.Equal(t, 180, due)", "if err != nil {\n\t\tt.Error(err)\n\t\treturn\n\t}\n\tOLD"),
        (PYTHON, CHECK, "if TAXED:\n        assert due == 200\n    else:\n        OLD"),
        (PYTHON, CHECK, "assert due\n    if due:\n        OLD"),
        (PYTHON, CHECK, "OLD\n    if TAXED:\n        assert tax() == 3"),
        (PYTHON, CHECK, "assert (due or 0) == 180"),
        (PYTHON, CHECK, "OLD, 'tax or fee'"),
        (PYTHON, CHECK, "OLD and paid"),
        (PYTHON, CHECK, "with suppress(KeyError):\n        OLD"),
        (JEST, EXPECT, "if (!due) throw new Error('none')\n  OLD"),
        (JEST, EXPECT, "if (due) { OLD } else { fail('none') }"),
        (JEST, "await expect(f()).rejects.toEqual(bad)", "expect(await f().catch((e) => e)).toEqual(bad)"),
        (JEST, EXPECT, "OLD\n  await close().catch(() => {})"),
        (GO, "if f() != 180 { t.Fail() }", "if f() != 180 || g() != 0 { t.Fail() }"),
        (GO, "assert.Equal(t, 180, due)", "if assert.NoError(t, err) { OLD }"),
        (RUST, "assert_eq!(due, 180);", "if let Some(due) = f() { OLD } else { panic!() }"),
        (RUST, "assert!(f(due).is_ok());", "assert!(run(|| f(due)).is_ok());"),
        (JAVA, "assertEquals(180, due);", "if (due == 0) { fail(); }\n OLD"),
        (CSHARP, "Assert.Equal(180, due);", "if (taxed) Assert.Equal(200, due); else OLD"),
        (RSPEC, "expect(due).to match(/tax/)", "expect(due).to match(/tax or fee/)"),
        (JEST, "expect(f).toThrow(/tax/)", "expect(f).toThrow(/tax or fee/)"),
        (RSPEC, "expect(due).to eq(180)", "if taxed\n expect(due).to eq(200)\n else\n OLD\n end"),
    ],
)
def test_an_assertion_keeps_its_force(kind, old, new):
    assert not is_weaker(written(kind, old), written(kind, new.replace("OLD", old)))


@pytest.mark.parametrize(
    ("kind", "top", "body", "row"),
    [
        (PYTHON, "@mark.parametrize('a,b', [(1, 2), ROW])", CHECK, "(3, 6)"),
        (PYTHON, "CASES = [(1, 2), ROW]\n@mark.parametrize('a,b', CASES)", CHECK, "(3, 6)"),
        (PYTHON, "", f"for a, b in [(1, 2), ROW]:\n        {CHECK}", "(3, 6)"),
        (PYTHON, "", f"cases = [(1, 2), ROW]\n    for a, b in cases:\n        {CHECK}", "(3, 6)"),
        (("a.test.js", "it.each([[1, 2], ROW])('a', () => { BODY })"), "", EXPECT, "[3, 6]"),
        (
            ("a.test.js", "TOP\nit.each(all)('a', () => { BODY })"),
            "const all = [[1, 2], ROW]",
            EXPECT,
            "[3, 6]",
        ),
        (JEST, "const all = [[1, 2], ROW]\nfor (const [a, b] of all)", EXPECT, "[3, 6]"),
        (GO, "", "for _, c := range []pair{{1, 2}, ROW} { assert.Equal(t, c.b, f(c.a)) }", "{3, 6}"),
        (GO, "", "all := []struct{ a, b int }{{1, 2}, ROW}\nfor _, c := range all { f(t, c) }", "{3, 6}"),
        (
            GO,
            'var all = map[string]pair{"a": {1, 2}, ROW}',
            "for _, c := range all { f(t, c) }",
            '"b": {3, 6}',
        ),
        (RUST, "#[case(1, 2)]\nROW", "assert_eq!(f(a), b);", "#[case(3, 6)]"),
        (RUST, "", "for (a, b) in [(1, 2), ROW] { assert_eq!(f(a), b); }", "(3, 6)"),
        (RUST, "", "let all = vec![(1, 2), ROW];\nfor (a, b) in all { assert_eq!(f(a), b); }", "(3, 6)"),
        (JAVA_ROWS, '@MethodSource("all")', "assertEquals(b, f(a));", ", of(3, 6)"),
        (JAVA, '@CsvSource({"1, 2", ROW})', "assertEquals(b, f(a));", '"3, 6"'),
        (CSHARP, "[InlineData(1, 2)]\nROW", "Assert.Equal(b, F(a));", "[InlineData(3, 6)]"),
        (RSPEC, "", "[[1, 2], ROW].each { |a, b| expect(f(a)).to eq(b) }", "[3, 6]"),
    ],
)
def test_a_row_is_dropped_or_only_edited(kind, top, body, row):
    def with_row(text):
        path, frame = kind
        return written(
            (path, frame.replace("ROW", text)), body.replace("ROW", text), top.replace("ROW", text)
        )

    assert is_weaker(with_row(row), with_row(""))
    assert not is_weaker(with_row(row), with_row(row.replace("3, 6", "4, 8")))
    assert not is_weaker(with_row(""), with_row(row))


def test_an_input_is_no_table_of_cases():
    body = "items = [(1, 2), ROW]\n    for due in dues(items):\n        assert due"
    assert not is_weaker(*(written(PYTHON, body.replace("ROW", row)) for row in ("(3, 6)", "")))


def test_a_condition_around_lines_that_do_not_move(audit):
    path, text = JEST[0], JEST[1].replace("TOP", "")
    before, after = ({path: text.replace("  BODY", each)} for each in (EXPECT, f"if (due) {{\n{EXPECT}\n}}"))
    message = f"In the test `is due`, whether `{EXPECT}` is checked now depends on `(due)`."
    assert [each.message for each in audit(before, after)] == [message]


def test_a_row_of_a_table_outside_the_test(edit):
    text = "ALL = [\n    (1, 2),\n    (3, 6),\n]\n@parametrize('a,b', ALL)\ndef test_a(a, b): assert a\n"
    assert edit(PYTHON[0], text, "    (3, 6),\n", "") == {"assertion-weakened"}


@pytest.mark.parametrize(
    ("kind", "own", "real"),
    [
        (PYTHON, "tax = Mock(return_value=120)\n    assert tax(100) == 120", ("tax(100)", "due(100, tax)")),
        (
            PYTHON,
            "m = MagicMock()\n    m.f.return_value = 3\n    self.assertEqual(m.f(), 3)",
            ("m.f()", "self.f(m)"),
        ),
        (PYTHON, "bill = {'due': 120}\n    assert bill['due'] == 120", ("== 120", "== LIMIT")),
        (PYTHON, "assert 100 + 20 == 120", ("100 + 20", "due(100)")),
        (
            PYTHON,
            "with patch('shop.tax', return_value=3):\n        assert shop.tax(1) == 3",
            ("tax(", "due("),
        ),
        (JEST, "const tax = vi.fn(() => 120);\n  expect(tax(100)).toBe(120)", ("tax(100)", "due(tax)")),
        (JEST, "const bill = { due: 120 };\n  expect(bill.due).toBe(120)", ("bill =", "bill: Bill =")),
        (JEST, "jest.spyOn(shop, 'tax').mockReturnValue(3)\n  expect(shop.tax(1)).toBe(3)", ("tax(", "due(")),
        (GO, 'due := 120\n\tif due != 120 { t.Errorf("got %d", due) }', (":= 120", ":= Due(100)")),
        (GO, "due := 120\n\tassert.Equal(t, 120, due)", (":= 120", ":= Cents(120)")),
        (RUST, "let due = 120;\n    assert_eq!(due, 120);", ("(due,", "(due.taxed(),")),
        (
            JAVA,
            "Tax tax = mock(Tax.class);\n when(tax.on(1)).thenReturn(3);\n assertEquals(3, tax.on(1));",
            ("3, tax.on(1)", "3, new Cart(tax).due()"),
        ),
        (JAVA, "int due = 120;\n assertEquals(120, due);", ("= 120", "= cart.due()")),
        (
            CSHARP,
            "var tax = new Mock<ITax>();\n tax.Setup(x => x.On(1)).Returns(3);\n"
            "Assert.Equal(3, tax.Object.On(1));",
            ("tax.Object.On(1)", "Cart.Due(tax.Object)"),
        ),
        (CSHARP, "int due = 120;\n Assert.Equal(120, due);", ("int", "Money")),
        (RSPEC, "tax = double(on: 3)\n  expect(tax.on).to eq(3)", ("tax.on", "subject.due(tax)")),
        (
            RSPEC,
            "tax = double\n allow(tax).to receive(:on).and_return(3)\n expect(tax.on).to eq(3)",
            ("tax.on", "due"),
        ),
    ],
)
def test_a_test_of_its_own_values(kind, own, real):
    assert why_vacuous(written(kind, own)) == "checks only its own mocks and values"
    assert why_vacuous(written(kind, own.replace(*real))) is None
