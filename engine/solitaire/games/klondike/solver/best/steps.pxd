cimport cython

from ...masks cimport ALL_CARDS, FIRST_TWINS, GOLDEN, KINGS, ONE, WORD, Int, Mask, count, lowest, more_than
from ...masks cimport next_up, top_cards, twins_of, with_twins
from ..arrays cimport hold_ints, hold_words
from ..kernel cimport HEIGHT_STEPS, Search, home_of, safe_at_home
from .nodes cimport Bounds, Ranking, SearchNode, tie

@cython.final
cdef class Steps:
    cdef list arrays
    cdef Bounds bounds
    cdef readonly Ranking ranking
    cdef Search search
    cdef bint is_cycle, counts_moves, counts_points, has_charges
    cdef bint uses_safe_cards, leaves_ties_open, prepares_late, uses_relaxed_game
    cdef Int draw, top_score, limit
    cdef int* place_of
    cdef int* charges
    cdef int* cycle_turns
    cdef Mask* judged

    cdef SearchNode here, there
    cdef Mask riders
    cdef Int score

    cdef Int found
    cdef Mask* found_words
    cdef int* found_ranks
    cdef int* found_progress
    cdef int* found_totals

    cdef void enter(self, Mask first, Mask second, Mask history) noexcept
    cdef bint is_lost(self, Mask first) except -1
    cdef Int expand(self) noexcept
    cdef Mask safe_cards(self) noexcept
    cdef Mask tied_down(self) noexcept
    cdef void play_from_pile(self, Int card, bint goes_home, Int moves, Int awaited) noexcept
    cdef void bring_down(self, Int card) noexcept
    cdef void play_from_waste(self, Int card, bint can_go_home, bint has_place) noexcept
    cdef void play_from_cycle(self, Int card, bint can_go_home, bint has_place) noexcept
    cdef void take_from_stock(self, Int card, Int extra) noexcept
    cdef void play_from_stock(
        self, Int step, Int extra, Int turns, Int charge, bint can_go_home, bint has_place
    ) noexcept
    cdef void recycle(self) noexcept
    cdef Int charge(self) noexcept
    cdef void send_home(self, Int step, Int moves, Int points) noexcept
    cdef void place(self, Int step, Int moves, Int points) noexcept
    cdef void add_step(self, Int step, Int moves, Int points) noexcept
