#include "support/browser.h"

#include "base/text.h"
#include "support/program.h"

#include <stdlib.h>
#include <unistd.h>

static void remove_elements(char *markup, const char *opening, const char *closing) {
    for (char *start; (start = strstr(markup, opening));) {
        const char *end = strstr(start, closing);
        cr_assert(end);
        end += strlen(closing);
        memmove(start, end, strlen(end) + 1);
    }
}

const char *browser_dom(const char *url) {
    static Text markup;
    const char *browser = getenv("PERFTD_BROWSER");
    const Outcome outcome = child_wait(child_start(
        WORDS(browser ? browser : "chromium", "--headless", "--disable-gpu", "--disable-quic",
              "--no-first-run", "--disable-background-networking", "--disable-component-update",
              "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
              "--user-data-dir=browser-profile", "--enable-logging=stderr", "--window-size=1000,800",
              "--dump-dom", url, geteuid() == 0 ? "--no-sandbox" : NULL),
        NULL));
    if (outcome.code == 127)
        cr_skip_test("Chromium is not installed");
    expect_exit(outcome, 0);
    cr_assert(!strstr(outcome.err, "CONSOLE"), "the page logged: %.500s", strstr(outcome.err, "CONSOLE"));
    text_clear(&markup);
    text_add(&markup, outcome.out);
    cr_assert(markup.length);
    remove_elements(markup.bytes, "<script", "</script>");
    remove_elements(markup.bytes, "<style", "</style>");
    return markup.bytes;
}
