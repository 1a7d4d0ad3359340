#include "base/path.h"

#include "base/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool path_is_taken(const char *path) {
    struct stat facts;
    return lstat(path, &facts) == 0;
}

bool path_matches(const char *pattern, const char *path) {
    return fnmatch(pattern, path, FNM_PATHNAME) == 0;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot + 1 : "";
}

char *path_parent(const char *path) {
    size_t end = strlen(path);
    while (end > 1 && path[end - 1] == '/') {
        end--;
    }
    size_t start = end;
    while (start > 0 && path[start - 1] != '/') {
        start--;
    }
    if (end - start <= 2 && strspn(path + start, ".") >= end - start) {
        return string_format("%.*s/..", (int)end, path);
    }
    return start ? string_format("%.*s", (int)(start > 1 ? start - 1 : 1), path)
                 : string_format(".");
}

char *path_beside(const char *beside, const char *path) {
    if (path[0] == '/') {
        return string_format("%s", path);
    }
    char *folder = string_format("%.*s.", (int)(path_name(beside) - beside), beside);
    char *absolute = folder ? realpath(folder, NULL) : NULL;
    char *joined = folder ? string_format("%s/%s", absolute ? absolute : folder, path) : NULL;
    free(absolute);
    free(folder);
    return joined;
}

char *path_safe_name(const char *name) {
    Text safe = {0};
    for (const char *at = name; *at; at++) {
        const unsigned char byte = (unsigned char)*at;
        const bool harmless =
            isalnum(byte) || byte == '_' || byte >= 0x80 || (at > name && strchr("-. ", byte));
        text_append(&safe, harmless ? "%c" : "%%%02X", byte);
    }
    char *result = NULL;
    text_take(&safe, &result, NULL);
    return result;
}
