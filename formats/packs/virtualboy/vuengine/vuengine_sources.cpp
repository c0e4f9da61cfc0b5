#include "formats/packs/virtualboy/vuengine/vuengine_sources.h"

#include "core/model/track.h"
#include "core/model/typed_values.h"
#include "formats/packs/virtualboy/stage/route_tables.h"
#include "formats/packs/virtualboy/vuengine/segment_sources.h"
#include "formats/packs/virtualboy/vuengine/vuengine_templates.h"

#include <QChar>
#include <fmt/format.h>

namespace chicane::vb {
namespace {

std::string listed(const Pixel& pixel) {
    return fmt::format("{}, {}, {}", pixel.x, pixel.y, pixel.z);
}

std::string braced(const ChicanePoint& point) {
    return fmt::format("{{{}, {}, {}}}", point.x, point.y, point.z);
}

long whole(double value) {
    return std::lround(value);
}

std::string propertyText(const std::string& name, const PropertyValue& value) {
    if (const auto* text = std::get_if<std::string>(&value)) {
        return fmt::format("{{{}, kChicaneText, 0, 0, {}}}", cString(name), cString(*text));
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return fmt::format("{{{0}, kChicaneFlag, {1:d}, {1:d}, NULL}}", cString(name), *flag);
    }
    constexpr double largestWhole = std::numeric_limits<std::int32_t>::max();
    constexpr double largestFloat = 3.4e38;
    const double number = std::get<double>(value);
    return fmt::format("{{{}, kChicaneNumber, {}, {:e}f, NULL}}", cString(name),
                       whole(std::clamp(number, -largestWhole, largestWhole)),
                       static_cast<float>(std::clamp(number, -largestFloat, largestFloat)));
}

class TrackWriter {
public:
    TrackWriter(const Level& level, const Stage& stage, const std::string& symbol)
        : m_level(level), m_stage(stage), m_symbol(symbol), m_frame(stage.frame) {}

    std::string write() {
        m_text.append(banner).append("\n#include \"ChicanePack.h\"\n\n");
        writeSegments();
        const bool closed = m_level.route->closed;
        const Placement grid = m_level.grid.value_or(Placement{});
        const Pixel& origin = m_frame.origin();
        std::string fields = fmt::format("\t.name = {},\n\t.laps = {},\n\t.closed = {},\n", cString(m_level.name),
                                         closed && m_level.mode == RaceMode::Circuit ? m_level.laps : 1, closed);
        fields +=
            fmt::format("\t.grid = {},\n\t.gridYaw = {},\n", point(grid.position), StageFrame::yawOf(grid.forward));
        fields += fmt::format("\t.originX = {},\n\t.originY = {},\n\t.originZ = {},\n", origin.x, origin.y, origin.z);
        fields += "\t.segments = Segments,\n\t.bases = Bases,\n";
        fields += writeRoute();
        fields += writeRamps();
        fields += writeBeams();
        fields += writeObjects();
        fields += fmt::format("\t.properties = {},\n\t.propertyCount = {},\n",
                              writeProperties("Properties", m_level.properties), m_level.properties.size());
        return m_text + fmt::format("\nconst ChicaneTrack {} =\n{{\n{}}};\n", m_symbol, fields);
    }

private:
    std::string point(const Vec3& world) const { return fmt::format("{{{}}}", listed(m_frame.toPixels(world))); }

    /// Returns what refers to the array: its name, or NULL, since C has no empty arrays.
    std::string writeArray(std::string_view type, const std::string& name, const std::vector<std::string>& items) {
        if (items.empty()) {
            return "NULL";
        }
        m_text += fmt::format("\n{} {}[] =\n{{\n\t{},\n}};\n", type, name, fmt::join(items, ",\n\t"));
        return name;
    }

    void writeSegments() {
        std::vector<std::string> actors;
        std::vector<std::string> bases;
        for (int segment = 0; segment < m_stage.segmentCount(); ++segment) {
            const std::string spec = segmentSymbol(m_symbol, segment) + "ActorSpec";
            m_text += fmt::format("extern ActorROMSpec {};\n", spec);
            actors.push_back(
                fmt::format("{{.actorSpec = &{}, .onScreenPosition = {{{}}}, .onScreenScale = {{1, 1, 1}}}}", spec,
                            listed(m_stage.anchorOf(segment) - m_stage.baseOf(segment))));
            bases.push_back(braced(pointOf(m_stage.baseOf(segment))));
        }
        actors.emplace_back("{.actorSpec = NULL}");
        writeArray("static const PositionedActor", "Segments", actors);
        writeArray("static const ChicanePoint", "Bases", bases);
    }

    std::string writeRoute() {
        const RouteTables tables(*m_level.route, m_stage);
        std::vector<std::string> points;
        for (const ChicaneRoutePoint& at : tables.points()) {
            points.push_back(fmt::format("{{.position = {}, .facing = {}, .upward = {}, .width = {}, .reach = {}, "
                                         ".segment = {}, .firstLink = {}, .linkCount = {}, .firstArrival = {}}}",
                                         braced(at.position), braced(at.facing), braced(at.upward), at.width, at.reach,
                                         at.segment, at.firstLink, at.linkCount, at.firstArrival));
        }
        std::vector<std::string> links;
        for (const ChicaneLink& link : tables.links()) {
            links.push_back(fmt::format("{{.from = {}, .to = {}, .nextArrival = {}, .length = {}, .direction = {}, "
                                        ".fromDistance = {}, .toDistance = {}, .endsLap = {}}}",
                                        link.from, link.to, link.nextArrival, link.length, braced(link.direction),
                                        link.fromDistance, link.toDistance, link.endsLap));
        }
        std::vector<std::string> walls;
        for (const ChicaneWall& wall : tables.walls()) {
            walls.push_back(fmt::format("{{{}, {}, {}}}", braced(wall.from), braced(wall.to), wall.height));
        }
        const std::string wallsName = writeArray("static const ChicaneWall", "Walls", walls);
        m_text += fmt::format("\nstatic const int WallEnds[] = {{{}}};\n", fmt::join(tables.wallEnds(), ", "));
        writeArray("static const ChicaneRoutePoint", "Points", points);
        writeArray("static const ChicaneLink", "Links", links);
        m_text += fmt::format("\nstatic const int SegmentEnds[] = {{{}}};\n", fmt::join(tables.segmentEnds(), ", "));
        return fmt::format("\t.route = {{.points = Points, .links = Links, .segmentEnds = SegmentEnds, "
                           ".pointCount = {}, .linkCount = {}, .segmentCount = {}, .finish = {}, "
                           ".walls = {}, .wallEnds = WallEnds}},\n",
                           points.size(), links.size(), m_stage.segmentCount(), tables.route().finish, wallsName);
    }

    std::string writeRamps() {
        std::vector<std::string> ramps;
        for (const RampOutline& ramp : m_level.all(&Contents::ramps)) {
            ramps.push_back(fmt::format("{{{}, {}, {}, {}, {}}}", point(ramp.placement.position),
                                        StageFrame::yawOf(ramp.placement.forward), whole(ramp.length),
                                        whole(ramp.width), whole(ramp.height)));
        }
        return fmt::format("\t.ramps = {},\n\t.rampCount = {},\n",
                           writeArray("static const ChicaneRamp", "Ramps", ramps), ramps.size());
    }

    std::string writeBeams() {
        constexpr double spacing = 12;
        std::vector<std::string> beams;
        for (const auto& beam : m_level.beams) {

            std::vector<std::string> points;
            for (const double place : beam->places(spacing, 1)) {
                points.push_back(
                    fmt::format("{{{}, {}}}", point(beam->frameAt(place).position), whole(beam->speedAt(place))));
            }
            const std::string name =
                writeArray("static const ChicaneBeamPoint", fmt::format("Beam{}", beams.size()), points);
            beams.push_back(fmt::format("{{{}, {}, {}, {}}}", name, points.size(), whole(beam->spec().radius),
                                        beam->spec().closed));
        }
        return fmt::format("\t.beams = {},\n\t.beamCount = {},\n",
                           writeArray("static const ChicaneBeam", "Beams", beams), beams.size());
    }

    std::string writeProperties(const std::string& name, const Properties& properties) {
        std::vector<std::string> items;
        for (const auto& [key, value] : properties) {
            items.push_back(propertyText(key, value));
        }
        return writeArray("static const ChicaneProperty", name, items);
    }

    std::string writeTypes() {
        std::vector<std::string> types;
        for (const ObjectType& type : *m_level.objectTypes) {
            const Properties defaults = filledIn({}, type);
            types.push_back(fmt::format("{{{}, {}, {}, {}, {}}}", cString(type.name), static_cast<int>(type.shape),
                                        static_cast<int>(type.effect),
                                        writeProperties(fmt::format("Type{}", types.size()), defaults),
                                        defaults.size()));
        }
        return fmt::format("\t.objectTypes = {},\n\t.objectTypeCount = {},\n",
                           writeArray("static const ChicaneObjectType", "Types", types), types.size());
    }

    std::string writeObjects() {
        const std::string types = writeTypes();
        std::vector<std::string> objects;
        for (const LevelObject& object : *m_level.objects) {
            const std::string properties = writeProperties(fmt::format("Object{}", objects.size()), object.properties);
            std::vector<std::string> points;
            std::ranges::transform(object.points, std::back_inserter(points),
                                   [&](const Vec3& place) { return point(place); });
            const std::string path =
                writeArray("static const ChicanePoint", fmt::format("Path{}", objects.size()), points);
            const Vec3 size = object.localBox.size();
            objects.push_back(fmt::format(
                "{{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}}}", static_cast<int>(object.category),
                cString(object.name), point(object.placement.position), StageFrame::yawOf(object.placement.forward),
                object.waypoint, properties, object.properties.size(), cString(object.id),
                object.type == noIndex ? "NULL" : fmt::format("&Types[{}]", object.type), cString(object.model),
                whole(size.x), whole(size.y), whole(size.z), path, points.size()));
        }
        return types + fmt::format("\t.objects = {},\n\t.objectCount = {},\n",
                                   writeArray("static const ChicaneObject", "Objects", objects), objects.size());
    }

    const Level& m_level;
    const Stage& m_stage;
    const std::string& m_symbol;
    const StageFrame& m_frame;
    std::string m_text;
};

} // namespace

std::string cString(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        // VUEngine's own preprocessor rewrites words and signs even inside a string, but none that has only these.
        const bool plain = byte < 128 && QChar(byte).isLetterOrNumber();
        literal += plain ? std::string(1, letter) : fmt::format("\\{:03o}", byte);
    }
    return literal + '"';
}

std::string packHeader(const std::vector<std::string>& symbols) {
    std::string text = fmt::format("{}{}\nenum ChicaneObjectKind\n{{\n", banner, headerText);
    for (const ObjectKind& type : objectKinds) {
        text += "\tkChicane";
        for (std::size_t letter = 0; letter < type.name.size(); ++letter) {
            const bool beginsWord = letter == 0 || type.name[letter - 1] == '-';
            text.append(type.name[letter] == '-' ? 0 : 1,
                        static_cast<char>(type.name[letter] + (beginsWord ? 'A' - 'a' : 0)));
        }
        text += fmt::format(" = {},\n", static_cast<int>(type.category));
    }
    text += fmt::format("}};\n\n#define CHICANE_TRACK_COUNT {}\n\n", symbols.size());
    for (const std::string& symbol : symbols) {
        text += fmt::format("extern const ChicaneTrack {0};\nextern StageROMSpec {0}StageSpec;\n", symbol);
    }
    return text + "\n#endif\n";
}

std::string packTable(const std::string& packName, const std::vector<std::string>& symbols) {
    return fmt::format("{}\n#include \"ChicanePack.h\"\n\nconst char ChicanePackName[] = {};\n"
                       "const ChicaneTrack* const ChicaneTracks[] = {{&{}}};\n"
                       "StageROMSpec* const ChicaneStages[] = {{&{}StageSpec}};\n",
                       banner, cString(packName), fmt::join(symbols, ", &"), fmt::join(symbols, "StageSpec, &"));
}

std::string segmentSymbol(const std::string& symbol, int segment) {
    return fmt::format("{}Segment{:02}", symbol, segment + 1);
}

std::string trackSource(const Level& level, const Stage& stage, const std::string& symbol) {
    return TrackWriter(level, stage, symbol).write();
}

std::string stageSource(const Level& level, const Stage& stage, const std::string& symbol) {
    const Vec3 eye = level.grid.value_or(Placement{}).toWorld({0, 24, -68});
    const Pixel camera = glm::clamp(stage.frame.toPixels(eye) - stage.baseOf(0), 0, maxStagePixels);
    const Pixel size =
        stage.frame.fits() ? stage.frame.size() : Pixel{maxStagePixels, stage.frame.size().y, maxStagePixels};
    return std::string(banner) + fmt::format(stageText, fmt::arg("symbol", symbol), fmt::arg("size", listed(size)),
                                             fmt::arg("camera", listed(camera)));
}

} // namespace chicane::vb
