#pragma once

#include "core/level/level.h"
#include "formats/packs/supertuxkart/materials.h"

namespace chicane::stk {

/// What a pickup becomes: "item", "small-nitro", "big-nitro" or "banana". Nothing if its property names another.
std::optional<std::string> itemOf(const LevelObject& pickup);

inline constexpr const char* itemProperty = "supertuxkart";

/// The models that a scene's objects share.
class Models {
public:
    explicit Models(Materials& materials) : m_materials(materials) {}

    /// The name of its file.
    const std::string& nameOf(const Mesh& mesh);
    const NamedFiles& files() const { return m_files; }

private:
    Materials& m_materials;
    std::map<const Mesh*, std::string> m_names;
    NamedFiles m_files;
};

/// The elements for items, and for whatever moves.
std::string objectsXml(const Level& level, Models& models);

} // namespace chicane::stk
