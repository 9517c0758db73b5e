cimport cython

from ..bits cimport Int, Mask
from ..arrays cimport hold_ints, hold_words

@cython.final
cdef class Layer:
    cdef list arrays
    cdef unsigned long long* words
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
