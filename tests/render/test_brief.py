"""The report as a reviewer's brief: each sentence once, and what was not checked or not said."""

import json

import pytest
from msgspec.structs import replace

from reports import BLOB, Page, claim, in_terminal, report
from sayso import gate
from sayso.policy import Policy
from sayso.pull_request.check_run import verdict
from sayso.render import gfm, markdown, sarif
from sayso.render.text import bracketed
from sayso.report import Citation, Unmentioned, UnmentionedFile

SENTENCE = "Brings in `Cart`, `Tax` and `Coupon` for the shop."
HERE = (Citation("shop/cart.py", 3),)


def about(name, verdict, **fields):
    return claim(verdict, name, text=SENTENCE, reason=f"Why {name}.", evidence=HERE, **fields)


def annotations(shown):
    return "\n".join(each["message"] for each in verdict(shown, BLOB)["output"]["annotations"])


def results(shown):
    return "\n".join(
        each["message"]["text"] for each in json.loads(sarif.render(shown))["runs"][0]["results"]
    )


def unfolded(shown):
    return markdown.render(shown).partition("<details>")[0]


def title(*claims, **fields):
    return gate.decide(report(*claims, **fields), Policy()).title


@pytest.mark.parametrize("render", [unfolded, in_terminal, annotations, results])
def test_a_sentence_is_quoted_once_with_all_that_is_wrong(render):
    shown = render(
        report(
            about("Cart", "supported"),
            about("Tax", "unproven", mismatch=True),
            about("Coupon", "contradicted", blocking=True),
        )
    )
    assert shown.count("for the shop") == 1
    assert shown.index("Why Coupon.") < shown.index("Why Tax.")
    assert "«`Coupon`»" in shown or "<ins>`Coupon`</ins>" in shown


def test_a_sentence_stands_with_its_gravest_claim_and_each_says_its_verdict():
    source = markdown.render(report(about("Cart", "supported"), about("Tax", "unproven")))
    assert source.count("for the shop") == 1 and "Supported (" not in source
    assert "**Unproven:** Why Tax." in source and "**Supported:** Why Cart." in source
    assert "<ins>`Cart`</ins>, <ins>`Tax`</ins> and `Coupon`" in source


@pytest.mark.parametrize(
    ("sentence", "parts", "marked"),
    [
        ("Edits data.py and a.py.", ["a.py"], "Edits data.py and «a.py»."),
        ("`Cart.total` calls `total`", ["total"], "`Cart.total` calls «`total`»"),
        ("Adds `def total()`", ["total"], "Adds «`def total()`»"),
        ("All tests pass.", ["all tests pass"], "«All tests pass»."),
        ("Nothing of it.", ["other", ""], "Nothing of it."),
    ],
)
def test_the_checked_part_is_marked(sentence, parts, marked):
    assert bracketed(sentence, parts) == marked


@pytest.mark.parametrize("render", [markdown.render, in_terminal])
def test_many_supported_claims_do_not_bury_a_wrong_one(render):
    fine = [about(name, "supported") for name in ("Cart", "Tax", "shop")]
    shown = render(report(*fine, about("Coupon", "contradicted")))
    assert "Supported: `Cart`, `Tax` and `shop`." in shown and "Why Cart." not in shown
    assert "Brings in `Cart`, `Tax` and " in shown and "Why Coupon." in shown
    assert "Why Cart." in render(report(*fine))


def test_a_mark_does_not_wake_a_mention():
    assert gfm.underlined("Ask @someone now", ["someone"]) == "Ask <ins>`@someone`</ins> now"


@pytest.mark.parametrize("render", [unfolded, in_terminal, annotations, results])
def test_a_mismatch_is_never_folded(render):
    assert "Why Tax." in render(report(about("Cart", "supported"), about("Tax", "unproven", mismatch=True)))


def test_a_mismatch_takes_the_tick_away():
    unproven = claim("unproven", "b.py")
    assert "✅" in markdown.render(report(claim(), unproven, conclusion="pass"))
    assert "✅" not in markdown.render(report(claim(), replace(unproven, mismatch=True), conclusion="pass"))


@pytest.mark.parametrize("render", [unfolded, in_terminal, annotations, results])
def test_outdated_claims_offer_one_corrected_sentence(render):
    old = [
        about(name, "contradicted", outdated=True, corrected=SENTENCE.replace(name, new))
        for name, new in [("Cart", "Basket"), ("Tax", "Vat")]
    ]
    assert "Brings in `Basket`, `Vat` and `Coupon`" in render(report(*old))
    assert "⚠️ Outdated: " in unfolded(report(*old))


def test_the_title_says_how_much_was_checked():
    odd, old = about("Tax", "unproven", mismatch=True), claim("contradicted", outdated=True)
    assert title(about("Cart", "supported"), odd, old, claim("unproven", "b.py"), unread=7) == (
        "4 claims: 1 contradicted (1 outdated), 2 unproven (1 mismatched), 1 supported; "
        "2 of 10 sentences checked"
    )
    assert title(claim("unproven"), unread=2) == "1 claim: 1 unproven; 3 sentences not checked"
    assert title(claim(source="block")) == "1 claim: 1 supported"


def test_unread_sentences_are_folded_but_for_a_result():
    shown = report(
        unread=2, unread_sentences=("It is neat.", "See 9 tests."), unread_results=("See 9 tests.",)
    )
    opened, folded = markdown.render(shown).split("<details>")
    assert "See 9 tests." in opened and "It is neat." in folded and "9 tests" not in folded
    assert in_terminal(shown).index("See 9 tests.") < in_terminal(shown).index("It is neat.")


def test_unread_sentences_are_cut_before_any_claim():
    many = tuple(f"Sentence {n} says much." for n in range(5000))
    source = markdown.render(report(claim("refused"), unread=5000, unread_sentences=many), max_bytes=65_535)
    assert len(source.encode()) <= 65_535 and "A reason." in source and "Cut to fit" in source


@pytest.mark.parametrize("render", [unfolded, in_terminal])
def test_the_section_on_what_is_never_mentioned_is_short(render):
    files = [UnmentionedFile(path=f"f{n}.py", status="added", lines=9, added=("Tax",)) for n in range(8)]
    shown = render(report(unmentioned=Unmentioned(tuple(files), more=10)))
    assert "`f4.py`: new file, 9 lines; adds `Tax`" in shown and "f5.py" not in shown
    assert "and 13 more files" in shown


@pytest.mark.parametrize("render", [markdown.render, in_terminal])
def test_a_fix_that_rows_share_is_given_once(render):
    not_run = [claim("unproven", command, kind="tests_pass", fix="Run it.") for command in ("a", "b")]
    assert render(report(*not_run)).count("Run it.") == 1


def test_a_path_is_not_repeated_after_a_reason_that_has_it():
    page = Page(
        markdown.render(report(claim(reason="It is in `shop/cart.py`.", evidence=HERE)), blob_url=BLOB)
    )
    assert "It is in shop/cart.py. cart.py:3" in page.text and page.links[0].endswith("/shop/cart.py#L3")


def test_a_count_in_words_is_marked(repo):
    repo.commit({"notes/more.py": "LIMIT = 1\n"})
    assert "Added two new <ins>tests</ins>." in markdown.render(repo.verify("Added two new tests."))


def test_a_test_count_is_pointed_out_however_short_its_sentence(repo):
    repo.commit({"notes/more.py": "LIMIT = 1\n"})
    assert repo.verify("## Testing\n- 14 tests\n- By hand").unread_results == ("14 tests",)
