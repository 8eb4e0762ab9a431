#include "check/distinct.h"

#include "check/examine.h"

#include <string.h>

static bool is_named(const Finding *finding) {
    return finding->confirmed && strcmp(finding->rule, UNKNOWN_RULE) != 0;
}

static bool is_same_fault(const Finding *one, const Finding *other) {
    return one->phase == other->phase && strcmp(one->rule, other->rule) == 0;
}

static bool is_unsteady(const Finding *finding) {
    return strstr(finding->rule, "between runs") != NULL;
}

static bool vanishes(const Finding *finding) {
    return finding->minimal.asked.depth > 1 && finding->minimal.kind == ANSWER_COUNTED &&
           finding->phase != PHASE_COUNT;
}

/* Whether `effect` is likely to be another sight of `cause`. If it is not, it shows once that is mended. */
static bool accounts_for(const Finding *cause, const Finding *effect) {
    const Trial *seen = &effect->minimal;
    if (is_same_fault(cause, effect))
        return true;
    /* A wrong table or a race can give any number, but not a wrong list of moves. */
    if (cause->phase == PHASE_HASH && cause->confirmed && (vanishes(effect) || is_unsteady(effect)))
        return effect->phase != PHASE_UNMAKE || !effect->damage;
    if (is_unsteady(cause) && vanishes(effect))
        return !effect->confirmed || !is_named(effect);
    /* A board that is left wrong can lead to anything, also in a test of legality. */
    if (cause->damage && (cause->damage & case_features(&seen->asked) || vanishes(effect)))
        return !effect->damage || effect->damage & cause->damage || effect->phase == cause->phase;
    if (cause->phase == PHASE_INPUT && effect->phase == PHASE_INPUT && strstr(cause->rule, "side to move"))
        return true;
    return !is_named(effect) && is_named(cause) && (cause->phase == effect->phase || !effect->confirmed) &&
           !is_unsteady(effect);
}

static size_t size_of(const Finding *finding) {
    const Case *asked = &finding->minimal.asked;
    return (finding->confirmed ? 0U : 1000U) + (asked->position.chess960 ? 100U : 0U) +
           4 * (size_t)asked->depth + 2 * (size_t)position_men(&asked->position) + asked->move_count;
}

bool findings_merge(bool *is_new, Findings *findings, const Finding *finding, Failure *failure) {
    *is_new = false;
    for (size_t i = 0; i < findings->count; i++) {
        Finding *known = &findings->items[i];
        if (!accounts_for(known, finding))
            continue;
        /* Where each accounts for the other, the simpler case is nearer to the cause. */
        if (accounts_for(finding, known) && size_of(finding) < size_of(known))
            *known = *finding;
        return true;
    }
    size_t kept = 0;
    for (size_t i = 0; i < findings->count; i++)
        if (!accounts_for(finding, &findings->items[i]))
            findings->items[kept++] = findings->items[i];
    findings->count = kept;
    *is_new = true;
    return findings_add(findings, finding, failure);
}
