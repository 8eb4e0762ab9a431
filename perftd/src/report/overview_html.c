#include "report/overview.h"

#include "base/json.h"
#include "report/web_files.h"

#include <string.h>

extern const EmbeddedFile web_report_files[];

/* The policy lets nothing be fetched, whatever the page holds. */
static const char HEAD[] =
    "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\""
    " content=\"default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'\">\n"
    "<title>perftd report</title>\n";

static void add_files(Text *out, const EmbeddedFile *files, const char *extension, const char *before,
                      const char *after) {
    for (const EmbeddedFile *file = files; file->name; file++)
        if (strcmp(strrchr(file->name, '.'), extension) == 0)
            text_format(out, "%s\n%s%s\n", before, file->begin, after);
}

/* Without "<", nothing in a name can end the script element or open a comment in it. */
static int add_json_bytes(const char *bytes, size_t length, void *context) {
    Text *out = context;
    for (const char *bracket; (bracket = memchr(bytes, '<', length));) {
        text_append(out, bytes, (size_t)(bracket - bytes));
        text_add(out, "\\u003c");
        length -= (size_t)(bracket - bytes) + 1;
        bytes = bracket + 1;
    }
    text_append(out, bytes, length);
    return 0;
}

void overview_html(Text *out, const json_t *overview) {
    text_add(out, HEAD);
    add_files(out, web_shared_files, ".css", "<style>", "</style>");
    text_add(out, "</head>\n<body>\n<noscript>This report is drawn by JavaScript. "
                  "'perftd report --markdown' gives one without.</noscript>\n"
                  "<script type=\"application/json\" id=\"report-data\">");
    out->failed |= json_dump_callback(overview, add_json_bytes, out, JSON_OUTPUT_FLAGS) != 0;
    text_add(out, "</script>\n");
    add_files(out, web_report_files, ".LICENSE",
              "<!-- The charts are drawn by uPlot, under this licence:", "-->");
    add_files(out, web_shared_files, ".js", "<script>", "</script>");
    add_files(out, web_report_files, ".js", "<script>", "</script>");
    text_add(out, "</body>\n</html>\n");
}
