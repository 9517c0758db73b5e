cimport cython

from ..bits cimport Int, Mask, count, lowest

@cython.final
cdef class SearchNode:
    cdef public Int case, extra, heights, awaited, cost, moves
    cdef public Mask stock, passed, ties, dealt, bases, in_stock, home

    cdef void copy(self, SearchNode other) noexcept
    cpdef Mask first_word(self) noexcept
    cpdef Mask second_word(self) noexcept
    cpdef Int progress(self) noexcept
    cdef void unpack(self, Mask first, Mask second) noexcept
