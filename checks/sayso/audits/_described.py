"""Whether a name belongs to the work that the description is about, though it is not spelled out there."""

from __future__ import annotations

import re

from sayso.description import Description
from sayso.evidence.change.spelling import pieces

# These are in so many names, and so many descriptions, that to share one shows nothing.
_GENERAL = frozenset(
    """
    action add all and any app are build can change check client code com common config core data default
    does error file fix for from get github has index init internal into java lib main mod new node non not
    only org package pkg pull python request return run sdk set shared should source spec src support test
    that the this type update use util value when with without work workflow
    """.split()  # noqa: SIM905
)
_PLURAL = re.compile(r"(?<=\w\w[^s])s$")
_ENDINGS = ("", "s", "ses")  # "alias" has lost its last letter as if it were a plural.
_SHORTEST = 3  # Letters.


def own_words(name: str) -> set[str]:
    """The words that tell a name from others, in the singular: "gift" and "card" of `test_gift_cards`."""
    words = {_PLURAL.sub("", word) for word in {*pieces(name)} - _GENERAL}
    return {word for word in words - _GENERAL if len(word) >= _SHORTEST and word.isalpha()}


def described_words(name: str, description: Description) -> set[str]:
    """Those of its own words that the description has too."""
    return {
        word for word in own_words(name) if any(map(description.mentions, (word + end for end in _ENDINGS)))
    }


def is_described_whole(name: str, description: Description) -> bool:
    """The description has every word of its own: "AWS" for `aws-config`."""
    words = own_words(re.split("[/:]", name)[-1])
    return bool(words) and words <= described_words(name, description)
