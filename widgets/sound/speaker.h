#pragma once

#include "widgets/sound/synth.h"

namespace chicane {

/// Plays a Synth for as long as it lives. With no audio device it does nothing.
class Speaker {
public:
    Speaker();
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    void play(const Soundscape& soundscape, double volumeShare);

private:
    Synth m_synth;
    bool m_hasDriver = false;
    std::uint32_t m_device = 0;
};

} // namespace chicane
