#include "core/analysis/rules/rules.h"

namespace chicane::rules {
namespace {

/// Calls `visit` with each set of unknown keys of a track's settings or of an object.
template <typename Owner, typename Visit>
void forEachUnknown(Owner& owner, const Visit& visit) {
    visit(owner.unknown);
    if constexpr (std::is_same_v<std::remove_const_t<Owner>, Track>) {
        visit(owner.race.unknown);
        visit(owner.car.unknown);
        if (owner.terrain) {
            visit(owner.terrain->unknown);
        }
        for (auto& [name, style] : owner.roadStyles) {
            visit(style.unknown);
            for (auto& band : style.bands) {
                visit(band.unknown);
            }
        }
        for (auto& [name, type] : owner.objectTypes) {
            visit(type.unknown);
            for (auto& [property, keys] : type.unknownOfProperties) {
                visit(keys);
            }
        }
    } else if constexpr (Chain<std::remove_const_t<Owner>>) {
        for (auto& point : owner.points) {
            visit(point.unknown);
        }
    }
}

template <typename Owner>
Owner withoutKey(Owner owner, const std::string& key) {
    forEachUnknown(owner, [&](UnknownKeys& keys) {
        std::erase_if(keys, [&](const auto& entry) { return entry.first == key && !entry.second.likelyMeant.empty(); });
    });
    return owner;
}

template <typename Owner>
UnknownKeys misspeltIn(const Owner& owner) {
    UnknownKeys misspelt;
    forEachUnknown(owner, [&](const UnknownKeys& keys) {
        std::ranges::copy_if(keys, std::inserter(misspelt, misspelt.end()),
                             [](const auto& entry) { return !entry.second.likelyMeant.empty(); });
    });
    return misspelt;
}

} // namespace

void misspeltKeys(const Baked& baked, Problems& problems) {
    const std::string label = "Remove the Key";
    for (const auto& entry : misspeltIn(baked.track)) {
        const auto remove = [key = entry.first](const Baked& now, Random&) -> Result<Track> {
            return withoutKey(now.track, key);
        };
        problems.push_back({"misspelt-key",
                            Severity::Warning,
                            "In the track's settings, " + describeMisspelling(entry),
                            baked.level.grid.value_or(Placement{}).position,
                            {},
                            {label, remove}});
    }
    const std::size_t most = problems.size() + mostOfOneRule;
    forEachObject(baked.track, [&](const auto& object) {
        for (const auto& entry : problems.size() < most ? misspeltIn(object) : UnknownKeys{}) {
            problems.push_back({"misspelt-key", Severity::Warning,
                                fmt::format("{}: {}", titleOf(object), describeMisspelling(entry)),
                                object.placement().position, ObjectRef{object.category, object.id},
                                fixBy(label, withoutKey(object, entry.first))});
        }
    });
}

} // namespace chicane::rules
