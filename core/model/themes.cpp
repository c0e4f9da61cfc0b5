#include "core/model/themes.h"

#include <fmt/ranges.h>
#include <ranges>

namespace chicane {

std::map<std::string, KnownTheme> themesOf(const Assets& assets) {
    std::map<std::string, KnownTheme> themes;
    const auto add = [&](const ThemeSpecs& specs, const TileSet* set) {
        for (const auto& [name, spec] : specs) {
            themes.emplace(name, KnownTheme{&spec, set});
        }
    };
    if (const TileSet* main = assets.findSet(assets.mainSet)) {
        add(main->spec.themes, main);
    }
    for (const auto& [name, set] : assets.tileSets) {
        add(set->spec.themes, set.get());
    }
    add(assets.builtInThemes, nullptr);
    return themes;
}

KnownTheme themeOf(const Track& track, const Assets& assets) {
    static const ThemeSpec plain;
    std::map<std::string, KnownTheme> themes = themesOf(assets);
    themes.try_emplace(defaultThemeName, KnownTheme{&plain, nullptr});
    return themes.at(themes.contains(track.theme) ? track.theme : defaultThemeName);
}

const PropKind* findProp(const Assets& assets, const KnownTheme& theme, const std::string& name) {
    for (const TileSet* set : {theme.set, assets.builtInSet.get()}) {
        for (const PropKind& prop : set == nullptr ? std::span<const PropKind>{} : set->props) {
            if (prop.ref.name == name) {
                return &prop;
            }
        }
    }
    return nullptr;
}

std::vector<const PropKind*> propsOf(const Assets& assets, const KnownTheme& theme, const std::string& role) {
    std::vector<const PropKind*> props;
    if (const auto own = theme.spec->scenery.find(role); own != theme.spec->scenery.end()) {
        std::ranges::transform(own->second, std::back_inserter(props),
                               [&](const std::string& name) { return findProp(assets, theme, name); });
        std::erase(props, nullptr);
    }
    const auto city = assets.builtInThemes.find(defaultThemeName);
    return props.empty() && city != assets.builtInThemes.end() && theme.spec != &city->second
               ? propsOf(assets, {&city->second, nullptr}, role)
               : props;
}

Result<Track> setTheme(Track track, const Assets& assets, const std::string& name) {
    if (const auto themes = themesOf(assets); !themes.contains(name)) {
        return fail("there is no theme \"{}\". The themes are: {}", name, fmt::join(std::views::keys(themes), ", "));
    }
    track.theme = name;
    return track;
}

} // namespace chicane
