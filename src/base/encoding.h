/* Text as people's programs save it. */
#ifndef BASE_ENCODING_H
#define BASE_ENCODING_H

#include "base/text.h"

/* Appends `bytes` to `text` as UTF-8 without a byte-order mark. `encoding` is a name that iconv
 * knows; or NULL for UTF-8, UTF-16 in either order, or else Windows-1252. Anything with control
 * characters in it is refused as not text. Line ends are left as they are. `source` names the bytes
 * in a message. */
flurry_status text_decode(const char *encoding, const char *source, const char *bytes, size_t count,
                          Text *text, flurry_error *error);

/* Appends the whole of a text file, decoded so. */
flurry_status file_read_text(const char *path, size_t most_bytes, Text *text, flurry_error *error);

#endif
