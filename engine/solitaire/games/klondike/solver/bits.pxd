# The C forms of bits.py, inlined into each module that uses them.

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
    int count "solitaire_count" (Mask bits) noexcept
    int lowest "solitaire_lowest" (Mask bits) noexcept

cdef inline Mask with_twins(Mask cards) noexcept:
    return ((cards | cards >> 1) & 0x5555555555555ULL) * 0b11

cdef inline Mask whole_pairs(Mask cards) noexcept:
    return (cards & cards >> 1 & 0x5555555555555ULL) * 0b11

cdef inline Mask twins_of(Mask cards) noexcept:
    return (cards & 0x5555555555555ULL) << 1 | (cards >> 1) & 0x5555555555555ULL
