"""The reader's own words, in any order, never make it fail."""

import re

from hypothesis import example, given, settings
from hypothesis import strategies as st

from sayso import audits, readers
from sayso.description import PullRequest
from sayso.readers.prose.patterns import PATTERNS

WORDS = sorted({word for each in PATTERNS.values() for word in re.findall(r"`[^`]+`|\w+|\S", each.example)})
LEADS = [
    "",
    "## Testing\n",
    "## Changes\n",
    "All pass:\n",
    "Ran:\n",
    "New files:\n",
    "| a | result |\n|-|-|\n",
]
LINES = st.builds(
    lambda marker, words: marker + " ".join(words),
    st.sampled_from(["", "- ", "  - ", "- [x] ", "### ", "| "]),
    st.lists(st.sampled_from([*WORDS, "|", ";", "—", "✅"]), min_size=1, max_size=9),
)


@settings(max_examples=500, deadline=None)
@given(lead=st.sampled_from(LEADS), lines=st.lists(LINES, min_size=1, max_size=3))
@example(lead="All pass:\n", lines=["- [x] |"])
@example(lead="### —\n", lines=["- `pytest`"])
def test_every_claim_quotes_some_words(lead, lines):
    pull = PullRequest(base="a", head="b", description=lead + "\n".join(lines))
    assert all(each.text for each in readers.read(pull, audits.WORDINGS).statements)
