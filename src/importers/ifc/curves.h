/* IFC's curves, as chains of points. */
#ifndef IMPORTERS_IFC_CURVES_H
#define IMPORTERS_IFC_CURVES_H

#include "importers/ifc/coordinates.h"

#include <ifcpp/IFC4/include/IfcBoolean.h>
#include <ifcpp/IFC4/include/IfcCartesianPointList2D.h>
#include <ifcpp/IFC4/include/IfcCartesianPointList3D.h>
#include <ifcpp/IFC4/include/IfcCircle.h>
#include <ifcpp/IFC4/include/IfcCompositeCurve.h>
#include <ifcpp/IFC4/include/IfcCompositeCurveSegment.h>
#include <ifcpp/IFC4/include/IfcEllipse.h>
#include <ifcpp/IFC4/include/IfcIndexedPolyCurve.h>
#include <ifcpp/IFC4/include/IfcInteger.h>
#include <ifcpp/IFC4/include/IfcLine.h>
#include <ifcpp/IFC4/include/IfcParameterValue.h>
#include <ifcpp/IFC4/include/IfcPolyline.h>
#include <ifcpp/IFC4/include/IfcPositiveLengthMeasure.h>
#include <ifcpp/IFC4/include/IfcRationalBSplineCurveWithKnots.h>
#include <ifcpp/IFC4/include/IfcSurfaceCurve.h>
#include <ifcpp/IFC4/include/IfcTrimmedCurve.h>
#include <ifcpp/IFC4/include/IfcTrimmingPreference.h>
#include <ifcpp/IFC4/include/IfcVector.h>

/* In metres: how far a chord may be from its arc, and how near two points are one. */
const double chord_tolerance = 0.01;
const double point_tolerance = 1e-5;

/* A multiple of four, so that a circle keeps its width along its axes. */
inline int sides_of_circle(double radius) {
    const double sides = M_PI * sqrt(fabs(radius) / (2 * chord_tolerance));
    return 4 * static_cast<int>(fmin(fmax(ceil(sides / 4), 3), 90));
}

inline bool are_one(const vec3 &a, const vec3 &b) {
    return distance(a, b) < point_tolerance;
}

inline void append(Points &chain, const vec3 &point) {
    if (chain.empty() || !are_one(chain.back(), point)) {
        chain.push_back(point);
    }
}

inline void append(Points &chain, const Points &more) {
    for (const vec3 &point : more) {
        append(chain, point);
    }
}

inline Points reversed(Points chain) {
    std::reverse(chain.begin(), chain.end());
    return chain;
}

inline Points moved(const Matrix &frame, Points points) {
    for (vec3 &point : points) {
        point = frame * point;
    }
    return points;
}

/* Its last point is its first. */
inline Points ellipse_of(double along_x, double along_y) {
    const int sides = sides_of_circle(fmax(along_x, along_y));
    Points chain;
    for (int side = 0; side <= sides; side++) {
        const double angle = 2 * M_PI * (side % sides) / sides;
        chain.push_back(VECTOR(along_x * cos(angle), along_y * sin(angle), 0));
    }
    return chain;
}

/* Where a chain comes nearest to a point, in links from its start. */
inline double place_along(const Points &chain, const vec3 &point) {
    double place = 0;
    double least = INFINITY;
    for (size_t link = 0; link + 1 < chain.size(); link++) {
        const vec3 along = chain[link + 1] - chain[link];
        const double share = fmin(fmax(dot(point - chain[link], along) / along.length2(), 0), 1);
        const double gap = distance(point, chain[link] + along * share);
        if (gap < least) {
            least = gap;
            place = static_cast<double>(link) + share;
        }
    }
    return place;
}

/* The stretch between two points of a chain. A closed one is followed forwards, if need be past its
 * start; all the way round, if the two are one. */
inline Points stretch_of(const Points &chain, const vec3 &from, const vec3 &to) {
    const double start = place_along(chain, from);
    double end = place_along(chain, to);
    const bool is_closed = chain.size() > 2 && are_one(chain.front(), chain.back());
    const size_t links = chain.size() - 1;
    if (end < start && !is_closed) {
        return reversed(stretch_of(chain, to, from));
    }
    if (is_closed && are_one(from, to)) {
        end = start + static_cast<double>(links);
    } else if (end < start) {
        end += static_cast<double>(links);
    }
    const double too_near = is_closed ? 0.01 : 0;
    Points stretch = {from};
    for (auto index = static_cast<size_t>(start + too_near) + 1;
         static_cast<double>(index) < end - too_near; index++) {
        append(stretch, chain[index % links]);
    }
    append(stretch, to);
    return stretch;
}

inline Points arc_through(const vec3 &from, const vec3 &by, const vec3 &to) {
    const vec3 a = from - by;
    const vec3 b = to - by;
    const vec3 normal = cross(b, a);
    if (normal.length() < 1e-6 * a.length() * b.length() || are_one(from, to)) {
        return {from, by, to};
    }
    const vec3 centre =
        by + cross(b * a.length2() - a * b.length2(), normal) * (-0.5 / normal.length2());
    const double radius = distance(from, centre);
    const Matrix frame = frame_of(centre, normal.normalized(), from - centre);
    Points arc = stretch_of(moved(frame, ellipse_of(radius, radius)), from, to);
    return arc.size() > 2 ? arc : Points{from, by, to};
}

class Curves {
  public:
    explicit Curves(const Coordinates &given) : in(given) {
    }

    Points points_of(const shared_ptr<IfcCartesianPointList> &list) const {
        in.file.check(needed(list));
        const auto *solid = as<IfcCartesianPointList3D>(list);
        Points points;
        for (const auto &numbers :
             solid ? solid->m_CoordList
                   : dynamic_cast<IfcCartesianPointList2D &>(*list).m_CoordList) {
            points.push_back(vector_of(numbers) * in.metre);
        }
        return points;
    }

    Points chain_of(const shared_ptr<IfcCurve> &curve, int depth = 0) const {
        check_depth(depth);
        in.file.check(needed(curve));
        Points chain;
        if (const auto *polyline = as<IfcPolyline>(curve)) {
            for (const auto &point : polyline->m_Points) {
                append(chain, in.point(point));
            }
        } else if (const auto *indexed = as<IfcIndexedPolyCurve>(curve)) {
            chain = indexed_chain(*indexed);
        } else if (const auto *composite = as<IfcCompositeCurve>(curve)) {
            chain = composite_chain(*composite, depth);
        } else if (const auto *trimmed = as<IfcTrimmedCurve>(curve)) {
            chain = trimmed_chain(*trimmed, depth);
        } else if (const auto *conic = as<IfcConic>(curve)) {
            const vec3 radii = radii_of(*conic);
            chain = moved(in.axes(conic->m_Position), ellipse_of(radii.x, radii.y));
        } else if (const auto *spline = as<IfcBSplineCurveWithKnots>(curve)) {
            chain = spline_chain(*spline);
        } else if (const auto *on_surface = as<IfcSurfaceCurve>(curve)) {
            chain = chain_of(on_surface->m_Curve3D, depth + 1);
        } else {
            throw Fault(std::string(curve->className()) + " is not supported");
        }
        return chain;
    }

    /* From one of its points to another, along its sense or against it. */
    Points between(const shared_ptr<IfcCurve> &curve, const vec3 &from, const vec3 &to,
                   bool is_along, int depth = 0) const {
        const Points chain = as<IfcLine>(curve) ? Points() : chain_of(curve, depth + 1);
        return chain.size() < 3 ? Points{from, to}
               : is_along       ? stretch_of(chain, from, to)
                                : reversed(stretch_of(chain, to, from));
    }

    vec3 point_at(const shared_ptr<IfcCurve> &curve, double parameter, int depth = 0) const {
        if (const auto *line = as<IfcLine>(curve)) {
            const IfcVector &step = needed(line->m_Dir);
            return in.point(line->m_Pnt) + direction_or(step.m_Orientation, VECTOR(1, 0, 0)) *
                                               (parameter * in.length(step.m_Magnitude));
        }
        if (const auto *conic = as<IfcConic>(curve)) {
            const vec3 radii = radii_of(*conic);
            const double angle = parameter * in.radian;
            return in.axes(conic->m_Position) *
                   VECTOR(radii.x * cos(angle), radii.y * sin(angle), 0);
        }
        if (const auto *spline = as<IfcBSplineCurveWithKnots>(curve)) {
            return Spline(*spline, in).at(parameter);
        }
        if (!as<IfcPolyline>(curve)) {
            throw Fault(std::string("a trimmed ") + needed(curve).className() +
                        " is not supported");
        }
        const Points chain = chain_of(curve, depth + 1);
        const double place = fmin(fmax(parameter, 0), static_cast<double>(chain.size()) - 1);
        const double share = place - floor(place);
        return chain.at(static_cast<size_t>(place)) * (1 - share) +
               chain.at(static_cast<size_t>(ceil(place))) * share;
    }

  private:
    const Coordinates &in;

    /* By de Boor's algorithm, on points that are weighted. */
    struct Spline {
        size_t degree;
        std::vector<double> knots, weights;
        Points controls;

        Spline(const IfcBSplineCurveWithKnots &curve, const Coordinates &in)
            : degree(needed(curve.m_Degree).m_value) {
            const auto *rational = dynamic_cast<const IfcRationalBSplineCurveWithKnots *>(&curve);
            for (const auto &point : curve.m_ControlPointsList) {
                weights.push_back(
                    rational ? needed(rational->m_WeightsData.at(controls.size())).m_value : 1);
                controls.push_back(in.point(point) * weights.back());
            }
            for (size_t index = 0; index < curve.m_Knots.size(); index++) {
                const size_t times = needed(curve.m_KnotMultiplicities.at(index)).m_value;
                knots.insert(knots.end(), std::min(times, controls.size() + 1),
                             needed(curve.m_Knots[index]).m_value);
            }
            if (degree >= controls.size() || knots.size() != controls.size() + degree + 1) {
                throw Fault("a B-spline's knots do not match its points");
            }
        }

        vec3 at(double parameter) const {
            const size_t span =
                std::upper_bound(&knots[degree + 1], &knots[controls.size()], parameter) -
                &knots[degree + 1];
            Points points(&controls[span], &controls[span] + degree + 1);
            std::vector<double> shares(&weights[span], &weights[span] + degree + 1);
            for (size_t level = 1; level <= degree; level++) {
                for (size_t j = degree; j >= level; j--) {
                    const double low = knots[span + j];
                    const double width = knots[span + j + 1 + degree - level] - low;
                    const double share = width > 0 ? (parameter - low) / width : 0;
                    points[j] = points[j - 1] * (1 - share) + points[j] * share;
                    shares[j] = shares[j - 1] * (1 - share) + shares[j] * share;
                }
            }
            return points[degree] / shares[degree];
        }
    };

    Points spline_chain(const IfcBSplineCurveWithKnots &curve) const {
        const Spline spline(curve, in);
        const int steps = spline.degree == 1 ? 1 : 6;
        Points chain;
        for (size_t span = spline.degree; span < spline.controls.size(); span++) {
            const double width = spline.knots[span + 1] - spline.knots[span];
            for (int step = 0; width > 0 && step <= steps; step++) {
                append(chain, spline.at(spline.knots[span] + width * step / steps));
            }
        }
        return chain;
    }

    vec3 radii_of(const IfcConic &conic) const {
        if (const auto *ellipse = dynamic_cast<const IfcEllipse *>(&conic)) {
            return VECTOR(in.length(ellipse->m_SemiAxis1), in.length(ellipse->m_SemiAxis2), 0);
        }
        return VECTOR(1, 1, 0) * in.length(dynamic_cast<const IfcCircle &>(conic).m_Radius);
    }

    Points indexed_chain(const IfcIndexedPolyCurve &curve) const {
        const Points points = points_of(curve.m_Points);
        const auto segments = in.file.segments.find(curve.m_entity_id);
        Points chain;
        if (segments == in.file.segments.end()) {
            append(chain, points);
            return chain;
        }
        for (const IndexedSegment &segment : segments->second) {
            Points run;
            for (const int index : segment.indices) {
                run.push_back(points.at(index - 1));
            }
            append(chain, segment.is_arc ? arc_through(run.at(0), run.at(1), run.at(2)) : run);
        }
        return chain;
    }

    /* Writers often get a segment's sense wrong, so its ends have the last word. */
    Points composite_chain(const IfcCompositeCurve &curve, int depth) const {
        Points chain;
        for (const auto &segment : curve.m_Segments) {
            Points run = chain_of(needed(segment).m_ParentCurve, depth + 1);
            run = value_or(segment->m_SameSense, 1) != 0 ? run : reversed(run);
            if (!chain.empty() && !run.empty()) {
                const auto gap = [&run](const vec3 &end) {
                    return fmin(distance(end, run.front()), distance(end, run.back()));
                };
                const bool is_second = &segment == &curve.m_Segments[1];
                if (is_second && gap(chain.front()) + chord_tolerance < gap(chain.back())) {
                    chain = reversed(chain);
                }
                if (gap(chain.back()) + point_tolerance < distance(chain.back(), run.front())) {
                    run = reversed(run);
                }
            }
            append(chain, run);
        }
        return chain;
    }

    vec3 trim_of(const IfcTrimmedCurve &curve,
                 const std::vector<shared_ptr<IfcTrimmingSelect>> &trim, int depth) const {
        const IfcParameterValue *parameter = nullptr;
        shared_ptr<IfcCartesianPoint> point;
        for (const auto &one : trim) {
            parameter = parameter ? parameter : as<IfcParameterValue>(one);
            point = point ? point : dynamic_pointer_cast<IfcCartesianPoint>(one);
        }
        const bool prefers_parameter =
            curve.m_MasterRepresentation &&
            curve.m_MasterRepresentation->m_enum == IfcTrimmingPreference::ENUM_PARAMETER;
        return parameter && (prefers_parameter || !point)
                   ? point_at(curve.m_BasisCurve, parameter->m_value, depth)
                   : in.point(point);
    }

    Points trimmed_chain(const IfcTrimmedCurve &curve, int depth) const {
        return between(curve.m_BasisCurve, trim_of(curve, curve.m_Trim1, depth),
                       trim_of(curve, curve.m_Trim2, depth),
                       value_or(curve.m_SenseAgreement, 1) != 0, depth);
    }
};

#endif
