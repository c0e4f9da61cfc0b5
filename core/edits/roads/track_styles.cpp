#include "core/edits/roads/track_styles.h"

#include "core/edits/roads/circuit_generator.h"
#include "core/edits/roads/rally_generator.h"
#include "core/edits/roads/stunt_generator.h"
#include "core/model/names.h"

namespace chicane {

Result<Track> generateTrack(const Assets& assets, TrackStyle style, const GeneratorSettings& settings) {
    if (style == TrackStyle::City) {
        return generateTrack(assets, settings);
    }
    if (settings.mode != modeOf(style)) {
        return fail("a track in the {} style is raced {}, so its mode must be {}", nameOf(style),
                    modeOf(style) == RaceMode::Circuit ? "in laps" : "from end to end", nameOf(modeOf(style)));
    }
    const std::string length = fmt::format("a {}'s length", nameOf(style));
    return requireAll({{length, static_cast<double>(settings.length), lengthRangeOf(style)},
                       {"curviness", settings.curviness, curvinessRange}})
        .and_then([&] {
            return style == TrackStyle::Rally   ? generateRally(settings)
                   : style == TrackStyle::Stunt ? generateStuntTrack(settings)
                                                : generateCircuit(settings);
        });
}

} // namespace chicane
