#include "core/analysis/rules/rules.h"
#include "core/edits/objects/type_edits.h"
#include "core/model/titles.h"

namespace chicane::rules {
namespace {

/// Holds an object to its type. One that a tile carries is mended in the tile set, so it gets no quick fix.
template <Typed Object>
class TypeCheck {
public:
    TypeCheck(const Baked& baked, const Object& object, bool isCarried, Problems& problems)
        : m_baked(baked), m_object(object), m_isCarried(isCarried), m_problems(problems) {}

    void run(std::set<std::string>& reportedTypes) {
        const KnownType* type = m_baked.types->named(m_object.type);
        if (type == nullptr) {
            if (reportedTypes.insert(m_object.type).second) {
                reportMissingType();
            }
            return;
        }
        if (Chain<Object> != (type->shape == ObjectShape::Path)) {
            report("wrong-shape", Severity::Error,
                   fmt::format("its type is {}a path, and it is{}. Give it another type", Chain<Object> ? "not " : "",
                               Chain<Object> ? "" : " not"),
                   {});
        }
        if (type->model && m_baked.assets->findProp(*type->model) == nullptr &&
            reportedTypes.insert(m_object.type).second) {
            report("missing-prop", Severity::Error,
                   fmt::format(R"(its type's model "{}" is missing: {})", type->model->name,
                               whyMissing(*m_baked.assets, *type->model, ArtKind::Prop)),
                   {});
        }
        for (const auto& [name, value] : m_object.tags.properties) {
            if (const PropertySpec* property = type->findProperty(name)) {
                checkValue(*type, *property, value);
            } else {
                reportStray(*type, name, value);
            }
        }
    }

private:
    void report(const char* rule, Severity severity, const std::string& cause, QuickFix fix) {
        m_problems.push_back(
            {rule, severity,
             fmt::format("{}{}: {}", titleOf(m_object), m_isCarried ? ", which a tile carries" : "", cause),
             m_object.placement().position, m_isCarried ? std::nullopt : std::optional(refOf(m_object)),
             m_isCarried ? QuickFix{} : std::move(fix)});
    }

    Object with(const std::string& name, const std::optional<PropertyValue>& value) const {
        Object changed = m_object;
        changed.tags.properties.erase(name);
        if (value) {
            changed.tags.properties[name] = *value;
        }
        return changed;
    }

    void reportMissingType() {
        const auto define = [name = m_object.type](const Baked& now, Random&) {
            return putType(now.track, *now.types, {{}, typeLike(now.track, name)});
        };
        const auto& unread = m_baked.assets->unreadSets;
        const std::string hint = unread.empty() ? ""
                                                : fmt::format(R"(. It may be in the set "{}", which could not be read)",
                                                              unread.begin()->first);
        report("missing-type", Severity::Error,
               fmt::format(R"(neither the track nor its tile sets define the type "{}"{})", m_object.type, hint),
               unread.empty() ? QuickFix{"Define the Type", define} : QuickFix{});
    }

    void checkValue(const ObjectType& type, const PropertySpec& property, const PropertyValue& value) {
        if (const Result<> valid = validate(property, value); !valid) {
            const double* number = std::get_if<double>(&value);
            const std::optional<PropertyValue> nearest = converted(
                number != nullptr && property.isNumeric() ? std::clamp(*number, property.least, property.most) : value,
                property);
            report("wrong-value", Severity::Error, valid.error().message,
                   fixBy(nearest ? "Use the Nearest Value" : "Use the Default", with(property.name, nearest)));
            return;
        }
        if (property.type != PropertyType::Link || std::get<std::string>(value).empty()) {
            return;
        }
        const std::optional<ObjectRef> target = findObject(m_baked.track, std::get<std::string>(value));
        const bool needsPath = type.effect == ObjectEffect::Solid && property.name == "path";
        if (!target || (needsPath && target->category != Category::Path)) {
            report("dangling-link", Severity::Error,
                   fmt::format(R"(its link "{}" leads to {})", property.name,
                               target ? "something that is not a path" : "an object that the track does not have"),
                   fixBy("Clear the Link", with(property.name, {})));
        }
    }

    void reportStray(const KnownType& type, const std::string& name, const PropertyValue& value) {
        std::vector<std::string_view> known;
        known.reserve(type.properties.size());
        for (const PropertySpec& property : type.properties) {
            known.push_back(property.name);
        }
        const std::string meant(likelyMeant(name, known));
        const std::string cause = fmt::format(R"(its type has no property "{}")", name);
        if (meant.empty() || m_object.tags.properties.contains(meant)) {
            report("stray-property", Severity::Warning, cause, fixBy("Remove the Property", with(name, {})));
            return;
        }
        Object renamed = with(name, {});
        renamed.tags.properties[meant] = value;
        report("stray-property", Severity::Warning, fmt::format(R"({}. Did you mean "{}"?)", cause, meant),
               fixBy("Rename the Property", renamed));
    }

    const Baked& m_baked;
    const Object& m_object;
    bool m_isCarried;
    Problems& m_problems;
};

} // namespace

void typedObjects(const Baked& baked, Problems& problems) {
    const std::size_t most = problems.size() + mostOfOneRule;
    std::set<std::string> reportedTypes;
    forEachTyped(baked.track, [&](const auto& object) {
        if (problems.size() < most) {
            TypeCheck(baked, object, false, problems).run(reportedTypes);
        }
    });
    // Every copy of a tile has the same faults.
    std::set<std::pair<std::string, Properties>> seen;
    for (const auto& [chunk, carried] : baked.carriedObjects) {
        for (const PlacedObject& object : *carried) {
            if (!object.type.empty() && problems.size() < most &&
                seen.emplace(object.type, object.tags.properties).second) {
                TypeCheck(baked, object, true, problems).run(reportedTypes);
            }
        }
    }
}

} // namespace chicane::rules
