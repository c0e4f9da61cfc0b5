#include "formats/library/set_cache.h"

#include "core/baking/parts/figure_bake.h"
#include "core/baking/tiles/plain_tiles.h"
#include "core/baking/tiles/tile_bake.h"
#include "core/model/basics/parallel.h"
#include "formats/models/model_file.h"
#include "formats/track/tile_set_file.h"

namespace chicane {
namespace {

template <typename Spec>
std::vector<std::string> misspellingsOf(const Spec& spec) {
    UnknownKeys keys = spec.unknown;
    if constexpr (std::is_same_v<Spec, TileSpec>) {
        const auto add = [&](const auto& carried) {
            for (const auto& each : carried) {
                keys.insert(each.unknown.begin(), each.unknown.end());
            }
        };
        add(spec.ramps);
        add(spec.lights);
        add(spec.markers);
        add(spec.water);
        add(spec.objects);
    }
    return misspellingsIn(keys);
}

} // namespace

template <typename Spec, typename Kind>
std::vector<Kind> SetCache::bakeList(const std::vector<Spec>& specs, std::vector<BakedEntry<Spec, Kind>>& baked,
                                     TileSet& set) {
    using Entry = BakedEntry<Spec, Kind>;
    const auto bakeAfresh = [&](const Spec& spec) {
        Entry entry{spec};
        const QString path = pathFromSet(m_path, spec.model);
        entry.kind = loadModel(path, pathFromSet(m_path, spec.palette), entry.files).and_then([&](ModelFile file) {
            entry.warnings = std::move(file.warnings);
            return within(path.toStdString(), bakeArt(m_name, spec, std::move(file.model)));
        });
        return entry;
    };

    const std::vector<Entry> earlier = std::exchange(baked, {});
    std::vector<std::size_t> stale;
    for (const Spec& spec : specs) {
        const auto same = std::ranges::find(earlier, spec, &Entry::spec);
        const bool isCurrent = same != earlier.end() && same->files.isCurrent();
        stale.resize(stale.size() + (isCurrent ? 0 : 1), baked.size());
        baked.push_back(isCurrent ? *same : Entry{spec});
    }
    forEachInParallel(stale.size(), [&](std::size_t index) { baked[stale[index]] = bakeAfresh(specs[stale[index]]); });

    std::vector<Kind> kinds;
    for (const Entry& entry : baked) {
        const Spec& spec = entry.spec;
        m_files.add(entry.files);
        if (entry.kind) {
            kinds.push_back(*entry.kind);
        } else {
            set.faults[{spec.kind, spec.name}] = entry.kind.error().message;
        }
        std::vector<std::string> warnings = misspellingsOf(spec);
        warnings.insert(warnings.end(), entry.warnings.begin(), entry.warnings.end());
        if (!warnings.empty()) {
            set.warnings[{spec.kind, spec.name}] = std::move(warnings);
        }
    }
    return kinds;
}

const Result<std::shared_ptr<const TileSet>>& SetCache::current() {
    if (m_set && m_files.isCurrent()) {
        return *m_set;
    }
    m_files = {};
    m_files.exists(m_path);
    return m_set.emplace(loadTileSet(m_path).map([&](const TileSetSpec& spec) {
        TileSet set{spec};
        set.tiles = bakeList(spec.tiles, m_tiles, set);
        settleBrushWeights(set.tiles, spec.tiles);
        set.props = bakeList(spec.props, m_props, set);
        set.cars = bakeList(spec.cars, m_cars, set);
        return std::make_shared<const TileSet>(std::move(set));
    }));
}

void SetCache::forget(const QString& path) {
    if (!m_files.has(path)) {
        return;
    }
    m_set.reset();
    const auto isFromIt = [&](const auto& entry) { return entry.files.has(path); };
    std::erase_if(m_tiles, isFromIt);
    std::erase_if(m_props, isFromIt);
    std::erase_if(m_cars, isFromIt);
}

} // namespace chicane
