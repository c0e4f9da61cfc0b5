#include "core/edits/objects/type_edits.h"
#include "core/model/titles.h"
#include "core/model/typed_values.h"
#include "widgets/document/wording.h"
#include "widgets/inspector/inspector_fields.h"

namespace chicane {
namespace {

/// Every path and named object, and the nearest of the others, as far as a list can show them.
Field::Choice linkChoice(const Track& track, const std::string& id, const Vec3& place,
                         const Field::Edit<PropertyValue>& set) {
    constexpr std::size_t mostOffered = 60;
    std::vector<std::pair<std::pair<int, double>, ObjectRef>> ranked;
    forEachObject(track, [&]<typename Object>(const Object& object) {
        const int rank = object.id == id                      ? 0
                         : Object::category == Category::Path ? 1
                         : !object.tags.name.empty()          ? 2
                                                              : 3;
        if (rank < 3 || Object::category != Category::Waypoint) {
            ranked.push_back({{rank, glm::distance(object.placement().position, place)}, refOf(object)});
        }
    });
    const auto last = ranked.begin() + std::min(mostOffered, ranked.size());
    std::ranges::partial_sort(ranked, last);
    std::vector<std::string> ids{""};
    QStringList labels{"Nothing"};
    for (const auto& [rank, ref] : std::span(ranked.begin(), last)) {
        // With no distance, it is the object itself.
        if (rank.first < 3 || rank.second > 0) {
            ids.push_back(ref.id);
            visitObject(track, ref, [&](const auto& object) { labels.push_back(textOf(titleOf(object)).mid(4)); });
        }
    }
    if (std::ranges::count(ids, id) == 0) {
        ids.push_back(id);
        labels.push_back(textOf(id) + " (missing)");
    }
    return {static_cast<int>(std::ranges::find(ids, id) - ids.begin()), labels,
            [ids, set](const Track& edited, int index) { return set(edited, ids[index]); }};
}

} // namespace

QString labelOfProperty(const ObjectType& type, const std::string& name) {
    if (std::ranges::count(propertiesOf(type.effect), name, &PropertySpec::name) == 0) {
        return textOf(name);
    }
    QString label;
    for (const QChar letter : textOf(name)) {
        label += label.isEmpty()    ? QString(letter.toUpper())
                 : letter.isUpper() ? ' ' + QString(letter.toLower())
                                    : QString(letter);
    }
    return label;
}

Field typedField(const Track& track, const PropertySpec& property, const PropertyValue& value, const Vec3& place,
                 const Field::Edit<PropertyValue>& set) {
    Field field{textOf(property.name)};
    const std::string text = textOfValue(value);
    if (const Result<> valid = validate(property, value); !valid || property.type == PropertyType::Text) {
        // A wrong value is shown as it is, and whatever is typed over it must be right.
        const auto retype = [property, set](const Track& edited, const QString& typed) -> Result<Change> {
            const PropertyValue own = converted(typed.toStdString(), property).value_or(typed.toStdString());
            const Result<> isRight = validate(property, own);
            return isRight ? set(edited, own) : Result<Change>(failure(isRight));
        };
        field.control = Field::Text{textOf(text), retype};
    } else if (property.type == PropertyType::Flag) {
        field.control = Field::Flag{std::get<bool>(value), set};
    } else if (property.isNumeric()) {
        const bool isWhole = property.type == PropertyType::Integer;
        const Range range = isWhole ? Range{std::ceil(property.least), std::floor(property.most)}
                                    : Range{property.least, property.most};
        field.control = Field::Number{std::get<double>(value), textOf(property.unit), range, isWhole ? 0 : 6, set};
    } else if (property.type == PropertyType::Colour) {
        field.control = Field::Swatch{QColor(textOf(text)), [set](const Track& edited, const QColor& colour) {
                                          return set(edited, colour.name().toStdString());
                                      }};
    } else if (property.type == PropertyType::Choice) {
        QStringList labels;
        for (const std::string& choice : property.choices) {
            labels.push_back(textOf(choice));
        }
        field.control = Field::Choice{
            static_cast<int>(labels.indexOf(textOf(text))), labels,
            [choices = property.choices, set](const Track& edited, int index) { return set(edited, choices[index]); }};
    } else {
        field.control = linkChoice(track, text, place, set);
    }
    return field;
}

void addTypedFields(Fields& fields, const Track& track, const ObjectType& type,
                    const std::vector<const Properties*>& owners, const Vec3& place, const ChangeProperties& change) {
    std::vector<PropertySpec> all = type.properties;
    for (const auto& [name, value] : *owners.front()) {
        if (type.findProperty(name) == nullptr && all.size() < 2 * maxPropertiesOfType) {
            all.push_back(propertyLike(name, value));
        }
    }
    for (const PropertySpec& property : all) {
        const std::string& name = property.name;
        const auto valueOf = [&](const Properties* owner) {
            return owner->contains(name) ? owner->at(name) : property.usual;
        };
        const auto erase = [name, change](const Track& edited) {
            return change(edited, [&](Properties& properties) { properties.erase(name); });
        };
        const auto set = [name, change, erase, isLink = property.type == PropertyType::Link](
                             const Track& edited, const PropertyValue& value) {
            return isLink && textOfValue(value).empty()
                       ? erase(edited)
                       : change(edited, [&](Properties& properties) { properties[name] = value; });
        };
        Field field = typedField(track, property, valueOf(owners.front()), place, set);
        field.label = labelOfProperty(type, name);
        field.hasDefault = type.findProperty(name) != nullptr;
        field.isMixed = std::ranges::any_of(
            owners, [&](const Properties* owner) { return valueOf(owner) != valueOf(owners.front()); });
        if (std::ranges::any_of(owners, [&](const Properties* owner) { return owner->contains(name); })) {
            field.remove = erase;
        }
        fields.push_back(std::move(field));
    }
}

} // namespace chicane
