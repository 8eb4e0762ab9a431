#include "base/json.h"

#include "base/text.h"

#include <string.h>

json_t *json_nodes(pf_nodes nodes) {
    return json_string(pf_nodes_to_text(nodes).text);
}

json_t *json_text(const char *text) {
    if (!text)
        return json_null();
    Text valid = {0};
    text_add_utf8(&valid, text, strlen(text));
    json_t *string = valid.failed ? NULL : json_string(text_string(&valid));
    text_free(&valid);
    return string;
}

json_t *json_moves(const pf_position *start, const pf_move *moves, size_t count) {
    json_t *array = json_array();
    pf_position position = *start;
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(array, json_string(pf_move_to_uci(&position, moves[i]).text)) != 0) {
            json_decref(array);
            return NULL;
        }
        position = pf_move_play(&position, moves[i]);
    }
    return array;
}
