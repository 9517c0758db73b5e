cimport cython

from ...masks cimport ALL_CARDS, FIRST_TWINS, KINGS, ONE, Int, Mask, count, lowest, more_than, next_up
from ...masks cimport whole_pairs, with_twins
from ..arrays cimport hold_ints, hold_shorts, hold_words
from ..kernel cimport SUIT_MATES, DealtCards

cpdef Mask tie(Int rider, Int taker) noexcept

@cython.final
cdef class SearchNode:
    cdef public Int case, extra, heights, awaited, cost, moves
    cdef public Mask stock, passed, ties, dealt, bases, in_stock, home

    cdef void copy(self, SearchNode other) noexcept
    cpdef Mask first_word(self) noexcept
    cpdef Mask second_word(self) noexcept
    cpdef Int progress(self) noexcept
    cpdef Mask history(self, Int step) noexcept
    cdef void unpack(self, Mask first, Mask second, Mask history) noexcept

@cython.final
cdef class Bounds:
    cdef list arrays
    cdef bint counts_moves, counts_points, is_cycle, uses_pile_bound, uses_stock_bound
    cdef DealtCards cards
    cdef Mask bottom_cards
    cdef int* turns_for
    cdef int* next_pass
    cdef Mask* stock_cards
    cdef Mask* blocked_places
    cdef int* pile_bound
    cdef Mask* dealt
    cdef Mask* bases
    cdef Mask* stuck

    cdef Int study_piles(self, Int case, Mask dealt, Mask bases) noexcept
    cdef Mask cards_in(self, Mask stock) noexcept
    cdef Mask blocked_in(self, Mask stock) noexcept
    cdef Int bound(self, SearchNode node) noexcept
    cdef Int stock_moves(self, SearchNode node) noexcept

@cython.final
cdef class Ranking:
    cdef list arrays
    cdef Bounds bounds
    cdef Int draw, pull
    cdef Mask* route
    cdef int* pile_features
    cdef short* weights
    cdef short* features

    cdef Int rank(self, SearchNode node, Int bound, Int progress) noexcept
    cdef void describe(self, SearchNode node, Int bound) noexcept
    cdef Int describe_piles(self, SearchNode node) noexcept
