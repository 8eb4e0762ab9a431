/* What keeps strangers out of the TCP listener, among them web pages in the user's own browser. */
#ifndef PERFTD_SERVER_GUARDS_H
#define PERFTD_SERVER_GUARDS_H

#include "server/exchange.h"

/* For every request: an allowed Host, against DNS rebinding, and no foreign Origin. */
bool guard_site(Exchange *exchange, Failure *failure);

bool guard_token(Exchange *exchange, Failure *failure);

/* A page cannot send this type to another site without asking first, and we never say yes. */
bool guard_content_type(Exchange *exchange, Failure *failure);

#endif
