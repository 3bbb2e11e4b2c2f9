"""Facts about a pull request, fetched lazily and once. Rules and audits learn nothing any other way."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import TYPE_CHECKING

from sayso.evidence.change import limits
from sayso.evidence.change.api import PublicApi
from sayso.evidence.change.diff import Change, Diff
from sayso.evidence.change.generated import tool_written
from sayso.evidence.change.history import History
from sayso.evidence.change.landed import Landed, landed_parent
from sayso.evidence.change.lexing import Lexers
from sayso.evidence.change.limits import NotParsed
from sayso.evidence.change.manifests import Difference, differences
from sayso.evidence.change.outlines import Outlines
from sayso.evidence.change.sightings import Sightings
from sayso.evidence.change.spelling import is_distinct
from sayso.evidence.change.tree import Tree
from sayso.evidence.proof.facts import Experiments
from sayso.evidence.runs import Runs
from sayso.evidence.transcripts import Transcripts
from sayso.evidence.transcripts.committed import in_folders, is_side_file
from sayso.git import Git
from sayso.globs import matcher
from sayso.languages import Outline, language_of
from sayso.policy import Policy

if TYPE_CHECKING:
    from sayso.evidence.proof.proving import Proving
    from sayso.evidence.proof.subjects import Subject


class Evidence:
    def __init__(
        self, git: Git, diff: Diff, policy: Policy, runs: Runs, transcripts: Transcripts, base_tip: str
    ) -> None:
        self._git = git
        self._base_tip = base_tip
        self.diff = diff
        self.base = Tree(git, diff.base)
        self.head = Tree(git, diff.head)
        self.policy = policy
        self.runs = runs
        self.transcripts = transcripts
        # No part refers back to this object, so all that was read is freed as soon as a check ends.
        self.is_log = is_log = _log_test(diff, policy, transcripts)
        generated = tool_written(diff, self.base)
        # Lockfiles, generated code and the agent's log: nobody declares these, and they show no claim.
        self.tool_written: Callable[[Change], bool] = lambda change: is_log(change) or generated(change)
        self.history = History(git, diff.base, diff.head)
        self.sightings = Sightings(diff, self.tool_written)
        self._foreseen: list[str] = []
        self._outlines = Outlines()
        self.lexers = Lexers()
        self.unparsed: dict[str, str] = {}  # Why, for each file that was past a limit on parsing.

    @cached_property
    def landed(self) -> Landed | None:
        """The squash-merged parent whose changes the diff still shows, if there is one."""
        return landed_parent(self._git, self.diff, self._base_tip)

    @property
    def own(self) -> Evidence:
        """The same for the commits after that parent's."""
        return self._after_landed or self

    @cached_property
    def _after_landed(self) -> Evidence | None:
        if not self.landed:
            return None
        diff = Diff(self._git, self.landed.commit, self.diff.head)
        return Evidence(self._git, diff, self.policy, self.runs, self.transcripts, diff.base)

    @property
    def answerable(self) -> Evidence:
        """What the author answers for. A parent that landed exactly had a check of its own."""
        return self.own if self.landed and self.landed.exact else self

    def outline(self, path: str, text: str | None) -> Outline | None:
        """The syntax of one version of a file; None if it is unreadable or in no language that we parse.

        Raises `NotParsed` past a limit, which makes a claim Unproven. An audit goes on to its next file.
        """
        try:
            return None if text is None else self._outlines.get(path, text)
        except NotParsed as error:
            self.unparsed[path] = error.why
            raise

    def foresee(self, words: Iterable[str]) -> None:
        """Words that may be searched for. One pass over the tree finds them all."""
        self._foreseen = self.own._foreseen = list(dict.fromkeys(words))

    def search(self, word: str, also: Iterable[str] = ()) -> list[str] | None:
        """The files of the head with this whole word; None if that is not known. `also` share the pass."""
        others = (other for other in self._foreseen if is_distinct(other) and not self.sightings.after(other))
        return self.head.search(word, also=chain(also, others))

    @cached_property
    def audited(self) -> list[Change]:
        """The changes that audits look at: all but those under the policy's `ignore_paths`."""
        return [c for c in self.diff.changes if not (self.ignores(c.path) and self.ignores(c.old_path))]

    @cached_property
    def searched(self) -> list[Change]:
        """Those of them whose every new line an audit may search. The rest are noted as `unparsed`."""
        left_out = (each.path for each in self.audited if each in self._unsearched)
        self.unparsed |= dict.fromkeys(left_out, limits.not_searched())
        return [each for each in self.audited if each not in self._unsearched]

    @cached_property
    def _unsearched(self) -> set[Change]:
        """The source files past the limit. The smallest changes come first, so that the fewest are."""
        sources = (c for c in self.diff.changes if language_of(c.path) and not self.tool_written(c))
        sizes = {each: lines.size for each in sources if (lines := self.diff.lines(each))}
        in_order = sorted(sizes, key=sizes.__getitem__)
        fitting = bisect_right(list(accumulate(sizes[each] for each in in_order)), limits.MAX_SEARCHED)
        return set(in_order[min(fitting, limits.MAX_SEARCHED_FILES) :])

    @cached_property
    def experiments(self) -> Experiments | None:
        """What the tests did with each changed function undone. None where nothing ran."""
        if not self.policy.proof.enabled:
            return None
        sources = self.runs.sources
        if not sources.reruns and not sources.coverage.names:
            return None
        return self._proof.experiments()

    @property
    def subjects(self) -> Sequence[Subject]:
        """The functions and constants that the change adds or edits."""
        return self._proof.subjects

    @cached_property
    def _proof(self) -> Proving:
        from sayso.evidence.proof.proving import Proving  # Most checks run nothing.

        paths = (each.path for each in self.answerable.audited if not self.tool_written(each))
        changes = [self.diff.by_path[path] for path in paths if path in self.diff.by_path]
        return Proving(self.runs, self.diff, changes, self.policy)

    @cached_property
    def api(self) -> PublicApi:
        return PublicApi(
            self.diff, self.base, self.head, self._outlines.get, self.tool_written, self._unsearched
        )

    @cached_property
    def dependencies(self) -> tuple[list[Difference], list[Change]]:
        return differences(self.diff)

    @cached_property
    def ignores(self) -> Callable[[str], bool]:
        return matcher(self.policy.ignore_paths)


def _log_test(diff: Diff, policy: Policy, transcripts: Transcripts) -> Callable[[Change], bool]:
    """Tells a committed log, and what agents keep beside one."""
    paths = in_folders(diff, policy.transcripts.paths)
    return lambda each: each.path in paths and (is_side_file(each.path) or transcripts.is_log(each.path))
