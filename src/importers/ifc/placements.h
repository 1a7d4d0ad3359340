/* Where products are: relative to each other, or at the crossings of a grid. */
#ifndef IMPORTERS_IFC_PLACEMENTS_H
#define IMPORTERS_IFC_PLACEMENTS_H

#include "importers/ifc/curves.h"

#include <ifcpp/IFC4/include/IfcGrid.h>
#include <ifcpp/IFC4/include/IfcGridAxis.h>
#include <ifcpp/IFC4/include/IfcGridPlacement.h>
#include <ifcpp/IFC4/include/IfcLocalPlacement.h>
#include <ifcpp/IFC4/include/IfcVirtualGridIntersection.h>

class Placements {
  public:
    explicit Placements(const Coordinates &given) : in(given), curves(given) {
        for (const IfcGrid *grid : in.file.all<IfcGrid>()) {
            for (const auto *axes : {&grid->m_UAxes, &grid->m_VAxes, &grid->m_WAxes}) {
                for (const auto &axis : *axes) {
                    grids[axis.get()] = grid;
                }
            }
        }
    }

    /* From an object's frame to the project's. */
    Matrix of(const shared_ptr<IfcObjectPlacement> &object, int depth = 0) const {
        check_depth(depth);
        if (!object) {
            return Matrix::IDENT();
        }
        in.file.check(*object);
        if (const auto *local = as<IfcLocalPlacement>(object)) {
            return of(local->m_PlacementRelTo, depth + 1) * in.axes(local->m_RelativePlacement);
        }
        const auto &on_grid = dynamic_cast<const IfcGridPlacement &>(*object);
        const IfcVirtualGridIntersection &place = needed(on_grid.m_PlacementLocation);
        const auto *towards = as<IfcVirtualGridIntersection>(on_grid.m_PlacementRefDirection);
        const vec3 origin = crossing(place);
        const vec3 x =
            towards
                ? crossing(*towards) - origin
                : direction_or(dynamic_pointer_cast<IfcDirection>(on_grid.m_PlacementRefDirection),
                               VECTOR(1, 0, 0));
        return of(grids.at(place.m_IntersectingAxes[0].get())->m_ObjectPlacement, depth + 1) *
               frame_of(origin, VECTOR(0, 0, 1), x);
    }

  private:
    const Coordinates &in;
    const Curves curves;
    std::map<const IfcGridAxis *, const IfcGrid *> grids;

    double offset(const IfcVirtualGridIntersection &place, size_t index) const {
        return index < place.m_OffsetDistances.size() ? in.length(place.m_OffsetDistances[index])
                                                      : 0;
    }

    Points chain_of(const IfcVirtualGridIntersection &place, size_t index) const {
        const IfcGridAxis &axis = needed(place.m_IntersectingAxes.at(index));
        const shared_ptr<IfcCurve> &curve = axis.m_AxisCurve;
        const Points chain = as<IfcLine>(curve)
                                 ? Points{curves.point_at(curve, 0), curves.point_at(curve, 1)}
                                 : curves.chain_of(curve);
        return value_or(axis.m_SameSense, 1) != 0 ? chain : reversed(chain);
    }

    /* Of the two links that cross, or come nearest to it, each moved to its left by its offset. */
    vec3 crossing(const IfcVirtualGridIntersection &place) const {
        const Points first = chain_of(place, 0);
        const Points second = chain_of(place, 1);
        const vec3 up = VECTOR(0, 0, 1);
        vec3 nearest = VECTOR(0, 0, 0);
        double least = INFINITY;
        for (size_t i = 1; i < first.size(); i++) {
            const vec3 u = first[i] - first[i - 1];
            const vec3 p = first[i - 1] + cross(up, u).normalized() * offset(place, 0);
            for (size_t j = 1; j < second.size(); j++) {
                const vec3 v = second[j] - second[j - 1];
                const vec3 q = second[j - 1] + cross(up, v).normalized() * offset(place, 1);
                const double s = cross(q - p, v).z / cross(u, v).z;
                const double t = cross(q - p, u).z / cross(u, v).z;
                const double beyond = fmax(fabs(s - 0.5), fabs(t - 0.5));
                if (beyond < least) {
                    least = beyond;
                    nearest = p + u * s;
                }
            }
        }
        if (!std::isfinite(least)) {
            throw Fault("the axes of its grid do not cross");
        }
        return nearest + up * offset(place, 2);
    }
};

#endif
