/* The positions that an engine is probed with, and learning the shape of its answers to them. */
#ifndef PERFTD_ENGINE_SAMPLES_H
#define PERFTD_ENGINE_SAMPLES_H

#include "engine/dialect.h"

/* The first two have one depth and different counts. The third, deeper and with Black to move, may fail. */
enum { SAMPLES = 3 };

/* No castling, en passant or promotion is within reach, so that most faulty engines get them right. */
Question sample_question(size_t index);

/* A question about a FEN that is known to be valid. */
Question question_about(const char *fen, unsigned depth, pf_nodes expected);

typedef enum {
    HEARD_NOTHING,
    HEARD_SOMETHING, /* moves with counts, or a number of the right size */
    HEARD_ANSWER,    /* the right total, or the sum of the counts */
    HEARD_SEARCH,
} Hearing;

Hearing sample_judge(const Text *output, const Question *question);

typedef enum { SHAPE_NONE, SHAPE_IGNORES_POSITION, SHAPE_FOUND } Shape;

/* Fills in the form, but for its command, from the outputs for the samples; keeps a total that it has.
 * The ending becomes END_TOTAL if one line can mark the end, and else END_UNKNOWN. */
Shape samples_learn(Form *form, const Text outputs[SAMPLES]);

#endif
