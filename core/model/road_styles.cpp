#include "core/model/road_styles.h"
#include "core/model/themes.h"

namespace chicane {

namespace {

/// Only colours change, so that the race does not.
RoadStyles repainted(RoadStyles styles, const ThemeSpec& theme) {
    for (auto& [name, style] : styles) {
        const auto paint = [&, own = theme.roads.find(name)](const std::string& part, Colour& colour,
                                                             std::optional<Colour>& stripe) {
            if (own != theme.roads.end() && own->second.contains(part)) {
                colour = own->second.at(part).front();
                stripe = stripe ? std::optional(own->second.at(part).back()) : std::nullopt;
            }
        };
        paint("lanes", style.colour, style.centreLine);
        for (RoadBand& band : style.bands) {
            if (band.surface == Surface::Grass && theme.colourOf(Surface::Grass) != Theme{}.colourOf(Surface::Grass)) {
                band.colour = theme.colourOf(Surface::Grass);
                band.stripe = band.colour.scaled(0.95);
            }
            paint(band.name, band.colour, band.stripe);
        }
    }
    return styles;
}

} // namespace

const RoadStyle& KnownStyles::of(const ArcRoad& road) const {
    const auto found = find(road.style);
    return found != end() ? found->second : at(defaultStyleName);
}

KnownStyles stylesOf(const Track& track, const Assets& assets) {
    KnownStyles styles;
    const auto add = [&](const RoadStyles& specs, TypeHome home, const std::string& set) {
        for (const auto& [name, spec] : specs) {
            styles.emplace(name, KnownStyle{spec, home, set});
        }
    };
    add(track.roadStyles, TypeHome::Track, {});
    if (const TileSet* main = assets.findSet(assets.mainSet)) {
        add(main->spec.roadStyles, TypeHome::TileSet, assets.mainSet);
    }
    for (const auto& [name, set] : assets.tileSets) {
        add(set->spec.roadStyles, TypeHome::TileSet, name);
    }
    add(repainted(assets.builtInStyles, *themeOf(track, assets).spec), TypeHome::BuiltIn, {});
    styles.try_emplace(defaultStyleName);
    return styles;
}

Result<> validate(const RoadStyle& style) {
    if (style.name.empty()) {
        return fail("a road style needs a name");
    }
    if (style.bands.size() > maxBands) {
        return fail("a road style has at most {} bands, not {}", maxBands, style.bands.size());
    }
    for (const RoadBand& band : style.bands) {
        if (band.name.empty()) {
            return fail("a band needs a name");
        }
        if (std::ranges::count(style.bands, band.name, &RoadBand::name) > 1) {
            return fail("two bands are named \"{}\"", band.name);
        }
        if (const Result<> valid =
                requireAll({{"width", band.width, bandWidthRange}, {"height", band.height, bandHeightRange}});
            !valid) {
            return within(fmt::format("band \"{}\"", band.name), valid);
        }
    }
    constexpr Range reachRange{0, 150};
    return requireAll({{"the width of all the bands", style.reach(), reachRange}});
}

} // namespace chicane
