#include "formats/track/car_json.h"

#include "core/model/limits.h"

namespace chicane {

JsonText::Members carMembers(const CarSpec& car, const std::optional<CarSpec>& preset) {
    const auto differs = [&](auto CarSpec::* part) { return !preset || car.*part != *preset.*part; };
    JsonText::Members members;
    if (differs(&CarSpec::drive)) {
        members.emplace_back("drive", nameOf(car.drive));
    }
    for (const CarSetting& setting : carSettings) {
        if (differs(setting.value)) {
            members.emplace_back(setting.key, car.*setting.value);
        }
    }
    if (differs(&CarSpec::filter)) {
        members.insert(members.end(), {{"layer", car.filter.layer}, {"mask", car.filter.mask}});
    }
    return members;
}

CarSpec readCarSpec(const JsonNode& node, CarSpec preset) {
    node.read("drive", preset.drive);
    node.read("layer", preset.filter.layer);
    node.read("mask", preset.filter.mask);
    for (const CarSetting& setting : carSettings) {
        node.read(setting.key, preset.*setting.value);
    }
    node.require(validate(preset));
    return preset;
}

std::vector<std::string_view> carKeys() {
    std::vector<std::string_view> keys{"drive", "layer", "mask"};
    std::ranges::transform(carSettings, std::back_inserter(keys), &CarSetting::key);
    return keys;
}

} // namespace chicane
