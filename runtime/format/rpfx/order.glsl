// The lists that sorts make. drawing.h explains the rows.
#ifndef ACCESS
#define ACCESS
#endif

layout(std430, set = 3, binding = 0) ACCESS buffer Order { uint order_words[]; };

const uint ORDER_COUNT = 0u, ORDER_ROW_WORDS = 1u, ORDER_HEADER_WORDS = 272u;
const uint ROW_ITEMS = 0u, ROW_KEYS = 1u, ROW_FIRST = 2u, ROW_LAST = 3u, ROW_WAY = 4u, ROW_ENTRIES = 5u;
const float WAY_UNITS_PER_METRE = 4096.0;

#define ORDER_WORD(list, row, entry) \
    order_words[(list) + ORDER_HEADER_WORDS + (row) * order_words[(list) + ORDER_ROW_WORDS] + (entry)]

uint draw_batch(uint vertices_per_particle) {
    return vertices_per_particle <= 96u ? 64u : 1u;
}
