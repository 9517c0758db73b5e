cimport cython

from ..bits cimport Int, Mask, count, lowest, whole_pairs, with_twins
from ..kernel cimport more_than, next_up
from ..arrays cimport hold_ints, hold_shorts, hold_words
from .bounds cimport Bounds
from .node cimport SearchNode

@cython.final
cdef class Ranking:
    cdef list arrays
    cdef Bounds bounds
    cdef Int draw, pull
    cdef unsigned long long* route
    cdef int* depth
    cdef int* pile_features
    cdef unsigned long long* stock_cards
    cdef short* weights
    cdef short* features

    cdef Int rank(self, SearchNode node, Int bound, Int progress) noexcept
    cdef void describe(self, SearchNode node, Int bound) noexcept
    cdef Int describe_piles(self, SearchNode node) noexcept
