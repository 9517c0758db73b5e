cimport cython

from ...solver.arrays cimport hold_ints, hold_words
from ...masks cimport KINGS, ONE, Int, Mask, Sum, count, lowest
from ...solver.kernel cimport WEIGHTS, DealtCards, Stack
from .successors cimport Successors, cursor_in, mixed

@cython.final
cdef class Endgame:
    cdef list arrays
    cdef Successors successors
    cdef DealtCards dealt
    cdef bint counts_cards_home, has_hidden_stock
    cdef Mask* memo
    cdef Int memo_bits
    cdef int* space_of

    cdef Sum mean(self, Mask cards, Int cursor, Mask hidden, Mask shown, Sum to_beat) except *
    cdef Sum best(self, Mask cards, Int cursor, Mask hidden, Sum to_beat) except *
    cdef Mask key(self, Mask cards, Mask hidden) noexcept
    cdef void swap(self, Int card, Int other) noexcept
    cdef void put(self, Int card, Int space) noexcept
