/* Pages as Chromium shows them. */
#ifndef PERFTD_TESTS_BROWSER_H
#define PERFTD_TESTS_BROWSER_H

/* The page's markup once its scripts have run, without its script and style elements. Fails the test if the
 * page logs an error, and skips it if there is no `chromium` (or $PERFTD_BROWSER) on PATH. Needs the sandbox.
 * The text lasts until the next call. */
const char *browser_dom(const char *url);

#endif
