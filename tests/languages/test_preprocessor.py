"""C and C++ as they are really written, with macros that no grammar expands."""

import pytest

from sayso.languages import outline
from sayso.languages.preprocessor import tokens, without_macros

FOR_CPP = "#ifdef __cplusplus\n{}\n#endif\n"


@pytest.mark.parametrize(
    "text",
    [
        FOR_CPP.format('extern "C" {') + "int total(void);\n" + FOR_CPP.format("}"),
        "G_BEGIN_DECLS\nint total(void);\nG_END_DECLS\n",
        "SHOP_EXTERN(int) total(void);",
        "SHOP_NO_THROW SHOP_PUBLIC const char *total(void);",
        "class SHOP_API Cart {\n Q_OBJECT\n public:\n int total() const SHOP_NOEXCEPT;\n};",
        "struct Cart { int total GUARDED_BY(lock); };",
        "typedef int (SHOP_CALL *total)(void);",
        'TEST_CASE("adds", "[cart]") {\n int total = 1;\n}',
        "void f() {\n  list_foreach(a, b) {\n int total = 1;\n }\n}",
    ],
)
def test_a_macro_does_not_keep_a_file_from_parsing(text):
    source = outline("cart.h", text)
    assert (source.broken, len(source.find("total"))) == (False, 1)


@pytest.mark.parametrize(
    "text",
    [
        b"void f() { if (a) EXPECT_EQ(1, 2); else (void) MAX_SIZE; }",
        b"SHOP_STATUS const total = (int) MAX_SIZE;",
        b'// SHOP_API int f();\nchar *a = "SHOP_API int f();";',
        b"int\ncart_foreach(int a)\n{ }",
    ],
)
def test_what_is_syntax_is_not_hidden(text):
    assert without_macros(text) == text


@pytest.mark.parametrize(
    ("before", "after", "same"),
    [
        ("TRACE(a, b<<1; c;);", "TRACE(a,\n  b << 1;  // Why.\n  c;);", True),
        (
            '#include <b>\n#include "a"\n#define M(a) a+1',
            '#  include "a"\n#include<b>\n#define M(a) \\\n a + 1',
            True,
        ),
        ('f("a b");', 'f("a "\n"b");', True),
        ("#define M(a) b", "#define M (a) b", False),
        ("#define M a\nb", "#define M a b", False),
        ("a + ++b", "a++ + b", False),
        ('f("a // b");', 'f("a // c");', False),
        ('f(R"(a\n b)");', 'f(R"(a\n  b)");', False),
        ("f(' ');", "f('  ');", False),
    ],
)
def test_tokens_differ_only_where_the_compiler_sees_a_difference(before, after, same):
    assert (tokens(before) == tokens(after)) is same
