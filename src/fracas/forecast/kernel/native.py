"""What all the compiled code shares: how it is compiled, the random stream and the memos."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

from fracas.forecast.kernel import format as k


class Words(Protocol):
    """A bare pointer: no bounds, no reference count, and an index may be negative."""

    def __getitem__(self, address: int) -> int: ...
    def __setitem__(self, address: int, word: int) -> None: ...


Counts = NDArray[np.int64]
F = TypeVar("F", bound=Callable[..., Any])
untyped_numba: Any = numba
U: Any = np.uint64
I: Any = np.int64  # noqa: E741
"""Around a constant argument, it spares numba a copy of the function for that one value."""


def compiled(**options: bool) -> Callable[[F], F]:
    return cast(Callable[[F], F], untyped_numba.njit(error_model="numpy", **options))


inlined = compiled(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)
called = compiled(no_cpython_wrapper=True, no_cfunc_wrapper=True)


def fingerprint() -> int:
    """Of all that is compiled in. numba's cache watches only an entry point's file and closure."""
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    constants = [value for name, value in vars(k).items() if name.isupper()]
    return zlib.crc32(b"".join(sources) + repr(constants).encode())


def _typed_pointer(context: Any, array: Any, offset: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        return builder.gep(data, [arguments[1]])

    return untyped_numba.types.CPointer(array.dtype)(array, numba.int64), build


def _typed_call(context: Any, address: Any, m: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(ir.IntType(64), [argument.type for argument in arguments[1:]])
        return builder.call(builder.inttoptr(arguments[0], kind.as_pointer()), arguments[1:])

    word: Any = numba.int64
    return word(word, m, word, word, word, word), build


def _typed_count(context: Any, m: Any, address: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word, eight = ir.IntType(64), ir.VectorType(ir.IntType(64), 8)
        start = builder.bitcast(builder.gep(arguments[0], [arguments[1]]), eight.as_pointer())
        first = builder.insert_element(ir.Constant(eight, None), arguments[2], word(0))
        each = builder.shuffle_vector(
            first, first, ir.Constant(ir.VectorType(ir.IntType(32), 8), None)
        )
        passing = builder.icmp_signed("<=", builder.load(start, align=8), each)
        return builder.zext(builder.ctpop(builder.bitcast(passing, ir.IntType(8))), word)

    word: Any = numba.int64
    return word(m, word, word), build


def _typed_lowest(context: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    word: Any = numba.int64
    return word(word), build


lowest_bit = cast(Callable[[int], int], intrinsic(_typed_lowest))
at_most = cast(Callable[[Words, int, int], int], intrinsic(_typed_count))
"""How many of the eight words from an address are at most a value, in one vector comparison."""
pointer = cast(Callable[[Counts, int], Words], intrinsic(_typed_pointer))
call = cast(Callable[[int, Words, int, int, int, int], int], intrinsic(_typed_call))
"""Call the composer by its address. Linked in, it would be optimised again for each caller."""


@inlined
def as_float(word: int) -> float:
    number: float = I(word).view(np.float64)
    return number


@inlined
def as_word(number: float) -> int:
    return I(np.float64(number).view(np.int64))  # type: ignore[no-any-return]


@inlined
def pick(condition: bool, one: int, other: int) -> int:
    """`one if condition else other`, with no branch to be guessed wrong."""
    return other ^ (one ^ other) & -I(condition)  # type: ignore[no-any-return]


@inlined
def pick_float(condition: bool, one: float, other: float) -> float:
    return as_float(pick(condition, as_word(one), as_word(other)))


@inlined
def _mixed(word: int) -> int:
    state = (U(word) ^ U(word) >> U(30)) * U(0xBF58476D1CE4E5B9)
    state = (state ^ state >> U(27)) * U(0x94D049BB133111EB)
    return int(I(state ^ state >> U(31)))


@inlined
def first_stream(seed: int, number: int) -> int:
    return _mixed(I(U(_mixed(seed)) + U(number)))


@inlined
def advanced(stream: int) -> int:
    return int(I(U(stream) * U(0xD1342543DE82EF95) + U(1)))


@inlined
def scaled(stream: int, count: int) -> int:
    """Above its lowest 32 bits, a number below `count`; in them, a fraction."""
    return (stream >> 32 & 0xFFFFFFFF) * count


@inlined
def below(m: Words, count: int) -> int:
    m[k.STREAM] = advanced(m[k.STREAM])
    return scaled(m[k.STREAM], count) >> 32


@inlined
def drawn(m: Words, ways: int) -> int:
    m[k.STREAM] = advanced(m[k.STREAM])
    draw, index, block = scaled(m[k.STREAM], I(1)), 0, ways + k.LIMITS
    while True:
        index += at_most(m, block, draw)
        block += 8
        if block == m[ways + k.FIRST]:
            return block + k.OUTCOME * index


@inlined
def drawn_alone(m: Words, ways: int) -> int:
    """A sure list on one fighter takes nothing from the stream, so it can be skipped or fused."""
    return drawn(m, ways) if m[ways + k.COUNT] > 1 else m[ways + k.FIRST]


# Memos. A key only ever gains bits, so what a memo holds stays true as rows are added.


@inlined
def key_of(m: Words, part: int, word: int) -> int:
    return word & m[part + k.MASK] | min(word & m[part + k.POOL], m[part + k.CAP])


@inlined
def depend_too(m: Words, part: int, other: int) -> bool:
    """Widen one key to cover another of the same fighter. Gives whether it had to."""
    wider = m[other + k.MASK] & ~m[part + k.MASK] != 0 or m[other + k.CAP] > m[part + k.CAP]
    m[part + k.MASK] |= m[other + k.MASK]
    m[part + k.POOL] |= m[other + k.POOL]
    m[part + k.CAP] = max(m[part + k.CAP], m[other + k.CAP])
    return wider


@inlined
def hashed(first: int, second: int, third: int) -> int:
    """The top bits are the good ones: a memo takes as many as it needs, after `>> 44`."""
    mixed = U(first) * U(0x9E3779B97F4A7C15) + U(second) * U(0xD6E8FEB86659FD93)
    return int(I((mixed + U(third) * U(0xA0761D6478BD642F)) >> U(44)))


@inlined
def holds(m: Words, entry: int, first: int, second: int, third: int) -> bool:
    return (m[entry] ^ first) | (m[entry + 1] ^ second) | (m[entry + 2] ^ third) == 0


@inlined
def remember(m: Words, entry: int, first: int, second: int, third: int, value: int) -> int:
    if not m[k.FAULT]:
        m[entry], m[entry + 1], m[entry + 2], m[entry + 3] = first, second, third, value
    return value


@inlined
def gain_entry(first: int, second: int, third: int) -> int:
    return k.GAIN_MEMO + (hashed(first, second, third) >> 20 - k.GAIN_MEMO_BITS & -4)


@inlined
def list_entry(m: Words, tag: int, first: int, second: int) -> int:
    """Where that list is, or would go. Nothing is evicted: composing relies on finding it."""
    place = hashed(tag, first, second) >> 20 - k.LIST_MEMO_BITS & -4
    while not holds(m, k.LIST_MEMO + place, tag, first, second) and m[k.LIST_MEMO + place]:
        place = place + 4 & (1 << k.LIST_MEMO_BITS) - 1
    return k.LIST_MEMO + place


@inlined
def known_ways(m: Words, slot: int, actor: int, target: int, ties: int) -> int:
    """The composed list, or 0."""
    first, second = key_of(m, slot, actor), key_of(m, slot + k.TARGET_PART, target)
    return m[list_entry(m, ties << 31 | slot, first, second) + 3]


@inlined
def report(m: Words, fault: int, address: int, actor: int, target: int, ties: int) -> None:
    if not m[k.FAULT]:
        m[k.FAULT], m[k.FAULT_ADDRESS] = fault, address
        m[k.FAULT_ACTOR], m[k.FAULT_TARGET], m[k.FAULT_TIES] = actor, target, ties
    m[k.STOP] = 1


@inlined
def check_overflow(m: Words, kind: int, word: int) -> None:
    if word & m[kind + k.OVERFLOWS]:
        report(m, I(k.OVERFLOW), kind, word, word, word)


@inlined
def pair_ways(m: Words, slot: int, actor: int, target: int, ties: int) -> int:
    ways = known_ways(m, slot, actor, target, ties)
    return ways if ways else call(m[k.COMPOSER], m, slot, actor, target, ties)


@inlined
def lone_ways(m: Words, slot: int, word: int) -> int:
    ways = m[list_entry(m, slot, key_of(m, slot, word), I(0)) + 3]
    return ways if ways else call(m[k.COMPOSER], m, slot, word, I(0), I(0))
