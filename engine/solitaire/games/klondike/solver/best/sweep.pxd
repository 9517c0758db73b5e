cimport cython

from ...masks cimport GOLDEN, WORD, Int, Mask
from ..arrays cimport hold_bytes, hold_ints, hold_words
from .steps cimport Steps

@cython.final
cdef class Layer:
    cdef list arrays
    cdef Mask* words
    cdef int* ranks
    cdef int* crowded_ranks
    cdef int* slots
    cdef int* tally
    cdef Int size, expanded, room, most_room, width, cutoff, shift, slot_count
    cdef bint has_dropped

    cdef Int slot_of(self, Mask first, Mask second) noexcept
    cdef Int find(self, Mask first, Mask second) noexcept
    cdef Int slot_for(self, Mask first, Mask second, Mask history, Int rank) except -2
    cdef void put(self, Int slot, Mask first, Mask second, Mask history, Int rank) noexcept
    cdef Int make_room(self) except -1
    cdef Int thin(self) except -1
    cdef void mark_down_followers(self, Mask part) noexcept
    cdef void index(self) noexcept
    cdef void clear(self) noexcept

@cython.final
cdef class Trail:
    cdef list pages
    cdef int* parents
    cdef unsigned char* steps
    cdef Int size

    cdef Int add(self, Mask history) except -1

@cython.final
cdef class Sweep:
    cdef Steps steps
    cdef list seeds
    cdef Trail trail
    cdef Int most_entries
    cdef Layer current, following, furthest
    cdef Mask best_history
    cdef readonly long long nodes
    cdef readonly Int progress, limit
    cdef readonly bint is_out_of_memory

    cdef Int expand_next(self) except -1
