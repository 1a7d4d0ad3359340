#include "base/encoding.h"

#include "base/file.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

/* False if the bytes are not in that encoding. */
static bool convert(const char *encoding, const char *bytes, size_t count, Text *text) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *from = (char *)bytes;
    bool valid = true;
    while (valid && count > 0) {
        char block[16384];
        char *to = block;
        size_t room = sizeof block;
        valid = iconv(converter, &from, &count, &to, &room) != (size_t)-1 || errno == E2BIG;
        text_append_bytes(text, block, sizeof block - room);
    }
    iconv_close(converter);
    return valid;
}

/* By its mark or, as the files read here start with ASCII, by the zero half of the first letter. */
static const char *utf16_order(const char *bytes, size_t count) {
    if (count >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || bytes[1] == 0)) {
        return "UTF-16LE";
    }
    return count >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || bytes[0] == 0) ? "UTF-16BE" : NULL;
}

static bool has_control_characters(const Text *text) {
    const char dos_end_of_file = 0x1A;
    for (size_t index = 0; index < text->length; index++) {
        const unsigned char byte = (unsigned char)text->data[index];
        if (byte < ' ' && !isspace(byte) && byte != dos_end_of_file) {
            return true;
        }
    }
    return false;
}

flurry_status text_decode(const char *encoding, const char *source, const char *bytes, size_t count,
                          Text *text, flurry_error *error) {
    const char *known = encoding ? encoding : utf16_order(bytes, count);
    Text decoded = {0};
    bool valid = convert(known ? known : "UTF-8", bytes, count, &decoded);
    if (!valid && !known) {
        text_free(&decoded);
        valid = convert("WINDOWS-1252", bytes, count, &decoded);
    }
    valid = valid && !has_control_characters(&decoded);
    const size_t mark = strncmp(text_string(&decoded), "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    text_append_bytes(text, text_string(&decoded) + mark, decoded.length - mark);
    const bool failed = decoded.failed || text->failed;
    text_free(&decoded);
    if (!valid) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s: not a text file in %s%s, or one cut short",
                    source, encoding ? encoding : "UTF-8, UTF-16 or Windows-1252",
                    encoding ? " (if iconv knows that name)" : "");
    }
    return failed ? FAIL_MEMORY(error) : FLURRY_OK;
}

flurry_status file_read_text(const char *path, size_t most_bytes, Text *text, flurry_error *error) {
    Text bytes = {0};
    flurry_status status = file_read(path, most_bytes, &bytes, error);
    status = status ? status : text_decode(NULL, path, bytes.data, bytes.length, text, error);
    text_free(&bytes);
    return status;
}
