#pragma once

#include "widgets/sound/synth.h"
#include <QElapsedTimer>

namespace chicane {

/// Plays a Synth for as long as it lives. While there is no audio device, it looks for one now and then.
class Speaker {
public:
    Speaker();
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    void play(const Soundscape& soundscape, double volumeShare);

private:
    void open();
    void close() const;

    Synth m_synth;
    QElapsedTimer m_sinceOpening;
    bool m_hasDriver = false;
    std::uint32_t m_device = 0;
};

} // namespace chicane
