/* Bytes as text, for data: addresses. */
#ifndef BASE_BASE64_H
#define BASE_BASE64_H

#include "base/text.h"

/* As RFC 4648 has it, with padding. If `bytes` has failed, so does `text`. */
void base64_append(Text *text, const Text *bytes);

#endif
