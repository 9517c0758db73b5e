# The C form of rows.py. With fixed sizes and local sums, a compiler adds many units at once.

cdef enum:
    FACTS = 18
    WIDTH = 48

cdef inline void sum_rows(short* total, short* rows, short* facts, int first) noexcept:
    cdef short sums[WIDTH]
    cdef short* chosen[FACTS]
    cdef short unit_sum
    cdef int fact, unit
    for fact in range(FACTS):
        chosen[fact] = rows + facts[first + fact] * WIDTH
    # GCC 12 adds one weight at a time if these loops are swapped, or if the inner one has over 16 steps.
    for unit in range(WIDTH):
        unit_sum = 0
        for fact in range(FACTS // 2):
            unit_sum += chosen[2 * fact][unit] + chosen[2 * fact + 1][unit]
        sums[unit] = unit_sum
    for unit in range(WIDTH):
        total[unit] = sums[unit]
