#include "formats/packs/desktop/track_model.h"

#include "core/baking/ground_contents.h"
#include "core/model/names.h"
#include "drawing/beam_tube.h"
#include "formats/packs/common/level_records.h"
#include "formats/packs/common/pack_json.h"
#include "formats/packs/desktop/glb_file.h"

#include <QRegularExpression>

namespace chicane {
namespace {

constexpr std::size_t mostNodes = 1'000'000;

/// Godot acts on some words at the end of a name, or after a dollar sign. Such a name loses its signs.
std::string harmless(const std::string& name) {
    static const QRegularExpression order(
        R"(\$|[-_](noimp|(conv)?col(only)?|occ(only)?|navmesh|rigid(only)?|vehicle|wheel|alpha|vcol|loop|cycle|room|portal)[\d\s_]*$)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression dropped(R"([.:@/"%])");
    static const QRegularExpression signs("[-_$]");
    QString text = QString::fromStdString(name);
    return QString(text).remove(dropped).contains(order) ? text.replace(signs, " ").toStdString() : name;
}

class ModelWriter {
public:
    ModelWriter(const Baked& track, double groundMargin)
        : m_level(track.level), m_ground(groundContentsOf(m_level, groundMargin)) {
        const TileMap& tiles = track.track.tiles;
        for (std::size_t index = 0; index < tiles.kinds().size(); ++index) {
            // Asking for a tile's contents bakes it, so those out of use are left alone.
            const TileKind* kind =
                tiles.countOfKind(index + 1) > 0 ? track.assets->findPart(tiles.kinds()[index]) : nullptr;
            if (kind != nullptr && !kind->contents().meshes.empty()) {
                m_kindNames[kind->contents().meshes.front().mesh.get()] = tiles.kinds()[index].name;
            }
        }
        for (const MeshInstance& instance : m_ground.meshes) {
            m_kindNames[instance.mesh.get()] = "ground";
        }
        for (const LevelObject& object : *m_level.objects) {
            if (!object.name.empty()) {
                m_objectNames[keyOf(object.category, object.placement)] = harmless(object.name);
            }
            if (object.category == Category::Prop) {
                m_propMeshes[keyOf(object.category, object.placement)] = nullptr;
            }
        }
    }

    QByteArray write() {
        addGroup("Scenery", nodesOf(&Contents::meshes));
        addGroup("Collision", nodesOf(&Contents::solids));
        for (const std::vector<RecordList>& lists : {routeRecordsOf(m_level), deviceRecordsOf(m_level)}) {
            for (const RecordList& list : lists) {
                addGroup(list);
            }
        }
        JsonText::Members extras{
            {"format", "chicane-model"}, {"version", packVersion}, {"unitsPerMetre", unitsPerMetre}};
        std::ranges::copy(summaryOf(m_level), std::back_inserter(extras));
        return m_file.finish(
            m_file.addNode({.name = "Track", .extras = JsonText::object(extras), .children = m_groups}));
    }

    QByteArray writeLooks() {
        addGroup("Scenery", nodesOf(&Contents::meshes));
        std::vector<int> tubes;
        tubes.reserve(m_level.beams.size());
        for (const auto& beam : m_level.beams) {
            tubes.push_back(m_file.addNode({.name = "Beam", .mesh = m_file.addMesh("beam", pulsedTubeOf(*beam))}));
        }
        addGroup("Beams", tubes);
        for (const std::vector<RecordList>& lists : {routeRecordsOf(m_level), deviceRecordsOf(m_level)}) {
            for (const RecordList& list : lists) {
                if (list.key == "objects" || list.key == "loose" || list.key == "lights") {
                    addGroup(list);
                }
            }
        }
        return m_file.finish(m_file.addNode({.name = "Track", .children = m_groups}));
    }

private:
    using Key = std::tuple<Category, double, double, double>;

    static Key keyOf(Category category, const Placement& placement) {
        return {category, placement.position.x, placement.position.y, placement.position.z};
    }

    /// That of the designer's object which is there, if it has one.
    std::string nameAt(std::optional<Category> category, const Placement& placement,
                       const std::string& otherwise) const {
        const auto found = category ? m_objectNames.find(keyOf(*category, placement)) : m_objectNames.end();
        return found == m_objectNames.end() ? otherwise : found->second;
    }

    void addGroup(const std::string& name, const std::vector<int>& nodes) {
        if (!nodes.empty()) {
            m_groups.push_back(m_file.addNode({.name = name, .children = nodes}));
        }
    }

    void addGroup(const RecordList& list) {
        addGroup(fmt::format("{}{}", list.noun.front(), list.key.substr(1)), recordNodes(list));
    }

    struct NamedMesh {
        int index;
        std::string kind;
    };

    const NamedMesh& meshOf(const MeshInstance& instance) {
        const Mesh* mesh = instance.mesh.get();
        if (!m_meshes.contains(mesh)) {
            const std::string kind =
                m_kindNames.contains(mesh) ? harmless(m_kindNames[mesh]) : std::string(nameOf(instance.source));
            m_meshes[mesh] = {m_file.addMesh(fmt::format("{} {}", kind, m_meshes.size()), *mesh), kind};
        }
        return m_meshes[mesh];
    }

    template <typename Primitive>
    std::vector<int> nodesOf(std::vector<Primitive> Contents::* kind) {
        std::vector<int> nodes;
        const auto addAll = [&](const Contents& contents) {
            for (const Primitive& primitive : contents.*kind) {
                addNodeOf(primitive, nodes);
            }
        };
        for (const auto& chunk : m_level.chunks) {
            if (chunk) {
                addAll(chunk->contents);
            }
        }
        addAll(m_ground);
        return nodes;
    }

    void addNodeOf(const MeshInstance& instance, std::vector<int>& nodes) {
        if (const auto prop = m_propMeshes.find(keyOf(instance.source, instance.placement));
            prop != m_propMeshes.end() && prop->second == nullptr) {
            prop->second = &instance;
        } else if (instance.mesh->triangleCount() > 0) {
            const auto& [index, kind] = meshOf(instance);
            const std::string name =
                nameAt(instance.source, instance.placement, fmt::format("{} {}", kind, nodes.size()));
            nodes.push_back(m_file.addNode({name, instance.placement, index}));
        }
    }

    void addNodeOf(const Solid& solid, std::vector<int>& nodes) {
        const auto [shape, isNew] = m_shapes.try_emplace(solid.shape.get());
        if (isNew) {
            shape->second = m_file.addShape(fmt::format("shape {}", m_shapes.size() - 1), *solid.shape);
        }
        const JsonText extras = JsonText::object(
            {{"surface", nameOf(solid.surface)}, {"layer", solid.filter.layer}, {"mask", solid.filter.mask}});
        const std::string name = nameAt(solid.source, solid.placement, fmt::format("Solid{}", nodes.size()));
        nodes.push_back(m_file.addNode({name + "-colonly", solid.placement, shape->second, extras}));
    }

    /// Its node holds its mesh, so that a game can hide or move the object by that one node.
    void dress(GlbFile::Node& node, const LevelObject& object) {
        const MeshInstance* instance = &object;
        if (object.type != noIndex) {
            const std::string& type = (*m_level.objectTypes)[object.type].name;
            node.name = harmless(object.name.empty() ? type + ' ' + object.id : object.name);
            m_kindNames.emplace(object.mesh.get(), type);
        } else if (const auto prop = m_propMeshes.find(keyOf(object.category, object.placement));
                   prop != m_propMeshes.end()) {
            instance = std::exchange(prop->second, nullptr);
        }
        if (instance != nullptr && instance->mesh && instance->mesh->triangleCount() > 0) {
            node.mesh = meshOf(*instance).index;
        }
    }

    std::vector<int> recordNodes(const RecordList& list) {
        const std::vector<Light> lights = list.key == "lights" ? m_level.all(&Contents::lights) : std::vector<Light>{};
        std::vector<int> nodes;
        for (const Record& record : list.records) {
            const std::size_t index = nodes.size();
            GlbFile::Node node{nameAt(record.category, record.placement, fmt::format("{}{}", list.noun, index)),
                               record.placement, -1, record.data};
            if (list.key == "objects") {
                dress(node, (*m_level.objects)[index]);
            } else if (list.key == "loose") {
                node.children = {m_file.addNode(
                    {.name = fmt::format("Body{}-rigid", index), .mesh = meshOf(m_level.loose[index]).index})};
            } else if (list.key == "lights" && lights[index].range > 0) {
                node.light = m_file.addLight(lights[index]);
            }
            nodes.push_back(m_file.addNode(node));
        }
        return nodes;
    }

    const Level& m_level;
    Contents m_ground;
    GlbFile m_file;
    std::map<const Mesh*, std::string> m_kindNames;
    std::map<Key, std::string> m_objectNames;
    std::map<Key, const MeshInstance*> m_propMeshes; ///< Of the props that are listed as objects.
    std::map<const Mesh*, NamedMesh> m_meshes;
    std::map<const Shape*, int> m_shapes;
    std::vector<int> m_groups;
};

Result<> checkTrackModel(const Level& level) {
    std::size_t nodes = 2 * level.objects->size();
    for (const auto& chunk : level.chunks) {
        if (chunk) {
            const Contents& own = chunk->contents;
            // These are in the JSON too, and take twice as much each.
            const std::size_t records = own.lights.size() + own.volumes.size() + own.ramps.size() + own.markers.size();
            nodes += own.meshes.size() + own.solids.size() + 2 * records;
        }
    }
    if (nodes > mostNodes) {
        return fail("The track has {} things to draw, light and collide with, but a glTF model holds at most {}", nodes,
                    mostNodes);
    }
    return {};
}

} // namespace

Problems checkModelSize(const Level& level, const char* rule) {
    const Result<> fits = checkTrackModel(level);
    return fits ? Problems{}
                : Problems{{rule, Severity::Error, fits.error().message, flat(level.builtBounds().centre())}};
}

Result<QByteArray> trackModel(const Baked& track) {
    return checkTrackModel(track.level).map([&] { return ModelWriter(track, 0).write(); });
}

Result<QByteArray> looksModel(const Baked& track) {
    return checkTrackModel(track.level).map([&] {
        return ModelWriter(track, track.level.theme->fogDistance).writeLooks();
    });
}

} // namespace chicane
