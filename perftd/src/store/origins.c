#include "store/origins.h"

#include "store/sql.h"

#include <stdio.h>

#define COLUMNS                                                                                              \
    "engine, version, commit_id, compiler, binary_hash, host, processor, system, cores, kernel, threads, "   \
    "hash_mb"
#define PARAMETERS "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?"

bool origins_add(int64_t *id, Store *store, const Origin *origin, Failure *failure) {
    const Build *build = &origin->build;
    const Machine *machine = &origin->machine;
    const SqlValue *values = SQL_VALUES(
        SQL_TEXT(build->engine), SQL_TEXT(build->version), SQL_TEXT(build->commit), SQL_TEXT(build->compiler),
        SQL_TEXT(build->binary_hash), SQL_TEXT(machine->host), SQL_TEXT(machine->processor),
        SQL_TEXT(machine->system), SQL_INT(machine->cores), SQL_TEXT(origin->setup.kernel),
        SQL_INT(origin->setup.threads), SQL_INT(origin->setup.hash_mb));
    return sql_run(store, "INSERT OR IGNORE INTO origins (" COLUMNS ") VALUES (" PARAMETERS ")", values,
                   failure) &&
           sql_get_int(id, store, "SELECT id FROM origins WHERE (" COLUMNS ") = (" PARAMETERS ")", values,
                       failure);
}

#define COPY_COLUMN(field, rows, column) snprintf(field, sizeof(field), "%s", sql_text(rows, column))

bool origins_get(Origin *out, Store *store, int64_t id, Failure *failure) {
    *out = (Origin){0};
    SqlRows rows =
        sql_query(store, "SELECT " COLUMNS " FROM origins WHERE id = ?", SQL_VALUES(SQL_INT(id)), failure);
    if (sql_next(&rows)) {
        COPY_COLUMN(out->build.engine, &rows, 0);
        COPY_COLUMN(out->build.version, &rows, 1);
        COPY_COLUMN(out->build.commit, &rows, 2);
        COPY_COLUMN(out->build.compiler, &rows, 3);
        COPY_COLUMN(out->build.binary_hash, &rows, 4);
        COPY_COLUMN(out->machine.host, &rows, 5);
        COPY_COLUMN(out->machine.processor, &rows, 6);
        COPY_COLUMN(out->machine.system, &rows, 7);
        out->machine.cores = (unsigned)sql_int(&rows, 8);
        COPY_COLUMN(out->setup.kernel, &rows, 9);
        out->setup.threads = (unsigned)sql_int(&rows, 10);
        out->setup.hash_mb = sql_int(&rows, 11);
    }
    return sql_finish(&rows);
}
