#include "core/level/object_index.h"

#include <bit>
#include <numeric>

namespace chicane {
namespace {

constexpr double mostListedCells = 100;

bool actsOnCars(const ObjectAction& action) {
    return action.effect == ObjectEffect::Solid
               ? action.moves()
               : action.effect != ObjectEffect::None && action.effect != ObjectEffect::Light;
}

template <typename Visit>
void forEachCellOf(const Box& box, Visit&& visit) {
    const Cell first = Cell::under(box.min);
    const Cell last = Cell::under(box.max);
    for (int z = first.z; z <= last.z; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            visit(Cell{x, z});
        }
    }
}

} // namespace

ObjectIndex::ObjectIndex(const LevelObjects& objects) {
    std::int32_t pickups = 0;
    for (std::int32_t index = 0; index < std::ssize(objects); ++index) {
        const LevelObject& object = objects[index];
        const bool isPickup = object.action.effect == ObjectEffect::Pickup;
        if (actsOnCars(object.action) && !(isPickup && pickups == maxPickups)) {
            m_entries.push_back({reachOf(objects, object).grown(carReach), index, isPickup ? pickups++ : noIndex});
            m_hasMovers = m_hasMovers || object.action.moves();
        }
    }
    m_mask = std::bit_ceil(static_cast<std::uint32_t>(8 * m_entries.size() + 1)) - 1;

    std::vector<std::pair<std::size_t, std::uint32_t>> listings;
    for (std::uint32_t entry = 0; entry < m_entries.size(); ++entry) {
        const Box& bounds = m_entries[entry].bounds;
        if (const Vec3 cells = bounds.size() / cellSize + 1.0; cells.x * cells.z > mostListedCells) {
            m_vast.push_back(entry);
        } else {
            forEachCellOf(bounds, [&](const Cell& cell) { listings.emplace_back(bucketOf(cell), entry); });
        }
    }
    std::ranges::sort(listings);
    listings.erase(std::unique(listings.begin(), listings.end()), listings.end());
    m_starts.resize(std::size_t{m_mask} + 2);
    for (const auto& [bucket, entry] : listings) {
        ++m_starts[bucket + 1];
        m_listed.push_back(entry);
    }
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
}

const ObjectIndex::Entry* ObjectIndex::find(std::int32_t object) const {
    const auto found = std::ranges::lower_bound(m_entries, object, {}, &Entry::object);
    return found != m_entries.end() && found->object == object ? &*found : nullptr;
}

std::vector<std::int32_t> ObjectIndex::objectsIn(const Box& region) const {
    std::vector<std::int32_t> found;
    if (empty()) {
        return found;
    }
    const auto add = [&](std::uint32_t entry) {
        if (m_entries[entry].bounds.overlaps(region)) {
            found.push_back(m_entries[entry].object);
        }
    };
    std::ranges::for_each(m_vast, add);
    forEachCellOf(region, [&](const Cell& cell) {
        const std::size_t bucket = bucketOf(cell);
        std::for_each(m_listed.begin() + m_starts[bucket], m_listed.begin() + m_starts[bucket + 1], add);
    });
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

} // namespace chicane
