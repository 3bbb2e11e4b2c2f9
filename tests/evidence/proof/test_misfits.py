"""Which failures show only a missing name or another signature."""

import pytest

from sayso.evidence.proof.misfits import Misfits


@pytest.mark.parametrize(
    "message",
    [
        "NameError: name 'NAME' is not defined",
        "AttributeError: module 'shop.cart' has no attribute 'NAME'",
        "AttributeError: 'Cart' object has no attribute 'NAME'",
        "AttributeError: type object 'Cart' has no attribute 'NAME'",
        "AttributeError: NAME",
        "ReferenceError: NAME is not defined",
        "TypeError: cart.NAME is not a function",
        "TypeError: (0 , _cart.NAME) is not a function",
    ],
)
def test_a_missing_name_counts_only_if_the_change_writes_it(message):
    misfits = Misfits("def subtotal():", [])
    own, other = (message.replace("NAME", name) for name in ("subtotal", "typo"))
    assert (misfits.line_in(f"Oh.\n{own}\n", []), misfits.line_in(other, [])) == (own, "")


@pytest.mark.parametrize(
    ("message", "misfit"),
    [
        ("AttributeError: 'Cart' object has no attribute '_Cart__items'", True),
        ("AttributeError: 'NoneType' object has no attribute 'strip'", False),
        ("ImportError: cannot import name 'tax' from 'shop'", True),
        ("TypeError: total() got an unexpected keyword argument 'tax'", True),
        ("TypeError: total.<locals>.add() takes 1 positional argument but 2 were given", True),
        ("TypeError: Cart.__init__() got an unexpected keyword argument 'tax'", True),
        ("TypeError: Cart.average() missing 1 required positional argument: 'prices'", False),
        ("TypeError: object int can't be used in 'await' expression", True),
        ("assert 1 == 2", False),
    ],
)
def test_other_failures(message, misfit):
    assert bool(Misfits("self.__items = name.strip()", ["total"]).line_in(message, [])) == misfit
