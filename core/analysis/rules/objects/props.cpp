#include "core/analysis/rules/rules.h"

namespace chicane::rules {

void props(const Baked& baked, Problems& problems) {
    std::set<TileRef> missing;
    std::size_t looseCount = 0;
    for (const Prop& prop : baked.track.props) {
        if (baked.assets->findProp(prop.model) == nullptr && missing.insert(prop.model).second) {
            problems.push_back({"missing-prop", Severity::Error,
                                fmt::format(R"(The prop "{}" is missing: {})", prop.model.name,
                                            whyMissing(*baked.assets, prop.model, ArtKind::Prop)),
                                prop.position, refOf(prop)});
        }
        if (prop.body == PropBody::Loose && ++looseCount == maxLooseBodies + 1) {
            problems.push_back(
                {"too-many-loose-props", Severity::Error,
                 fmt::format("At most {} props can be loose: make the others solid or scenery", maxLooseBodies),
                 prop.position, refOf(prop)});
        }
    }
}

} // namespace chicane::rules
