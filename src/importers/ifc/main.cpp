/* flurry_ifc: reads the IFC text that the library sends, and sends back its parts. IFC++ is slow to
 * compile, so this is the only translation unit and its stages are headers. */
#include "importers/ifc/bodies.h"
#include "importers/ifc/georeference.h"
#include "importers/ifc/heap.h"
#include "importers/ifc/placements.h"

extern "C" {
#include "importers/sender.h"
}

#include <ifcpp/IFC4/include/IfcFeatureElementSubtraction.h>
#include <ifcpp/IFC4/include/IfcFurnishingElement.h>
#include <ifcpp/IFC4/include/IfcGeographicElement.h>
#include <ifcpp/IFC4/include/IfcGeographicElementTypeEnum.h>
#include <ifcpp/IFC4/include/IfcGloballyUniqueId.h>
#include <ifcpp/IFC4/include/IfcProxy.h>
#include <ifcpp/IFC4/include/IfcRelAggregates.h>
#include <ifcpp/IFC4/include/IfcRelContainedInSpatialStructure.h>
#include <ifcpp/IFC4/include/IfcRelVoidsElement.h>
#include <ifcpp/IFC4/include/IfcSite.h>
#include <ifcpp/IFC4/include/IfcSpatialElement.h>
#include <ifcpp/IFC4/include/IfcVirtualElement.h>

namespace {

template <typename Class> bool is_a(const IfcProduct &product) {
    return dynamic_cast<const Class *>(&product) != nullptr;
}

/* Not spaces, zones, openings, furniture, grids, notes or a structural analysis. */
bool is_solid(const IfcProduct &product) {
    return is_a<IfcSite>(product) || is_a<IfcBuilding>(product) || is_a<IfcProxy>(product) ||
           (is_a<IfcElement>(product) && !is_a<IfcFeatureElementSubtraction>(product) &&
            !is_a<IfcFurnishingElement>(product) && !is_a<IfcVirtualElement>(product));
}

bool is_terrain(const IfcProduct &product) {
    const auto *land = dynamic_cast<const IfcGeographicElement *>(&product);
    return is_a<IfcSite>(product) ||
           (land && land->m_PredefinedType &&
            land->m_PredefinedType->m_enum == IfcGeographicElementTypeEnum::ENUM_TERRAIN);
}

struct Part {
    const IfcProduct *product;
    int32_t parent;
};

class Importer {
  public:
    Importer(const Coordinates &given, double seconds)
        : in(given), bodies(given), placements(given), seconds_a_part(seconds) {
        for (const IfcRelVoidsElement *relation : in.file.all<IfcRelVoidsElement>()) {
            if (relation->m_RelatedOpeningElement) {
                openings.emplace(relation->m_RelatingBuildingElement.get(),
                                 relation->m_RelatedOpeningElement.get());
            }
        }
        for (const auto *relation : in.file.all<IfcRelAggregates>()) {
            for (const auto &child : relation->m_RelatedObjects) {
                parents.emplace(as<IfcProduct>(child), as<IfcProduct>(relation->m_RelatingObject));
            }
        }
        for (const auto *relation : in.file.all<IfcRelContainedInSpatialStructure>()) {
            for (const auto &child : relation->m_RelatedElements) {
                parents.emplace(child.get(), relation->m_RelatingStructure.get());
            }
        }
        for (const IfcProduct *product : in.file.all<IfcProduct>()) {
            number_of(product, 0);
        }
    }

    /* The first building's origin is its ground floor. */
    void send_own_frame(double unit) {
        FileFrame frame = georeference_of(in);
        frame.unit = unit;
        bodies.attempt([&] {
            const IfcGeometricRepresentationContext *context = model_context(in.file);
            if (context && !frame.has_map) {
                world = in.axes(context->m_WorldCoordinateSystem);
            }
            const Matrix first = placements.of(in.file.all<IfcBuilding>().at(0)->m_ObjectPlacement);
            frame.ground = origin_of(world * first).z / in.metre;
            frame.has_ground = true;
        });
        send_frame(&frame);
    }

    /* A part that crashes, or takes too long, is tried again without cuts, and then given up. */
    void send_parts() {
        IsolatedJob *const job = [](void *self, size_t index) {
            static_cast<Importer *>(self)->build_and_send(index);
        };
        int slow = 0;
        for (size_t index = 0; index < parts.size();) {
            const Outcome outcome = isolation_run(job, this, &index, parts.size());
            if (outcome == OUTCOME_TOO_SLOW && ++slow > MOST_SLOW_PARTS) {
                throw Fault("too many of its parts take too long to build, the last being " +
                            name_of(*parts[index].product));
            }
            if (outcome != OUTCOME_DONE && uncut == index) {
                send(index++, {},
                     {outcome == OUTCOME_TOO_SLOW ? "it takes too long to build"
                                                  : "its geometry is not valid"});
            } else {
                uncut = index;
            }
        }
    }

  private:
    const Coordinates &in;
    Bodies bodies;
    const Placements placements;
    const double seconds_a_part;
    Matrix world = Matrix::IDENT();
    std::multimap<const IfcProduct *, const IfcProduct *> openings;
    std::map<const IfcProduct *, const IfcProduct *> parents;
    std::map<const IfcProduct *, int32_t> numbers;
    std::vector<Part> parts;
    size_t uncut = SIZE_MAX;

    /* Lists it, after its parent. */
    int32_t number_of(const IfcProduct *product, int depth) {
        if (!product || depth > deepest_reference) {
            return -1;
        }
        if (numbers.emplace(product, -1).second) {
            const int32_t parent = number_of(parents[product], depth + 1);
            numbers[product] = static_cast<int32_t>(parts.size());
            parts.push_back({product, parent});
        }
        return numbers[product];
    }

    std::string name_of(const IfcProduct &product) const {
        std::string id = text_of(product.m_GlobalId);
        id.resize(22, '0');
        return in.file.class_of(product) + "_" + text_of(product.m_Name) + "_" + id;
    }

    /* The openings of an element go through the parts that it is made of, too. */
    Shape build(const Part &part) {
        Shape shape = bodies.body_of(*part.product);
        if (shape.empty()) {
            return shape;
        }
        const Matrix frame = placements.of(part.product->m_ObjectPlacement);
        Shape tools;
        for (const Part *whole = &part; whole && is_a<IfcElement>(*whole->product);
             whole = whole->parent < 0 ? nullptr : &parts[whole->parent]) {
            const auto own = openings.equal_range(whole->product);
            for (auto opening = own.first; opening != own.second; ++opening) {
                bodies.attempt([&] {
                    const Matrix placed = placements.of(opening->second->m_ObjectPlacement);
                    append(tools,
                           moved(inverse_of(frame) * placed, bodies.body_of(*opening->second)));
                });
            }
        }
        bodies.attempt([&] { bodies.subtract(shape, tools); });
        return moved(Matrix::SCALE(VECTOR(1, 1, 1) / in.metre) * world * frame, std::move(shape));
    }

    void build_and_send(size_t index) {
        Shape shape;
        bodies.faults.clear();
        bodies.cuts = index != uncut;
        isolation_limit_time(seconds_a_part);
        if (is_solid(*parts[index].product)) {
            bodies.attempt([&] { shape = build(parts[index]); });
        }
        isolation_limit_time(0);
        send(index, shape, bodies.faults);
    }

    void send(size_t index, const Shape &shape, const Faults &faults) const {
        const IfcProduct &product = *parts[index].product;
        const StreamPart part = {parts[index].parent, true, is_terrain(product)};
        send_part(&part, name_of(product).c_str());
        for (const Surface &surface : shape) {
            const vec3 &colour = surface.colour;
            const StreamSurface sent = {static_cast<uint32_t>(surface.vertices.size()),
                                        static_cast<uint32_t>(surface.triangles.size()),
                                        0,
                                        {static_cast<float>(colour.x), static_cast<float>(colour.y),
                                         static_cast<float>(colour.z)},
                                        colour.x >= 0};
            if (sent.triangle_count > 0) {
                static_assert(sizeof(vec3) == 3 * sizeof(double), "vertices go as they lie");
                send_surface(&sent, surface.vertices[0].v, surface.triangles[0].data());
            }
        }
        std::string words = shape.empty() ? "is left out" : "is not as drawn";
        for (const std::string &fault : faults) {
            words += (&fault == &*faults.begin() ? ": " : "; ") + fault;
        }
        if (!faults.empty()) {
            send_words(STREAM_FAULT, words.c_str());
        }
    }
};

void import(const char *text, size_t bytes) {
    isolation_limit_time(seconds_allowed(bytes));
    /* It is never taken apart, which for long chains of entities would be slow and deep. */
    static const StepFile &file = *new StepFile(std::string(text, bytes));
    const double unit = project_unit(file, IfcUnitEnum::ENUM_LENGTHUNIT);
    const double angle = project_unit(file, IfcUnitEnum::ENUM_PLANEANGLEUNIT);
    if (!(unit >= 0 && unit < 1e6)) {
        throw Fault("its unit of length is not valid");
    }
    const Coordinates coordinates = {file, unit > 0 ? unit : 1, angle > 0 ? angle : 1};
    carve::setEpsilon(1e-7);
    Importer importer(coordinates, seconds_allowed(bytes));
    isolation_limit_time(0);
    importer.send_own_frame(unit);
    importer.send_parts();
    send_words(STREAM_END, "");
}

Heap heap;

} // namespace

void *operator new(size_t bytes) {
    return heap.take(bytes);
}

void operator delete(void *block) noexcept {
    heap.give_back(block);
}

void operator delete(void *block, size_t /* bytes */) noexcept {
    heap.give_back(block);
}

int main() {
    isolation_begin();
    size_t bytes = 0;
    char *text = isolation_receive(&bytes);
    try {
        import(text ? text : throw std::bad_alloc(), bytes);
    } catch (const Fault &fault) {
        send_words(STREAM_REFUSAL, fault.what());
    } catch (const std::bad_alloc &) {
        send_words(STREAM_REFUSAL, "it does not fit in memory");
    } catch (...) {
        send_words(STREAM_REFUSAL, "it is not IFC as text: it has no DATA section of entities");
    }
    return EXIT_SUCCESS;
}
