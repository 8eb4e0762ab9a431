/* Single stores and probes, in a table that fits in the cache. */
#include "benchmarks.h"

#include "count/table.h"

static void store_and_probe(ShimState *state, const void *unused) {
    (void)unused;
    static pf_position positions[KIWIPETE_2];
    static Packed boards[KIWIPETE_2];
    kiwipete_grandchildren(positions);
    for (size_t i = 0; i < KIWIPETE_2; i++)
        boards[i] = packed_of(&positions[i]);
    Table table = {0};
    const bool reserved = pf_table_reserve(&table, 2 << 20, KIWIPETE_2);
    while (shim_keep_running(state)) {
        uint64_t right = 0;
        for (size_t i = 0; reserved && i < KIWIPETE_2; i++) {
            const pf_nodes stored = boards[i].planes[PLANE_US] >> 20;
            pf_nodes found;
            pf_table_put(&table, &boards[i], 2, stored);
            right += pf_table_get(&found, &table, &boards[i], 2) && found == stored;
        }
        shim_count(state, right, KIWIPETE_2);
    }
    pf_table_release(&table);
}

void register_table(void) {
    shim_register("table/store_and_probe", store_and_probe, NULL);
}
