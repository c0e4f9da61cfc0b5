#include "core/simulation/physics/contact_solver.h"

namespace chicane {
namespace {

constexpr int maxIterations = 24;
constexpr double settledSpeed = 0.01; ///< u/s
/// Low, so that a car slides along a wall instead of being spun by it.
constexpr double friction = 0.08;
constexpr double separationShare = 0.4;

Vec3 armOf(const MovingBox& box, const Contact& contact) {
    return contact.point - box.body->position;
}

Vec3 relativeVelocity(const Contact& contact) {
    const Vec3 velocity = contact.box->body->velocityAt(armOf(*contact.box, contact));
    return contact.other == nullptr ? velocity
                                    : velocity - contact.other->body->velocityAt(armOf(*contact.other, contact));
}

/// The change of speed along a direction that a unit impulse along it causes.
double yielding(const Contact& contact, const Vec3& direction) {
    const auto share = [&](const MovingBox& box) {
        const Vec3 twist = glm::cross(armOf(box, contact), direction);
        return box.inverseMass + glm::dot(twist, box.spinFrom(twist));
    };
    return share(*contact.box) + (contact.other == nullptr ? 0 : share(*contact.other));
}

void apply(const Contact& contact, const Vec3& impulse) {
    contact.box->applyImpulse(impulse, armOf(*contact.box, contact));
    if (contact.other != nullptr) {
        contact.other->applyImpulse(-impulse, armOf(*contact.other, contact));
    }
}

void rub(const Contact& contact, double normalImpulse) {
    const Vec3 velocity = relativeVelocity(contact);
    const Vec3 slip = velocity - contact.normal * glm::dot(velocity, contact.normal);
    const double speed = glm::length(slip);
    if (speed > 1e-9) {
        const Vec3 direction = slip / speed;
        apply(contact, direction * -std::min(speed / yielding(contact, direction), friction * normalImpulse));
    }
}

} // namespace

double solveContacts(std::span<const Contact> contacts) {
    std::array<double, ContactList::capacity> yields;
    std::array<double, ContactList::capacity> impulses;
    for (std::size_t index = 0; index < contacts.size(); ++index) {
        yields[index] = yielding(contacts[index], contacts[index].normal);
        impulses[index] = 0;
    }
    const auto relax = [&] {
        double largestChange = infinity;
        for (int iteration = 0; iteration < maxIterations && largestChange > settledSpeed; ++iteration) {
            largestChange = 0;
            for (std::size_t index = 0; index < contacts.size(); ++index) {
                const Contact& contact = contacts[index];
                const double allowedSpeed = std::max(contact.gap, 0.0) * ticksPerSecond;
                const double excess = -glm::dot(relativeVelocity(contact), contact.normal) - allowedSpeed;
                const double change = std::max(excess / yields[index], -impulses[index]);
                if (change != 0) {
                    impulses[index] += change;
                    apply(contact, contact.normal * change);
                    largestChange = std::max(largestChange, std::abs(change) * yields[index]);
                }
            }
        }
    };
    relax();
    double hardest = 0;
    for (std::size_t index = 0; index < contacts.size(); ++index) {
        if (impulses[index] > 0) {
            rub(contacts[index], impulses[index]);
            hardest = std::max(hardest, impulses[index] * yields[index]);
        }
    }
    // Friction turns the bodies a little, which may close a contact again.
    if (hardest > 0) {
        relax();
    }
    return hardest;
}

void separateOverlaps(std::span<const Contact> contacts) {
    std::array<double, ContactList::capacity> startHeights;
    const auto heightOf = [](const Contact& contact) {
        const Vec3 base = contact.other == nullptr ? Vec3{0} : contact.other->body->position;
        return glm::dot(contact.box->body->position - base, contact.normal);
    };
    for (std::size_t index = 0; index < contacts.size(); ++index) {
        startHeights[index] = heightOf(contacts[index]);
    }
    // The world's contacts go last, so that one car cannot shove another into a wall.
    for (const bool withWorld : {false, true}) {
        for (std::size_t index = 0; index < contacts.size(); ++index) {
            const Contact& contact = contacts[index];
            const double wanted = contact.pushOut * separationShare - std::max(contact.gap, 0.0);
            const double push = wanted - (heightOf(contact) - startHeights[index]);
            if (push <= 0 || (contact.other == nullptr) != withWorld) {
                continue;
            }
            contact.box->body->position += contact.normal * (withWorld ? push : push / 2);
            if (!withWorld) {
                contact.other->body->position -= contact.normal * (push / 2);
            }
        }
    }
}

} // namespace chicane
