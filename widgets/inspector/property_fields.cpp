#include "widgets/document/wording.h"
#include "widgets/inspector/inspector_fields.h"

namespace chicane {
namespace {

Field fieldOf(const std::string& name, const PropertyValue& value, const ChangeProperties& change) {
    const auto set = [name, change](const Track& track, const PropertyValue& typed) {
        return change(track, [&](Properties& properties) { properties[name] = typed; });
    };
    Field field{textOf(name)};
    if (const auto* flag = std::get_if<bool>(&value)) {
        field.control = Field::Flag{*flag, set};
    } else if (const auto* number = std::get_if<double>(&value)) {
        constexpr double largest = 1e15;
        field.control = Field::Number{*number, "", {-largest, largest}, 9, set};
    } else {
        field.control =
            Field::Text{textOf(std::get<std::string>(value)),
                        [set](const Track& track, const QString& text) { return set(track, text.toStdString()); }};
    }
    field.remove = [name, change](const Track& track) {
        return change(track, [&](Properties& properties) { properties.erase(name); });
    };
    return field;
}

} // namespace

void addPropertyFields(Fields& fields, const std::vector<const Properties*>& owners, const ChangeProperties& change) {
    constexpr std::size_t mostRows = 200;
    Properties all;
    for (auto owner = owners.begin(); owner != owners.end() && all.size() < mostRows; ++owner) {
        all.insert((*owner)->begin(), (*owner)->end());
    }
    fields.push_back({"Properties"});
    for (const auto& entry : all) {
        fields.push_back(fieldOf(entry.first, entry.second, change));
        fields.back().isMixed = std::ranges::any_of(owners, [&](const Properties* owner) {
            return !owner->contains(entry.first) || owner->at(entry.first) != entry.second;
        });
    }
    fields.push_back({"New property", Field::NewProperty{[change](const Track& track, const QString& name,
                                                                  const PropertyValue& value) -> Result<Change> {
                          const std::string key = name.trimmed().toStdString();
                          if (key.empty()) {
                              return fail("Type a name for the new property first");
                          }
                          bool isNew = false;
                          const Result<Change> changed = change(
                              track, [&](Properties& properties) { isNew |= properties.emplace(key, value).second; });
                          return isNew ? changed : fail("There is already a property \"{}\"", key);
                      }}});
}

} // namespace chicane
