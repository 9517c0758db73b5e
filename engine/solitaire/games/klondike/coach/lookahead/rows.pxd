# The C form of rows.py. With fixed sizes and local sums, a compiler adds many units at once.

cdef enum:
    FACTS = 16
    WIDTH = 48

cdef inline void sum_rows(short* total, short* rows, short* facts, int first) noexcept:
    cdef short sums[WIDTH]
    cdef short* chosen[FACTS]
    cdef short unit_sum
    cdef int fact, unit
    for fact in range(FACTS):
        chosen[fact] = rows + facts[first + fact] * WIDTH
    # With these two loops the other way round, GCC 12 adds one weight at a time.
    for unit in range(WIDTH):
        unit_sum = 0
        for fact in range(FACTS):
            unit_sum += chosen[fact][unit]
        sums[unit] = unit_sum
    for unit in range(WIDTH):
        total[unit] = sums[unit]
