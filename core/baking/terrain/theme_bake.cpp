#include "core/baking/terrain/theme_bake.h"

#include "core/baking/parts/mesh_parts.h"
#include "core/baking/terrain/roadside_rows.h"
#include "core/model/names.h"
#include "core/model/themes.h"

namespace chicane {
namespace {

std::vector<std::shared_ptr<const Mesh>> sceneryMeshes(const Assets& assets, const KnownTheme& theme,
                                                       std::string_view role, bool variesInSize) {
    std::vector<std::shared_ptr<const Mesh>> meshes;
    for (const PropKind* prop : propsOf(assets, theme, std::string(role))) {
        meshes.push_back(prop->mesh);
        for (const double scale : variesInSize ? std::vector{0.82, 1.22} : std::vector<double>{}) {
            meshes.push_back(std::make_shared<Mesh>(scaledMesh(*prop->mesh, scale)));
        }
    }
    return meshes;
}

} // namespace

void bakeTheme(Baked& baked) {
    const KnownTheme known = themeOf(baked.track, *baked.assets);
    Theme theme = *known.spec;
    theme.name = baked.track.theme;
    // With no terrain nothing is scattered, and a pack need not carry the models.
    for (std::size_t cover = 1; cover < theme.sprigs.size() && baked.track.terrain; ++cover) {
        theme.sprigs[cover] =
            sceneryMeshes(*baked.assets, known, namesOf(Cover{})[cover], static_cast<Cover>(cover) != Cover::Crowd);
    }
    baked.level.theme = std::make_shared<Theme>(std::move(theme));
    for (std::size_t row = 0; row < baked.roadsideMeshes.size(); ++row) {
        baked.roadsideMeshes[row] = sceneryMeshes(*baked.assets, known, namesOf(Roadside{})[row],
                                                  layoutOf(static_cast<Roadside>(row)).variesInSize);
    }
}

} // namespace chicane
