# The C forms of masks.py, inlined into each module that uses them.

ctypedef unsigned long long Mask
ctypedef int Int
ctypedef long long Sum

cdef extern from *:
    """
    static CYTHON_INLINE int solitaire_count(unsigned long long bits) {
    #if defined(__GNUC__) && defined(__aarch64__)
        return __builtin_popcountll(bits);
    #elif defined(__GNUC__) && defined(__x86_64__) && defined(__GLIBC__)
        /* The compiler may not assume this instruction, though nearly every processor has it. */
        if (__builtin_expect(!!__builtin_cpu_supports("popcnt"), 1)) {
            __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
            return (int)bits;
        }
    #endif
        bits -= bits >> 1 & 0x5555555555555555ULL;
        bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL);
        return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56);
    }
    #if defined(__GNUC__) || defined(__clang__)
    #define solitaire_lowest(bits) __builtin_ctzll(bits)
    #else
    #define solitaire_lowest(bits) solitaire_count(~(bits) & ((bits) - 1))
    #endif
    """
    Mask ONE "1ULL"
    Mask GOLDEN "0x9E3779B97F4A7C15ULL"
    Mask WORD "0xFFFFFFFFFFFFFFFFULL"
    Mask KINGS "0xF000000000000ULL"
    Mask ALL_CARDS "0xFFFFFFFFFFFFFULL"
    Mask FIRST_TWINS "0x5555555555555ULL"
    Mask LOW_PAIRS "0x3333333333333ULL"
    int count "solitaire_count" (Mask bits) noexcept
    int lowest "solitaire_lowest" (Mask bits) noexcept

cdef inline Mask with_twins(Mask cards) noexcept:
    return ((cards | cards >> 1) & FIRST_TWINS) * 0b11

cdef inline Mask whole_pairs(Mask cards) noexcept:
    return (cards & cards >> 1 & FIRST_TWINS) * 0b11

cdef inline Mask twins_of(Mask cards) noexcept:
    return (cards & FIRST_TWINS) << 1 | (cards >> 1) & FIRST_TWINS

cdef inline Mask other_chain(Mask cards) noexcept:
    return (cards & LOW_PAIRS) << 2 | (cards >> 2) & LOW_PAIRS

cdef inline Mask next_up(Mask home) noexcept:
    return (other_chain(home) << 4 | 0b1111) & ~home

cdef inline Mask top_cards(Mask home) noexcept:
    return home & ~(other_chain(home) >> 4)

cdef inline Mask more_than(Mask cards, Mask others) noexcept:
    cdef Mask some_against_none = (cards | cards >> 1) & ~(others | others >> 1)
    cdef Mask both_against_fewer = (cards & cards >> 1) & ~(others & others >> 1)
    return ((some_against_none | both_against_fewer) & FIRST_TWINS) * 0b11
