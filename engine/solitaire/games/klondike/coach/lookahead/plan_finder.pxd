cimport cython

from ...solver.arrays cimport hold_ints
from ...masks cimport ONE, Int, Mask
from ...solver.kernel cimport Stack, home_of
from .net cimport Net
from .successors cimport Successors, card_in, cursor_in, mixed

@cython.final
cdef class PlanFinder:
    cdef list arrays
    cdef Successors successors
    cdef Net net
    cdef Stack states
    # A hash table of the states' places in `states`, plus one.
    cdef int* slots
    cdef Int plan_count
    # Whether the last search met every state that there is.
    cdef readonly bint is_complete
    # The most cards at home in a state that it extended, and the first such state's number.
    cdef readonly Int most_home, fullest

    cdef Int extend(self, Int at, Mask hidden) except -1
    cdef Int enter(self, Mask cards, Mask about, Mask shown, Mask hidden, Int parent) except -1
