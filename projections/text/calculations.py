"""Arithmetic in words, exact enough for a person to check with a calculator."""

from fractions import Fraction
from math import floor

PLACES = 4


def decimal(number: Fraction | int) -> str:
    """Write a number exactly. If it has more than four places, cut it there and add "…"."""
    sign = "−" if number < 0 else ""
    scaled = abs(number) * 10**PLACES
    whole, places = divmod(floor(scaled), 10**PLACES)
    digits = f"{whole}.{places:0{PLACES}}"
    if scaled != floor(scaled):
        return f"{sign}{digits}…"
    return sign + digits.rstrip("0").rstrip(".")


def percent(number: int) -> Fraction:
    return Fraction(number, 100)


def term(number: int, unit: str = "") -> str:
    """Write a later term of a sum, as "+ 15%" or "− 20%"."""
    return f"{'−' if number < 0 else '+'} {abs(number)}{unit}"


def rounded_down(exact: Fraction) -> str:
    """Write the result of a calculation that is rounded down."""
    if exact.denominator == 1:
        return decimal(exact)
    return f"{decimal(exact)}, rounded down to {decimal(floor(exact))}"
