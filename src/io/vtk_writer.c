#include "io/vtk_writer.h"

#include "base/file.h"

#include <stdint.h>

/* Each array's bytes are preceded by their count. */
typedef uint64_t ByteCount;

static void open_file(Text *xml, const char *type) {
    const uint16_t one = 1;
    text_append(xml,
                "<?xml version=\"1.0\"?>\n"
                "<VTKFile type=\"%s\" version=\"1.0\" byte_order=\"%s\" header_type=\"UInt64\">\n",
                type, *(const uint8_t *)&one ? "LittleEndian" : "BigEndian");
}

static void list_arrays(Text *xml, const VtiVolume *volume) {
    const size_t cells = (size_t)volume->size[AXIS_X] * volume->size[AXIS_Y] * volume->size[AXIS_Z];
    size_t offset = 0;
    for (size_t index = 0; index < volume->array_count; index++) {
        const VtiArray *array = &volume->arrays[index];
        text_append(xml,
                    "        <DataArray type=\"Float32\" Name=\"%s\" NumberOfComponents=\"%d\" "
                    "format=\"appended\" offset=\"%zu\"/>\n",
                    array->name, array->components, offset);
        offset += sizeof(ByteCount) + cells * array->components * sizeof(float);
    }
}

flurry_status vti_begin(Draft *draft, const char *path, const VtiVolume *volume,
                        flurry_error *error) {
    TRY(draft_begin(draft, path, error));
    const int *size = volume->size;
    const Vec3 origin = volume->origin;
    const double sine = sin_degrees(volume->turn);
    const double cosine = cos_degrees(volume->turn);
    Text xml = {0};
    open_file(&xml, "ImageData");
    text_append(&xml,
                "  <ImageData WholeExtent=\"0 %d 0 %d 0 %d\" Origin=\"%.15g %.15g %.15g\" "
                "Spacing=\"%.15g %.15g %.15g\" Direction=\"%.15g %.15g 0 %.15g %.15g 0 0 0 1\">\n",
                size[AXIS_X], size[AXIS_Y], size[AXIS_Z], origin.x, origin.y, origin.z,
                volume->cell, volume->cell, volume->cell, cosine, 0 - sine, sine, cosine);
    text_append(&xml,
                "    <FieldData>\n"
                "      <DataArray type=\"Float64\" Name=\"TimeValue\" NumberOfTuples=\"1\" "
                "format=\"ascii\">%.15g</DataArray>\n"
                "    </FieldData>\n"
                "    <Piece Extent=\"0 %d 0 %d 0 %d\">\n"
                "      <CellData>\n",
                volume->seconds, size[AXIS_X], size[AXIS_Y], size[AXIS_Z]);
    list_arrays(&xml, volume);
    text_append(&xml, "      </CellData>\n"
                      "    </Piece>\n"
                      "  </ImageData>\n"
                      "  <AppendedData encoding=\"raw\">\n_");
    const flurry_status status = draft_append_text(draft, &xml, error);
    text_free(&xml);
    return status;
}

flurry_status vti_begin_array(const Draft *draft, size_t count, flurry_error *error) {
    const ByteCount bytes = count * sizeof(float);
    return draft_append(draft, &bytes, sizeof bytes, error);
}

flurry_status vti_commit(const Draft *draft, flurry_error *error) {
    static const char ending[] = "\n  </AppendedData>\n</VTKFile>\n";
    TRY(draft_append(draft, ending, sizeof ending - 1, error));
    return draft_commit(draft, error);
}

void pvd_add(Text *entries, double seconds, size_t part, const char *path) {
    text_append(entries, "    <DataSet timestep=\"%.15g\"", seconds);
    if (part > 0) {
        text_append(entries, " part=\"%zu\"", part);
    }
    text_append(entries, " file=\"%s\"/>\n", path);
}

flurry_status pvd_write(const char *path, const Text *entries, flurry_error *error) {
    Text xml = {.failed = entries->failed};
    open_file(&xml, "Collection");
    text_append(&xml, "  <Collection>\n%s  </Collection>\n</VTKFile>\n", text_string(entries));
    const flurry_status status = file_write(path, &xml, error);
    text_free(&xml);
    return status;
}
