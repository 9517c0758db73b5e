# What other compiled modules may call in kernel.py.

from .bits cimport Int, Mask, count, lowest

cdef Mask more_than(Mask cards, Mask others) noexcept
cdef Mask other_chain(Mask cards) noexcept
cdef Mask next_up(Mask home) noexcept
cdef Mask safe_at_home(Mask home) noexcept
cdef Mask home_of(Int heights) noexcept
cdef bint is_surely_lost(
    object search, Int case, Mask bases, Mask buried, Mask stock,
    Mask in_stock, Int passed
)
