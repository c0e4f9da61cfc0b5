#include "core/baking/arcs/road_sweep.h"

#include "core/baking/arcs/cross_section.h"
#include "core/baking/arcs/road_bed.h"
#include "core/baking/arcs/roadside.h"
#include "core/baking/arcs/sweep.h"
#include "core/baking/parts/mesh_parts.h"
#include "core/baking/parts/structure_bake.h"

namespace chicane {
namespace {

/// Along and across a road that is fitted to another.
constexpr double junctionStep = 3;
/// About as long as those of the tiles.
constexpr double stripeLength = 8.5;

Texture paintsOf(const RoadStyle& style, double length) {
    const int rows = 2 * static_cast<int>(std::max(1.0, std::round(length / stripeLength / 2)));
    Texture texture = Texture::filled(firstBandPaint + static_cast<int>(style.bands.size()), rows, style.colour);
    for (int row = 0; row < rows; ++row) {
        const bool isOdd = row % 2 == 1;
        texture.at(centreLinePaint, row) = isOdd ? style.centreLine.value_or(style.colour) : style.colour;
        texture.at(structurePaint, row) = concrete;
        texture.at(liningPaint, row) = concrete.scaled(isOdd ? 0.8 : 0.92);
        for (Paint paint = firstBandPaint; const RoadBand& band : style.bands) {
            texture.at(paint++, row) = isOdd ? band.stripe.value_or(band.colour) : band.colour;
        }
    }
    return texture;
}

/// A twisted quad creases along its diagonal, so it is cut into strips whose creases a wheel cannot feel.
int stripsIn(const std::array<Vec3, 4>& quad, int most) {
    constexpr double creaseRadians = 0.008;
    const auto& [a, b, c, d] = quad;
    if (glm::distance(a, b) < shoulderWidth || (a.y == b.y && b.y == c.y && c.y == d.y) || a == d || b == c) {
        return 1;
    }
    const double twist =
        glm::length(glm::cross(unitOr(glm::cross(b - a, d - a), up), unitOr(glm::cross(c - b, d - b), up)));
    return static_cast<int>(std::clamp(std::ceil(twist / creaseRadians), 1.0, static_cast<double>(most)));
}

/// Builds one section's mesh, or one of its solids.
class RoadFaces {
public:
    /// A solid has only the strips of one surface.
    RoadFaces(std::span<const CrossSection> sections, const RoadStyle& style, const Surroundings& surroundings,
              Sweep sweep, std::optional<Surface> solidOf)
        : faces(std::move(sweep)),
          m_sections(sections),
          m_style(style),
          m_surroundings(surroundings),
          m_solidOf(solidOf) {}

    Sweep faces;

    /// A mesh is closed only where the road ends. A solid is closed all round, so that the checks can tell its inside.
    void build(const std::vector<std::size_t>& cuts, bool isFirst, bool isLast) {
        for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
            const CrossSection& from = m_sections[cuts[cut - 1]];
            const CrossSection& to = m_sections[cuts[cut]];
            joinDecks(from, to);
            for (std::size_t index = 0; index < from.uprights.size(); ++index) {
                const auto stands = [&](std::size_t at) {
                    return at < cuts.size() && m_sections[cuts[at]].uprights[index].isPresent;
                };
                if (stands(cut - 1) && stands(cut) && m_solidOf.value_or(Surface::Road) == Surface::Road) {
                    joinUprights(from, to, index, !stands(cut - 2), !stands(cut + 1));
                }
            }
        }
        if (!isSkin() && (isFirst || m_solidOf)) {
            closeDeck(m_sections.front(), true);
        }
        if (!isSkin() && (isLast || m_solidOf)) {
            closeDeck(m_sections.back(), false);
        }
    }

private:
    bool has(const CrossSection& section, std::size_t strip) const {
        if (strip >= section.deck.size() - 1) {
            return false;
        }
        const Paint paint = section.deck[strip].paint;
        const Surface surface =
            paint < firstBandPaint ? m_style.surface : m_style.bands[paint - firstBandPaint].surface;
        return !m_solidOf || *m_solidOf == surface || (*m_solidOf == Surface::Road && surface == Surface::Magnetic);
    }

    /// Only the driving face is magnetic, so that is a skin over a deck of plain road.
    bool isSkin() const { return m_solidOf == Surface::Magnetic; }

    glm::vec2 uvOf(Paint paint, const CrossSection& section) const {
        const double first = m_sections.front().station.distance;
        return {(paint + 0.5) / static_cast<double>(firstBandPaint + m_style.bands.size()),
                (section.station.distance - first) / (m_sections.back().station.distance - first)};
    }

    /// What lies on a senior road is not drawn, and its solid sinks a little, so that wheels meet that road.
    void addTop(std::array<Vec3, 4> corners, const std::array<glm::vec2, 4>& uvs, bool isPulled) {
        constexpr double overlap = 0.1;
        constexpr double sunk = 0.02;
        if (isSkin()) {
            const Vec3 rise = unitOr(glm::cross(corners[2] - corners[0], corners[3] - corners[1]), up) * (sunk / 2);
            std::ranges::for_each(corners, [&](Vec3& corner) { corner += rise; });
        }
        if (!isPulled) {
            faces.add(corners, uvs);
            return;
        }
        std::array<double, 4> outside{};
        for (std::size_t corner = 0; corner < 4; ++corner) {
            outside[corner] = m_surroundings.outsideSeniors(corners[corner]) + overlap;
            corners[corner].y -= m_solidOf && outside[corner] < 0 ? sunk : 0;
        }
        std::vector<Vec3> kept;
        std::vector<glm::vec2> keptUvs;
        for (std::size_t corner = 0; corner < 4; ++corner) {
            const std::size_t next = (corner + 1) % 4;
            if (outside[corner] >= 0 || m_solidOf) {
                kept.push_back(corners[corner]);
                keptUvs.push_back(uvs[corner]);
            }
            if ((outside[corner] >= 0) != (outside[next] >= 0) && !m_solidOf) {
                const double share = outside[corner] / (outside[corner] - outside[next]);
                kept.push_back(glm::mix(corners[corner], corners[next], share));
                keptUvs.push_back(glm::mix(uvs[corner], uvs[next], share));
            }
        }
        if (kept.size() < 3) {
            return;
        }
        faces.add(kept, keptUvs);
        if (!m_solidOf) {
            std::ranges::reverse(kept);
            std::ranges::for_each(kept, [](Vec3& corner) { corner.y -= deckThickness; });
            faces.add(kept, std::vector(kept.size(), uvOf(structurePaint, m_sections.front())));
        }
    }

    static bool isFittedStrip(const CrossSection& from, const CrossSection& to, std::size_t index) {
        return from.deck[index].paint < firstBandPaint && std::max(from.pull.most, to.pull.most) > 0;
    }

    /// A solid has no paint to tell apart, so level strips side by side are one.
    std::size_t endOfStrip(const CrossSection& from, const CrossSection& to, std::size_t index) const {
        const auto isLevelAt = [&](std::size_t point) {
            return from.deck[point].top.y == from.deck[index].top.y && to.deck[point].top.y == to.deck[index].top.y;
        };
        std::size_t end = index + 1;
        while (m_solidOf && from.station.isPlain() && from.pull.most == 0 && to.pull.most == 0 && has(from, end) &&
               isLevelAt(end) && isLevelAt(end + 1)) {
            ++end;
        }
        return end;
    }

    void addStrip(const CrossSection& from, const CrossSection& to, std::size_t index, std::size_t end) {
        const std::array quad{from.deck[index].top, from.deck[end].top, to.deck[end].top, to.deck[index].top};
        const Paint paint = from.deck[index].paint;
        const std::array uvs{uvOf(paint, from), uvOf(paint, from), uvOf(paint, to), uvOf(paint, to)};
        const bool isFitted = isFittedStrip(from, to, index);
        const int strips = isFitted ? static_cast<int>(glm::distance(quad[0], quad[1]) / junctionStep) + 1
                                    : stripsIn(quad, m_solidOf ? 24 : 4);
        const auto pointOn = [&](const CrossSection& section, double share) {
            const Vec3 point = glm::mix(section.deck[index].top, section.deck[end].top, share);
            return isFitted
                       ? m_surroundings.pulled({point.x, section.station.heightBeside(point), point.z}, section.pull)
                       : point;
        };
        std::array<Vec3, 4> strip{quad[0], quad[0], quad[3], quad[3]};
        for (int count = 1; count <= strips; ++count) {
            const double share = 1.0 * count / strips;
            strip = {strip[1], count == strips ? quad[1] : pointOn(from, share),
                     count == strips ? quad[2] : pointOn(to, share), strip[2]};
            addTop(strip, uvs, isFitted);
        }
    }

    void joinDecks(const CrossSection& from, const CrossSection& to) {
        const glm::vec2 plain = uvOf(structurePaint, from);
        for (std::size_t index = 0, end = 1, bottomStart = 0; index + 1 < from.deck.size(); index = end++) {
            if (!has(from, index)) {
                bottomStart = end;
                continue;
            }
            end = endOfStrip(from, to, index);
            addStrip(from, to, index, end);
            if (isSkin()) {
                continue;
            }
            const auto addSide = [&](const CrossSection::Point& near, const CrossSection::Point& far) {
                faces.add({near.underside, near.top, far.top, far.underside}, plain);
            };
            // No side is drawn across the mouth of a junction, where it would flicker in the other road's surface.
            const auto shows = [&](std::size_t point) {
                return m_solidOf || from.pull.most == 0 || m_surroundings.outsideSeniors(from.deck[point].top) > 0;
            };
            if ((index == 0 || !has(from, index - 1)) && shows(index)) {
                addSide(from.deck[index], to.deck[index]);
            }
            if (!has(from, end) && shows(end)) {
                addSide(to.deck[end], from.deck[end]);
            }
            // The underside of a road that does not tilt is one face. A fitted strip's is drawn with its top.
            if (!m_solidOf && isFittedStrip(from, to, index)) {
                bottomStart = end;
            } else if (!has(from, end) || from.station.bankDegrees != 0 || !from.station.isPlain() ||
                       std::max(from.pull.most, to.pull.most) > 0) {
                const std::size_t first = std::exchange(bottomStart, end);
                faces.add({from.deck[end].underside, from.deck[first].underside, to.deck[first].underside,
                           to.deck[end].underside},
                          plain);
            }
        }
    }

    void closeDeck(const CrossSection& section, bool atFront) {
        for (std::size_t index = 0; index + 1 < section.deck.size() && (m_solidOf || section.pull.most < 1); ++index) {
            // Under the surface of a road that it lies on, however that is shaped.
            const Vec3 drop = up * (section.pull.most > 0 ? 0.5 : 0);
            std::array cap{section.deck[index].underside, section.deck[index].top - drop,
                           section.deck[index + 1].top - drop, section.deck[index + 1].underside};
            if (atFront) {
                std::ranges::reverse(cap);
            }
            if (has(section, index)) {
                faces.add(cap, uvOf(structurePaint, section));
            }
        }
    }

    void joinUprights(const CrossSection& from, const CrossSection& to, std::size_t index, bool begins, bool ends) {
        const std::vector<Vec3>& near = from.uprights[index].outline;
        const std::vector<Vec3>& far = to.uprights[index].outline;
        if (near[0] == near[1] && far[0] == far[1]) {
            return;
        }
        const glm::vec2 nearUv = uvOf(from.uprights[index].paint, from);
        const glm::vec2 farUv = uvOf(from.uprights[index].paint, to);
        const std::size_t last = near.size() - 1;
        for (std::size_t corner = 0; corner < last; ++corner) {
            faces.add(std::array{near[corner], near[corner + 1], far[corner + 1], far[corner]},
                      std::array{nearUv, nearUv, farUv, farUv});
        }
        for (std::size_t corner = 0; corner < last / 2; ++corner) {
            if (begins) {
                faces.add({near[last - corner], near[last - corner - 1], near[corner + 1], near[corner]}, nearUv);
            }
            if (ends) {
                faces.add({far[corner], far[corner + 1], far[last - corner - 1], far[last - corner]}, farUv);
            }
        }
    }

    std::span<const CrossSection> m_sections;
    const RoadStyle& m_style;
    const Surroundings& m_surroundings;
    std::optional<Surface> m_solidOf;
};

/// The line's own, with more where another road changes its shape.
std::vector<ArcStation> refined(const RoadLine& line, const RoadStyle& style, const Surroundings& surroundings,
                                std::vector<bool>& isNeeded) {
    std::vector<ArcStation> stations{line.stations.front()};
    isNeeded = {true};
    for (std::size_t index = 1; index < line.stations.size(); ++index) {
        const ArcStation& from = line.stations[index - 1];
        const ArcStation& to = line.stations[index];
        const double length = to.distance - from.distance;
        const ArcStation middle = from.mixedWith(to, 0.5);
        const bool isAtJunction =
            !line.isStunt() && (surroundings.pullAt(middle.distance).most > 0 ||
                                surroundings.hasOtherRoadNear(middle, length / 2 + std::min(style.reach(), 16.0)));
        const int steps = isAtJunction ? static_cast<int>(length / junctionStep) + 1 : 1;
        for (int step = 1; step <= steps; ++step) {
            stations.push_back(step == steps ? to : from.mixedWith(to, 1.0 * step / steps));
            isNeeded.push_back(isAtJunction);
        }
    }
    return stations;
}

/// From a station to the next. Before the first and after the last, it is that of the next piece.
Earthwork workAfter(const BakedPiece& piece, std::ptrdiff_t station) {
    const std::vector<ArcStation>& stations = piece.stations;
    if (!piece.setting->isOnTerrain()) {
        return Earthwork::Ground;
    }
    const double share =
        station < 0 ? -1
        : station + 1 >= std::ssize(stations)
            ? 2
            : (stations[station].distance + stations[station + 1].distance) / 2 / piece.setting->line->length();
    return piece.setting->works.at(share);
}

/// Gives the cross-sections their linings and the piece its slabs. Returns the stations that have portals.
std::vector<std::size_t> addEarthworks(BakedPiece& piece, std::vector<CrossSection>& sections,
                                       std::vector<bool>& isNeeded) {
    const std::ptrdiff_t last = std::ssize(sections) - 1;
    std::vector<std::size_t> portals;
    for (std::ptrdiff_t index = 0; index <= last; ++index) {
        const bool isAfter = workAfter(piece, index - 1) == Earthwork::Tunnel;
        const bool isBefore = workAfter(piece, index) == Earthwork::Tunnel;
        const bool isLined = (isAfter && index > 0) || (isBefore && index < last);
        addLining(sections[index], isLined);
        if (isLined && isAfter != isBefore) {
            portals.push_back(index);
            isNeeded[index] = true;
        }
    }
    for (std::ptrdiff_t first = 0, end = 1; first < last; first = end++) {
        while (end < last && workAfter(piece, end) == workAfter(piece, first) &&
               piece.stations[end].distance - piece.stations[first].distance < drawnStep) {
            ++end;
        }
        addBedSlabs(piece.slabs, std::span(sections).subspan(first, end - first + 1), workAfter(piece, first));
    }
    return portals;
}

/// On terrain, any part that is not in a tunnel may turn out to need them.
void addColumnTops(BakedPiece& piece, const std::vector<CrossSection>& sections) {
    constexpr double spacing = 50;
    constexpr double inset = 4;
    std::vector<std::size_t> cuts = cutsOf(piece.stations, spacing);
    // The next piece has those at its own start.
    cuts.resize(piece.setting->line->from.isGap ? 0 : cuts.size() - (piece.setting->endsOpen() ? 0 : 1));
    for (const std::size_t cut : cuts) {
        const CrossSection& section = sections[cut];
        for (const auto& [edge, sense] : {std::pair(&section.deck.front(), 1.0), {&section.deck.back(), -1.0}}) {
            const ArcStation& station = section.station;
            // A pipe stands on its middle, and a wall on its lower edge.
            const Vec3 top = station.curlDegrees != 0
                                 ? station.position - up * (deckThickness / 2) + station.right * sense
                                 : edge->underside + up * (deckThickness / 2) + station.across() * (sense * inset);
            if (const double facing = station.normal().y;
                facing < -0.1 || (facing < 0.5 && sense * station.across().y < 0.5) || station.curlDegrees < 0) {
                continue;
            }
            const bool isAloft = piece.setting->isOnTerrain()
                                     ? workAfter(piece, static_cast<std::ptrdiff_t>(cut)) != Earthwork::Tunnel
                                     : top.y > deckThickness;
            if (isAloft && section.pull.most < 1) {
                piece.columnTops.push_back(top);
            }
        }
    }
}

} // namespace

BakedPiece sweepRoad(PieceSetting ownSetting, const Baked& baked) {
    BakedPiece piece{std::make_shared<PieceSetting>(std::move(ownSetting))};
    const PieceSetting& setting = *piece.setting;
    const RoadStyle& style = *setting.style;

    const Surroundings surroundings(setting, baked);
    std::vector<bool> isNeeded;
    piece.stations = refined(*setting.line, style, surroundings, isNeeded);
    piece.meetsTiles = surroundings.meetsTiles();
    std::vector<CrossSection> sections;
    sections.reserve(piece.stations.size());
    for (std::size_t index = 0; index < piece.stations.size(); ++index) {
        sections.push_back(crossSectionAt(piece.stations, index, setting, surroundings));
    }
    const std::vector<std::size_t> portals =
        setting.isOnTerrain() ? addEarthworks(piece, sections, isNeeded) : std::vector<std::size_t>{};
    planRoadside(piece, sections);
    std::set<Surface> surfaces{Surface::Road, style.surface};
    std::ranges::transform(style.bands, std::inserter(surfaces, surfaces.end()), &RoadBand::surface);

    // The plan lays sections over each other by height, and a stunt's is soon another.
    const std::vector<std::size_t> ends =
        cutsOf(piece.stations, setting.line->isStunt() ? sectionLength / 2 : sectionLength);
    for (std::size_t end = 1; end < ends.size(); ++end) {
        const std::size_t first = ends[end - 1];
        const std::size_t count = ends[end] - first + 1;
        const auto own = std::span<const CrossSection>(sections).subspan(first, count);
        const std::vector<std::size_t> spaced = cutsOf(std::span(piece.stations).subspan(first, count), drawnStep);
        ArcSection& section = piece.sections.emplace_back(own[count / 2].station.position);
        const auto build = [&](std::optional<Surface> solidOf) {
            std::vector<std::size_t> cuts;
            for (std::size_t index = 0; index < count; ++index) {
                if (solidOf || isNeeded[first + index] || std::ranges::binary_search(spaced, index)) {
                    cuts.push_back(index);
                }
            }
            RoadFaces road(own, style, surroundings, Sweep(setting.isOnTerrain(), section.middle, !solidOf), solidOf);
            if (!setting.line->from.isGap) {
                road.build(cuts, setting.beginsOpen() && end == 1, setting.endsOpen() && end + 1 == ends.size());
            }
            return std::move(road.faces);
        };
        if (Mesh mesh = build({}).mesh; !mesh.indices.empty()) {
            mesh.texture = paintsOf(style, own.back().station.distance - own.front().station.distance);
            addMesh(section.contents, {section.middle}, std::move(mesh), Category::ArcRoad);
        }
        for (const Surface surface : surfaces) {
            if (std::vector<Triangle> triangles = build(surface).triangles; !triangles.empty()) {
                addSolid(section.contents, {section.middle}, std::move(triangles), Category::ArcRoad);
                section.contents.solids.back().surface = surface;
            }
        }
        for (const std::size_t portal : portals) {
            if ((portal > first || portal == 0) && portal <= ends[end]) {
                addPortal(section.contents, sections[portal]);
            }
        }
        for (const CrossSection& each : own) {
            section.bounds.include(Box{each.station.position, each.station.position}.grown(
                each.station.width * (each.station.curlDegrees == 0 ? 0.5 : 1) + std::max(style.reach(), levelHeight)));
        }
        piece.bounds.include(section.bounds);
    }
    addColumnTops(piece, sections);
    for (std::size_t index = 0; index < sections.size(); ++index) {
        if (ArcStation& station = piece.stations[index]; sections[index].pull.most > 0) {
            const auto edgeAt = [&](double sense) {
                return surroundings.pulled(station.position + station.across() * (sense * station.width / 2),
                                           sections[index].pull);
            };
            const Vec3 fall = edgeAt(-1) - edgeAt(1);
            station.position = surroundings.pulled(station.position, sections[index].pull);
            station.bankDegrees = portable::atan2(fall.y, glm::length(flat(fall))) * 180 / pi;
        }
    }
    return piece;
}

} // namespace chicane
