"""The words that the prose reader knows. The grammar is elsewhere and names none of its own."""

from __future__ import annotations

import re
from typing import Literal

from sayso.claim import Area

Action = Literal[
    "add", "change", "fix", "remove", "rename", "move", "replace", "use", "set", "bump", "other", "unknown"
]
Form = Literal["base", "third", "past"]


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _nouns(text: str) -> frozenset[str]:
    return frozenset(form for noun in text.split() for form in (noun, _with_s(noun)))


def phrases(text: str) -> re.Pattern[str]:
    """Patterns with a comma and a space between them, each matched as whole words in lower-case text."""
    return re.compile(rf"\b(?:{' '.join(text.split()).replace(' |', '|').replace(', ', '|')})\b")


def _with_s(word: str) -> str:
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")


def _pasts(verb: str) -> tuple[str, ...]:
    """Every regular spelling. The wrong ones are no words, so they never match."""
    return (verb.removesuffix("e") + "ed", verb + verb[-1] + "ed", verb[:-1] + "ied")


# Verbs

_ACTIONS: dict[Action, str] = {
    "add": "add create introduce implement define write",
    "change": """format reformat
        update modify change edit refactor rewrite rework revise adjust tweak extend expand enhance
        improve simplify harden tighten patch clean cleanup tidy restructure touch overhaul correct convert
        clarify""",
    "fix": "fix resolve address repair",
    "remove": "remove delete drop eliminate",
    "rename": "rename",
    "move": "move relocate",
    "replace": "replace swap",
    "use": "use call import expose export extract register wire hook",
    "set": "set raise increase lower reduce decrease",
    "bump": "bump upgrade downgrade pin",
    "other": """regenerate refresh make ensure handle enable disable allow prevent guard gate skip
        document migrate switch split consolidate centralize unify wrap pass thread route validate
        normalize restore deprecate mark avoid stop apply align cover configure teach port accept check
        read return emit gain""",
}
_IRREGULAR = {"write": "wrote written", "rewrite": "rewrote rewritten", "make": "made", "teach": "taught"}
VERBS: dict[str, tuple[Action, Form]] = {}
for _action, _verbs in _ACTIONS.items():
    for _verb in _verbs.split():
        VERBS |= dict.fromkeys((*_pasts(_verb), *_IRREGULAR.get(_verb, "").split()), (_action, "past"))
        VERBS |= {_verb: (_action, "base"), _with_s(_verb): (_action, "third")}


def action_of(word: str) -> Action | None:
    return VERBS[word][0] if word in VERBS else None


EDITS: tuple[Action, ...] = ("add", "change", "remove", "rename", "move", "replace", "bump")
PAST = frozenset(verb for verb, (_, form) in VERBS.items() if form == "past")
# In the present tense, a program can be the one that does these to a file, but hardly those to its own code.
RUNTIME = word_set(
    "creates writes removes deletes drops moves renames cleans touches regenerates patches edits"
)
# What these do "in" a file may be to look at it.
_READS = tuple(word_set("use check read accept return emit valid handl allow skip writ wrot"))
READING = frozenset(verb for verb in VERBS if verb.startswith(_READS))
REMOVING = frozenset(verb for verb in VERBS if action_of(verb) == "remove")
SUPERSEDING = REMOVING | word_set("previously formerly")
REMADE = word_set("regenerated refreshed")
EXTRACTING = frozenset(verb for verb in VERBS if verb.startswith("extract"))
AUTHORS_OWN = word_set("introduces implements refactors bumps")
# A page can document "the `depends` key in `plugin.lua`" and leave that file alone.
DOCUMENTING = frozenset(verb for verb in VERBS if verb.startswith("document"))

AUTHORS = (("i",), ("we",), ("i've",), ("we've",))
THIS_CHANGE = tuple(
    (determiner, *noun.split())
    for determiner in ("this", "the")
    for noun in ("pr", "pull request", "change", "commit", "patch", "fix", "mr")
)
PRONOUNS = (("this",), ("it",))
ADVERBS = word_set("also additionally finally then only just simply further first have has successfully")
OPENINGS = word_set(
    "to for in as so with"
)  # They open words that give the purpose of what follows the comma.
# Verbs that make no claim, and that no ending gives away.
IDLE = word_set(
    "keep kept leave left run ran rerun reran point put built rebuilt took got found saw retain preserve"
)
UNDONE = word_set("need tried considered planned intended wanted attempted noticed realized realised")
PARTICLES = word_set("up out")
ENDINGS = word_set(". ! entirely completely altogether accordingly too")  # No part of the phrase before them.
PASSIVE = word_set("was were been is are")
REWORKED = word_set("extracted refactored consolidated centralized")  # No program does these.
BARE_PASSIVE = word_set("updated renamed")
FINITE = PASSIVE | word_set("will should would can must has have does do did pass passed")
ADJECTIVES = word_set("existing missing remaining corresponding dangling failing matching underlying")
VALUE_WORDS = word_set("true false null none nil version latest new existing")
DETERMINERS = word_set("a an the some all both its their our")
CONJUNCTIONS = word_set("and , + / & plus")
PREPOSITIONS = word_set(
    "in into to from for with on at of under inside within across between by via as through around → per"
)
# What follows one of these is about something else: a reason, a model, an alternative or a behaviour.
SUBORDINATORS = word_set(
    """that's
    that which who whose where when whenever while so because since if unless until before after but or
    like than rather instead without not no never using matching mirroring following covering verifying
    testing showing explaining describing documenting containing including allowing ensuring based similar
    such except excluding"""
)
SEPARATORS = word_set(": ; — |")

# Nouns

FILE_NOUNS = _nouns(
    """file folder directory dir script module page workflow doc document guide migration fixture notebook
    example test suite spec component helper utility template"""
)
SYMBOL_NOUNS = _nouns(
    """function method helper class struct enum trait interface type constant variable var field property
    prop parameter param argument arg option flag setting key attribute hook component macro decorator
    variant endpoint route command subcommand util utility wrapper handler adapter state test case table
    column boolean api alias exception fixture tool story query label secret job step task target rule
    event metric atom guard predicate module service manager factory provider input"""
)
SYMBOL_PLURALS = frozenset(map(_with_s, SYMBOL_NOUNS))
# Only these make a name of a capitalised word without backticks: "a GitHub token" is none.
CODE_NOUNS = word_set("class component function helper interface struct enum trait method")
OWN_NOUNS = CODE_NOUNS | word_set("guard predicate hook constant utility module adapter test")
PRODUCTS = word_set(
    "node.js next.js nuxt.js vue.js react.js express.js chart.js three.js d3.js pdf.js highlight.js"
)
DEPENDENCY_NOUNS = _nouns("dependency dep devdependency dev-dependency package crate gem library")
BEFORE_A_NAME = DETERMINERS | ADJECTIVES | FILE_NOUNS | SYMBOL_NOUNS | word_set("new old unused obsolete")
BEFORE_A_VERB = word_set("now still already")
OF_A_VERSION = _nouns("version default minimum resolution override constraint requirement pin")
COSMETICS = _nouns("comment docstring whitespace")
LAYOUT = word_set("formatting alignment reformat")  # Cosmetic too, unless they are what is added.
DIAGNOSTICS = _nouns("warning lint advisory")
DOCUMENT_PARTS = _nouns("section subsection paragraph block note table")
TEST_NOUNS = _nouns("test spec testcase")
OF_NEW_TESTS = word_set("cover new added gains covers covering asserts verifies")
ABOUT_CODE = TEST_NOUNS | _nouns(
    "doc documentation description stub duplicate copy"
)  # They stand apart from their subject.
TEST_SUFFIXES = _nouns("case suite coverage file")
CI_NOUNS = _nouns("ci workflow pipeline job matrix nightly")
TEST_KINDS = word_set("regression unit integration e2e end-to-end")
NO_SUITE = word_set("performance perf benchmark load stress smoke fuzz")  # Such "tests" are often scripts.
# After these, "to `x.md`" or "in `x.toml`" names what is pointed at or read, not what is edited.
POINTERS = _nouns(
    """link reference pointer path symlink redirect support fallback access ability handling parsing
    detection call cross-link cross-reference output logging"""
)
OUTPUTS = word_set("generated emitted resulting output built your user's users' their")  # Not files of ours.
AREAS: dict[str, Area] = {
    **dict.fromkeys(word_set("docs doc documentation readme docstrings comments comment"), "docs"),
    **dict.fromkeys(word_set("tests test specs testing"), "tests"),
    **dict.fromkeys(word_set("changelog changeset"), "changelog"),
    **dict.fromkeys(word_set("ci workflow workflows"), "ci"),
}
_NUMERALS = "one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: value for value, word in enumerate(_NUMERALS.split(), 1)}
UNITS = _nouns(
    "ms millisecond second sec minute min hour day week byte kb kib mb mib gb gib px percent % k s"
)

# Sentences

REVIEW = phrases("(review|reviewer) (feedback|comments?), per review")
# The sentence is about another time, another change or a possibility.
ELSEWHERE = phrases(
    rf"""[\w-]+@[0-9a-f]{{7}}\w*, (earlier|first|initial|original) (approach|implementation|attempt
    |version|draft), before merg\w+,
    follow[- ]?ups?(?! to), (i|we) (first|initially|originally) \w+ed,
    (then|later) (removed|dropped) (it|them), at first(?! \w), backed (it |them |that )?out,
    but (rolled (it|them|that) back|undid),
    (separate|later|future|another|next|previous|earlier|prior|stacked|parent|companion) (prs?|pull
    requests?|changes?|commits?|revisions?|versions?|iterations?|attempts?|rounds?), revert(s|ed)?,
    (not|never) (committed|included|checked in|tracked), locally only, temporarily,
    (added|introduced|done|landed|merged|removed|fixed|made|is|are) (in|by|via) (pr )?#\d+, todo,
    {REVIEW.pattern}, by @[\w-]+ in,
    if (applicable|needed|necessary|appropriate), n/a, ^once this (pr )?(lands|merges|is merged),
    (see|are) (two|three|several|a few) (options|alternatives)(?=:$)"""
)
# It may not have come to anything.
AS_NEEDED = phrases("(where|as) (applicable|needed|necessary|appropriate)")
A_FIX = re.compile(r"(\W*\[[^\]]*\])*\W*(fix|bug)")  # In a title.
DEPENDING = phrases("(depends?|rel(y|ies)) on, requires?, needs?")
UPGRADE = re.compile(r"\b(bump|upgrade|update)\w* .*\b(to|from) [v^~]?\d")  # In a title.
A_RELEASE = re.compile(  # In a title: a word for it and a version, or no more than a package and its version.
    r"^\W*(\w+(\S*): )?(version packages|v?\d\S* release$|(\S+[ @])?v?\d+\.\d+\.\d\S*$"
    r"|((prepare|cut)( for)? )?(release|freeze|publish|bump( version)? to)\W+(\S+[ @])?v?\d+\.\d)"
)
# The rest of the sentence is.
ASIDES = word_set("previously originally initially upstream temporary")
# Names after one of these are what the change does not have.
DENYING = word_set(
    "not no never without don't doesn't didn't isn't wasn't won't can't cannot earlier previous"
)
DISTANCING = (
    ASIDES
    | DENYING
    | word_set(
        """instead rather than old former formerly legacy was were had
    would could should might will may if e.g. like unlike vs vs. versus considered tried avoid avoids avoided
    merged collapsed inlined folded dead stale
    except excluding skipped unused moving removing deleting dropping renaming replacing"""
    )
)
AVERTING = word_set("prevent prevents preventing")
NOT_NEW = DISTANCING | word_set("existing still")
TAKES_AWAY = phrases(r"remov\w+, delet\w+, drop\w*, gone, replac\w+, renam\w+, dead, old, no longer")
# In "added tests for these files:", the files are what the work is about.
REGARDING = word_set("for of on against covering cover covers from with by")
# Files after one of these are a model or a source.
CITING = word_set(
    """see match matches matching mirror mirrors mirroring follow follows following same similar consistent
    existing already pattern used defined declared listed described specified found from align aligns
    aligned unifies reuse reuses as that which because since so when where link links point points reference
    references per analogous prescribes"""
)
# These cite only their own object, so "from 1.2 to 1.3 in `go.mod`" still says where the work was done.
CITING_BRIEFLY = POINTERS | word_set("from as existing same")
GONE = word_set(
    """rename removal deprecated excluded ignored omitted was were removed deleted dropped renamed replaced
    gone longer →"""
)
# The things in such a sentence need not be there any more.
SAID_GONE = phrases(
    r"""(is|are|was|were|been) (\w+ )?(removed|deleted|dropped|gone|omitted|replaced|merged|folded|inlined
    |consolidated)"""
)
UNTOUCHED_NOTES = word_set(
    """no not unchanged untouched already still keep keeps kept retain retains left same none
    intentionally verified checked reviewed reference will missing skipped doesn't needs inherits benefits
    audited inspected examined searched consulted absent ok fine"""
)
LEFT_ALONE = phrases(
    r"""(does not|doesn't) exist, no (changes?|edits?) (needed|required|necessary), (fine|correct) as[- ]is,
    (?<=[:—] )read only, (?<=[,:—] )for (context|reference),
    (it|file) (is|was|stays) (left )?(untouched|unchanged|alone)"""
)
# A note on a file that opens so tells of a plan, of a run or of no work.
NO_EDIT = re.compile(
    r"(nothing|never|cannot|can't|should|would|could|might|to be|unaffected|deferred|out of scope)\b"
    r"|(all )?(\d+ (/ \d+ )?)?(tests )?(pass(es|ed|ing)?|clean|green)( \W|$)"
)
WITHDRAWN = phrases(
    r"""(not|never|\w+n't) (keep|commit|include|push|check) (it|them),
    (removed|dropped|deleted) (it|them)(?! from),
    took (it|them) (back )?out, (since|later) (removed|dropped|deleted)(?= ?[).,]|$),
    (since|later) (renamed|moved) to"""
)
OPEN_MARKS = word_set("⏳ ❌ 🚧 ⬜ ☐ 🔲")  # They stand for a box that is not ticked.
NOT_YET = re.compile(r"(\((pending|planned|in progress|not yet( \w+)?)\)|_ to (follow|come))\.?$")
AFTERTHOUGHTS = word_set("edit update")  # Before a colon.
# A list under one of these has the changes of another project, or those that are yet to be made.
NOT_OURS = phrases(
    r"(in|from|of) \w+ (\w+ )?(library|release|dependency), changes (from|needed|required), (in|\w+/\S+) #\d+"
)
# A line that ends in one of these is followed by what something does.
OPENS_BEHAVIOUR = word_set("that which will now it to by can should when e.g. like as")
MODALS = phrases(r"would, could, should, might, will, we can, \w+'ll, (going|plan|intend|want) to, let me")
ABOUT_TESTS = re.compile(r"^\W*tests?\b|\bcoverage\b|^\W*(\w+(\S*): )?(add|fix)\w* ([\w-]+ ){0,3}tests?\b")
ABOUT_DOCS = re.compile(r"^\W*doc(s|ument\w*)?\b")  # In a title.
NUMBERED_WORK = re.compile(r"(?i)(?<!issue )(?<!fixes )(?<!closes )(?<!resolves )(?<!for )#\d+\b")
LINKED_WORK = re.compile(r"https?://\S{1,200}/(?:pull|actions/runs)/\d")
LINKED_COMMIT = re.compile(r"https?://\S{1,200}/(?:commits?|changes)/[0-9a-f]{7}")
NOT_HERE = phrases(
    r"""(as an?|repo(sitory)?|org\w*) ([\w-]+ ){0,2}(secrets?|settings), _ secret, your, you (want|need),
    _ (\w+ )?by hand, in the (\w+ )?(dashboard|console), on (github|main|master)(?! \w+s\b),
    in (the|our) [\w-]+ repo(sitory)?, not part of this, not in (the|this) repo(sitory)?,
    then (deleted|removed|dropped)"""
)
TO_TRY = phrases("to (reproduce|check (this|it)|verify (this|it|the fix))")
ORDERS = phrases("(users?|you|consumers?|callers?) (must|should|need|have to)")  # Above a list.
AT_ANOTHER_TIME = phrases("_ (after|when|once|if|later|next|on (every|each))")
FAULTS = phrases(
    r"""fail(s|ed|ing)?(?! without), crash(es|ed)?, caus(es|ed|ing), broke, panic(s|ked)?, threw, rejects,
    flagged"""
)
# The name that follows is in the change, whatever the words before these tell of how things were.
BRINGING = re.compile(
    r"(?:(?:(?:\bso|,) |\b(?:i|we)(?:'ve| have)? (?:also )?)(?:added|introduced|created|wrote)"
    r"|\bnow (?:calls|uses)"
    r"|\bin favou?r of|\b(?:replace[sd]?\b.* (?:with|by)|swap(?:s|ped)? .* (?:with|for)))"
    r"(?: (?:an?|the|new))*$"
)
UNAFFECTED = phrases("unaffected, unchanged, untouched, still, existing, already, remains?")
# A sentence that opens so has files that were not edited. So has a list under "Files searched".
NO_WORK = phrases(
    r"""(re-?)?ran(?! into), grepped, searched, inspected, examined, audited, reviewed, looked at, consulted,
    kept, retained, preserved, (could not|couldn't) find"""
)
COMPILER_LINE = re.compile(r"\S+:\d+:\d+: ")
NO_WORK_LEAD = re.compile(rf"(^\W*|\b(i|we|files?|places) ){NO_WORK.pattern}")
# A list under one of these has what was looked at or is concerned, changed or not.
SURVEYED = phrases(
    r"""audit\w*, affect\w+, impacted, inspect\w+, search\w+, scann\w+, examin\w+, review\w+, checked, kept,
    missing, relevant, involved, inventory, findings?, found, needs?, requires?, looked at, consulted,
    explored, analy[sz]ed, investigated, preserved, retained, executed, (files?|i|we) (read|ran|run)"""
)
UNCERTAIN = phrases(
    r"""should, will, would, might, may, could, must, once, if, when, until, unless, whether, expect(s|ed)?
    to, hopefully, needs? to, to (verify|test|run|confirm|check|ensure), make sure, please, pending, can"""
)
EXCEPTING = phrases("except, apart from, other than, aside from, besides, excluding")
JUDGMENTS = phrases(
    r"""cleaner, clearer, simpler, safer, nicer, neater, tidier, (more|less) (readable|maintainable|robust
    |reliable|consistent|idiomatic|efficient|intuitive|elegant|secure|resilient|flexible|brittle|confusing),
    (easier|faster|harder|quicker) to (read|understand|maintain|follow|extend|reason|use|review),
    (better|improv\w+) (code )?(readability|maintainability|clarity|ux|user
    experience|quality|organization), production[- ]ready, (low|minimal|no)[- ]risk, best practices?,
    well[- ]tested"""
)

# Sections, by heading or by the line that leads into a list

EXCLUDED = phrases(
    r"""out[- ]of[- ]scope, not (in|included|changed|modified|done|covered|addressed|part|touched),
    (does not|doesn['’]t) (do|include), what(['’]s| is) left, non-?goals?,
    future, follow[- ]?ups?, next, to[- ]?dos?, roadmap, remaining, deferred, later, alternatives?, rejected,
    (suggested|recommended|planned|pending|possible|potential) (\w+ )?(changes|fixes|improvements|work),
    recommendations, ^optional$,
    ^((commit|branch|pr) )?history$, (won't|didn't) \w+, tried, attempts, considered, options, original,
    prompt, related, references?, see also, examples?, usage, how to,
    repro\w*, steps, scenario, migration (guide|notes?|path), upgrading, re-\w+ing, stripped, for (the
    )?(humans?|reviewers?), summary by, release notes, previous\w*, revisions?, feedback, review (\w+
    )?(rounds?|fixes|comments|notes|churn), decision log, known (issues|limitations), unchanged, stays, left
    (alone|out), untouched, stack, setup, (after|post|before)[- ]merg\w+, rollout, deploy\w*,
    implementation plan, transcript, commits, what['’]?s new in,
    v?\d+\.\d+[.\d]* (specific|highlights|changes)"""
)
BACKGROUND = phrases(
    r"""problems?, background, motivation, why, context, (root )?cause, before, issues?, bug, risks?,
    impact, analysis, rationale, investigation, (current|old|new|expected) behaviou?r, how it works,
    benefits, upstream, spot[- ]checks?, check-?list, user-facing, compatibility, notes?"""
)
TESTING = phrases(
    r"test(s|ing|ed)?( plan)?, validat(ion|ed), verif(ication|ied), checks, qa, commands run, ran, results"
)
CHANGES = phrases(
    r"changes?, changed, summary, solution, fix(es)?, implementation, files?, this (pr|pull request), what"
)
ACCOUNT = phrases(f"{CHANGES.pattern}, description, overview, details, modified, modifications, updates?")
# A heading with no other words than these can only be above the change's own work.
PLAIN_HEADING = word_set(
    """change changes changed modified modifications updated updates summary solution fix fixes implementation
    description overview details file files code key main made major technical proposed specific core what
    what's describe list your included brief how this these
    following pr pull request does do did the of in to and i we it was were is are"""
)
# All that follows this line has been withdrawn, whatever its headings.
OLD_DESCRIPTION = re.compile(r"(?i)\W*(old|original|previous|outdated) (pr )?description( below)?\W*")
# A comment that opens another author's text. It runs to the comment that closes it, or to the end.
BOT_START = re.compile(
    r"(?i)^\s*(cursor_summary|this is an auto-generated|start copilot (coding agent tips|original prompt)"
    r"|greptile_comment|ellipsis_hidden|reviewable:start|\S*(footer|attribution|entry|badge)\W?_?(start|begin))"
)
BOT_END = re.compile(r"(?i)^\s*(/|end\b|\S*[:_-]end\s*$)")

# Languages

ENGLISH = word_set("the and of to for with this that from is are it not now new when file files")
FOREIGN = word_set(
    """der die das und nicht wurde ist mit für ein eine le la les des du et pour une est pas dans el los
    las del para que con una por se de em um uma não il di che non het een van niet och att yang dan untuk"""
)
