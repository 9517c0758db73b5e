cimport cython

from ..masks cimport ALL_CARDS, GOLDEN, KINGS, ONE, WORD, Int, Mask, count, lowest, more_than, next_up
from ..masks cimport other_chain, top_cards, twins_of, whole_pairs, with_twins
from .arrays cimport hold_bytes, hold_ints, hold_words

cdef int* WEIGHTS
cdef int* HEIGHT_STEPS
cdef int* EVERY_FEW
cdef Mask* SUIT_MATES
cdef Mask* HOME_CARDS

cdef Mask safe_at_home(Mask home) noexcept
cdef Mask home_of(Int heights) noexcept
cdef Mask card_or_none(Int number) noexcept
cdef Mask front_card(Int front, Int index) noexcept
cdef Mask places_before(Mask stock, Int place) noexcept
cdef Int cursor_at(Int place, Int extra) noexcept
cdef Int place_of(Int cursor) noexcept
cdef Int extra_of(Int cursor) noexcept
cdef Mask table_key(Mask variant, Int case, Mask stock) noexcept
cdef Mask entry(Mask order, Int heights, Int detail) noexcept
cdef Int order_in(Mask word) noexcept
cdef Int heights_in(Mask word) noexcept
cdef Int detail_in(Mask word) noexcept
cdef Int memo_lists(Int case, Int front) noexcept
cdef Mask last_place(Mask places) noexcept
cdef Int raised(Int heights, Mask in_play, Mask bases) noexcept

@cython.final
cdef class Stack:
    cdef list arrays
    cdef Mask* items
    cdef Int size, room

    cdef inline Int push(self, Mask item) except -1
    cdef Int grow(self) except -1

@cython.final
cdef class DeadTable:
    cdef list arrays
    cdef Mask* slots
    cdef Int bits, max_bits
    cdef Mask used
    cdef bint is_full

    cdef inline Mask find(self, Mask key) noexcept
    cdef bint add(self, Mask key, Mask options) except -1
    cdef bint grow(self) except -1
    cdef Int clear(self) noexcept

@cython.final
cdef class DealtCards:
    cdef list arrays
    # For a dealt card: the card under it as a mask, how many are under it, and its pile's weight in `case`.
    cdef Mask* under
    cdef int* depth
    cdef int* weight
    cdef int* piles
    cdef int* stock_order
    cdef int* stock_place
    cdef Mask stock_cards
    # Kings at the bottom of a pile gain nothing by moving to another.
    cdef Mask settled_kings
    cdef long long nodes, limit
    # A pile card whose leaving counts as a win, or 0.
    cdef Mask goal

    cdef inline bint enter(self) noexcept
    cdef Mask cards_in(self, Mask places) noexcept

@cython.final
cdef class RelaxedGame:
    cdef list arrays
    cdef DealtCards dealt
    cdef bint links_suits, tracks_played
    # Lists of lost and of won positions, by `memo_lists`.
    cdef int* heads
    cdef Stack memo

    cdef Int start_lists(self) except -1
    cdef Int clear(self) except -1
    cdef Int judge(self, Int case, Mask bases, Mask buried, Mask played, Int front) except -1
    cdef inline Mask below_all(self, Mask stuck) noexcept
    cdef Int recall(self, Int case, Mask played, Int front) noexcept
    cdef Int try_exits(
        self, Int case, Mask bases, Mask buried, Mask played, Int front, Mask at_hand, Mask can_be_home
    ) except -1
    cdef Int place_riders(
        self, Int case, Mask bases, Mask buried, Mask played, Int front, Int leaver, Mask spare, Mask riders
    ) except -1

@cython.final
cdef class Search:
    cdef list arrays
    cdef DealtCards dealt
    cdef DeadTable dead
    cdef RelaxedGame relaxed
    cdef bint is_cycle
    cdef Int draw
    cdef bint uses_safe_cards, uses_table, uses_relaxed_game, locks_front, shares_exits, settles_kings
    cdef bint forgets_spare_passes
    # Each exit is an `entry` of its priority, the heights after it and its card.
    cdef Stack exits
    # Heights from which no rider can go up. `visit` first raises riders, so the table needs only these.
    cdef Stack peaks
    # Three words for each step of a flood: an `entry` of its parent, heights and distance; the cards that
    # could go home from there; and those that could go to a pile.
    cdef Stack queue
    # By heights: whether the flood has met them.
    cdef unsigned char* is_met
    cdef Mask random
    cdef Int noise, turn_penalty
    # After a win: each exit's card, and the heights and cursor after it, last exit first.
    cdef readonly list line
    # The most cards at home in any position that the last run entered.
    cdef readonly int most_home
    # The cards that any run has seen away from their dealt places, at home, and offered by the stock.
    cdef readonly Mask ever_moved, ever_home, ever_offered

    cdef Mask dealt_cards(self, Int case, bint wants_bases) noexcept
    cdef Int visit(
        self, Int case, Mask bases, Mask buried, Mask stock, Mask in_stock, Int heights, Int cursor
    ) except -1
    cdef bint flood(self, Mask bases, Mask in_play, Int start, Mask stock, Int cursor, Mask options) except -1
    cdef inline Int enqueue(self, Int parent, Int heights, Int distance) except -1
    cdef inline Int priority(self, Int card, bint goes_home, Int distance, Mask stock, Int cursor) noexcept
    cdef inline Mask take_best_exit(self, Int first) noexcept
    cdef Mask options(self, Mask stock, Int cursor) noexcept
    cdef inline Mask every(self, Mask stock, Int skipped, Int step) noexcept
    cdef Int cursor_after(self, Mask stock, Int cursor, Int place, bint is_other_way) noexcept
    cdef Int turns_to(self, Int place, Mask stock, Int cursor) noexcept
    cdef inline Int front(self, Mask stock, Int passed) noexcept
    cdef bint is_surely_lost(
        self, Int case, Mask bases, Mask buried, Mask stock, Mask in_stock, Int passed
    ) except -1
