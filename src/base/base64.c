#include "base/base64.h"

#include <stdint.h>

void base64_append(Text *text, const Text *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    text->failed = text->failed || bytes->failed;
    for (size_t first = 0; first < bytes->length; first += 3) {
        const size_t left = bytes->length - first;
        uint32_t bits = 0;
        for (size_t index = 0; index < 3; index++) {
            bits = bits << 8 | (index < left ? (uint8_t)bytes->data[first + index] : 0);
        }
        char group[] = "====";
        for (size_t index = 0; index < 4 && index <= left; index++) {
            group[index] = digits[bits >> (18 - 6 * index) & 63];
        }
        text_append_bytes(text, group, 4);
    }
}
