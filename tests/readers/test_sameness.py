"""How claims about what stays the same are worded, and how far each reaches."""

import pytest

from sayso import claim, readers
from sayso.description import PullRequest

KINDS = "same_code same_behaviour symbol_unchanged uses_replaced unused default_is diff_size"
FORMAT, MOVES, RENAMES = (claim.SameCode((kind,)) for kind in ("formatting", "moves", "renames"))
SAME = claim.SameBehaviour()


def read(description):
    found = readers.read(PullRequest(base="a", head="b", description=description)).statements
    return [each for each in found if each.claim.kind in KINDS.split()]


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("This PR is formatting-only.", FORMAT),
        ("Whitespace changes only.", FORMAT),
        ("Only whitespace changed.", FORMAT),
        ("This is purely a formatting change.", FORMAT),
        ("This only reformats the code.", FORMAT),
        ("Ran `black` on the repo. Formatting only.", FORMAT),
        ("Ran prettier over everything; formatting only.", FORMAT),
        ("## Summary\n\nFormatting only, no changes to the rules.", FORMAT),
        ("Formatting-only changes in `a.py` and `b.py`.", claim.SameCode(("formatting",), ("a.py", "b.py"))),
        ("`a.py` is formatting only.", claim.SameCode(("formatting",), ("a.py",))),
        ("### `a.py`\n\nFormatting only.", claim.SameCode(("formatting",), ("a.py",))),
        ("Reformatted `a.py`. Formatting only.", claim.SameCode(("formatting",), ("a.py",))),
    ],
)
def test_formatting_that_can_block(description, expected):
    assert [(each.claim, each.reading) for each in read(description)] == [(expected, "plain")]


@pytest.mark.parametrize(
    "description",
    [
        "Otherwise, formatting only.",
        "Frontend: formatting only.",
        "### Frontend\n\nFormatting only.",
        "- Commit 2\n  - Formatting only",
        "The last commit runs black. Formatting only.",
        "In `parse()`, formatting only.",
        "Formatting only, except for the new limit.",
        "Formatting only. The one exception is the new limit.",
        "Formatting only, and raises the limit.",
        "- Fix the retries\n- Formatting-only changes",
        "- [x] Formatting only",
        "Cosmetic only.",
    ],
)
def test_what_is_said_of_a_part_accuses_nothing(description):
    assert [bool(each.claim.part) for each in read(description)] == [True]


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("Comment and whitespace changes only.", claim.SameCode(("formatting", "comments"))),
        ("No changes other than formatting.", FORMAT),
        ("Pure code motion.", MOVES),
        ("Move-only change.", MOVES),
        ("This PR only moves `total` to `sums.py`.", MOVES),
        ("The code was only moved.", MOVES),
        ("Moved `total` into `sums.py`, a pure move.", MOVES),
        ("Pure rename of `a_b` to `c_d`.", RENAMES),
        ("Renamed `a_b` to `c_d`; nothing else changed.", RENAMES),
        ("Moved `total()` to `sums.py` verbatim.", claim.SymbolUnchanged("total()")),
        ("Only renames.", RENAMES),
        ("Only the formatting has changed.", FORMAT),
        ("The code was moved, not changed.", MOVES),
        ("This is a no-op refactor.", SAME),
        ("The logic is untouched.", SAME),
        ("Moved `total()` to `sums.py` with no changes.", claim.SymbolUnchanged("total()")),
        ("Leaves `total()` untouched.", claim.SymbolUnchanged("total()")),
        ("The implementation of `total()` is unchanged.", claim.SymbolUnchanged("total()")),
        ("All call sites now use `c_d` instead of `a_b`.", claim.UsesReplaced("a_b", by="c_d")),
        ("Replaced the remaining uses of `a_b`.", claim.UsesReplaced("a_b")),
        ("By default, `max_tries` is three.", claim.DefaultIs("max_tries", "3")),
        ("- `max_tries`: number of tries (default: 3)", claim.DefaultIs("max_tries", "3")),
        ("Roughly 60 lines across 3 files.", claim.DiffSize(files=3, lines=60, about=True)),
        ("No functional changes intended.", SAME),
        ("There are no logic or behavior changes.", SAME),
        ("Behaviour is unchanged.", SAME),
        ("This does not change behavior.", SAME),
        ("Splits the parser without changing its behaviour.", SAME),
        ("No behaviour change in `a.py`.", claim.SameBehaviour(("a.py",))),
        (
            "The `total()` function in `a.py` is unchanged, so it is safe.",
            claim.SymbolUnchanged("total()", "a.py"),
        ),
        ("I did not touch `total()`.", claim.SymbolUnchanged("total()")),
        ("No changes to `Cart.total`.", claim.SymbolUnchanged("Cart.total")),
        ("All calls to `a_b()` were replaced with `c_d()`.", claim.UsesReplaced("a_b()", by="c_d()")),
        ("Replaced `a_b` with `c_d` everywhere.", claim.UsesReplaced("a_b", by="c_d")),
        ("Migrated every caller of `a_b` to `c_d`.", claim.UsesReplaced("a_b", by="c_d")),
        ("- `a.py`: removed all `a_b` calls", claim.UsesReplaced("a_b", "a.py")),
        ("No remaining references to `a_b`.", claim.Unused("a_b")),
        ("`a_b` is no longer used anywhere.", claim.Unused("a_b")),
        ("`c_d` needs it. `a_b` has no other callers.", claim.Unused("a_b", ("c_d",))),
        ("`c_d` is the only caller of `a_b`.", claim.Unused("a_b", ("c_d",))),
        ("Adds a `--wait` flag (default: 30s).", claim.DefaultIs("--wait", "30 s")),
        ("`order` (`asc`|`desc`, default `desc`)", claim.DefaultIs("order", "desc")),
        ("The default for `mode` is `fast`.", claim.DefaultIs("mode", "fast")),
        ("`strict` now defaults to true when unset.", claim.DefaultIs("strict", "true")),
        ("`max_tries` is 5 by default.", claim.DefaultIs("max_tries", "5")),
        ("Left `total()` as is.", claim.SymbolUnchanged("total()")),
        ("`total()` stays the same.", claim.SymbolUnchanged("total()")),
        ("`a_b` is no longer used.", claim.Unused("a_b")),
        ("Replaced all uses of old_total with total.", claim.UsesReplaced("old_total")),
        ("Updated all call sites of `a_b` to use `c_d`.", claim.UsesReplaced("a_b", by="c_d")),
        ("Only a single file is changed.", claim.DiffSize(files=1)),
        ("Updated 5 files.", claim.DiffSize(files=5)),
        ("Removed about 200 lines.", claim.DiffSize(removed=200, about=True)),
        ("Total: 9 files, +3/-1", claim.DiffSize(files=9, added=3, removed=1)),
        ("Net diff: +16 / -352.", claim.DiffSize(added=16, removed=352)),
        ("This PR touches three files.", claim.DiffSize(files=3)),
        ("~1,200 lines changed across 4 files.", claim.DiffSize(files=4, lines=1200, about=True)),
    ],
)
def test_it_is_read(description, expected):
    assert [each.claim for each in read(description)] == [expected]


@pytest.mark.parametrize(
    "description",
    [
        "Rejects whitespace-only names.",
        "This is not formatting only.",
        "Adds a comment-only path.",
        "It should be formatting only.",
        "No behaviour change for existing users.",
        "The Windows behaviour is unchanged.",
        "The output of `total()` is unchanged.",
        "Updated all callers of `total()`.",
        "Replaced all uses of `a_b` in the parser.",
        "Tests: replaced all uses of `a_b`.",
        "Migrated all `f([a])` calls to `f(a)`.",
        "Nothing calls `a_b` with a list.",
        "`wait` defaults to 30 on Windows.",
        "Previously `wait` defaults to 30.",
        "The `size` of `Pool` defaults to 3.",
        "3 files changed in the parser.",
        "- `a.py`: 12 lines added",
        "3 added, 2 removed.",
        "Dropped the import, since `a_b` is unused.",
        "`wait` is 30 by default on Windows.",
        "Removed 20 lines of dead code.",
    ],
)
def test_it_is_not_read(description):
    assert read(description) == []
