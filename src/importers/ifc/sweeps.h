/* The items that are given by cross sections: swept profiles and disks, and CSG's primitives. */
#ifndef IMPORTERS_IFC_SWEEPS_H
#define IMPORTERS_IFC_SWEEPS_H

#include "importers/ifc/surfaces.h"

#include <ifcpp/IFC4/include/IfcAsymmetricIShapeProfileDef.h>
#include <ifcpp/IFC4/include/IfcAxis1Placement.h>
#include <ifcpp/IFC4/include/IfcBlock.h>
#include <ifcpp/IFC4/include/IfcExtrudedAreaSolidTapered.h>
#include <ifcpp/IFC4/include/IfcFixedReferenceSweptAreaSolid.h>
#include <ifcpp/IFC4/include/IfcMirroredProfileDef.h>
#include <ifcpp/IFC4/include/IfcPlane.h>
#include <ifcpp/IFC4/include/IfcPlaneAngleMeasure.h>
#include <ifcpp/IFC4/include/IfcRectangularPyramid.h>
#include <ifcpp/IFC4/include/IfcRevolvedAreaSolid.h>
#include <ifcpp/IFC4/include/IfcRightCircularCone.h>
#include <ifcpp/IFC4/include/IfcRightCircularCylinder.h>
#include <ifcpp/IFC4/include/IfcSphere.h>
#include <ifcpp/IFC4/include/IfcSurfaceCurveSweptAreaSolid.h>
#include <ifcpp/IFC4/include/IfcSurfaceOfLinearExtrusion.h>
#include <ifcpp/IFC4/include/IfcSweptDiskSolid.h>
#include <ifcpp/geometry/Carve/ProfileConverter.h>

inline Points rectangle_of(double width, double depth) {
    return {VECTOR(0, 0, 0), VECTOR(width, 0, 0), VECTOR(width, depth, 0), VECTOR(0, depth, 0)};
}

inline Points circle_of(double radius) {
    return loop_of(ellipse_of(radius, radius));
}

inline Surface prism_of(const Loops &base, const vec3 &rise) {
    return loft({base, moved(Matrix::TRANS(rise), base)});
}

class Sweeps {
  public:
    explicit Sweeps(const Coordinates &given) : in(given), curves(given) {
        auto settings = std::make_shared<GeometrySettings>();
        settings->setNumVerticesPerCircleGivenRadius(sides_of_circle);
        auto units = std::make_shared<UnitConverter>();
        units->setLengthInMeterFactor(in.metre);
        units->setAngleUnit(in.radian < 1 ? UnitConverter::DEGREE : UnitConverter::RADIANT);
        auto points = std::make_shared<PointConverter>(units);
        auto placements = std::make_shared<PlacementConverter>(units);
        splines = std::make_shared<SplineConverter>(settings, points);
        converter = std::make_shared<CurveConverter>(settings, placements, points, splines);
    }

    Shape swept_area(const IfcSweptAreaSolid &solid) {
        const auto *tapered = dynamic_cast<const IfcExtrudedAreaSolidTapered *>(&solid);
        const std::vector<Loops> areas = areas_of(solid.m_SweptArea);
        Shape shape;
        for (const Loops &area : areas) {
            if (const auto *extruded = dynamic_cast<const IfcExtrudedAreaSolid *>(&solid)) {
                const vec3 rise = direction_or(extruded->m_ExtrudedDirection, VECTOR(0, 0, 1)) *
                                  in.length(extruded->m_Depth);
                const Loops end =
                    tapered ? areas_of(tapered->m_EndSweptArea).at(shape.size()) : area;
                shape.push_back(loft({area, moved(Matrix::TRANS(rise), end)}));
            } else if (const auto *revolved = dynamic_cast<const IfcRevolvedAreaSolid *>(&solid)) {
                const IfcAxis1Placement &axis = needed(revolved->m_Axis);
                shape.push_back(
                    revolve(area,
                            frame_of(in.point(axis.m_Location),
                                     direction_or(axis.m_Axis, VECTOR(0, 0, 1)), VECTOR(1, 0, 0)),
                            needed(revolved->m_Angle).m_value * in.radian));
            } else {
                shape.push_back(along_directrix(solid, area));
            }
        }
        return moved(in.axes(solid.m_Position), shape);
    }

    /* A pipe's bore is of no account to the wind. */
    Surface swept_disk(const IfcSweptDiskSolid &solid) const {
        return loft(sections_along({circle_of(in.length(solid.m_Radius))}, path_of(solid),
                                   VECTOR(1, 0, 0)));
    }

    Shape primitive(const IfcCsgPrimitive3D &solid) const {
        return moved(in.axes(solid.m_Position), Shape{unplaced(solid)});
    }

  private:
    const Coordinates &in;
    const Curves curves;
    shared_ptr<SplineConverter> splines;
    shared_ptr<CurveConverter> converter;

    /* IFC++ draws the rolled sections and the other profiles that have parameters. */
    Loops converted(const shared_ptr<IfcProfileDef> &profile) {
        ProfileConverter drawn(converter, splines);
        drawn.computeProfile(profile);
        Loops loops;
        for (const auto &path : drawn.getCoordinates()) {
            Points chain;
            for (const vec2 &point : path) {
                chain.push_back(VECTOR(point.x, point.y, 0));
            }
            loops.push_back(loop_of(chain));
        }
        return loops;
    }

    /* IFC++ lacks it. Its origin is the middle of its bounds. */
    Points asymmetric_section(const IfcAsymmetricIShapeProfileDef &profile) const {
        const double top = in.length(profile.m_OverallDepth) / 2;
        const double web = in.length(profile.m_WebThickness) / 2;
        const double widths[] = {in.length(profile.m_BottomFlangeWidth) / 2,
                                 in.length(profile.m_TopFlangeWidth) / 2};
        const double lower = in.length(profile.m_BottomFlangeThickness);
        const double upper = value_or(profile.m_TopFlangeThickness, lower / in.metre) * in.metre;
        Points outline = {VECTOR(widths[0], -top, 0),        VECTOR(widths[0], lower - top, 0),
                          VECTOR(web, lower - top, 0),       VECTOR(web, top - upper, 0),
                          VECTOR(widths[1], top - upper, 0), VECTOR(widths[1], top, 0)};
        append(outline, reversed(moved(Matrix::SCALE(-1, 1, 1), outline)));
        return moved(in.axes(profile.m_Position), outline);
    }

    /* IFC++ puts the origin over the middle of its bottom, and the schema in that of its bounds. */
    Loops centred(const IfcTrapeziumProfileDef &profile, const Loops &drawn) const {
        const double left = in.length(profile.m_TopXOffset);
        const double right = left + in.length(profile.m_TopXDim) - in.length(profile.m_BottomXDim);
        const vec3 along = axis_of(in.axes(profile.m_Position), 0);
        return moved(Matrix::TRANS(along * (-(fmin(left, 0) + fmax(right, 0)) / 2)), drawn);
    }

    /* Both sides of a line, mitred at its corners. */
    static Points thickened(const Points &line, double thickness) {
        const Points across = {VECTOR(0, -thickness / 2, 0), VECTOR(0, thickness / 2, 0)};
        Points sides[2];
        for (const Loops &section : sections_along({across}, line, VECTOR(0, 0, 1))) {
            sides[0].push_back(section[0][0]);
            sides[1].push_back(section[0][1]);
        }
        append(sides[0], reversed(sides[1]));
        return sides[0];
    }

    std::vector<Loops> areas_of(const shared_ptr<IfcProfileDef> &profile, int depth = 0) {
        check_depth(depth);
        in.file.check(needed(profile));
        std::vector<Loops> areas;
        if (const auto *composite = as<IfcCompositeProfileDef>(profile)) {
            for (const auto &part : composite->m_Profiles) {
                const std::vector<Loops> more = areas_of(part, depth + 1);
                areas.insert(areas.end(), more.begin(), more.end());
            }
            return areas;
        }
        if (const auto *derived = as<IfcDerivedProfileDef>(profile)) {
            const Matrix frame = as<IfcMirroredProfileDef>(profile)
                                     ? Matrix::SCALE(-1, 1, 1)
                                     : in.transformation(needed(derived->m_Operator));
            for (const Loops &area : areas_of(derived->m_ParentProfile, depth + 1)) {
                areas.push_back(moved(frame, area));
            }
            return areas;
        }
        Loops loops;
        if (const auto *closed = as<IfcArbitraryClosedProfileDef>(profile)) {
            loops = {loop_of(curves.chain_of(closed->m_OuterCurve))};
            if (const auto *holed = as<IfcArbitraryProfileDefWithVoids>(profile)) {
                for (const auto &hole : holed->m_InnerCurves) {
                    loops.push_back(loop_of(curves.chain_of(hole)));
                }
            }
        } else if (const auto *open = as<IfcArbitraryOpenProfileDef>(profile)) {
            const auto *thick = as<IfcCenterLineProfileDef>(profile);
            loops = {thickened(curves.chain_of(open->m_Curve),
                               thick ? in.length(thick->m_Thickness) : chord_tolerance / 10)};
        } else if (const auto *section = as<IfcAsymmetricIShapeProfileDef>(profile)) {
            loops = {asymmetric_section(*section)};
        } else if (const auto *trapezium = as<IfcTrapeziumProfileDef>(profile)) {
            loops = centred(*trapezium, converted(profile));
        } else {
            loops = converted(profile);
        }
        loops = in_order(loops);
        if (loops.empty()) {
            throw Fault(std::string("its ") + profile->className() + " has no area");
        }
        return {loops};
    }

    /* About a frame's z. */
    static Surface revolve(const Loops &area, const Matrix &frame, double angle) {
        const Loops own = moved(inverse_of(frame), area);
        double radius = 0;
        for (const vec3 &point : own[0]) {
            radius = fmax(radius, hypot(point.x, point.y));
        }
        const double turns = fmin(fmax(angle / (2 * M_PI), -1), 1);
        const bool is_ring = fabs(turns) > 1 - 1e-6;
        const int steps = static_cast<int>(ceil(fabs(turns) * sides_of_circle(radius) - 1e-3));
        std::vector<Loops> sections;
        for (int step = 0; step <= steps && steps > 0; step++) {
            const double turn = is_ring && step == steps ? 0 : 2 * M_PI * turns * step / steps;
            sections.push_back(moved(
                frame * frame_of(VECTOR(0, 0, 0), VECTOR(0, 0, 1), VECTOR(cos(turn), sin(turn), 0)),
                own));
        }
        return loft(sections, !is_ring);
    }

    /* The area stays square to the path and is mitred at its corners. Its x starts towards
     * `reference`, and does not twist. */
    static std::vector<Loops> sections_along(const Loops &area, const Points &path,
                                             const vec3 &reference) {
        if (path.size() < 2) {
            throw Fault("the curve that it follows has no length");
        }
        vec3 along = (path[1] - path[0]).normalized();
        std::vector<Loops> sections = {moved(frame_of(path[0], along, reference), area)};
        for (size_t index = 1; index < path.size(); index++) {
            const vec3 next =
                index + 1 < path.size() ? (path[index + 1] - path[index]).normalized() : along;
            const vec3 mitre = dot(along, next) > -0.99 ? along + next : along;
            Loops section = sections.back();
            for (Points &loop : section) {
                for (vec3 &point : loop) {
                    point += along * (dot(path[index] - point, mitre) / dot(along, mitre));
                }
            }
            sections.push_back(section);
            along = next;
        }
        return sections;
    }

    template <typename Solid> Points path_of(const Solid &solid) const {
        const shared_ptr<IfcCurve> &curve = solid.m_Directrix;
        const bool is_unbounded = as<IfcLine>(curve) || as<IfcConic>(curve);
        return is_unbounded && solid.m_StartParam && solid.m_EndParam
                   ? curves.between(curve, curves.point_at(curve, solid.m_StartParam->m_value),
                                    curves.point_at(curve, solid.m_EndParam->m_value), true)
                   : curves.chain_of(curve);
    }

    /* On a surface, the area's x lies along the surface's normal. */
    Surface along_directrix(const IfcSweptAreaSolid &solid, const Loops &area) const {
        if (const auto *fixed = dynamic_cast<const IfcFixedReferenceSweptAreaSolid *>(&solid)) {
            return loft(sections_along(area, path_of(*fixed),
                                       direction_or(fixed->m_FixedReference, VECTOR(1, 0, 0))));
        }
        const auto &guided = dynamic_cast<const IfcSurfaceCurveSweptAreaSolid &>(solid);
        const Points path = path_of(guided);
        vec3 normal;
        if (const auto *plane = as<IfcPlane>(guided.m_ReferenceSurface)) {
            normal = axis_of(in.axes(plane->m_Position), 2);
        } else if (const auto *wall = as<IfcSurfaceOfLinearExtrusion>(guided.m_ReferenceSurface)) {
            const Matrix frame = in.axes(wall->m_Position);
            normal = cross((path.at(1) - path[0]).normalized(),
                           frame * direction_or(wall->m_ExtrudedDirection, VECTOR(0, 0, 1)) -
                               origin_of(frame));
        } else {
            throw Fault(std::string("a sweep over an ") +
                        needed(guided.m_ReferenceSurface).className() + " is not supported");
        }
        return loft(sections_along(area, path, normal));
    }

    static Surface spire_of(const Points &base, const vec3 &apex) {
        return loft({{base}, {Points(base.size(), apex)}});
    }

    /* A block and a pyramid have their origin at a corner, and the round ones on their axis. */
    Surface unplaced(const IfcCsgPrimitive3D &solid) const {
        if (const auto *block = dynamic_cast<const IfcBlock *>(&solid)) {
            return prism_of(
                {rectangle_of(in.length(block->m_XLength), in.length(block->m_YLength))},
                VECTOR(0, 0, in.length(block->m_ZLength)));
        }
        if (const auto *pyramid = dynamic_cast<const IfcRectangularPyramid *>(&solid)) {
            const Points base =
                rectangle_of(in.length(pyramid->m_XLength), in.length(pyramid->m_YLength));
            return spire_of(base, base[2] / 2 + VECTOR(0, 0, in.length(pyramid->m_Height)));
        }
        if (const auto *cone = dynamic_cast<const IfcRightCircularCone *>(&solid)) {
            return spire_of(circle_of(in.length(cone->m_BottomRadius)),
                            VECTOR(0, 0, in.length(cone->m_Height)));
        }
        if (const auto *cylinder = dynamic_cast<const IfcRightCircularCylinder *>(&solid)) {
            return prism_of({circle_of(in.length(cylinder->m_Radius))},
                            VECTOR(0, 0, in.length(cylinder->m_Height)));
        }
        Points half = circle_of(in.length(dynamic_cast<const IfcSphere &>(solid).m_Radius));
        half.resize(half.size() / 2 + 1);
        return revolve({half}, frame_of(VECTOR(0, 0, 0), VECTOR(1, 0, 0), VECTOR(0, 1, 0)),
                       2 * M_PI);
    }
};

#endif
