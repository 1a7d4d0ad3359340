/* A product's body: the items of its representation, mapped, cut and coloured. */
#ifndef IMPORTERS_IFC_BODIES_H
#define IMPORTERS_IFC_BODIES_H

#include "base/limits.h"
#include "importers/ifc/faces.h"
#include "importers/ifc/sweeps.h"

#include <ifcpp/IFC4/include/IfcBooleanOperator.h>
#include <ifcpp/IFC4/include/IfcBooleanResult.h>
#include <ifcpp/IFC4/include/IfcClosedShell.h>
#include <ifcpp/IFC4/include/IfcColourRgb.h>
#include <ifcpp/IFC4/include/IfcCsgSolid.h>
#include <ifcpp/IFC4/include/IfcFaceBasedSurfaceModel.h>
#include <ifcpp/IFC4/include/IfcLabel.h>
#include <ifcpp/IFC4/include/IfcManifoldSolidBrep.h>
#include <ifcpp/IFC4/include/IfcMappedItem.h>
#include <ifcpp/IFC4/include/IfcNormalisedRatioMeasure.h>
#include <ifcpp/IFC4/include/IfcPolygonalBoundedHalfSpace.h>
#include <ifcpp/IFC4/include/IfcPresentationStyleAssignment.h>
#include <ifcpp/IFC4/include/IfcProduct.h>
#include <ifcpp/IFC4/include/IfcProductRepresentation.h>
#include <ifcpp/IFC4/include/IfcRepresentation.h>
#include <ifcpp/IFC4/include/IfcRepresentationMap.h>
#include <ifcpp/IFC4/include/IfcShell.h>
#include <ifcpp/IFC4/include/IfcShellBasedSurfaceModel.h>
#include <ifcpp/IFC4/include/IfcStyledItem.h>
#include <ifcpp/IFC4/include/IfcSurfaceStyle.h>
#include <ifcpp/IFC4/include/IfcSurfaceStyleShading.h>

class Bodies {
  public:
    Faults faults;
    bool cuts = true; /* off for a second try at a part that Carve did not survive */

    explicit Bodies(const Coordinates &given)
        : in(given), curves(given), faces(given, faults), sweeps(given) {
        for (const IfcStyledItem *styled : in.file.all<IfcStyledItem>()) {
            for (const auto &style : styled->m_Styles) {
                note_colour(styled->m_Item.get(), as<IfcSurfaceStyle>(style));
                if (const auto *assignment = as<IfcPresentationStyleAssignment>(style)) {
                    for (const auto &inner : assignment->m_Styles) {
                        note_colour(styled->m_Item.get(), as<IfcSurfaceStyle>(inner));
                    }
                }
            }
        }
    }

    /* In the product's own frame. */
    Shape body_of(const IfcProduct &product) {
        Shape shape;
        if (!product.m_Representation) {
            in.file.check(product);
            return shape;
        }
        in.file.check(*product.m_Representation);
        for (const char *wanted : {"body", "facetation", "body-fallback", "mesh", ""}) {
            for (const auto &one : product.m_Representation->m_Representations) {
                if (boost::iequals(text_of(needed(one).m_RepresentationIdentifier), wanted)) {
                    append(shape, representation(*one, 0));
                }
            }
            if (!shape.empty()) {
                break;
            }
        }
        return shape;
    }

    void subtract(Shape &shape, const Shape &tools) {
        for (Surface &surface : shape) {
            Workpiece piece(surface);
            for (const Surface &tool : cuts ? piece.cut_together(tools) : tools) {
                cut(piece, tool, carve::csg::CSG::A_MINUS_B);
            }
            surface = piece.result();
        }
    }

    /* Whatever goes wrong in it becomes one of the faults. */
    template <typename Work> void attempt(const Work &work) {
        try {
            work();
        } catch (const Fault &fault) {
            faults.insert(fault.what());
        } catch (const std::out_of_range &) {
            faults.insert("an index in it leads nowhere");
        } catch (...) {
            faults.insert("its geometry is not valid");
        }
    }

  private:
    const Coordinates &in;
    const Curves curves;
    const Faces faces;
    Sweeps sweeps;
    std::map<const IfcRepresentationItem *, vec3> colours;
    std::map<const IfcRepresentationMap *, std::pair<Shape, Faults>> mapped;

    void note_colour(const IfcRepresentationItem *item, const IfcSurfaceStyle *style) {
        for (size_t index = 0; style && index < style->m_Styles.size(); index++) {
            const auto *shading = as<IfcSurfaceStyleShading>(style->m_Styles[index]);
            if (shading && shading->m_SurfaceColour) {
                const IfcColourRgb &colour = *shading->m_SurfaceColour;
                colours[item] = VECTOR(value_or(colour.m_Red, 0), value_or(colour.m_Green, 0),
                                       value_or(colour.m_Blue, 0));
            }
        }
    }

    /* A few lines can map an item millions of times. */
    static void count_triangles(const Shape &shape, size_t &count) {
        for (const Surface &surface : shape) {
            count += surface.triangles.size();
        }
        if (count > MOST_FILE_TRIANGLES) {
            throw Fault("it has more triangles than a mesh may");
        }
    }

    Shape representation(const IfcRepresentation &given, int depth) {
        Shape shape;
        attempt([&] { in.file.check(given); });
        size_t triangles = 0;
        for (const auto &one : given.m_Items) {
            attempt([&] {
                const Shape more = item(one, depth + 1);
                count_triangles(more, triangles);
                append(shape, more);
            });
        }
        return shape;
    }

    Shape item(const shared_ptr<IfcRepresentationItem> &given, int depth) {
        check_depth(depth);
        in.file.check(needed(given));
        const auto colour = colours.find(given.get());
        Shape shape;
        for (Surface &surface : uncoloured(given, depth)) {
            surface.colour = colour == colours.end() ? surface.colour : colour->second;
            if (!surface.triangles.empty()) {
                shape.push_back(std::move(surface));
            }
        }
        return shape;
    }

    template <typename Select> Shape operand(const shared_ptr<Select> &given, int depth) {
        return item(dynamic_pointer_cast<IfcRepresentationItem>(given), depth + 1);
    }

    template <typename Shell> Shape shells(const std::vector<shared_ptr<Shell>> &all) const {
        Shape shape;
        for (const auto &shell : all) {
            shape.push_back(faces.shell(needed(dynamic_pointer_cast<IfcConnectedFaceSet>(shell))));
        }
        return shape;
    }

    Shape uncoloured(const shared_ptr<IfcRepresentationItem> &given, int depth) {
        if (const auto *swept = as<IfcSweptAreaSolid>(given)) {
            return sweeps.swept_area(*swept);
        }
        if (const auto *instance = as<IfcMappedItem>(given)) {
            return instance_of(*instance, depth);
        }
        if (const auto *brep = as<IfcManifoldSolidBrep>(given)) {
            return {faces.shell(needed(brep->m_Outer))};
        }
        if (const auto *set = as<IfcTessellatedFaceSet>(given)) {
            return {faces.face_set(*set)};
        }
        if (const auto *boolean = as<IfcBooleanResult>(given)) {
            return result_of(*boolean, depth);
        }
        if (const auto *model = as<IfcFaceBasedSurfaceModel>(given)) {
            return shells(model->m_FbsmFaces);
        }
        if (const auto *model = as<IfcShellBasedSurfaceModel>(given)) {
            return shells(model->m_SbsmBoundary);
        }
        if (const auto *shell = as<IfcConnectedFaceSet>(given)) {
            return {faces.shell(*shell)};
        }
        if (const auto *tree = as<IfcCsgSolid>(given)) {
            return operand(tree->m_TreeRootExpression, depth);
        }
        if (const auto *primitive = as<IfcCsgPrimitive3D>(given)) {
            return sweeps.primitive(*primitive);
        }
        if (const auto *disk = as<IfcSweptDiskSolid>(given)) {
            return {sweeps.swept_disk(*disk)};
        }
        const std::string kind = given->className();
        const bool is_drawing = as<IfcCurve>(given) || as<IfcPoint>(given) ||
                                as<IfcStyledItem>(given) || kind == "IfcBoundingBox" ||
                                kind.find("IfcGeometric") == 0 || kind.find("IfcText") == 0 ||
                                kind.find("IfcAnnotation") == 0;
        if (!is_drawing) {
            throw Fault(kind + " is not supported");
        }
        return {};
    }

    /* A map is built once, and its faults are those of each product that uses it. */
    Shape instance_of(const IfcMappedItem &instance, int depth) {
        const IfcRepresentationMap &map = needed(instance.m_MappingSource);
        if (!mapped.count(&map)) {
            const IfcRepresentation &source = needed(map.m_MappedRepresentation);
            const Matrix origin = in.axes(map.m_MappingOrigin);
            Faults own;
            mapped[&map].second = {"it is defined in terms of itself"};
            own.swap(faults);
            const Shape shape = moved(origin, representation(source, depth));
            own.swap(faults);
            mapped[&map] = {shape, own};
        }
        const auto &built = mapped[&map];
        faults.insert(built.second.begin(), built.second.end());
        return moved(in.transformation(needed(instance.m_MappingTarget)), built.first);
    }

    void cut(Workpiece &piece, const Surface &tool, carve::csg::CSG::OP operation) {
        if (!cuts || !piece.cut(tool, operation)) {
            faults.insert("an opening or a clipping could not be cut from it");
        }
    }

    /* As much of it as can reach into a box. */
    Surface half_space(const IfcHalfSpaceSolid &half, const Box &box) {
        const auto *plane = as<IfcPlane>(half.m_BaseSurface);
        if (!plane) {
            throw Fault("a half space that is not flat is not supported");
        }
        const Matrix base = in.axes(plane->m_Position);
        const vec3 inward = axis_of(base, 2) * (value_or(half.m_AgreementFlag, 1) != 0 ? -1 : 1);
        const double depth = dot(box.pos - origin_of(base), inward);
        const double reach = 1.5 * box.extent.length();
        const Matrix frame = frame_of(box.pos - inward * depth, inward, axis_of(base, 0)) *
                             Matrix::TRANS(-reach, -reach, 0);
        Surface block = prism_of(moved(frame, Loops{rectangle_of(2 * reach, 2 * reach)}),
                                 inward * (fabs(depth) + reach));
        const auto *bounded = dynamic_cast<const IfcPolygonalBoundedHalfSpace *>(&half);
        if (!bounded) {
            return block;
        }
        const Matrix plan = in.axes(bounded->m_Position);
        const vec3 up = axis_of(plan, 2);
        const Loops outline =
            in_order({moved(plan, loop_of(curves.chain_of(bounded->m_PolygonalBoundary)))});
        const double steepness = dot(up, inward);
        if (fabs(steepness) > 0.01) {
            return column_from_plane(outline.at(0), up / steepness, inward, origin_of(base),
                                     fabs(depth) + reach);
        }
        const double middle = dot(box.pos - origin_of(plan), up);
        Workpiece column(prism_of(moved(Matrix::TRANS(up * (middle - 0.8 * reach)), outline),
                                  up * (1.6 * reach)));
        if (cuts && !column.cut(block, carve::csg::CSG::INTERSECTION)) {
            throw Fault("an opening or a clipping could not be cut from it");
        }
        return column.result();
    }

    /* A `step` along the column leads one metre further from the plane. */
    static Surface column_from_plane(Points outline, const vec3 &step, const vec3 &normal,
                                     const vec3 &on_plane, double depth) {
        for (vec3 &point : outline) {
            point -= step * dot(point - on_plane, normal);
        }
        return prism_of({outline}, step * depth);
    }

    Shape tools_of(const IfcBooleanResult &step, const Surface &surface, int depth) {
        const auto *half = as<IfcHalfSpaceSolid>(step.m_SecondOperand);
        return half ? Shape{half_space(*half, box_round(surface))}
                    : operand(step.m_SecondOperand, depth);
    }

    /* Clippings come in long chains, each the first operand of the next. A union needs no cut. */
    Shape result_of(const IfcBooleanResult &last, int depth) {
        const auto operator_of = [](const IfcBooleanResult *step) {
            return needed(step->m_Operator).m_enum;
        };
        if (operator_of(&last) == IfcBooleanOperator::ENUM_UNION) {
            Shape shape = operand(last.m_FirstOperand, depth);
            append(shape, operand(last.m_SecondOperand, depth));
            return shape;
        }
        std::vector<const IfcBooleanResult *> steps;
        for (const auto *step = &last; step && operator_of(step) != IfcBooleanOperator::ENUM_UNION;
             step = as<IfcBooleanResult>(step->m_FirstOperand)) {
            steps.insert(steps.begin(), step);
            check_depth(static_cast<int>(steps.size()) / deepest_reference);
        }
        Shape shape = operand(steps[0]->m_FirstOperand, depth);
        for (Surface &surface : shape) {
            Workpiece piece(surface);
            for (const IfcBooleanResult *step : steps) {
                attempt([&] {
                    for (const Surface &tool : tools_of(*step, surface, depth)) {
                        cut(piece, tool,
                            operator_of(step) == IfcBooleanOperator::ENUM_DIFFERENCE
                                ? carve::csg::CSG::A_MINUS_B
                                : carve::csg::CSG::INTERSECTION);
                    }
                });
            }
            surface = piece.result();
        }
        return shape;
    }
};

#endif
