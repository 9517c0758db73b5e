# The C forms of arrays.py. The arrays' type codes are "Q", "i", "h" and "B".

cdef inline size_t hold(list holder, object items) except? 0:
    holder.append(items)
    return items.buffer_info()[0]

cdef inline unsigned long long* hold_words(list holder, object items) except? NULL:
    return <unsigned long long*>hold(holder, items)

cdef inline int* hold_ints(list holder, object items) except? NULL:
    return <int*>hold(holder, items)

cdef inline short* hold_shorts(list holder, object items) except? NULL:
    return <short*>hold(holder, items)

cdef inline unsigned char* hold_bytes(list holder, object items) except? NULL:
    return <unsigned char*>hold(holder, items)
