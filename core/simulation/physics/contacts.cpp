#include "core/simulation/physics/contacts.h"
#include "core/geometry/vector_code.h"

namespace chicane {
namespace {

/// An overlap up to this deep still counts as touching from outside.
constexpr double touchDepth = 0.3;
constexpr double restingDepth = 0.01;
/// A face is met at a glancing angle if the box closes on it by at most this share of its travel.
constexpr double glancingShare = 0.5;

/// A direction along which the box may be held off an obstacle.
struct Axis {
    Vec3 normal{0};
    double gap = -infinity;
    double closing = infinity; ///< By how much the gap shrinks in this step.

    bool separates() const { return gap > -touchDepth; }
};

/// A separating-axis test over one step of travel. Any axis that separates the two now keeps them apart, so it takes
/// the one that the box is crossing least. That is why no joint between walls or floors can snag: at a joint, the
/// direction out of the wall separates too, and is crossed less than the direction along it.
class AxisSearch {
public:
    AxisSearch(const MovingBox& box, std::span<const Vec3> obstacle, const Vec3& travel, double margin)
        : m_box(box), m_obstacle(obstacle), m_travel(travel), m_margin(margin) {}

    bool missed() const { return m_missed; }
    const Axis& best() const { return m_gentlest.separates() ? m_gentlest : m_shallowest; }

    /// Tries the direction whichever way round leads from the obstacle to the box.
    Axis consider(const Vec3& direction) {
        const double sizeSquared = lengthSquared(direction);
        if (m_missed || sizeSquared < 1e-8) {
            return {};
        }
        const Vec3 normal = direction / std::sqrt(sizeSquared);
        double low = infinity;
        double high = -infinity;
        for (const Vec3& point : m_obstacle) {
            const double height = glm::dot(point - m_box.body->position, normal);
            low = std::min(low, height);
            high = std::max(high, height);
        }
        Axis axis{-high >= low ? normal : -normal, std::max(-high, low) - m_box.radiusAlong(normal)};
        axis.closing = -glm::dot(m_travel, axis.normal);
        m_missed = axis.gap - std::max(axis.closing, 0.0) > m_margin;
        if (axis.separates() && axis.closing < m_gentlest.closing) {
            m_gentlest = axis;
        }
        if (axis.gap > m_shallowest.gap) {
            m_shallowest = axis;
        }
        return axis;
    }

    void considerBoxAgainst(std::span<const Vec3> obstacleEdges) {
        for (int index = 0; index < 3; ++index) {
            consider(m_box.axes[index]);
        }
        for (const Vec3& edge : obstacleEdges) {
            for (int index = 0; index < 3; ++index) {
                consider(glm::cross(m_box.axes[index], edge));
            }
        }
    }

private:
    const MovingBox& m_box;
    std::span<const Vec3> m_obstacle;
    Vec3 m_travel;
    double m_margin;
    bool m_missed = false;
    Axis m_gentlest;
    Axis m_shallowest;
};

/// Each corner that can reach the obstacle's plane gives a contact, moved to where the two really meet.
void addCornerContacts(const MovingBox& box, const MovingBox* other, const auto& obstacle, const Axis& axis,
                       double margin, double allowedDepth, ContactList& contacts) {
    const double lowest = glm::dot(box.body->position, axis.normal) - box.radiusAlong(axis.normal);
    for (int index = 0; index < 8; ++index) {
        const Vec3 corner = box.corner(index);
        const double gap = axis.gap + glm::dot(corner, axis.normal) - lowest;
        if (gap < std::max(axis.closing, 0.0) + margin + touchDepth) {
            const Vec3 point = box.nearestPoint(obstacle.nearestPoint(corner));
            contacts.add({&box, other, point, axis.normal, gap, std::max(0.0, -gap - allowedDepth)});
        }
    }
}

bool isSameConstraint(const Contact& a, const Contact& b) {
    return a.box == b.box && a.other == b.other && lengthSquared(a.point - b.point) < 0.05 &&
           glm::dot(a.normal, b.normal) > 0.9999;
}

} // namespace

void ContactList::add(const Contact& contact) {
    const std::span<Contact> held(m_contacts.data(), m_count);
    auto rival = std::ranges::find_if(held, [&](const Contact& other) { return isSameConstraint(contact, other); });
    if (rival == held.end()) {
        if (m_count < capacity) {
            m_contacts[m_count++] = contact;
            return;
        }
        rival = std::ranges::max_element(held, {}, &Contact::gap);
    }
    if (contact.gap < rival->gap) {
        *rival = contact;
    }
}

CHICANE_VECTOR_CODE void findContacts(const MovingBox& box, const Triangle& triangle, ContactList& contacts) {
    const double margin = contactMargin(box);
    if (!canReachPlane(box, triangle, margin)) {
        return;
    }
    const auto& [a, b, c] = triangle.corners;
    const std::array edges{b - a, c - b, a - c};
    const Vec3 travel = box.body->velocity * stepSeconds;
    AxisSearch search(box, triangle.corners, travel, margin);
    const Axis face = search.consider(triangle.normal);
    for (const Vec3& edge : edges) {
        search.consider(glm::cross(edge, triangle.normal));
    }
    search.considerBoxAgainst(edges);
    if (search.missed()) {
        return;
    }
    const bool glancing = face.separates() && face.closing <= glancingShare * glm::length(travel);
    const Axis& axis = glancing ? face : search.best();
    // A slight overlap across an edge is only the neighbouring triangle's share of the same floor or wall.
    const double allowedDepth = axis.normal == face.normal ? restingDepth : touchDepth;
    addCornerContacts(box, nullptr, triangle, axis, margin, allowedDepth, contacts);
}

bool touches(const MovingBox& box, const Triangle& triangle) {
    ContactList contacts;
    findContacts(box, triangle, contacts);
    return !contacts.all().empty();
}

CHICANE_VECTOR_CODE void findContacts(const MovingBox& box, const MovingBox& other, ContactList& contacts) {
    const Vec3 travel = (box.body->velocity - other.body->velocity) * stepSeconds;
    const double margin = contactMargin(box) + contactMargin(other);
    // Cars in a pack are nearly always parted along the length or the width of one.
    const Vec3 offset = box.body->position - other.body->position;
    const auto arePartedAlong = [&](const MovingBox& one, int axis, const MovingBox& second) {
        const Vec3& way = one.axes[axis];
        return std::abs(glm::dot(offset, way)) - one.halfSize[axis] - second.radiusAlong(way) >
               std::abs(glm::dot(travel, way)) + margin + 1e-6;
    };
    if (arePartedAlong(other, 2, box) || arePartedAlong(other, 0, box) || arePartedAlong(box, 2, other) ||
        arePartedAlong(box, 0, other)) {
        return;
    }
    const Vec3 apart = unitOr(offset, up);
    if (glm::length(offset) - box.radiusAlong(apart) - other.radiusAlong(apart) > glm::length(travel) + margin) {
        return;
    }
    std::array<Vec3, 8> corners;
    for (int index = 0; index < 8; ++index) {
        corners[index] = other.corner(index);
    }
    const std::array edges{other.axes[0], other.axes[1], other.axes[2]};
    AxisSearch search(box, corners, travel, margin);
    for (const Vec3& edge : edges) {
        search.consider(edge);
    }
    search.considerBoxAgainst(edges);
    if (!search.missed()) {
        addCornerContacts(box, &other, other, search.best(), margin, restingDepth, contacts);
    }
}

} // namespace chicane
