#include "formats/track/theme_json.h"

#include "core/model/typed_values.h"
#include "formats/track/style_json.h"

namespace chicane {
namespace {

/// Each of a theme's colours, with its key.
void forEachThemeColour(auto& theme, const auto& visit) {
    for (std::size_t surface = 1; surface < theme.ground.size(); ++surface) {
        visit(namesOf(Surface{})[surface], theme.ground[surface]);
    }
    visit("cliff", theme.cliff);
    visit("water", theme.water);
    visit("zenith", theme.zenith);
    visit("haze", theme.haze);
    visit("sun", theme.sun);
    visit("ambient", theme.ambient);
}

void readRoadPaints(const JsonNode& roads, ThemeSpec& theme) {
    for (const std::string& style : roads.keys()) {
        const JsonNode parts = roads[style];
        for (const std::string& part : parts.keys()) {
            const JsonNode list = parts[part];
            if (list.items().empty() || list.items().size() > 2) {
                list.refuse("it must list a colour, or a colour and a stripe");
            }
            std::ranges::transform(list.items(), std::back_inserter(theme.roads[style][part]), colourFrom);
        }
    }
}

void readSceneryModels(const JsonNode& scenery, ThemeSpec& theme) {
    for (const std::string& role : scenery.keys()) {
        if (fromName<Cover>(role).value_or(Cover::None) == Cover::None && !fromName<Roadside>(role)) {
            scenery.refuse(fmt::format("\"{}\" is not one of: forest, rocks, crowd, {}", role,
                                       fmt::join(namesOf(Roadside{}), ", ")));
        }
        scenery.forEach(role, [&](const JsonNode& name) { theme.scenery[role].push_back(name.text()); });
    }
}

template <typename Value>
JsonText objectOf(const std::map<std::string, Value>& entries, const auto& convert) {
    JsonText::Members members;
    for (const auto& [key, value] : entries) {
        members.emplace_back(key, convert(value));
    }
    return JsonText::object(members);
}

} // namespace

ThemeSpecs readThemes(const JsonNode& root) {
    constexpr std::size_t mostThemes = 100;
    ThemeSpecs themes;
    root.forEach("themes", [&](const JsonNode& node) {
        ThemeSpec theme;
        theme.name = node["name"].text();
        std::vector<std::string_view> known{"name", "fogDistance", "stars", "roads", "scenery"};
        forEachThemeColour(theme, [&](std::string_view key, Colour& colour) {
            known.push_back(key);
            colour = node.find(key) ? colourFrom(node[key]) : colour;
        });
        node.read("fogDistance", theme.fogDistance);
        node.require(requireAll({{"fogDistance", theme.fogDistance, fogDistanceRange}}));
        node.read("stars", theme.hasStars);
        if (const std::optional<JsonNode> roads = node.find("roads")) {
            readRoadPaints(*roads, theme);
        }
        if (const std::optional<JsonNode> scenery = node.find("scenery")) {
            readSceneryModels(*scenery, theme);
        }
        theme.unknown = node.keysNotAmong(known);
        if (themes.size() == mostThemes) {
            node.refuse(fmt::format("a set holds at most {} themes", mostThemes));
        }
        if (theme.name.empty() || !themes.emplace(theme.name, theme).second) {
            node.refuse(theme.name.empty() ? "a theme needs a name"
                                           : fmt::format("two themes are named \"{}\"", theme.name));
        }
    });
    return themes;
}

JsonText themesJson(const ThemeSpecs& themes) {
    return JsonText::tallList(eachAsJson(themes, [](const auto& entry) {
        const ThemeSpec& theme = entry.second;
        JsonText::Members members{{"name", theme.name}};
        forEachThemeColour(theme, [&](std::string_view key, const Colour& colour) {
            members.emplace_back(key, textOfColour(colour));
        });
        const auto paintsJson = [](const std::vector<Colour>& colours) {
            return JsonText::list(eachAsJson(colours, textOfColour));
        };
        members.insert(
            members.end(),
            {{"fogDistance", theme.fogDistance},
             {"stars", theme.hasStars},
             {"roads", objectOf(theme.roads, [&](const auto& parts) { return objectOf(parts, paintsJson); })},
             {"scenery", objectOf(theme.scenery, [](const auto& names) {
                  return JsonText::list(eachAsJson(names, std::identity{}));
              })}});
        return JsonText::tallObject(withUnknown(members, theme.unknown));
    }));
}

} // namespace chicane
