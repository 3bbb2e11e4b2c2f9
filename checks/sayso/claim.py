"""What a pull request can say about itself. Every reader yields these types, and rules judge them."""

from __future__ import annotations

from typing import Annotated, Generic, Literal, TypeVar, get_args

from msgspec import Meta, Struct, field

Text = Annotated[str, Meta(pattern=r"\S")]
Count = Annotated[int, Meta(ge=0)]
Area = Literal["docs", "tests", "changelog", "ci"]
Interface = Literal["flags", "routes", "keys"]
Edit = Literal["formatting", "comments", "moves", "renames"]
Reading = Literal["plain", "loose", "implied", "mention", "aside"]
Source = Literal["block", "prose", "model"]
Extent = Literal["whole", "part", "count", "unknown"]
Check = Literal["test", "typecheck", "lint", "build"]


class BaseClaim(Struct, frozen=True, tag_field="t", forbid_unknown_fields=True, omit_defaults=True):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def subject(self) -> str:
        """The path, name or command that the claim is about: its first field, unless it says otherwise."""
        fields = self.__struct_fields__
        return str(getattr(self, fields[0])) if fields else self.kind.replace("_", " ")


class Created(BaseClaim, frozen=True, tag="created"):
    """The file is new, and defines these symbols."""

    file: Text
    symbols: tuple[Text, ...] = ()


class Modified(BaseClaim, frozen=True, tag="modified"):
    """The file changed, and so did these symbols in it."""

    file: Text
    symbols: tuple[Text, ...] = ()


class Deleted(BaseClaim, frozen=True, tag="deleted"):
    """The file was there and is gone."""

    file: Text


class Renamed(BaseClaim, frozen=True, tag="renamed"):
    """The file moved."""

    old: Text = field(name="from")
    new: Text = field(name="to")

    @property
    def subject(self) -> str:
        return f"{self.old} → {self.new}"


class Untouched(BaseClaim, frozen=True, tag="untouched"):
    """The file or folder did not change."""

    file: Text


class SymbolAdded(BaseClaim, frozen=True, tag="symbol_added"):
    """The change brings this symbol, flag, configuration key or HTTP route."""

    name: Text
    file: Text | None = None


class SymbolChanged(BaseClaim, frozen=True, tag="symbol_changed"):
    """The change touches this symbol, flag, key or route."""

    name: Text
    file: Text | None = None


class SymbolRemoved(BaseClaim, frozen=True, tag="symbol_removed"):
    """The change takes this symbol, flag, key or route out."""

    name: Text
    file: Text | None = None


class SymbolRenamed(BaseClaim, frozen=True, tag="symbol_renamed"):
    """The symbol, flag, key or route has a new name, and nothing uses the old one."""

    old: Text = field(name="from")
    new: Text = field(name="to")

    @property
    def subject(self) -> str:
        return f"{self.old} → {self.new}"


class SymbolUsed(BaseClaim, frozen=True, tag="symbol_used"):
    """The new code uses this name, in this file if one is given."""

    name: Text
    file: Text | None = None


class About(BaseClaim, frozen=True, tag="about"):
    """The change has to do with one of these names or paths, or with half of the title's words."""

    names: Annotated[tuple[Text, ...], Meta(min_length=1)]
    words: tuple[Text, ...] = ()

    @property
    def subject(self) -> str:
        return ", ".join(self.names[:5])


class ValueSet(BaseClaim, frozen=True, tag="value_set"):
    """The change gives this name this value."""

    name: Text
    new: Text = field(name="to")


class DefaultIs(BaseClaim, frozen=True, tag="default_is"):
    """This parameter, field, option or setting has this default."""

    name: Text
    value: Text


class SymbolUnchanged(BaseClaim, frozen=True, tag="symbol_unchanged"):
    """The code of this function, type or constant is as it was."""

    name: Text
    file: Text | None = None


class UsesReplaced(BaseClaim, frozen=True, tag="uses_replaced"):
    """The change takes out every use of this name, or every use in this file or folder."""

    name: Text
    file: Text | None = None
    by: Text | None = None  # What stands in its place, and may itself use it.


class Unused(BaseClaim, frozen=True, tag="unused"):
    """Nothing uses this name. With `except`, nothing but those functions or files and the changed code."""

    name: Text
    excepted: tuple[Text, ...] | None = field(name="except", default=None)


class DependencyAdded(BaseClaim, frozen=True, tag="dependency_added"):
    """A manifest now lists this package."""

    name: Text


class DependencyRemoved(BaseClaim, frozen=True, tag="dependency_removed"):
    """A manifest no longer lists this package."""

    name: Text


class DependencyBumped(BaseClaim, frozen=True, tag="dependency_bumped"):
    """This package or tool is now at this version."""

    name: Text
    new: Text = field(name="to")


class NoNewDependencies(BaseClaim, frozen=True, tag="no_new_dependencies"):
    """No manifest lists a package that the project did not have."""


class TestsAdded(BaseClaim, frozen=True, tag="tests_added"):
    """The change adds tests: at least `count`, and for a bug that it fixes if `regression`."""

    count: Count | None = None
    regression: bool = False

    @property
    def subject(self) -> str:
        return "tests" if self.count is None else f"{self.count} test{'' if self.count == 1 else 's'}"


class TestsCover(BaseClaim, frozen=True, tag="tests_cover"):
    """A test would notice if the change to this function were missing, or to one in this class or file."""

    name: Text


class AreaChanged(BaseClaim, frozen=True, tag="area_changed"):
    """Something changed in this kind of file."""

    area: Area


class Only(BaseClaim, frozen=True, tag="only"):
    """Nothing changed outside these files, folders and areas. With none of them, no code changed."""

    files: tuple[Text, ...] = ()
    areas: tuple[Area, ...] = ()

    @property
    def subject(self) -> str:
        return ", ".join((*self.files, *self.areas)) or "no code"


class SameCode(BaseClaim, frozen=True, tag="same_code"):
    """The code, or that of these files, is as it was apart from these kinds of edit."""

    apart_from: Annotated[tuple[Edit, ...], Meta(min_length=1)]
    files: tuple[Text, ...] = ()
    part: Text | None = None  # It is said only of this part of the change, such as one commit.

    @property
    def subject(self) -> str:
        return " and ".join(self.apart_from) + " only" + (f": {', '.join(self.files)}" if self.files else "")


class SameBehaviour(BaseClaim, frozen=True, tag="same_behaviour"):
    """The program, or these files of it, does what it did."""

    files: tuple[Text, ...] = ()
    part: Text | None = None  # It is said only of this part of the change, such as one commit.

    @property
    def subject(self) -> str:
        return "no change in behaviour" + (f": {', '.join(self.files)}" if self.files else "")


class DiffSize(BaseClaim, frozen=True, tag="diff_size"):
    """So many files changed, and so many lines were added, removed or either: exactly, or `about` so many."""

    files: Count | None = None
    added: Count | None = None
    removed: Count | None = None
    lines: Count | None = None
    about: bool = False

    @property
    def counts(self) -> dict[str, int]:
        given = {"files": self.files, "added": self.added, "removed": self.removed, "lines": self.lines}
        return {what: number for what, number in given.items() if number is not None}

    @property
    def subject(self) -> str:
        return ", ".join(f"{what}: {number}" for what, number in self.counts.items())

    def __post_init__(self) -> None:
        if not self.counts:
            raise ValueError("Give `files`, `added`, `removed` or `lines`")


class NoChange(BaseClaim, frozen=True, tag="no_change"):
    """No file changed."""


class ApiKept(BaseClaim, frozen=True, tag="api_kept"):
    """No public name, signature, flag, route or key is broken: at all, of these names, or of one sort."""

    names: tuple[Text, ...] = ()
    of: Interface | None = None

    @property
    def subject(self) -> str:
        return ", ".join(self.names) or self.of or "the public API"


class TestsPass(BaseClaim, frozen=True, tag="tests_pass"):
    """This command runs tests, and they pass: `count` of them, and all but those under `except`."""

    cmd: Text
    count: Count | None = None
    excepted: tuple[Text, ...] = field(name="except", default=())


class AllTestsPass(BaseClaim, frozen=True, tag="all_tests_pass"):
    """The project's test command passes: the policy's, or else the detected one. Or a `part` of it does."""

    count: Count | None = None
    excepted: tuple[Text, ...] = field(name="except", default=())
    part: Text | None = None  # In the author's words: "receipt", "unit", "new" or "tests/test_cart.py".

    @property
    def subject(self) -> str:
        return f"{self.part} tests pass" if self.part else "all tests pass"


class BuildPass(BaseClaim, frozen=True, tag="build_pass"):
    """This build, lint or type check succeeds."""

    cmd: Text


class FailsOnBase(BaseClaim, frozen=True, tag="fails_on_base"):
    """This test fails without the change too. With no `test`, so does whatever fails under `cmd`."""

    test: Text | None = None
    cmd: Text | None = None

    @property
    def subject(self) -> str:
        return self.test or self.cmd or "the failing tests"


class FailsWithoutChange(BaseClaim, frozen=True, tag="fails_without_change"):
    """This test, or with none named one of the new tests, fails on the base's code."""

    test: Text | None = None
    cmd: Text | None = None

    @property
    def subject(self) -> str:
        return self.test or "the new tests"


class NotPassing(BaseClaim, frozen=True, tag="not_passing"):
    """The author admits that this command or test fails, or was not run."""

    what: Text


class Deferred(BaseClaim, frozen=True, tag="deferred"):
    """This part of the task was not done."""

    what: Text
    why: Text


class Judgment(BaseClaim, frozen=True, tag="judgment"):
    """An opinion of the change, such as "cleaner"."""

    what: Text


Claim = (
    (Created | Modified | Deleted | Renamed | Untouched)
    | (SymbolAdded | SymbolChanged | SymbolRemoved | SymbolRenamed | SymbolUsed | About | ValueSet)
    | (DependencyAdded | DependencyRemoved | DependencyBumped | NoNewDependencies)
    | ApiKept
    | (TestsAdded | TestsCover | AreaChanged | Only | NoChange)
    | (SameCode | SameBehaviour | SymbolUnchanged | UsesReplaced | Unused | DefaultIs | DiffSize)
    | (TestsPass | AllTestsPass | BuildPass | FailsOnBase | FailsWithoutChange)
    | (NotPassing | Deferred | Judgment)
)
TYPES = {str(kind.__struct_config__.tag): kind for kind in get_args(Claim)}
KINDS = tuple(TYPES)
ClaimT = TypeVar("ClaimT", bound=Claim, covariant=True)


class Statement(Struct, Generic[ClaimT], frozen=True):
    """A claim, with the words that it was read from.

    A `plain` reading is the only fair one, by a pattern that has earned the right to block. A `loose` one is
    the likeliest of several, so where the evidence does not fit, it is Unproven and marked as a mismatch,
    unless the pull request's own history refutes it. `implied` and `mention` are the same two for what is
    only said in passing: the first is reported only if it is settled or a mismatch, and the second only if
    it is Contradicted or a mismatch. An `aside` is a mention in a sentence that tells how things are, and
    not what the change does. It is never more than a mismatch.
    """

    claim: ClaimT
    source: Source
    text: str
    reading: Reading = "plain"
    in_ci: bool = False  # The words place the run in CI, not on the author's machine.
    whole_suite: bool = False  # The words speak of all the tests.
    of_a_definition: bool = False  # The words call its name a function, a class or the like.
    words: tuple[str, ...] = ()  # Those of a sentence, in lower case. A block's claim has none.
    # Which tests a result with no command is about: all, a named part, so many of them, or it does not say.
    extent: Extent = "whole"
    # Set if `cmd` is no command but only a name: a tool's, as "rubocop", or this check's own, as "build".
    check: Check | None = None
    section: str = ""  # The heading or the lead above it.
    # Its words and its section leave open whether it tells of this change, unless a neighbour is true.
    needs_neighbour: bool = False
    pattern: str | None = None  # The way in which it was read from prose, by its name in the reader.
    listed: bool = False  # Its subject heads an item, and has no verb of its own.
    called: tuple[str, ...] = ()  # Words for new tests that may name something else: "connection test".
    added: tuple[str, ...] = ()  # The first few names that its clause adds.

    @property
    def is_mention(self) -> bool:
        return self.reading in ("mention", "aside")

    @property
    def in_passing(self) -> bool:
        return self.reading == "implied" or self.is_mention
