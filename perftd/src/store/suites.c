/* Listing, adding and removing whole suites. */
#include "store/references.h"

#include "base/array.h"
#include "store/packed_entries.h"
#include "store/sql.h"

#include <perft/fen.h>

#include <stdio.h>
#include <stdlib.h>

#define SUITE_COLUMNS "id, name, shipped, file, provenance, digest, positions, counts, max_depth, imported_ms"

/* The index grows in random order. While it fits in the cache, the time of an import stays linear. */
#define LARGE_CACHE "PRAGMA cache_size = -98304"
#define USUAL_CACHE "PRAGMA cache_size = -2000"

enum { REMEMBERED_ENTRIES = 1 << 16 };

struct ReferenceWriter {
    Store *store;
    StoredSuite *suite;
    Text counts, moves;
    /* Digests of recent entries. Their repeats stay out of the index, or they would slow each look-up. */
    uint64_t recent[REMEMBERED_ENTRIES];
};

static void read_suite(StoredSuite *out, const SqlRows *rows) {
    *out = (StoredSuite){.id = sql_int(rows, 0),
                         .shipped = sql_int(rows, 2) != 0,
                         .digest = (uint64_t)sql_int(rows, 5),
                         .positions = (size_t)sql_int(rows, 6),
                         .counts = (size_t)sql_int(rows, 7),
                         .max_depth = (unsigned)sql_int(rows, 8),
                         .imported_ms = sql_int(rows, 9)};
    snprintf(out->name, sizeof out->name, "%s", sql_text(rows, 1));
    snprintf(out->file, sizeof out->file, "%s", sql_text(rows, 3));
    snprintf(out->provenance, sizeof out->provenance, "%s", sql_text(rows, 4));
}

bool references_list_suites(StoredSuite **out, size_t *count, Store *store, Failure *failure) {
    StoredSuite *suites = NULL;
    size_t used = 0, capacity = 0;
    SqlRows rows =
        sql_query(store, "SELECT " SUITE_COLUMNS " FROM suites ORDER BY NOT shipped, shipped * id, name",
                  NULL, failure);
    bool room = true;
    while (sql_next(&rows) && (room = ARRAY_RESERVE(suites, capacity, used + 1)))
        read_suite(&suites[used++], &rows);
    if (!sql_finish(&rows) || !(room || fail_memory(failure))) {
        free(suites);
        return false;
    }
    *out = suites;
    *count = used;
    return true;
}

bool references_find_suite(StoredSuite *out, Store *store, const char *name, Failure *failure) {
    *out = (StoredSuite){0};
    SqlRows rows = sql_query(store, "SELECT " SUITE_COLUMNS " FROM suites WHERE name = ?",
                             SQL_VALUES(SQL_TEXT(name)), failure);
    if (sql_next(&rows))
        read_suite(out, &rows);
    return sql_finish(&rows);
}

static void restore_cache(Store *store) {
    Failure harmless;
    sql_script(store, USUAL_CACHE, &harmless);
}

bool references_remove_suite(Store *store, int64_t suite, Failure *failure) {
    if (!store_begin(store, failure))
        return false;
    const SqlValue *id = SQL_VALUES(SQL_INT(suite));
    const bool done = sql_script(store, LARGE_CACHE, failure) &&
                      sql_run(store, "DELETE FROM suite_entries WHERE suite = ?", id, failure) &&
                      sql_run(store, "DELETE FROM suites WHERE id = ?", id, failure);
    restore_cache(store);
    return store_end(store, done, failure);
}

bool references_begin(ReferenceWriter **out, Store *store, StoredSuite *suite, Failure *failure) {
    *out = calloc(1, sizeof **out);
    if (!*out)
        return fail_memory(failure);
    (*out)->store = store;
    (*out)->suite = suite;
    suite->positions = suite->counts = suite->max_depth = 0;
    return sql_script(store, LARGE_CACHE, failure) &&
           sql_get_int(&suite->id, store, "INSERT INTO suites (name, shipped) VALUES (?, ?) RETURNING id",
                       SQL_VALUES(SQL_TEXT(suite->name), SQL_INT(suite->shipped)), failure);
}

static bool is_repeat(ReferenceWriter *writer, const SuiteEntry *entry) {
    SuiteEntry unnamed = *entry;
    unnamed.name = "";
    const uint64_t digest = reference_digest(0, &unnamed);
    uint64_t *slot = &writer->recent[digest % REMEMBERED_ENTRIES];
    const bool repeat = *slot == digest;
    *slot = digest;
    return repeat;
}

bool references_add(void *context, const SuiteEntry *entry, Failure *failure) {
    ReferenceWriter *writer = context;
    StoredSuite *suite = writer->suite;
    pack_counts(&writer->counts, entry);
    pack_moves(&writer->moves, entry);
    if (writer->counts.failed || writer->moves.failed)
        return fail_memory(failure);
    const size_t number = suite->positions++;
    suite->counts += entry->count;
    if (entry->counts[entry->count - 1].depth > suite->max_depth)
        suite->max_depth = entry->counts[entry->count - 1].depth;
    const pf_fen fen = reference_fen(&entry->position, entry->x_fen);
    const SqlValue identity =
        is_repeat(writer, entry) ? SQL_NULL : SQL_INT(reference_position_hash(&entry->position));
    return sql_run(writer->store,
                   "INSERT INTO suite_entries (suite, number, identity, fen, name, source, counts, moves)"
                   " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                   SQL_VALUES(SQL_INT(suite->id), SQL_INT(number), identity, SQL_TEXT(fen.text),
                              SQL_TEXT(entry->name), SQL_TEXT(entry->source),
                              SQL_TEXT(text_string(&writer->counts)), SQL_TEXT(text_string(&writer->moves))),
                   failure);
}

bool references_finish(ReferenceWriter *writer, Failure *failure) {
    const StoredSuite *suite = writer->suite;
    return sql_run(writer->store,
                   "UPDATE suites SET file = ?, provenance = ?, digest = ?, positions = ?, counts = ?,"
                   " max_depth = ?, imported_ms = ? WHERE id = ?",
                   SQL_VALUES(SQL_TEXT(suite->file), SQL_TEXT(suite->provenance), SQL_INT(suite->digest),
                              SQL_INT(suite->positions), SQL_INT(suite->counts), SQL_INT(suite->max_depth),
                              SQL_INT(suite->imported_ms), SQL_INT(suite->id)),
                   failure);
}

void references_free_writer(ReferenceWriter *writer) {
    if (!writer)
        return;
    restore_cache(writer->store);
    text_free(&writer->counts);
    text_free(&writer->moves);
    free(writer);
}
