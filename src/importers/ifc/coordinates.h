/* An IFC file's units, points and axes, in metres and radians. */
#ifndef IMPORTERS_IFC_COORDINATES_H
#define IMPORTERS_IFC_COORDINATES_H

#include "importers/ifc/step_file.h"

#include <ifcpp/IFC4/include/IfcAxis2Placement2D.h>
#include <ifcpp/IFC4/include/IfcAxis2Placement3D.h>
#include <ifcpp/IFC4/include/IfcCartesianPoint.h>
#include <ifcpp/IFC4/include/IfcCartesianTransformationOperator2DnonUniform.h>
#include <ifcpp/IFC4/include/IfcCartesianTransformationOperator3DnonUniform.h>
#include <ifcpp/IFC4/include/IfcConversionBasedUnit.h>
#include <ifcpp/IFC4/include/IfcDirection.h>
#include <ifcpp/IFC4/include/IfcLengthMeasure.h>
#include <ifcpp/IFC4/include/IfcMeasureWithUnit.h>
#include <ifcpp/IFC4/include/IfcProject.h>
#include <ifcpp/IFC4/include/IfcReal.h>
#include <ifcpp/IFC4/include/IfcSIPrefix.h>
#include <ifcpp/IFC4/include/IfcSIUnit.h>
#include <ifcpp/IFC4/include/IfcUnitAssignment.h>
#include <ifcpp/IFC4/include/IfcUnitEnum.h>
#include <ifcpp/IFC4/include/IfcValue.h>
#include <ifcpp/geometry/Carve/IncludeCarveHeaders.h>

using carve::geom::VECTOR;
using carve::math::Matrix;
using Points = std::vector<vec3>;

/* Of placements, curves, profiles and items that refer to each other; more is a cycle. */
const int deepest_reference = 100;

inline void check_depth(int depth) {
    if (depth > deepest_reference) {
        throw Fault("it is defined in terms of itself");
    }
}

/* Whatever its type of measure. */
inline double number_of(const BuildingObject &value) {
    std::stringstream text;
    text.precision(17);
    value.getStepParameter(text, false);
    return strtod(text.str().c_str(), nullptr);
}

/* In SI units. */
inline double size_of_unit(const IfcNamedUnit *unit, int depth = 0) {
    static const int powers[] = {18, 15, 12, 9, 6, 3, 2, 1, -1, -2, -3, -6, -9, -12, -15, -18};
    check_depth(depth);
    if (const auto *converted = dynamic_cast<const IfcConversionBasedUnit *>(unit)) {
        const IfcMeasureWithUnit &factor = needed(converted->m_ConversionFactor);
        return number_of(needed(factor.m_ValueComponent)) *
               size_of_unit(as<IfcNamedUnit>(factor.m_UnitComponent), depth + 1);
    }
    const auto *si = dynamic_cast<const IfcSIUnit *>(unit);
    return si && si->m_Prefix ? pow(10, powers[si->m_Prefix->m_enum & 15]) : 1;
}

/* 0 if the project has none. */
inline double project_unit(const StepFile &file, IfcUnitEnum::IfcUnitEnumEnum quantity) {
    for (const IfcProject *project : file.all<IfcProject>()) {
        if (project->m_UnitsInContext) {
            for (const auto &one : project->m_UnitsInContext->m_Units) {
                const auto *unit = as<IfcNamedUnit>(one);
                if (unit && unit->m_UnitType && unit->m_UnitType->m_enum == quantity) {
                    return size_of_unit(unit);
                }
            }
        }
    }
    return 0;
}

template <typename Measure> vec3 vector_of(const std::vector<shared_ptr<Measure>> &numbers) {
    vec3 vector = VECTOR(0, 0, 0);
    for (size_t axis = 0; axis < 3 && axis < numbers.size(); axis++) {
        vector[axis] = needed(numbers[axis]).m_value;
    }
    return vector;
}

inline vec3 direction_or(const shared_ptr<IfcDirection> &direction, const vec3 &otherwise) {
    const vec3 given = direction ? vector_of(direction->m_DirectionRatios) : otherwise;
    return given.length2() > 0 ? given.normalized() : otherwise;
}

inline Matrix matrix_of(const vec3 &x, const vec3 &y, const vec3 &z, const vec3 &origin) {
    return {x.x, y.x, z.x, origin.x, x.y, y.y, z.y, origin.y, x.z, y.z, z.z, origin.z, 0, 0, 0, 1};
}

inline vec3 origin_of(const Matrix &frame) {
    return frame * VECTOR(0, 0, 0);
}

inline vec3 axis_of(const Matrix &frame, int axis) {
    return VECTOR(frame.m[axis][0], frame.m[axis][1], frame.m[axis][2]);
}

/* Of a frame whose axes are square and of unit length. */
inline Matrix inverse_of(const Matrix &frame) {
    Matrix inverse = Matrix::IDENT();
    for (int axis = 0; axis < 3; axis++) {
        for (int other = 0; other < 3; other++) {
            inverse.m[axis][other] = frame.m[other][axis];
        }
        inverse.m[3][axis] = -dot(axis_of(frame, axis), origin_of(frame));
    }
    return inverse;
}

/* The schema's IfcFirstProjAxis: the part of `x` that is square to `z`. */
inline vec3 square_to(const vec3 &z, const vec3 &x) {
    for (const vec3 &tried : {x, VECTOR(1, 0, 0)}) {
        const vec3 part = tried - z * dot(tried, z);
        if (part.length2() > 1e-12) {
            return part.normalized();
        }
    }
    return VECTOR(0, 1, 0);
}

inline Matrix frame_of(const vec3 &origin, const vec3 &z, const vec3 &towards_x) {
    const vec3 x = square_to(z, towards_x);
    return matrix_of(x, cross(z, x), z, origin);
}

struct Coordinates {
    const StepFile &file;
    double metre, radian; /* the file's units, in those */

    vec3 point(const shared_ptr<IfcCartesianPoint> &point) const {
        file.check(needed(point));
        return vector_of(point->m_Coordinates) * metre;
    }

    template <typename Measure> double length(const shared_ptr<Measure> &measure) const {
        return needed(measure).m_value * metre;
    }

    /* None is the identity. */
    template <typename Placement> Matrix axes(const shared_ptr<Placement> &placement) const {
        const vec3 x = VECTOR(1, 0, 0);
        const vec3 z = VECTOR(0, 0, 1);
        if (const auto *solid = as<IfcAxis2Placement3D>(placement)) {
            return frame_of(point(solid->m_Location), direction_or(solid->m_Axis, z),
                            direction_or(solid->m_RefDirection, x));
        }
        const auto *flat = as<IfcAxis2Placement2D>(placement);
        return flat ? frame_of(point(flat->m_Location), z, direction_or(flat->m_RefDirection, x))
                    : Matrix::IDENT();
    }

    /* The schema's IfcBaseAxis. Only a second axis that is given can mirror. */
    Matrix transformation(const IfcCartesianTransformationOperator &given) const {
        const auto *solid = dynamic_cast<const IfcCartesianTransformationOperator3D *>(&given);
        const auto *uneven =
            dynamic_cast<const IfcCartesianTransformationOperator3DnonUniform *>(&given);
        const auto *flat =
            dynamic_cast<const IfcCartesianTransformationOperator2DnonUniform *>(&given);
        const vec3 z = direction_or(solid ? solid->m_Axis3 : nullptr, VECTOR(0, 0, 1));
        const vec3 x = square_to(z, direction_or(given.m_Axis1, VECTOR(1, 0, 0)));
        const vec3 y = cross(z, x);
        const double hand = dot(direction_or(given.m_Axis2, y), y) < 0 ? -1 : 1;
        const double scale = value_or(given.m_Scale, 1);
        const double second = uneven ? value_or(uneven->m_Scale2, scale)
                              : flat ? value_or(flat->m_Scale2, scale)
                                     : scale;
        const double third = uneven ? value_or(uneven->m_Scale3, scale) : scale;
        return matrix_of(x * scale, y * (hand * second), z * third, point(given.m_LocalOrigin));
    }
};

#endif
