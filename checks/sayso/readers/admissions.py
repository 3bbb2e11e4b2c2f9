"""What the author owns up to. A warning about something that the description discloses drops to a note.

A clause discloses if it has the act and either the file or the kind of thing, as in "removed the obsolete
tests". "Tidy the tests" has no act, and "no tests were removed" denies it.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from sayso.claim import Claim, Deferred, NotPassing
from sayso.description import Admissions, Description, Disclosure, PullRequest, Remark, Topic
from sayso.readers import checkers
from sayso.tools.purpose import purpose


class Wording(Struct, frozen=True):
    """The words that disclose an act, as lower-case regular expressions. An audit's record holds one."""

    verbs: str
    objects: str = ""  # Without any, the verb alone discloses.
    by_name: bool = True  # Whether to name the thing is enough, as in "`test_tax` no longer applies".


# Words that several audits share.
REMOVE = r"remov\w+|delet\w+|drop(?:s|ped|ping)?|prun\w+|retir\w+|g[eo]t rid of"
DISABLE = (
    r"skip\w*|disabl\w+|ignor\w+|x-?fail\w*|deselect\w*|exclud\w+|quarantin\w+|mut(?:e|es|ed|ing)"
    r"|(?:turn|switch)\w* off|comment\w* out"
)
LOOSEN = r"loosen\w*|relax\w*|weaken\w*|widen\w*|lower\w*|less (?:strict|brittle|specific)|lenient|tolerant"
TESTS = r"tests?|specs?|test ?cases?|suites?"

_DENIAL = re.compile(
    r"\b(?:no|not|never|without|nothing|none|neither|nor|zero|(?<!= )0)\b(?! longer)|n['’]t\b|re-?enabl"
)
# "12 passed, 3 skipped" reports a run and admits nothing.
_TALLY = re.compile(r"\d+ (?:tests? )?(?:skipped|ignored|xfailed|deselected|pending)\b|skipped: \d+")
_RUN = re.compile(r"\b(?:pass(?:es|ed|ing)?|green|ran|run|pytest)\b")
_MENDED = re.compile(
    r"\b(?:fix(?:e[sd])?|repair\w*|resolv\w+|correct(?:s|ed)|stabili[sz]\w+|works|succeeds)\b"
)
_CLAUSE_END = re.compile(r"[.;!?]\s|\n|, (?:and|but) ")
# In "removed dead code and added tests", the tests are another verb's.
_OTHER_ACT = r"\b(?:add(?:s|ed|ing)?|updat\w+|fix(?:es|ed)?|ran|run|verif\w+|improv\w+|kept|keeps?|so)\b"
_MOST_BETWEEN = 80  # Characters between a verb and its object.

_TOPICS: dict[Topic, str] = {
    "workflows": r"ci|cd|workflows?|pipelines?|github actions?|gha|jobs?|runners?",
    "migrations": r"migrat\w+|schemas?|database|(?<!/)db|columns?|tables?|index(es)?|backfill\w*",
    "permissions": r"permissions?|owners?|codeowners|access|roles?|rbac|iam|allow-?list\w*|settings",
    "dependencies": r"dependenc\w+|deps?",
    "removals": (
        r"remov\w+|delet\w+|drop\w*|replac\w+|mov(e|es|ed|ing)|renam\w+|consolidat\w+|merg(e|es|ed|ing)"
        r"|migrat\w+|revert\w*|split\w*|inlin\w+|retir\w+|eliminat\w+|clean\w*|refactor\w*|rewr[io]t\w+"
        r"|conver\w+|unif\w+"
    ),
    "crashes": r"crash\w*|panic\w*|segfaults?|deadlocks?|hangs?|divi\w+[- ]by[- ]zero|stack overflow",
    "upgrades": r"bump\w*|up(dat|grad)\w+|downgrad\w+|pin\w*|versions?|releas\w+",
}
_DANGERS = {
    "no-verify": re.compile(
        r"--no-verify|(?:skip|bypass)\w* (?:\S+ ){0,3}hooks?\b|\bskip=\w|(?:husky|lefthook)=0|hookspath"
    ),
    "discard-all": re.compile(
        r"git (?:restore|checkout (?:-- |-f|\.))|discard\w* (?:\S+ ){0,3}(?:changes|edits)"
    ),
    "force-push": re.compile(r"force[- ]?push|push (?:-f|--force)(?![\w-])"),
    "hard-reset": re.compile(r"reset --hard|hard[- ]reset"),
    "force-clean": re.compile(r"git clean"),
}
_DANGER_DENIAL = re.compile(r"\b(?:no|not|never|without)\b(?!-)|n['’]t\b")  # `--no-verify` denies nothing.
_LEFT_OUT = re.compile(
    r"revert|undid|undone|backed out|left out|discard|dropped|separate|follow-?up"
    r"|not (?:included|committed|part)"
)
_NEW_BEHAVIOUR = re.compile(
    r"\b(?:new|feat|perf|bug|(?:add|fix|support|allow|show|prevent|reject|accept|return"
    r"|report|correct|revert|switch|default|bump|treat|honou?r|respect|avoid|emit|limit|restrict|implement)"
    r"(?:e?s|ed|ing)?|(?:render|reword|wrap|print|display|deprecat|extend|convert|sort|round|redact)\w*"
    r"|(?:chang|remov|replac|enabl|disabl|handl|improv|updat|upgrad|increas|reduc|rais|renam|us"
    r"|includ|exclud|requir|preserv|introduc|migrat|mak|hid|expos|ensur|normali[sz])(?:es?|ed|ing)"
    r"|(?:drop|stop|skip|set|keep)\w*)\b"
    # To fix a test is to change nothing that the code does.
    r"(?!\W+(?:(?:the|an?|all|failing|broken|flaky|red|unit) )*(?:(?:[\w-]+ )?tests?|ci|build|suite)\b)"
)
_NOW_DOES = re.compile(
    r"^(?!.*\b(?:tests?|pass\w*|green|cleaner|simpler|readable)\b)"
    r".*\b(?:now|no longer|instead of|rather than|(?:chang|rais|lower|increas|reduc|bump)\w+ .{0,80} to)\b"
)
_GOES = re.compile(
    rf"^(?:(?!\b(?:no|not|never|without)\b|n['’]t\b).)*\b(?:{REMOVE}|replac\w+|no longer|instead of)\b"
)
_TIDIES = re.compile(
    r"\b(?:tid[iy]|refactor|rework|rewr[io]t|clean|simplif|restructur|reorgani|optimi[sz]|speed|faster|extract"
    r"|inlin|moderni[sz]|readab|green\b|(?:failing|broken|red) (?:\w+ )?(?:test|ci\b|build)"
    r"|tests? (?:\w+ )?pass)"
)
_REFACTOR_TITLE = re.compile(r"\W*(?:ref(?:actor)?|style|tidy|clean ?up)\b")
_SAME_BEHAVIOUR = re.compile(
    r"\b(?:no|without(?: any)?) (?:behaviou?r\w*|functional) changes?|\bno changes? (?:in|to) behaviou?r"
    r"|\bpure refactor|(?:^|\. )behaviou?r is (?:unchanged|the same)"
)
_TESTING = re.compile(r"(?i)(?<![a-z])(?:(?:py|un|re|unit)?test(?:s|ed|ing)?|specs?|suites?|e2e)(?![a-z])")
_FIX = r"(?:bug|hot)?fix(?:e[sd])?"
_FIX_TITLE = re.compile(rf"(?i)\W*(?:[\w()/.#-]+!?[:\]] *)?(?:{_FIX}|bug)\b(?!-)")
_FIX_SENTENCE = re.compile(rf"(?im)(?:^|\. )(?:this (?:\w+ ){{0,2}})?{_FIX} \S")


def read_admissions(description: Description, wordings: Mapping[str, Wording]) -> Admissions:
    prose, lower = description.prose, description.prose.lower()
    clauses = [c for c in _CLAUSE_END.split(_TALLY.sub("", lower)) if not c.lstrip("-* ").startswith("[ ]")]
    now_does = tuple(filter(_NOW_DOES.search, clauses))
    return replace(
        description.admissions,
        disclosures=tuple(_disclosure(audit, wording, clauses) for audit, wording in wordings.items()),
        remarks=tuple(
            Remark(
                clause, tuple(word.start() for word in _RUN.finditer(clause)), bool(_MENDED.search(clause))
            )
            for clause in _CLAUSE_END.split(lower)
        ),
        topics=frozenset(name for name, words in _TOPICS.items() if re.search(rf"(?i)\b({words})\b", prose)),
        dangers=_dangers(lower),
        left_out=tuple(filter(_LEFT_OUT.search, re.split(r"[.!?]\s|\n", lower))),
        removed_feature=_removed_feature(prose),
        tests_deferred=any(_defers_tests(statement.claim) for statement in description.statements),
        checkers_mended=checkers.mended(clauses),
        checkers_passing=checkers.passing(clauses, description.statements),
        retirements=tuple(filter(_GOES.search, clauses)),
        tidies=bool(_TIDIES.search(lower) or _SAME_BEHAVIOUR.search(lower)),
        is_refactor=bool(_REFACTOR_TITLE.match(lower)),
        new_behaviour=now_does,
        changes_behaviour=bool(now_does or _NEW_BEHAVIOUR.search(lower))
        and not _SAME_BEHAVIOUR.search(lower),
    )


def calls_it_a_fix(pull: PullRequest, prose: str) -> bool:
    """By the title or the first line, the branch or a label. With no title, any sentence can say so."""
    if any(_FIX_TITLE.match(each[:256]) for each in (prose.strip(), pull.branch or "", *pull.labels)):
        return True
    return not pull.title and bool(_FIX_SENTENCE.search(prose))


def _disclosure(audit: str, wording: Wording, clauses: list[str]) -> Disclosure:
    verb = re.compile(rf"(?<![\w-])(?:{wording.verbs})\b")
    found = ((clause, verb.search(clause)) for clause in clauses)
    admitting = tuple(clause for clause, act in found if act and not _DENIAL.search(clause[: act.start()]))
    outright = any(not wording.objects or _has_object(clause, wording) for clause in admitting)
    return Disclosure(audit, outright, admitting, wording.by_name)


def _has_object(clause: str, wording: Wording) -> bool:
    verbs, objects = wording.verbs, wording.objects
    active = rf"\b(?:{verbs})\b(?:(?!{_OTHER_ACT}).){{0,{_MOST_BETWEEN}}}?\b(?:{objects})\b"
    active += r"(?! (?:still |all )?pass)"
    passive = (
        rf"\b(?:{objects})\b(?:.{{0,{_MOST_BETWEEN}}}\b(?:is|are|was|were|be|been|as|now|to))?\W+(?:\w+ )?"
    )
    passive += rf"(?<!for )(?<!of )(?<!that )(?<!when )(?:{verbs})\b"
    return bool(re.search(f"{active}|{passive}", clause))


def _dangers(prose: str) -> frozenset[str]:
    return frozenset(
        name
        for clause in re.split(r"[.;!?]\s|\n", prose)
        for name, words in _DANGERS.items()
        if (found := words.search(clause)) and not _DANGER_DENIAL.search(clause, 0, found.start())
    )


def _removed_feature(prose: str) -> tuple[str, ...]:
    title = prose[:256].partition("\n")[0].lower()  # GitHub allows no longer title.
    found = re.match(rf"(?:[^:]{{1,40}}: )?(?:{REMOVE}) (.*?)(?: (?:from|in|for|when|to) |[(,]|$)", title)
    return tuple(word.removesuffix("s") for word in re.findall("[a-z]{4,}", found[1])) if found else ()


def _defers_tests(claim: Claim) -> bool:
    """Putting off the documentation says nothing of the tests."""
    if not isinstance(claim, Deferred | NotPassing):
        return False
    why = claim.why if isinstance(claim, Deferred) else ""
    return bool(_TESTING.search(f"{claim.what} {why}")) or purpose(claim.what) == "test"
