/* The items that are given by their faces: boundary representations, surface models, face sets. */
#ifndef IMPORTERS_IFC_FACES_H
#define IMPORTERS_IFC_FACES_H

#include "importers/ifc/surfaces.h"

#include <ifcpp/IFC4/include/IfcConnectedFaceSet.h>
#include <ifcpp/IFC4/include/IfcCylindricalSurface.h>
#include <ifcpp/IFC4/include/IfcEdgeCurve.h>
#include <ifcpp/IFC4/include/IfcEdgeLoop.h>
#include <ifcpp/IFC4/include/IfcFaceBound.h>
#include <ifcpp/IFC4/include/IfcFaceSurface.h>
#include <ifcpp/IFC4/include/IfcIndexedPolygonalFaceWithVoids.h>
#include <ifcpp/IFC4/include/IfcOrientedEdge.h>
#include <ifcpp/IFC4/include/IfcPlane.h>
#include <ifcpp/IFC4/include/IfcPolyLoop.h>
#include <ifcpp/IFC4/include/IfcPolygonalFaceSet.h>
#include <ifcpp/IFC4/include/IfcPositiveInteger.h>
#include <ifcpp/IFC4/include/IfcSurfaceOfLinearExtrusion.h>
#include <ifcpp/IFC4/include/IfcTriangulatedFaceSet.h>
#include <ifcpp/IFC4/include/IfcVertexPoint.h>

#include <set>

/* What went wrong with the part in hand, each said once. */
using Faults = std::set<std::string>;

class Faces {
  public:
    Faces(const Coordinates &given, Faults &found) : in(given), curves(given), faults(found) {
    }

    Surface shell(const IfcConnectedFaceSet &faces) const {
        in.file.check(faces);
        SurfaceBuilder builder;
        for (const auto &face : faces.m_CfsFaces) {
            Loops loops;
            for (const auto &bound : needed(face).m_Bounds) {
                const Points loop = loop_of(chain_of(needed(bound).m_Bound));
                loops.push_back(value_or(bound->m_Orientation, 1) != 0 ? loop : reversed(loop));
            }
            const auto *on_surface = as<IfcFaceSurface>(face);
            if (on_surface && !as<IfcPlane>(on_surface->m_FaceSurface) && !are_flat(loops)) {
                builder.add_curved_face(joined(loops), ruling_of(on_surface->m_FaceSurface));
            } else {
                add_flat(builder, loops);
            }
        }
        return builder.surface;
    }

    Surface face_set(const IfcTessellatedFaceSet &set) const {
        const Points points = curves.points_of(set.m_Coordinates);
        SurfaceBuilder builder;
        if (const auto *triangles = dynamic_cast<const IfcTriangulatedFaceSet *>(&set)) {
            for (const Indices &face : triangles->m_CoordIndex) {
                builder.add_face({pick(points, face, triangles->m_PnIndex)});
            }
            return builder.surface;
        }
        const auto &polygons = dynamic_cast<const IfcPolygonalFaceSet &>(set);
        for (const auto &face : polygons.m_Faces) {
            Loops loops = {pick(points, needed(face).m_CoordIndex, polygons.m_PnIndex)};
            if (const auto *holed = as<IfcIndexedPolygonalFaceWithVoids>(face)) {
                for (const Indices &hole : holed->m_InnerCoordIndices) {
                    loops.push_back(pick(points, hole, polygons.m_PnIndex));
                }
            }
            add_flat(builder, loops);
        }
        return builder.surface;
    }

  private:
    using Indices = std::vector<shared_ptr<IfcPositiveInteger>>;

    const Coordinates &in;
    const Curves curves;
    Faults &faults;

    static Points pick(const Points &points, const Indices &face, const Indices &through) {
        Points loop;
        for (const auto &index : face) {
            const auto &own = through.empty() ? index : through.at(needed(index).m_value - 1);
            loop.push_back(points.at(needed(own).m_value - 1));
        }
        return loop;
    }

    void add_flat(SurfaceBuilder &builder, const Loops &loops) const {
        try {
            builder.add_face(loops);
        } catch (const carve::exception &) {
            faults.insert("a face that crosses itself is left out");
        }
    }

    vec3 corner_of(const shared_ptr<IfcVertex> &vertex) const {
        const auto &corner = needed(dynamic_pointer_cast<IfcVertexPoint>(vertex));
        return in.point(dynamic_pointer_cast<IfcCartesianPoint>(corner.m_VertexGeometry));
    }

    Points chain_of(const shared_ptr<IfcLoop> &loop) const {
        in.file.check(needed(loop));
        Points chain;
        if (const auto *polygon = as<IfcPolyLoop>(loop)) {
            for (const auto &point : polygon->m_Polygon) {
                chain.push_back(in.point(point));
            }
        } else if (const auto *edges = as<IfcEdgeLoop>(loop)) {
            for (const auto &oriented : edges->m_EdgeList) {
                const IfcEdge &edge = needed(needed(oriented).m_EdgeElement);
                Points run = {corner_of(edge.m_EdgeStart), corner_of(edge.m_EdgeEnd)};
                if (const auto *curved = dynamic_cast<const IfcEdgeCurve *>(&edge)) {
                    run = curves.between(curved->m_EdgeGeometry, run[0], run[1],
                                         value_or(curved->m_SameSense, 1) != 0);
                }
                append(chain, value_or(oriented->m_Orientation, 1) != 0 ? run : reversed(run));
            }
        }
        return chain;
    }

    static bool are_flat(const Loops &given) {
        const Loops loops = in_order(given);
        const vec3 normal = loops.empty() ? VECTOR(0, 0, 0) : area_of(loops[0]).normalized();
        for (const Points &loop : loops) {
            for (const vec3 &point : loop) {
                if (fabs(dot(point - loops[0][0], normal)) > chord_tolerance / 10) {
                    return false;
                }
            }
        }
        return !loops.empty();
    }

    /* As one loop, which goes out to each of the others at its nearest point and back. */
    static Points joined(const Loops &loops) {
        Points all;
        for (Points loop : loops) {
            if (!all.empty() && !loop.empty()) {
                const vec3 start = all[0];
                loop.push_back(loop[0]);
                const auto nearest = static_cast<size_t>(lround(place_along(loop, start)));
                loop.pop_back();
                std::rotate(loop.begin(), loop.begin() + nearest % loop.size(), loop.end());
                loop.push_back(loop[0]);
                all.push_back(start);
            }
            append(all, loop);
        }
        return all;
    }

    /* The direction in which a surface is straight; zero for any other. */
    vec3 ruling_of(const shared_ptr<IfcSurface> &surface) const {
        if (const auto *cylinder = as<IfcCylindricalSurface>(surface)) {
            return axis_of(in.axes(cylinder->m_Position), 2);
        }
        if (const auto *extruded = as<IfcSurfaceOfLinearExtrusion>(surface)) {
            const Matrix frame = in.axes(extruded->m_Position);
            return frame * direction_or(extruded->m_ExtrudedDirection, VECTOR(0, 0, 1)) -
                   origin_of(frame);
        }
        faults.insert("its free-form faces are spanned straight between their edges");
        return VECTOR(0, 0, 0);
    }
};

#endif
