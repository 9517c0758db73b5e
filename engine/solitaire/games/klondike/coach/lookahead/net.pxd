cimport cython

from ...solver.arrays cimport hold_ints, hold_shorts
from ...solver.bits cimport Int, Mask, Sum, count, lowest
from ...solver.kernel cimport SUIT_MATES, Search, home_of, more_than, next_up, raised
from .rows cimport FACTS, WIDTH, sum_rows
from .successors cimport Successors

@cython.final
cdef class Net:
    cdef list arrays
    cdef Successors successors
    cdef bint counts_cards_home
    cdef short* rows
    cdef short* second_layer
    cdef short* last_layer
    cdef short* facts
    cdef short* card_sum
    cdef int* pooled
    cdef int* situation
    # Each stock card's place among those that are left, or -1, and those cards in order.
    cdef int* stock_index
    cdef int* stock_cards
    cdef Int fact_count, stock_size, family, passes_left
    cdef Mask free, playable

    cdef Sum judge(self, Mask cards, Int cursor, Mask hidden) noexcept
    cdef void describe(self, Mask cards, Int cursor, Mask hidden) noexcept
    cdef void place_stock(self, Mask stock, Int cursor) noexcept
    cdef inline Int cover_of(self, Int index) noexcept
    cdef void describe_card(self, Int card, Mask home, Mask hidden, Mask bases, Int cursor) noexcept
    cdef inline void relate(self, Int kind, Int card, Int sort, Int other) noexcept
    cdef void describe_game(
        self, Int case, Mask home, Mask hidden, Int face_down, Int cursor, Mask stock
    ) noexcept
    cdef inline void note(self, Int kind, Int row) noexcept
