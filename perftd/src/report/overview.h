/* What `report` shows: history, the latest gates and the latest verifications. */
#ifndef PERFTD_REPORT_OVERVIEW_H
#define PERFTD_REPORT_OVERVIEW_H

#include "base/text.h"
#include "store/store.h"

#include <jansson.h>

/* {title, generated, version, history, gates, runs}, a new reference. `name` chooses series (NULL: all), and
 * `last` bounds the points of each (0: all). */
bool overview_load(json_t **out, Store *store, const char *title, const char *name, size_t last,
                   Failure *failure);

/* One file that loads nothing else. Check out->failed. */
void overview_html(Text *out, const json_t *overview);

/* GitHub's and GitLab's Markdown, short enough for a comment on a pull request. */
void overview_markdown(Text *out, const json_t *overview);

#endif
