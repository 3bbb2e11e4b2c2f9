"""The code beside the diff that a review is shown, and may cite."""

from functools import partial

import pytest

from fake_model import marks
from sayso.description import Issue, Issues
from sayso.git import MissingObjects

STEPS = "".join(f"        step_{number} = {number}\n" for number in range(20))
CART = (
    "import os\nfrom shop.money import round_cents\n" + "\n" * 20 + "class Cart:\n"
    "    def unrelated(self):\n        return 'far away'\n" + "\n" * 10 + "    def net_price(self, item):\n"
    f"{STEPS}        return item.price * item.quantity - discount_of(item)\n"
)
SHOP = {
    "shop/cart.py": CART,
    "shop/money.py": 'def round_cents(amount):\n    """Prose."""\n    return round(amount, 2)\n',
    "shop/gift.py": "class Gift:\n    def net_price(self, item):\n        return 0\n",
    "shop/till.py": "def ring_up(cart, item):\n    token = 'ghp_"
    + "a1" * 18
    + "'\n    return cart.net_price(item)\n",
    "shop/refund.py": "def repay(item):\n    return item.price * item.quantity - discount_of(item)\n",
    "shop/receipt.py": "def print_receipt():\n    return 1\n\n\ndef other_thing():\n    return 2\n",
    "shop/prose.py": "def idle():\n    # Not a use of net_price.\n    return 3\n",
    "vendor/copy.py": "def copied(cart):\n    return cart.net_price(1)\n",
    "tests/test_cart.py": "def test_free(cart):\n    assert cart.net_price(None) == 0\n",
    ".sayso.yml": "ignore_paths: [vendor/]\n",
}
FIX = ("shop/cart.py", 57, 57)


@pytest.fixture
def review(repo, check, model):
    repo.on_main(SHOP)
    old = "item.price * item.quantity - discount_of(item)"
    repo.commit({"shop/cart.py": CART.replace(old, f"round_cents({old})")})
    model.answers = [marks(("met", FIX))]
    issues = partial(Issues, (Issue("#1", "Round prices", "`print_receipt()` shows 0.30000004."),))
    return lambda **asked: check(review=True, issues=issues, **asked).review


def test_a_changed_function_is_whole_with_its_type_and_its_imports(review, model):
    assert review().status == "addresses"
    lines = model.sent["diff"][0]["lines"]
    assert lines[:3] == [
        " 2 from shop.money import round_cents",
        " 23 class Cart:",
        " 36     def net_price(self, item):",
    ]
    assert len(lines) == 25


def test_related_code_is_found_by_syntax_and_redacted(review, model):
    review()
    assert {piece["path"]: piece["why"] for piece in model.sent["related"]} == {
        "shop/money.py": "callee: round_cents",
        "shop/gift.py": "namesake: net_price",
        "shop/till.py": "caller: net_price",
        "shop/refund.py": "like a replaced line",
        "shop/receipt.py": "in the issue: print_receipt",
        "tests/test_cart.py": "test: net_price",
    }
    assert not any(word in str(model.sent) for word in ("a1a1", "Prose", "other_thing", "far away"))


def test_no_line_of_a_private_key_is_sent(repo, review, model):
    repo.commit({"key.pem": "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkq\n-----END PRIVATE KEY-----\n"})
    review()
    assert "key.pem" in str(model.sent["diff"]) and "MIIE" not in str(model.sent)


def test_related_code_can_show_what_is_not_met_but_meets_nothing(review, model):
    sibling = ("shop/refund.py", 2, 2)
    model.answers = [marks(("not_met", sibling), ("met", sibling), ("not_met", ("shop/receipt.py", 5, 6)))]
    missed, unchanged, unseen = review().requirements
    assert (missed.status, missed.evidence[0].path, missed.evidence[0].line) == ("not_met", *sibling[:2])
    assert (unchanged.status, unseen.status) == ("unclear", "unclear")


def test_a_tight_budget_drops_the_context_and_keeps_the_change(review, model):
    review()
    whole = model.requests[0].body
    budget = (len(whole["system"]) + len(whole["messages"][0]["content"])) // 2 - 400
    found = review(token_budget=budget)
    assert (found.status, found.left_out) == ("addresses", ())
    assert len(model.sent["related"]) < 6
    assert len(whole["system"]) + len(model.requests[1].body["messages"][0]["content"]) <= budget * 2


def test_a_tree_that_cannot_be_searched_still_gets_its_review(review, model, monkeypatch):
    def search(*_, **__):
        raise MissingObjects("The clone lacks them.")

    monkeypatch.setattr("sayso.evidence.change.tree.Tree.search", search)
    assert review().status == "addresses" and model.sent["related"] == []


@pytest.mark.parametrize(
    ("path", "function", "caller"),
    [
        (
            "a.go",
            "package a\n\nfunc netPrice() int {\n\treturn 1\n}\n",
            "package a\n\nfunc b() { netPrice() }\n",
        ),
        (
            "a.ts",
            "export function netPrice() {\r\n  return 1\r\n}\r\n",
            "\ufefffunction b() { netPrice() }\r\n",
        ),
    ],
)
def test_callers_in_other_languages(repo, check, model, path, function, caller):
    repo.on_main({path: function, f"b{path}": caller})
    repo.commit({path: function.replace("1", "2")})
    model.answers = [marks()]
    check()
    (piece,) = model.sent["related"]
    assert piece["why"] == "caller: netPrice" and piece["lines"][0].endswith(" b() { netPrice() }")
