#pragma once

#include "core/analysis/lab/replay.h"
#include "widgets/play/play_session.h"
#include "widgets/viewport/scene.h"

namespace chicane {

/// Adds what moves in a race to a scene of its level.
class RaceArt {
public:
    RaceArt();

    /// The camera is inside the `hidden` racer's car, if there is one.
    void addTo(Scene& scene, const PlaySession& session, int hidden) const;

    void addGhost(Scene& scene, const PlaySession& session, const lab::Replay& ghost);

private:
    void addCar(Scene& scene, const PlaySession& session, int racer) const;
    void addParticles(Scene& scene, const PlaySession& session) const;
    void addPrize(Scene& scene, const PlaySession& session) const;

    Sprites m_sprites;
    std::shared_ptr<const Mesh> m_shadow;
    std::shared_ptr<const Mesh> m_skidMark;
    std::shared_ptr<const Mesh> m_roll;
    std::shared_ptr<const Mesh> m_ghost;
};

} // namespace chicane
