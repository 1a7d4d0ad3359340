#include "io/numbers.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static const char *scan_sign(const char *text, double *sign) {
    static const char typeset_minus[] = "\u2212";
    const bool typeset = strncmp(text, typeset_minus, strlen(typeset_minus)) == 0;
    *sign = typeset || *text == '-' ? -1 : 1;
    return text + (typeset ? strlen(typeset_minus) : *text == '-' || *text == '+');
}

static const char *scan_digits(const char *text, double *value) {
    for (; isdigit((unsigned char)*text); text++) {
        *value = *value * 10 + (*text - '0');
    }
    return text;
}

const char *number_scan(const char *text, double *number) {
    double sign = 1;
    double digits = 0;
    const char *start = scan_sign(text, &sign);
    const char *point = scan_digits(start, &digits);
    const bool has_point = *point == '.' || *point == ',';
    const char *end = has_point ? scan_digits(point + 1, &digits) : point;
    if (end - start == has_point) {
        return NULL;
    }
    *number = sign * digits / pow(10, (double)(end - point - has_point));
    if (*end == 'e' || *end == 'E') {
        double exponent = 0;
        start = scan_sign(end + 1, &sign);
        end = isdigit((unsigned char)*start) ? scan_digits(start, &exponent) : end;
        *number = sign > 0 ? *number * pow(10, exponent) : *number / pow(10, exponent);
    }
    return isfinite(*number) ? end : NULL;
}

bool number_parse(const char *text, double *number) {
    const char *end = number_scan(text, number);
    return end && !*end;
}
