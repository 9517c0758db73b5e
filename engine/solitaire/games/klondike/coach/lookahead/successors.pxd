cimport cython

from ...masks cimport Int, Mask, count, lowest
from ...solver.kernel cimport WEIGHTS, DealtCards, Search, Stack, detail_in, heights_in, home_of, last_place, raised

cdef Mask mixed(Mask hash_so_far, Mask more) noexcept

@cython.final
cdef class Successors:
    cdef Search search
    cdef Stack found
    # The state last looked at.
    cdef Mask bases, buried, in_stock, options
    cdef bint has_hidden_stock
    cdef Int cursor
    # The most cards that reversible moves bring home, in the state last expanded.
    cdef Int most_home

    cdef void look_at(self, Mask cards, Int cursor, Mask hidden) noexcept
    cdef Mask signature(self, Mask cards) noexcept
    cdef bint expand(self, Mask cards, Mask hidden) except -1
    cdef Mask card_under(self, Int base) noexcept
    cdef Int add_stock_plays(self, Mask case_and_heights, Mask stock, Int card, Mask hidden) except -1
    cdef Int add_turn(self, Mask cards, Mask hidden) except -1
    cdef Mask playable_place(self, Mask stock, Int cursor) noexcept
    cdef Int add(self, Mask cards, Int cursor, Int card, Int moves, Mask shown) except -1
