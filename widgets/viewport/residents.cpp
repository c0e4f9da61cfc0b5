#include "widgets/viewport/residents.h"

#include <set>

namespace chicane {

Residents::Residents(const Route& route, std::shared_ptr<const vb::Stage> stage)
    : m_stage(std::move(stage)), m_tables(route, *m_stage) {
    chicaneStartStreamer(&m_streamer, &m_tables.route(), nullptr, nullptr, nullptr);
    placeAt(route.waypoints.front().position);
}

void Residents::placeAt(const Vec3& position) {
    const vb::Pixel onStage = glm::clamp(m_stage->frame.toPixels(position), vb::Pixel{0}, m_stage->frame.size());
    chicaneStartTracker(&m_tracker, &m_tables.route(), vb::pointOf(onStage));
    for (int frame = 0; frame < CHICANE_FREEING_FRAMES + CHICANE_RESIDENT_SEGMENTS; ++frame) {
        chicaneStream(&m_streamer, chicaneCurrentSegment(&m_tracker));
    }
}

void Residents::follow(const Vec3& position, bool isOnGround) {
    chicaneTrack(&m_tracker, vb::pointOf(m_stage->frame.toPixels(position)), isOnGround ? 1 : 0);
    chicaneStream(&m_streamer, chicaneCurrentSegment(&m_tracker));
}

std::vector<vb::Line> Residents::lines() const {
    std::vector<vb::Line> all;
    for (const int segment : m_streamer.resident) {
        if (segment != CHICANE_NONE) {
            std::ranges::copy(m_stage->segments[segment].lines, std::back_inserter(all));
        }
    }
    return all;
}

QString Residents::caption() const {
    QString text = "SEGMENTS";
    for (const int segment : std::set<int>(std::begin(m_streamer.resident), std::end(m_streamer.resident))) {
        text += segment == CHICANE_NONE ? "" : QString(" %1").arg(segment + 1);
    }
    return text;
}

} // namespace chicane
