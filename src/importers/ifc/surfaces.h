/* Surfaces of triangles: made of faces or of cross sections, and cut by each other with Carve. */
#ifndef IMPORTERS_IFC_SURFACES_H
#define IMPORTERS_IFC_SURFACES_H

#include "importers/ifc/curves.h"

#include <array>
#include <carve/csg.hpp>
#include <carve/triangulator.hpp>

/* The outline of a face or a profile, and then its holes. No loop repeats its first point. */
using Loops = std::vector<Points>;

struct Surface {
    Points vertices;
    std::vector<std::array<uint32_t, 3>> triangles;
    vec3 colour = VECTOR(-1, -1, -1);
};

/* Surfaces may overlap, as they are to be voxelised. */
using Shape = std::vector<Surface>;

inline Shape moved(const Matrix &frame, Shape shape) {
    for (Surface &surface : shape) {
        surface.vertices = moved(frame, std::move(surface.vertices));
    }
    return shape;
}

inline void append(Shape &shape, const Shape &more) {
    shape.insert(shape.end(), more.begin(), more.end());
}

inline Points loop_of(const Points &chain) {
    Points loop;
    append(loop, chain);
    if (loop.size() > 1 && are_one(loop.front(), loop.back())) {
        loop.pop_back();
    }
    return loop;
}

/* Twice its area, along its normal. */
inline vec3 area_of(const Points &loop) {
    vec3 sum = VECTOR(0, 0, 0);
    for (size_t index = 2; index < loop.size(); index++) {
        sum += cross(loop[index - 1] - loop[0], loop[index] - loop[0]);
    }
    return sum;
}

/* With the largest first, the holes running against it, and none that has no area. */
inline Loops in_order(const Loops &given) {
    Loops loops;
    for (const Points &loop : given) {
        const double area = area_of(loop).length();
        if (area > point_tolerance * point_tolerance) {
            loops.insert(loops.empty() || area <= area_of(loops[0]).length() ? loops.end()
                                                                             : loops.begin(),
                         loop);
        }
    }
    const vec3 normal = loops.empty() ? VECTOR(0, 0, 0) : area_of(loops[0]);
    for (size_t hole = 1; hole < loops.size(); hole++) {
        loops[hole] = dot(area_of(loops[hole]), normal) > 0 ? reversed(loops[hole]) : loops[hole];
    }
    return loops;
}

/* Makes one vertex of all the corners at a place, so that a solid is closed. */
class SurfaceBuilder {
  public:
    Surface surface;

    void add_triangle(const vec3 &a, const vec3 &b, const vec3 &c) {
        const std::array<uint32_t, 3> corners = {vertex_at(a), vertex_at(b), vertex_at(c)};
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]) {
            surface.triangles.push_back(corners);
        }
    }

    void add_face(const Loops &given) {
        if (given.size() == 1 && given[0].size() == 3) {
            add_triangle(given[0][0], given[0][1], given[0][2]);
            return;
        }
        const Loops loops = in_order(given);
        if (loops.empty()) {
            return;
        }
        const Matrix to_plane =
            inverse_of(frame_of(loops[0][0], area_of(loops[0]).normalized(), VECTOR(1, 0, 0)));
        std::vector<std::vector<vec2>> flat(loops.size());
        for (size_t loop = 0; loop < loops.size(); loop++) {
            for (const vec3 &point : moved(to_plane, loops[loop])) {
                flat[loop].push_back(VECTOR(point.x, point.y));
            }
        }
        std::vector<vec2> outline = flat[0];
        Points corners = loops[0];
        if (loops.size() > 1) {
            outline.clear();
            corners.clear();
            for (const auto &corner : carve::triangulate::incorporateHolesIntoPolygon(flat)) {
                outline.push_back(flat[corner.first][corner.second]);
                corners.push_back(loops[corner.first][corner.second]);
            }
        }
        std::vector<carve::triangulate::tri_idx> triangles;
        carve::triangulate::triangulate(outline, triangles);
        for (const auto &triangle : triangles) {
            add_triangle(corners[triangle.a], corners[triangle.b], corners[triangle.c]);
        }
    }

    /* Spans a loop that is not flat, by cutting off the corner with the shortest diagonal again and
     * again. Lengths along `ruling` do not count, which is exact for a cylinder along it. */
    void add_curved_face(Points loop, const vec3 &ruling) {
        while (loop.size() > 2) {
            const size_t count = loop.size();
            size_t best = 0;
            double least = INFINITY;
            for (size_t index = 0; index < count; index++) {
                const vec3 &corner = loop[(index + 1) % count];
                const vec3 sides[] = {corner - loop[index], loop[(index + 2) % count] - corner};
                const double length = (sides[0] + sides[1]).length();
                const double across =
                    cross(sides[0], ruling).length() + cross(sides[1], ruling).length();
                if (across + 1e-6 * length < least) {
                    least = across + 1e-6 * length;
                    best = index;
                }
            }
            add_triangle(loop[best], loop[(best + 1) % count], loop[(best + 2) % count]);
            loop.erase(loop.begin() + static_cast<ptrdiff_t>((best + 1) % count));
        }
    }

  private:
    std::map<std::array<double, 3>, uint32_t> numbers;

    uint32_t vertex_at(const vec3 &point) {
        if (!std::isfinite(point.length2())) {
            throw Fault("a point of it is not a finite number");
        }
        const vec3 steps = point * (10 / point_tolerance) + VECTOR(0.37, 0.37, 0.37);
        const auto found = numbers.insert({{floor(steps.x), floor(steps.y), floor(steps.z)},
                                           static_cast<uint32_t>(surface.vertices.size())});
        if (found.second) {
            surface.vertices.push_back(point);
        }
        return found.first->second;
    }
};

/* The solid through cross sections whose points correspond. It is capped, unless it is a ring. */
inline Surface loft(const std::vector<Loops> &sections, bool is_capped = true) {
    SurfaceBuilder builder;
    for (size_t section = 1; section < sections.size(); section++) {
        for (size_t loop = 0; loop < sections[0].size(); loop++) {
            const Points &from = sections[section - 1][loop];
            const Points &to = sections[section].at(loop);
            if (from.size() != to.size()) {
                throw Fault("its profiles do not match");
            }
            for (size_t index = 0; index < from.size(); index++) {
                const size_t next = (index + 1) % from.size();
                builder.add_triangle(from[index], from[next], to[next]);
                builder.add_triangle(from[index], to[next], to[index]);
            }
        }
    }
    if (is_capped && sections.size() > 1) {
        Loops first;
        for (const Points &loop : sections[0]) {
            first.push_back(reversed(loop));
        }
        builder.add_face(first);
        builder.add_face(sections.back());
    }
    return builder.surface;
}

inline Loops moved(const Matrix &frame, Loops loops) {
    for (Points &loop : loops) {
        loop = moved(frame, std::move(loop));
    }
    return loops;
}

using Box = carve::geom::aabb<3>;

inline Box box_round(const Surface &surface) {
    return {surface.vertices.begin(), surface.vertices.end()};
}

/* Six times it; negative if its triangles face inwards. */
inline double volume_of(const Surface &solid) {
    double volume = 0;
    for (const auto &corners : solid.triangles) {
        const Points &at = solid.vertices;
        volume +=
            dot(at[corners[0]] - at[0], cross(at[corners[1]] - at[0], at[corners[2]] - at[0]));
    }
    return volume;
}

inline void face_outwards(Surface &solid) {
    if (volume_of(solid) < 0) {
        for (auto &corners : solid.triangles) {
            std::swap(corners[1], corners[2]);
        }
    }
}

inline void add_to(Surface &all, const Surface &more) {
    const auto first = static_cast<uint32_t>(all.vertices.size());
    all.vertices.insert(all.vertices.end(), more.vertices.begin(), more.vertices.end());
    for (const auto &corners : more.triangles) {
        all.triangles.push_back({first + corners[0], first + corners[1], first + corners[2]});
    }
}

/* In metres. */
const double usual_growth = 7e-4;

/* Each vertex moves out until it is so many metres beyond the plane of each of its triangles. */
inline Surface grown(Surface solid, double metres) {
    face_outwards(solid);
    Points moves(solid.vertices.size(), VECTOR(0, 0, 0));
    double shortfall = metres;
    for (int pass = 0; pass < 200 && shortfall > metres / 10; pass++) {
        shortfall = 0;
        for (const auto &corners : solid.triangles) {
            const Points &at = solid.vertices;
            const vec3 area =
                cross(at[corners[1]] - at[corners[0]], at[corners[2]] - at[corners[0]]);
            for (size_t corner = 0; corner < 3 && area.length() > 1e-8; corner++) {
                const vec3 normal = area.normalized();
                vec3 &move = moves[corners[corner]];
                shortfall = fmax(shortfall, metres - dot(move, normal));
                move += normal * fmax(metres - dot(move, normal), 0);
            }
        }
    }
    for (size_t vertex = 0; vertex < moves.size(); vertex++) {
        solid.vertices[vertex] += moves[vertex];
    }
    return solid;
}

/* A solid, while Carve cuts it. */
class Workpiece {
  public:
    explicit Workpiece(const Surface &given) : whole(given), box(box_round(given)) {
    }

    /* False if that fails, which leaves it as it was. Faces that coincide, as those of a wall and
     * its opening do, make Carve fail or leave a fin. So the tool is a little larger than drawn. */
    bool cut(const Surface &tool, carve::csg::CSG::OP operation) {
        if (operation == carve::csg::CSG::A_MINUS_B && !box_round(tool).intersects(box)) {
            return true;
        }
        for (const double growth : {usual_growth, 2.3 * usual_growth, 0.45 * usual_growth}) {
            if (try_cut(grown(tool, growth), operation)) {
                return true;
            }
        }
        return false;
    }

    /* Each cut costs as much as the whole solid, so tools that lie apart are made one. Gives those
     * that are still to be cut, which after a failure is all. */
    Shape cut_together(const Shape &tools) {
        Surface all;
        std::vector<Box> boxes;
        Shape rest;
        for (const Surface &tool : tools) {
            Box reach = box_round(tool);
            reach.expand(10 * usual_growth);
            if (!reach.intersects(box)) {
                continue;
            }
            if (std::any_of(boxes.begin(), boxes.end(),
                            [&reach](const Box &other) { return reach.intersects(other); })) {
                rest.push_back(tool);
            } else {
                boxes.push_back(reach);
                add_to(all, grown(tool, usual_growth));
            }
        }
        return boxes.size() > 1 && try_cut(all, carve::csg::CSG::A_MINUS_B) ? rest : tools;
    }

    Surface result() const {
        if (!is_cut) {
            return whole;
        }
        SurfaceBuilder builder;
        for (auto face = solid->faceBegin(); face != solid->faceEnd(); ++face) {
            Points loop;
            for (const auto &edge : **face) {
                loop.push_back(edge.vert->v + box.pos);
            }
            builder.add_face({loop});
        }
        builder.surface.colour = whole.colour;
        return builder.surface;
    }

  private:
    using Solid = std::unique_ptr<carve::mesh::MeshSet<3>>;

    const Surface whole;
    const Box box; /* Carve works from its centre, as its tolerances are for small numbers */
    Solid solid;
    bool is_cut = false;

    Solid solid_of(Surface surface) const {
        face_outwards(surface);
        carve::input::PolyhedronData data;
        for (const vec3 &vertex : surface.vertices) {
            data.addVertex(vertex - box.pos);
        }
        for (const auto &corners : surface.triangles) {
            data.addFace(corners[0], corners[1], corners[2]);
        }
        return Solid(data.createMesh(carve::input::opts()));
    }

    bool try_cut(const Surface &tool, carve::csg::CSG::OP operation) {
        try {
            solid = solid ? std::move(solid) : solid_of(whole);
            if (solid->meshes.empty()) {
                return true;
            }
            const Solid other = solid_of(tool);
            if (!solid->isClosed() || !other->isClosed()) {
                return false;
            }
            Solid rest(carve::csg::CSG().compute(solid.get(), other.get(), operation, nullptr,
                                                 carve::csg::CSG::CLASSIFY_EDGE));
            if (rest && rest->isClosed()) {
                solid = std::move(rest);
                is_cut = true;
                return true;
            }
        } catch (const carve::exception &) {
        }
        return false;
    }
};

#endif
