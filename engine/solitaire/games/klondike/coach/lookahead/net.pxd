cimport cython

from ...solver.arrays cimport hold_ints, hold_shorts, hold_words
from ...masks cimport ALL_CARDS, KINGS, ONE, Int, Mask, Sum, count, lowest, more_than, next_up
from ...solver.kernel cimport SUIT_MATES, Search, extra_of, home_of, place_of, places_before, raised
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
    cdef int* delay
    # Each stock card's place among those that are left, or -1, and those cards in order.
    cdef int* stock_index
    cdef int* stock_cards
    # For each stock card, those that come before it.
    cdef Mask* earlier
    cdef Int fact_count, stock_size, family, passes_left
    cdef Mask free, playable, offered
    # What `guess_delays` moved, and what was then at home.
    cdef Mask moved, later_home

    cdef Sum judge(self, Mask cards, Int cursor, Mask hidden) noexcept
    cdef void describe(self, Mask cards, Int cursor, Mask hidden) noexcept
    cdef void place_stock(self, Mask stock, Int cursor) noexcept
    cdef void guess_delays(self, Mask home, Mask face_up, Mask bases, Mask placeable, Mask hidden) noexcept
    cdef Mask brought_up_by(self, Mask played) noexcept
    cdef inline Int cover_of(self, Int index) noexcept
    cdef void describe_card(self, Int card, Mask home, Mask hidden, Mask bases, Int cursor) noexcept
    cdef void describe_stock_card(self, Int card, Mask home, Mask hidden, Int cursor) noexcept
    cdef inline void relate(self, Int kind, Int card, Int sort, Int other) noexcept
    cdef void describe_game(
        self, Int case, Mask home, Mask hidden, Int face_down, Int cursor, Mask stock
    ) noexcept
    cdef inline void note(self, Int kind, Int row) noexcept
