# The C form of rows.py. With fixed sizes and a local sum, a compiler adds many weights at once.

cdef enum:
    FACTS = 16
    WIDTH = 48

cdef inline void sum_rows(short* total, short* rows, short* facts, int first) noexcept:
    cdef short sums[WIDTH]
    cdef short* row
    cdef int fact, unit
    for unit in range(WIDTH):
        sums[unit] = 0
    for fact in range(FACTS):
        row = rows + facts[first + fact] * WIDTH
        for unit in range(WIDTH):
            sums[unit] += row[unit]
    for unit in range(WIDTH):
        total[unit] = sums[unit]
