cimport cython

from ...masks cimport ALL_CARDS, ONE, WORD, Int, Mask, count, lowest
from ...solver.kernel cimport WEIGHTS, DealtCards, Search, Stack, detail_in, heights_in, home_of, last_place, raised
from ...solver.kernel cimport cursor_at, extra_of, place_of, places_before

cdef Mask mixed(Mask hash_so_far, Mask more) noexcept
cdef Int cursor_in(Mask about) noexcept
cdef Int card_in(Mask about) noexcept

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
