#include "core/simulation/movers.h"

namespace chicane {

const MovingBox* Movers::boxOf(std::int32_t object, const Placement& now) {
    for (std::optional<Mover>& mover : m_movers) {
        if (!mover) {
            const LevelObject& solid = (*m_level.objects)[object];
            const Placement next = placementAt(*m_level.objects, solid, m_seconds + stepSeconds);
            const Vec3 middle = solid.localBox.centre();
            const Body body{now.toWorld(middle), now.rotation(),
                            (next.toWorld(middle) - now.toWorld(middle)) / stepSeconds,
                            glm::cross(now.forward, next.forward) / stepSeconds};
            mover.emplace(Mover{object, body, {}});
            mover->box = {&mover->body, solid.localBox.size() / 2.0, now.axes(), 0, Vec3{0}};
        }
        if (mover->object == object) {
            return &mover->box;
        }
    }
    return nullptr;
}

std::int32_t Movers::findContacts(const MovingBox& chassis, ContactList& contacts) {
    const Placement car{chassis.body->position, chassis.axes[2], chassis.axes[1]};
    std::int32_t met = noIndex;
    m_level.objectIndex->forEachAt(car.position, [&](const ObjectIndex::Entry& entry) {
        // More than the two can close in a step.
        constexpr double stride = 6;
        const LevelObject& solid = (*m_level.objects)[entry.object];
        if (solid.action.effect != ObjectEffect::Solid) {
            return;
        }
        const Placement now = placementAt(*m_level.objects, solid, m_seconds);
        const MovingBox* box = solid.touches(now, car, chassis.halfSize + stride) ? boxOf(entry.object, now) : nullptr;
        if (box == nullptr) {
            return;
        }
        const std::size_t before = contacts.all().size();
        if (solid.shape == ObjectShape::Box) {
            chicane::findContacts(chassis, *box, contacts);
        } else {
            const Vec3 point = chassis.nearestPoint(box->body->position);
            const double gap = glm::distance(point, box->body->position) - box->halfSize.x;
            const Vec3 normal = unitOr(point - box->body->position, unitOr(car.position - point, up));
            contacts.add({&chassis, box, point, normal, gap, std::max(0.0, -gap)});
        }
        met = contacts.all().size() > before ? entry.object : met;
    });
    return met;
}

bool isClearOfMovers(const Level& level, const Placement& chassis, double seconds, double clearance) {
    bool isClear = true;
    level.objectIndex->forEachAt(chassis.position, [&](const ObjectIndex::Entry& entry) {
        const LevelObject& solid = (*level.objects)[entry.object];
        isClear = isClear && (solid.action.effect != ObjectEffect::Solid ||
                              !solid.touches(placementAt(*level.objects, solid, seconds), chassis,
                                             chassisHalfSize + Vec3{clearance, 0, clearance}));
    });
    return isClear;
}

} // namespace chicane
