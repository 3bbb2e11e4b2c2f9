from hypothesis import given, settings
from hypothesis import strategies as st
from pathspec import GitIgnoreSpec

from sayso.globs import is_valid, matcher

PIECES = ["a", "b.c", ".", "/", "*", "**", "?", "!", "[ab]", "\\a", " ", "#"]
PATTERNS = st.lists(st.sampled_from(PIECES), max_size=4).map("".join).filter(is_valid)
PATHS = ["a", "b", "b.c", "a/b.c", "b/a", "b/a/b", "ab.c", ".a", "b/!a", "a a", "#a"]


@settings(max_examples=300)
@given(st.lists(PATTERNS, max_size=3))
def test_passing_over_paths_by_their_words_changes_no_answer(patterns):
    in_full = GitIgnoreSpec.from_lines(patterns).match_file
    assert list(filter(matcher(patterns), PATHS)) == list(filter(in_full, PATHS))


def test_a_malformed_pattern_matches_nothing_and_spoils_no_other():
    assert not is_valid("a\\")
    assert list(filter(matcher(["a\\", "*.c"]), ["a", "a\\", "b.c"])) == ["b.c"]
