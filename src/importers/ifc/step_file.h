/* An IFC file's entities, as IFC++ reads them. Its own entry point takes only the schemas that it
 * knows and tells of no single entity's fault, so its stages are run from here. */
#ifndef IMPORTERS_IFC_STEP_FILE_H
#define IMPORTERS_IFC_STEP_FILE_H

#include <ifcpp/IFC4/include/IfcBuildingElementProxy.h>
#include <ifcpp/IFC4/include/IfcRoot.h>
#include <ifcpp/model/UnknownEntityException.h>
#include <ifcpp/reader/ReaderSTEP.h>
#include <ifcpp/reader/ReaderUtil.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

/* Why something cannot be built, in words for the user. */
using Fault = std::runtime_error;

template <typename Class, typename From> Class *as(const shared_ptr<From> &object) {
    return dynamic_cast<Class *>(object.get());
}

/* An attribute that the schema requires. */
template <typename Class> Class &needed(const shared_ptr<Class> &attribute) {
    if (!attribute) {
        throw Fault("an attribute that it needs is missing");
    }
    return *attribute;
}

template <typename Measure> double value_or(const shared_ptr<Measure> &measure, double otherwise) {
    return measure ? measure->m_value : otherwise;
}

template <typename Label> std::string text_of(const shared_ptr<Label> &label) {
    std::wstring_convert<std::codecvt_utf8<wchar_t>> utf8("?");
    return label ? utf8.to_bytes(label->m_value) : "";
}

/* A run of an indexed polycurve, whose indices IFC++ does not keep. */
struct IndexedSegment {
    bool is_arc;
    std::vector<int> indices;
};

class StepFile {
  public:
    std::map<int, shared_ptr<BuildingEntity>> entities;
    std::map<int, std::vector<IndexedSegment>> segments;

    explicit StepFile(std::string text) {
        std::vector<std::string> statements;
        remove_comments(text);
        reader.splitIntoStepLines(text, statements);
        std::string().swap(text);
        std::vector<Unread> unread;
        for (std::string &statement : statements) {
            Unread entity = create(statement);
            std::string().swap(statement);
            if (entity.second &&
                entities.emplace(entity.second->m_entity_id, entity.second).second) {
                unread.push_back(std::move(entity));
            }
        }
        for (const Unread &entity : unread) {
            read_attributes(entity.second, entity.first);
        }
    }

    /* Throws if the entity's line could not be read whole. */
    void check(const BuildingEntity &entity) const {
        const auto fault = faults.find(entity.m_entity_id);
        if (fault != faults.end()) {
            throw Fault(fault->second);
        }
    }

    std::string class_of(const BuildingEntity &entity) const {
        const auto other = other_classes.find(entity.m_entity_id);
        return other == other_classes.end() ? entity.className() : other->second;
    }

    template <typename Class> std::vector<Class *> all() const {
        std::vector<Class *> found;
        for (const auto &entity : entities) {
            if (Class *one = as<Class>(entity.second)) {
                found.push_back(one);
            }
        }
        return found;
    }

  private:
    using Unread = std::pair<std::string, shared_ptr<BuildingEntity>>;
    enum { OWNER_HISTORY = 1, REPRESENTATION = 6, PRODUCT_ATTRIBUTES = 7, QUOTED_ID = 24 };

    ReaderSTEP reader;
    std::map<int, std::string> faults;
    std::map<int, std::string> other_classes; /* which IFC4 lacks */

    /* IFC++ would find a comment within a string. */
    static void remove_comments(std::string &text) {
        bool is_quoted = false;
        for (size_t at = 0; at < text.size(); at++) {
            is_quoted = is_quoted != (text[at] == '\'');
            if (!is_quoted && text[at] == '/' && text[at + 1] == '*') {
                const size_t end = std::min(text.find("*/", at + 2), text.size() - 2) + 2;
                std::fill(&text[at], &text[end], ' ');
            }
        }
    }

    /* An element of a class from another schema is read as a proxy, whose attributes it shares. */
    Unread create_other(const std::string &statement, const std::string &keyword) {
        static const std::map<std::string, std::string> kin = {
            {"IFC2DCOMPOSITECURVE", "IFCCOMPOSITECURVE"},
            {"IFCMAPCONVERSIONSCALED", "IFCMAPCONVERSION"},
            {"IFCTRIANGULATEDIRREGULARNETWORK", "IFCTRIANGULATEDFACESET"}};
        const std::string head = statement.substr(0, statement.find('=') + 1);
        const std::string tail = statement.substr(std::min(statement.find('('), statement.size()));
        const int id = static_cast<int>(strtol(&head[1], nullptr, 10));
        std::string name = "Ifc" + keyword.substr(std::min<size_t>(3, keyword.size()));
        std::transform(name.begin() + std::min<size_t>(4, name.size()), name.end(),
                       name.begin() + std::min<size_t>(4, name.size()), tolower);
        other_classes[id] = name;
        std::vector<std::string> attributes;
        tokenizeEntityArguments(tail, attributes);
        const bool is_product = attributes.size() >= PRODUCT_ATTRIBUTES &&
                                attributes[0].size() == QUOTED_ID && name.find("IfcRel") != 0 &&
                                strchr("#$", attributes[REPRESENTATION][0]);
        Unread entity;
        if (is_product || kin.count(keyword)) {
            reader.readSingleStepLine(
                head + (is_product ? "IFCBUILDINGELEMENTPROXY" : kin.at(keyword)) + tail, entity);
        }
        return entity;
    }

    Unread create(const std::string &statement) {
        Unread entity;
        try {
            reader.readSingleStepLine(statement, entity);
        } catch (const UnknownEntityException &unknown) {
            return create_other(statement, unknown.m_keyword);
        }
        return entity;
    }

    void take_segments(int id, std::wstring &list) {
        std::vector<std::wstring> items;
        if (list.size() > 2) {
            tokenizeEntityArguments(list, items);
        }
        for (const std::wstring &item : items) {
            IndexedSegment segment = {item.find(L"ARC") != std::wstring::npos, {}};
            const size_t start = item.rfind('(');
            readIntegerList(item.substr(start, item.find(')') + 1 - start), segment.indices);
            segments[id].push_back(segment);
        }
        list = L"$";
    }

    /* What is not needed is blanked, where the schemas differ or writers are careless. */
    void adapt(const shared_ptr<BuildingEntity> &entity, std::vector<std::wstring> &attributes) {
        const char *kind = entity->className();
        if (as<IfcBuildingElementProxy>(entity)) {
            attributes.resize(PRODUCT_ATTRIBUTES);
        }
        if (strcmp(kind, "IfcGridPlacement") == 0 && attributes.size() > 2) {
            attributes.erase(attributes.begin()); /* which IFC4.3 has added */
        }
        attributes.resize(entity->getNumAttributes(), L"$");
        if (as<IfcRoot>(entity)) {
            attributes[OWNER_HISTORY] = L"$";
        } else if (strcmp(kind, "IfcShapeRepresentation") == 0) {
            attributes[0] = L"$";
        } else if (strcmp(kind, "IfcIndexedPolyCurve") == 0) {
            take_segments(entity->m_entity_id, attributes[1]);
        } else if (strcmp(kind, "IfcTriangulatedFaceSet") == 0) {
            attributes[1] = attributes[2] = L"$";
            attributes[4] = attributes[4].find(L"((") == 0 ? L"$" : attributes[4];
        }
    }

    std::string fault_of(const BuildingEntity &entity, const std::string &line) const {
        const std::string own = "#" + std::to_string(entity.m_entity_id);
        for (size_t at = line.find('#'); at != std::string::npos; at = line.find('#', at + 1)) {
            const int id = static_cast<int>(strtol(&line[at + 1], nullptr, 10));
            if (id > 0 && !entities.count(id)) {
                return other_classes.count(id)
                           ? other_classes.at(id) + " is not supported"
                           : own + " refers to #" + std::to_string(id) + ", which the file lacks";
            }
        }
        return own + " is not a valid " + entity.className();
    }

    void read_attributes(const shared_ptr<BuildingEntity> &entity, const std::string &line) {
        try {
            std::vector<std::string> encoded;
            std::vector<std::wstring> attributes;
            tokenizeEntityArguments(line, encoded);
            decode(encoded, attributes);
            adapt(entity, attributes);
            entity->readStepArguments(attributes, entities);
        } catch (const std::exception &) {
            faults[entity->m_entity_id] = fault_of(*entity, line);
        }
    }

    /* Names should be in STEP's escapes, which IFC++ decodes. Many writers use UTF-8 instead. */
    static void decode(std::vector<std::string> &encoded, std::vector<std::wstring> &decoded) {
        decodeArgumentStrings(encoded, decoded);
        for (size_t index = 0; index < encoded.size() && index < decoded.size(); index++) {
            const std::string &bytes = encoded[index];
            if (std::any_of(bytes.begin(), bytes.end(), [](char byte) { return byte & 0x80; })) {
                std::wstring_convert<std::codecvt_utf8<wchar_t>> utf8("", L"'?'");
                decoded[index] = utf8.from_bytes(bytes);
            }
        }
    }
};

#endif
