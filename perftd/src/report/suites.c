#include "report/suites.h"

#include "base/figures.h"
#include "base/json.h"
#include "base/json_list.h"
#include "base/json_merge.h"
#include "report/verification.h"

#include <string.h>

void suite_list_text(Text *out, const StoredSuite *suites, size_t count) {
    int width = (int)strlen("NAME");
    for (size_t i = 0; i < count; i++)
        width = (int)strlen(suites[i].name) > width ? (int)strlen(suites[i].name) : width;
    text_format(out, "%-*s  %9s  %9s  %5s  %s\n", width, "NAME", "POSITIONS", "COUNTS", "DEPTH", "SOURCE");
    for (const StoredSuite *suite = suites; suite < suites + count; suite++) {
        text_add_printable(out, suite->name);
        text_format(out, "%*s  %9zu  %9zu  %5u  ", width - (int)strlen(suite->name), "", suite->positions,
                    suite->counts, suite->max_depth);
        text_add_printable(out, suite->shipped ? "shipped" : suite->file[0] ? suite->file : "a stream");
        text_add(out, suite->provenance[0] ? ": " : "");
        text_add_printable(out, suite->provenance);
        text_add(out, "\n");
    }
}

json_t *suite_list_json(const StoredSuite *suites, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_append(&list, stored_suite_json(&suites[i]));
    return json_pack("{so}", "suites", list);
}

static size_t shown_disagreements(const Import *import) {
    return import->disagreement_count < SHOWN_DISAGREEMENTS ? import->disagreement_count
                                                            : SHOWN_DISAGREEMENTS;
}

void import_text(Text *out, const Import *import, const SuiteSummary *summary) {
    static const char *const verbs[] = {[IMPORT_ADDED] = "Imported",
                                        [IMPORT_REPLACED] = "Replaced",
                                        [IMPORT_UNCHANGED] = "Already imported, unchanged:"};
    const StoredSuite *suite = &import->suite;
    text_format(out, "%s '%s': %s positions, %s counts, to depth %u.\nRead as %s\n", verbs[import->outcome],
                suite->name, figure_count(suite->positions).text, figure_count(suite->counts).text,
                suite->max_depth, text_string(&summary->form));
    if (import->disagreement_count)
        text_format(
            out, "\nReferences disagree on %s counts. All are kept; 'perftd verify' tells which is wrong.\n",
            figure_count(import->disagreement_count).text);
    for (size_t i = 0; i < shown_disagreements(import); i++) {
        const Disagreement *item = &import->disagreements[i];
        text_format(out, "  %s, depth %u\n", pf_position_key(&item->position).text, item->depth);
        for (size_t side = 0; side < 2; side++) {
            text_add(out, "    ");
            reference_text(out, &item->sides[side]);
            text_add(out, "\n");
        }
    }
}

json_t *import_json(const Import *import, const SuiteSummary *summary) {
    static const char *const outcomes[] = {
        [IMPORT_ADDED] = "added", [IMPORT_REPLACED] = "replaced", [IMPORT_UNCHANGED] = "unchanged"};
    json_t *list = json_array();
    for (size_t i = 0; i < shown_disagreements(import); i++) {
        const Disagreement *item = &import->disagreements[i];
        json_append(&list, json_pack("{ss si s[oo]}", "fen", pf_position_key(&item->position).text, "depth",
                                     (int)item->depth, "references", reference_json(&item->sides[0]),
                                     reference_json(&item->sides[1])));
    }
    return json_merged(stored_suite_json(&import->suite),
                       json_pack("{ss so sI sI so}", "outcome", outcomes[import->outcome], "read_as",
                                 json_text(text_string(&summary->form)), "bad_lines",
                                 (json_int_t)summary->bad_lines, "disagreement_count",
                                 (json_int_t)import->disagreement_count, "disagreements", list));
}
