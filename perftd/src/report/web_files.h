/* The stylesheets and scripts of perftd/web that the report and the dashboard share. */
#ifndef PERFTD_REPORT_WEB_FILES_H
#define PERFTD_REPORT_WEB_FILES_H

#include "base/embedded.h"

/* In the order in which a page must load them. Names have no folder, and end in .css or .js. */
extern const EmbeddedFile web_shared_files[];

#endif
