#pragma once

#include "core/level/beam_path.h"
#include "core/level/contents.h"

#include <map>

namespace chicane {

/// A spark that runs along a beam at the beam's own speed.
struct Bolt {
    Vec3 position;
    Vec3 direction;
    Colour colour;
};

/// How beams look. Each is worked out once, when it first comes into view.
class BeamArt {
public:
    BeamArt();

    const std::shared_ptr<const Mesh>& tubeFor(const std::shared_ptr<const BeamPath>& beam) { return know(beam).tube; }
    std::vector<Bolt> boltsOf(const std::shared_ptr<const BeamPath>& beam, double seconds);
    const std::shared_ptr<const Mesh>& bolt() const { return m_bolt; }

    /// Those that no level holds any more.
    void forgetUnused();

private:
    struct Known {
        std::shared_ptr<const Mesh> tube;
        std::vector<std::pair<double, double>> timetable; ///< Seconds from the start, and the place by then.
    };

    const Known& know(const std::shared_ptr<const BeamPath>& beam);

    std::shared_ptr<const Mesh> m_bolt;
    std::map<std::shared_ptr<const BeamPath>, Known> m_known;
};

} // namespace chicane
