from collections import Counter

from fourheroes.core import Dice


def test_the_generator_is_splitmix64():
    """The published outputs of SplitMix64 from the state 1234567."""
    dice = Dice("")
    dice._state = 1234567
    assert [dice.below(2**64) for _ in range(3)] == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_a_stream_starts_from_the_sha256_of_its_name():
    """The SHA-256 of "abc" begins ba7816bf8f01cfea."""
    by_hand = Dice("")
    by_hand._state = 0xBA7816BF8F01CFEA
    assert Dice("abc").below(2**64) == by_hand.below(2**64)
    assert Dice("7", "rules", 3).below(2**64) == Dice("7/rules/3").below(2**64)


def test_rolls_and_shuffles_follow_from_the_outputs():
    """Those outputs are 0.350, 0.174 and 0.532 of 2**64."""
    dice = Dice("")
    dice._state = 1234567
    assert [dice.between(1, 100), dice.choice("abcdef"), dice.below(10)] == [36, "b", 5]
    dice._state = 1234567
    # Place 0 swaps with 1; place 1 stays; place 2 swaps with 3.
    assert dice.shuffled("abcd") == list("badc")


def test_a_shuffle_gives_every_order_alike():
    counts = Counter(tuple(Dice("fair", number).shuffled("abc")) for number in range(6000))
    assert len(counts) == 6
    assert all(900 < count < 1100 for count in counts.values())
