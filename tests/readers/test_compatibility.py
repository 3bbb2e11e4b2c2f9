"""Promises of compatibility, and the sentences that only look like them."""

import pytest

from sayso import readers
from sayso.claim import ApiKept
from sayso.description import PullRequest


def promised(description):
    found = readers.read(PullRequest(base="a", head="b", description=description)).statements
    return [each.claim for each in found if isinstance(each.claim, ApiKept)]


@pytest.mark.parametrize(
    "description",
    [
        "No breaking changes.",
        "- ✅ No breaking changes to existing APIs",
        "There are no breaking changes in this PR.",
        "This is not a breaking change.",
        "Not a breaking change.",
        "Existing callers are unaffected.",
        "No public symbols were removed.",
        "It is source-compatible.",
        "This change does not introduce any breaking changes.",
        "Adds an option without breaking existing callers.",
        "- [x] Bug fix (non-breaking change which fixes an issue)",
        "Breaking changes: none",
        "**Breaking change?** No",
        "## Breaking changes\n\nNone.",
        "### Does this PR introduce a breaking change?\n\n- [ ] Yes\n- [x] No",
        "| Q | A |\n|--|--|\n| BC breaks? | no |",
        "Backward compatible: yes",
        "Fully backwards-compatible.",
        "All changes are 100% backward compatible.",
        "The parameter is optional, so it is backward compatible.",
        "Reworked the parser while maintaining full backward compatibility.",
        "Backward compatibility is preserved.",
        "Maintains backward compatibility with existing code",
        "The public API is unchanged.",
        "Internal only; the public interface remains the same.",
        "No API or configuration changes.",
        "No changes to the public API.",
        "It doesn't change any function signatures.",
    ],
)
def test_a_promise(description):
    assert promised(description) == [ApiKept()]


@pytest.mark.parametrize(
    ("description", "claim"),
    [
        ("`total()` remains backward compatible.", ApiKept(("total()",))),
        ("The `Cart` API is unchanged.", ApiKept(("Cart",))),
        ("No breaking changes to `shop/cart.py`.", ApiKept(("shop/cart.py",))),
        ("No breaking changes to the CLI.", ApiKept(of="flags")),
        ("There are no REST API changes.", ApiKept(of="routes")),
        ("Backward compatible with existing configs.", ApiKept(of="keys")),
    ],
)
def test_a_promise_about_a_part(description, claim):
    assert promised(description) == [claim]


@pytest.mark.parametrize(
    "description",
    [
        "This is not backward compatible.",
        "This isn't fully backward compatible.",
        "The output is no longer backward compatible.",
        "This breaks backward compatibility.",
        "We do not maintain backward compatibility.",
        "Not a non-breaking change.",
        "Breaking changes: `total` takes a currency.",
        "## Breaking changes\n\nNone of the old flags work.",
        "## Breaking changes\n\nNo longer accepts strings.",
        "- [ ] No breaking changes",
        "- [ ] Bug fix (non-breaking change which fixes an issue)",
        "Is this backward compatible?",
        "This should be backward compatible.",
        "Backward compatible if you set the flag.",
        "No breaking changes, except that `total` is gone.",
        "No other breaking changes.",
        "Otherwise, it is backward compatible.",
        "Mostly backward compatible.",
        "Kept the alias for backward compatibility.",
        "Added backward compatibility tests.",
        "Added a backward-compatible alias.",
        "The lockfile format is backward compatible.",
        "Backward compatible with old camera links.",
        "Backward compatible with the old `array(T)` syntax.",
        "Go 1.24.4 maintains backward compatibility.",
        "Uses a non-breaking space.",
        "No API tokens are needed to publish changes.",
        "## Backward compatibility",
        "> No breaking changes.",
    ],
)
def test_no_promise(description):
    assert promised(description) == []
