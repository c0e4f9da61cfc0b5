#include "formats/packs/desktop/track_model.h"

#include "core/baking/whole_level.h"
#include "core/model/names.h"
#include "formats/packs/common/level_records.h"
#include "formats/packs/common/pack_json.h"
#include "formats/packs/desktop/glb_file.h"

namespace chicane {
namespace {

/// Designers' names go only in extras, because importers act on words in the names of nodes.
class ModelWriter {
public:
    explicit ModelWriter(const Baked& track) : m_level(track.level) {
        for (const TileKind* kind : track.assets->allTiles()) {
            if (!kind->contents.meshes.empty()) {
                m_tileNames[kind->contents.meshes.front().mesh.get()] = kind->ref.name;
            }
        }
    }

    QByteArray write() {
        const Contents whole = wholeGeometryOf(m_level);
        addGroup("Scenery", meshNodes(whole.meshes));
        addGroup("Collision", solidNodes(whole.solids));
        for (const std::vector<RecordList>& lists : {routeRecordsOf(m_level), deviceRecordsOf(m_level)}) {
            for (const RecordList& list : lists) {
                addGroup(fmt::format("{}{}", list.noun.front(), list.key.substr(1)), recordNodes(list));
            }
        }
        JsonText::Members extras{
            {"format", "chicane-model"}, {"version", packVersion}, {"unitsPerMetre", unitsPerMetre}};
        std::ranges::copy(summaryOf(m_level), std::back_inserter(extras));
        return m_file.finish(m_file.addNode("Track", {}, -1, JsonText::object(extras), m_groups));
    }

private:
    void addGroup(const std::string& name, const std::vector<int>& nodes) {
        if (!nodes.empty()) {
            m_groups.emplace_back(m_file.addNode(name, {}, -1, {}, nodes));
        }
    }

    int meshIndexOf(const Mesh& mesh) {
        if (!m_meshes.contains(&mesh)) {
            const std::string kind = m_tileNames.contains(&mesh) ? m_tileNames[&mesh] : "mesh";
            const std::string name = fmt::format("{} {}", kind, m_meshes.size());
            m_meshes[&mesh] = m_file.addMesh(name, mesh);
        }
        return m_meshes[&mesh];
    }

    std::vector<int> meshNodes(const std::vector<MeshInstance>& instances) {
        std::vector<int> nodes;
        for (const MeshInstance& instance : instances) {
            if (instance.mesh->triangleCount() > 0) {
                nodes.emplace_back(m_file.addNode(fmt::format("Mesh{}", nodes.size()), instance.placement,
                                                  meshIndexOf(*instance.mesh)));
            }
        }
        return nodes;
    }

    std::vector<int> solidNodes(const std::vector<Solid>& solids) {
        std::map<const Shape*, int> shapes;
        std::vector<int> nodes;
        for (const Solid& solid : solids) {
            if (!shapes.contains(solid.shape.get())) {
                const std::string name = fmt::format("shape {}", shapes.size());
                shapes[solid.shape.get()] = m_file.addShape(name, *solid.shape);
            }
            const JsonText extras = JsonText::object(
                {{"surface", nameOf(solid.surface)}, {"layer", solid.filter.layer}, {"mask", solid.filter.mask}});
            nodes.emplace_back(m_file.addNode(fmt::format("Solid{}-colonly", nodes.size()), solid.placement,
                                              shapes[solid.shape.get()], extras));
        }
        return nodes;
    }

    std::vector<int> recordNodes(const RecordList& list) {
        std::vector<int> nodes;
        for (const Record& record : list.records) {
            const int mesh = list.key == "loose" ? meshIndexOf(*m_level.loose[nodes.size()].mesh) : -1;
            nodes.emplace_back(
                m_file.addNode(fmt::format("{}{}", list.noun, nodes.size()), record.placement, mesh, record.data));
        }
        return nodes;
    }

    const Level& m_level;
    GlbFile m_file;
    std::map<const Mesh*, std::string> m_tileNames;
    std::map<const Mesh*, int> m_meshes;
    std::vector<int> m_groups;
};

} // namespace

QByteArray trackModel(const Baked& track) {
    return ModelWriter(track).write();
}

} // namespace chicane
