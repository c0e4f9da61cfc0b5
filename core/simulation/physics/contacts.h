#pragma once

#include "core/geometry/triangle.h"
#include "core/simulation/physics/body.h"

#include <array>
#include <span>

namespace chicane {

/// A point of a box that may close its gap to something within this step, and no more.
struct Contact {
    const MovingBox* box;
    const MovingBox* other; ///< Null for the world.
    Vec3 point;
    Vec3 normal;    ///< Towards `box`.
    double gap;     ///< Negative where they overlap.
    double pushOut; ///< How far they should be moved apart.
};

/// Fixed in size, so that a step allocates nothing. When it is full the tightest contacts stay.
class ContactList {
public:
    static constexpr std::size_t capacity = 96;

    void add(const Contact& contact);
    void clear() { m_count = 0; }
    std::span<const Contact> all() const { return {m_contacts.data(), m_count}; }

private:
    std::array<Contact, capacity> m_contacts;
    std::size_t m_count = 0;
};

/// How near something must come during a step to count, allowing for the box's spin.
inline double contactMargin(const MovingBox& box) {
    return 0.05 + std::sqrt(lengthSquared(box.body->angularVelocity) * lengthSquared(box.halfSize)) * stepSeconds;
}

/// A quick test: whether the box is in front of the triangle's plane and can reach it in this step.
inline bool canReachPlane(const MovingBox& box, const Triangle& triangle, double margin) {
    const double height = glm::dot(box.body->position - triangle.corners[0], triangle.normal);
    const double closing = std::max(0.0, -glm::dot(box.body->velocity, triangle.normal) * stepSeconds);
    return height > 0 && height - box.radiusAlong(triangle.normal) < closing + margin;
}

void findContacts(const MovingBox& box, const Triangle& triangle, ContactList& contacts);
/// Whether that would find any.
bool touches(const MovingBox& box, const Triangle& triangle);
void findContacts(const MovingBox& box, const MovingBox& other, ContactList& contacts);

} // namespace chicane
