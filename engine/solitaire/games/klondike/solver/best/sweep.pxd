cimport cython

from ..bits cimport Int, Mask
from ..arrays cimport hold_bytes, hold_ints
from .layer cimport Layer
from .steps cimport Steps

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
