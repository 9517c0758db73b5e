# cython: boundscheck=False, wraparound=False, cdivision=True, language_level=3
"""The loops of train_net.py that numpy makes ten times as slow."""

from libc.math cimport sqrtf

from solitaire.games.klondike.coach.lookahead.rows cimport FACTS, WIDTH


def pool(float[:, ::1] rows, const short[::1] facts, int[::1] owners, float[:, ::1] sums, float[:, ::1] pooled):
    """Sum each card's rows, and add the positive parts to the pool of the lesson that owns the card."""
    cdef float total[WIDTH]
    cdef int card, fact, unit
    for card in range(owners.shape[0]):
        for unit in range(WIDTH):
            total[unit] = 0
        for fact in range(FACTS):
            for unit in range(WIDTH):
                total[unit] += rows[facts[card * FACTS + fact], unit]
        for unit in range(WIDTH):
            sums[card, unit] = max(total[unit], 0)
            pooled[owners[card], unit] += max(total[unit], 0)


def spread(float[:, ::1] by_rows, const short[::1] facts, int[::1] owners, float[:, ::1] sums, float[:, ::1] by_pooled):
    """The slopes of `pool`, backwards."""
    cdef float slope[WIDTH]
    cdef int card, fact, unit
    for card in range(owners.shape[0]):
        for unit in range(WIDTH):
            slope[unit] = by_pooled[owners[card], unit] * (sums[card, unit] > 0)
        for fact in range(FACTS):
            for unit in range(WIDTH):
                by_rows[facts[card * FACTS + fact], unit] += slope[unit]


def adam(float[::1] weights, float[::1] slopes, float[::1] means, float[::1] squares, float rate, float decay):
    cdef int at
    for at in range(weights.shape[0]):
        # The tiny terms keep rare rows out of the denormal numbers, which are very slow.
        means[at] += <float>0.1 * (slopes[at] - means[at]) + <float>1e-20
        squares[at] += <float>0.001 * (slopes[at] * slopes[at] - squares[at]) + <float>1e-12
        weights[at] -= rate * (means[at] / sqrtf(squares[at]) + decay * weights[at])
