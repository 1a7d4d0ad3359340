#include "io/series/zip.h"

#include "base/path.h"
#include "base/system/temporary.h"

#include <unzip.h>
#include <zip.h>

typedef struct Member {
    unz_file_info64 info;
    char name[256];
} Member;

static bool describe_member(unzFile archive, Member *member) {
    *member = (Member){0};
    return unzGetCurrentFileInfo64(archive, &member->info, member->name, sizeof member->name - 1,
                                   NULL, 0, NULL, 0) == UNZ_OK;
}

static flurry_status refuse(const char *path, flurry_error *error) {
    return FAIL(error, FLURRY_BAD_INPUT,
                "%s: this ZIP archive or workbook is cut short, damaged or locked by a password",
                path);
}

flurry_status zip_survey(const char *path, ZipContents *contents, flurry_error *error) {
    *contents = (ZipContents){0};
    unzFile archive = unzOpen64(path);
    if (!archive) {
        return refuse(path, error);
    }
    Member member;
    int step = unzGoToFirstFile(archive);
    for (; step == UNZ_OK && describe_member(archive, &member); step = unzGoToNextFile(archive)) {
        contents->members++;
        contents->bytes += (double)member.info.uncompressed_size;
        contents->is_workbook |= string_equal(member.name, "xl/workbook.xml");
    }
    unzClose(archive);
    return step == UNZ_END_OF_LIST_OF_FILE ? FLURRY_OK : refuse(path, error);
}

/* Into `copy` if there is one, or else the file. minizip gives no more bytes than the directory
 * states, and compares their checksum on closing. */
static flurry_status unpack(const char *path, unzFile archive, const Temporary *file, zipFile copy,
                            flurry_error *error) {
    if (unzOpenCurrentFile(archive) != UNZ_OK) {
        return refuse(path, error);
    }
    char block[16384];
    int count = 0;
    while ((count = unzReadCurrentFile(archive, block, sizeof block)) > 0) {
        if (copy ? zipWriteInFileInZip(copy, block, count) != ZIP_OK
                 : !temporary_append(file, block, count)) {
            return FAIL_WRITE(error, file->path, "there is no room to unpack the archive");
        }
    }
    return unzCloseCurrentFile(archive) == UNZ_OK && count == 0 ? FLURRY_OK : refuse(path, error);
}

static flurry_status visit_member(const char *path, unzFile archive, ZipVisitor *visit,
                                  void *context, flurry_error *error) {
    Member member;
    if (!describe_member(archive, &member)) {
        return refuse(path, error);
    }
    if (member.info.uncompressed_size == 0 || *path_name(member.name) == '.') {
        return FLURRY_OK;
    }
    Temporary file;
    flurry_status status = temporary_make(&file, error);
    status = status ? status : unpack(path, archive, &file, NULL, error);
    status = status ? status : visit(context, member.name, file.path, error);
    temporary_remove(&file);
    return status;
}

flurry_status zip_visit(const char *path, ZipVisitor *visit, void *context, flurry_error *error) {
    unzFile archive = unzOpen64(path);
    if (!archive) {
        return refuse(path, error);
    }
    flurry_status status = FLURRY_OK;
    for (int step = unzGoToFirstFile(archive); !status && step == UNZ_OK;
         step = unzGoToNextFile(archive)) {
        status = visit_member(path, archive, visit, context, error);
    }
    unzClose(archive);
    return status;
}

static flurry_status copy_members(const char *path, unzFile archive, const char *left_out,
                                  const Temporary *file, flurry_error *error) {
    zipFile copy = zipOpen64(file->path, APPEND_STATUS_CREATE);
    flurry_status status = FLURRY_OK;
    for (int step = unzGoToFirstFile(archive); copy && !status && step == UNZ_OK;
         step = unzGoToNextFile(archive)) {
        Member member;
        if (!describe_member(archive, &member)) {
            status = refuse(path, error);
        } else if (!string_equal(member.name, left_out)) {
            zipOpenNewFileInZip(copy, member.name, NULL, NULL, 0, NULL, 0, NULL, 0, 0);
            status = unpack(path, archive, file, copy, error);
        }
    }
    const bool is_written = copy && zipClose(copy, NULL) == ZIP_OK;
    return status || is_written
               ? status
               : FAIL_WRITE(error, file->path, "there is no room to unpack the archive");
}

flurry_status zip_visit_copy(const char *path, const char *left_out, ZipVisitor *visit,
                             void *context, flurry_error *error) {
    unzFile archive = unzOpen64(path);
    if (!archive) {
        return refuse(path, error);
    }
    Temporary file;
    flurry_status status = temporary_make(&file, error);
    status = status ? status : copy_members(path, archive, left_out, &file, error);
    unzClose(archive);
    status = status ? status : visit(context, path, file.path, error);
    temporary_remove(&file);
    return status;
}

static flurry_status read_member(const char *path, unzFile archive, const char *extension,
                                 size_t most_bytes, bool only_start, Text *contents,
                                 flurry_error *error) {
    Member member = {0};
    int step = unzGoToFirstFile(archive);
    while (step == UNZ_OK && describe_member(archive, &member) &&
           (*path_name(member.name) == '.' ||
            !string_equal_any_case(path_extension(member.name), extension))) {
        step = unzGoToNextFile(archive);
    }
    if (step == UNZ_END_OF_LIST_OF_FILE) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s: the archive holds no .%s file", path, extension);
    }
    if (member.info.uncompressed_size > most_bytes && !only_start) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s: unpacked it has %.0f bytes, and such a file may have at most %s", path,
                    (double)member.info.uncompressed_size, label_bytes((double)most_bytes).text);
    }
    char block[16384];
    int count = unzOpenCurrentFile(archive) == UNZ_OK ? 1 : -1;
    while (count > 0 && contents->length <= most_bytes) {
        count = unzReadCurrentFile(archive, block, sizeof block);
        text_append_bytes(contents, block, count > 0 ? (size_t)count : 0);
    }
    if (unzCloseCurrentFile(archive) != UNZ_OK || count < 0) {
        return refuse(path, error);
    }
    return contents->failed ? FAIL_MEMORY(error) : FLURRY_OK;
}

flurry_status zip_read(const char *path, const char *extension, size_t most_bytes, bool only_start,
                       Text *contents, flurry_error *error) {
    unzFile archive = unzOpen64(path);
    if (!archive) {
        return refuse(path, error);
    }
    const flurry_status status =
        read_member(path, archive, extension, most_bytes, only_start, contents, error);
    unzClose(archive);
    return status;
}
