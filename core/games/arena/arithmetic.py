"""Arena's 32-bit arithmetic: the only floats in any rule. The official results depend on their rounding."""

from functools import lru_cache
from math import floor
from struct import Struct
from sys import intern

NONE = "none"
"""The placeholder for the modifier of an ability that is never used on that class."""

_SINGLE = Struct("f")


def f32(number: float) -> float:
    single: float = _SINGLE.unpack(_SINGLE.pack(number))[0]
    return single


@lru_cache(maxsize=1024)
def pct(percent: int) -> float:
    return f32(percent / 100)


def spell(number: float) -> str:
    """Format a 32-bit float as text, so that `read` returns exactly the same number."""
    return format(number, ".9g")


def read(text: str) -> float:
    return f32(float(text))


def product(first: float, *factors: float) -> float:
    """Multiply from left to right, rounding to 32 bits each time."""
    for factor in factors:
        first = f32(first * factor)
    return first


def damage(*factors: float) -> int:
    """Return a product, rounded half up, and never below 0."""
    return max(0, floor(product(*factors) + 0.5))


@lru_cache(maxsize=4096)
def flat(base: int, critical: int, bonus: int, modifier: str) -> tuple[int, int]:
    """Return a flat ability's raw value and its damage. `critical` is 100 for an ordinary blow."""
    raw = damage(base, pct(critical), pct(100 + bonus))
    return raw, damage(raw, read(modifier))


class Shift(dict[str, str]):
    """A cache of what each modifier becomes after one change. Heroes share few values, so most lookups hit it."""

    def __init__(self, percent: int) -> None:
        super().__init__({NONE: NONE})
        self._change = pct(percent)

    def __missing__(self, modifier: str) -> str:
        result = intern(spell(f32(read(modifier) + self._change)))
        if len(self) < 2**16:
            self[modifier] = result
        return result


shift_by = lru_cache(maxsize=64)(Shift)
