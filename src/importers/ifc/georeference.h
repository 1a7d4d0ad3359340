/* Where an IFC file says that it lies: true north, and its place on a map. */
#ifndef IMPORTERS_IFC_GEOREFERENCE_H
#define IMPORTERS_IFC_GEOREFERENCE_H

#include "importers/ifc/coordinates.h"
#include "io/model/part_stream.h"

#include <ifcpp/IFC4/include/IfcBuilding.h>
#include <ifcpp/IFC4/include/IfcGeometricRepresentationSubContext.h>
#include <ifcpp/IFC4/include/IfcIdentifier.h>
#include <ifcpp/IFC4/include/IfcLabel.h>
#include <ifcpp/IFC4/include/IfcMapConversion.h>
#include <ifcpp/IFC4/include/IfcProjectedCRS.h>
#include <ifcpp/IFC4/include/IfcPropertySet.h>
#include <ifcpp/IFC4/include/IfcPropertySingleValue.h>

struct MapConversion {
    vec3 place = VECTOR(0, 0, 0);
    vec3 x_axis = VECTOR(1, 0, 0);
    double unit = 0; /* of the place, in metres; 0 if the file names none */
    std::string system;
};

/* IFC2x3 has no IfcMapConversion, and by convention holds its attributes as properties. */
inline MapConversion conversion_in_properties(const StepFile &file) {
    MapConversion conversion;
    const std::map<std::string, double *> numbers = {{"Eastings", &conversion.place.x},
                                                     {"Northings", &conversion.place.y},
                                                     {"OrthogonalHeight", &conversion.place.z},
                                                     {"XAxisAbscissa", &conversion.x_axis.x},
                                                     {"XAxisOrdinate", &conversion.x_axis.y}};
    for (const IfcPropertySet *set : file.all<IfcPropertySet>()) {
        const std::string title = text_of(set->m_Name);
        const bool is_conversion = boost::iequals(title, "ePSet_MapConversion");
        const bool is_system = boost::iequals(title, "ePSet_ProjectedCRS");
        for (const auto &one : set->m_HasProperties) {
            const auto *property = as<IfcPropertySingleValue>(one);
            if (!property || !property->m_NominalValue || !(is_conversion || is_system)) {
                continue;
            }
            const std::string name = text_of(property->m_Name);
            if (is_conversion && numbers.count(name)) {
                *numbers.at(name) = number_of(*property->m_NominalValue);
            } else if (name == (is_system ? "Name" : "TargetCRS")) {
                const std::wstring wide = property->m_NominalValue->toString();
                conversion.system.append(wide.begin(), wide.end());
            }
        }
    }
    return conversion;
}

inline MapConversion conversion_of(const StepFile &file) {
    const auto given = file.all<IfcMapConversion>();
    if (given.empty()) {
        return conversion_in_properties(file);
    }
    const IfcMapConversion &first = *given[0];
    const auto *system = as<IfcProjectedCRS>(first.m_TargetCRS);
    return {VECTOR(value_or(first.m_Eastings, 0), value_or(first.m_Northings, 0),
                   value_or(first.m_OrthogonalHeight, 0)),
            VECTOR(value_or(first.m_XAxisAbscissa, 1), value_or(first.m_XAxisOrdinate, 0), 0),
            system && system->m_MapUnit ? size_of_unit(system->m_MapUnit.get()) : 0,
            system ? text_of(system->m_Name) : ""};
}

/* The schema says the map's unit, or else the project's. Writers mix the two up, and between metres
 * and millimetres only one gives coordinates such as maps have. */
inline double unit_of_place(const MapConversion &conversion, double project) {
    const double farthest = 4e7;
    const double stated = conversion.unit > 0 ? conversion.unit : project;
    const double largest = fmax(fabs(conversion.place.x), fabs(conversion.place.y));
    return largest * stated > farthest                                   ? project
           : conversion.unit == 0 && project < 0.1 && largest < farthest ? 1
                                                                         : stated;
}

inline const IfcGeometricRepresentationContext *model_context(const StepFile &file) {
    const IfcGeometricRepresentationContext *found = nullptr;
    for (const auto *context : file.all<IfcGeometricRepresentationContext>()) {
        const bool is_main = !dynamic_cast<const IfcGeometricRepresentationSubContext *>(context);
        if (is_main && (!found || (!boost::iequals(text_of(found->m_ContextType), "model") &&
                                   boost::iequals(text_of(context->m_ContextType), "model")))) {
            found = context;
        }
    }
    return found;
}

inline FileFrame georeference_of(const Coordinates &in) {
    const double degrees = 180 / M_PI;
    FileFrame frame = {};
    frame.axes[0][0] = frame.axes[1][1] = frame.axes[2][2] = 1;
    const IfcGeometricRepresentationContext *context = model_context(in.file);
    if (context && context->m_TrueNorth) {
        const vec3 north = direction_or(context->m_TrueNorth, VECTOR(0, 1, 0));
        frame.has_north = true;
        frame.north = atan2(north.x, north.y) * degrees;
    }
    const MapConversion conversion = conversion_of(in.file);
    const size_t code = boost::to_upper_copy(conversion.system).find("EPSG");
    const size_t digits = conversion.system.find_first_of("0123456789", code);
    if (digits != std::string::npos) {
        frame.map_epsg = static_cast<int32_t>(strtol(&conversion.system[digits], nullptr, 10));
    }
    frame.map_turn = atan2(conversion.x_axis.y, conversion.x_axis.x) * degrees;
    frame.has_map = conversion.place.x != 0 || conversion.place.y != 0;
    for (int axis = 0; axis < 3; axis++) {
        frame.map_place[axis] = conversion.place[axis] * unit_of_place(conversion, in.metre);
    }
    if (!frame.has_map && frame.map_turn != 0 && frame.north == 0) {
        frame.has_north = true;
        frame.north = frame.map_turn;
    }
    return frame;
}

#endif
