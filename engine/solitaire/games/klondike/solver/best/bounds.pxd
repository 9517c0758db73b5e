cimport cython

from ..bits cimport Int, Mask, count, lowest, whole_pairs
from ..arrays cimport hold_ints, hold_words
from .node cimport SearchNode

@cython.final
cdef class Bounds:
    cdef list arrays
    cdef bint counts_moves, counts_points, is_cycle, uses_pile_bound, uses_stock_bound
    cdef Mask bottom_cards
    cdef int* turns_for
    cdef int* pile_weight
    cdef int* next_pass
    cdef unsigned long long* under
    cdef unsigned long long* from_card_up
    cdef unsigned long long* blocked_places
    cdef int* pile_bound
    cdef unsigned long long* dealt
    cdef unsigned long long* bases
    cdef unsigned long long* stuck

    cdef Int study_piles(self, Int case, Mask dealt, Mask bases) noexcept
    cdef Mask blocked_in(self, Mask stock) noexcept
    cdef Int bound(self, SearchNode node) noexcept
    cdef Int stock_moves(self, SearchNode node) noexcept
