#pragma once

#include "formats/io/files.h"
#include "formats/packs/supertuxkart/spm_file.h"

namespace chicane::stk {

/// The game knows a material by its texture, so each has a picture, even one that is only driven on.
class Materials {
public:
    /// Adds a mesh to a model, to be seen and never hit. It returns the name of its last part's material.
    std::string draw(const Mesh& mesh, const Placement& placement, SpmFile& model, bool repeats = false);

    // These return the name of a material for collisions.
    std::string surface(Surface surface);
    std::string rescue();
    std::string pushBack();
    std::string slowTo(double metresPerSecond);
    std::string boostTo(double metresPerSecond);
    /// It holds a kart to at least this speed.
    std::string runUp(double metresPerSecond);

    /// The pictures and materials.xml.
    NamedFiles files() const;

private:
    std::string unseen(const std::string& stem, const std::string& attributes, const std::string& children = {});
    std::string seen(const Mesh& mesh, const char* shader, bool repeats);

    std::map<std::string, std::string> m_elements; ///< By name.
    std::map<QByteArray, std::string> m_namesByDigest;

    NamedFiles m_pictures;
};

} // namespace chicane::stk
