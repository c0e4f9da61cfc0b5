#include "widgets/sound/speaker.h"

#include <QFile>
#include <SDL.h>

namespace chicane {
namespace {

/// Where there is no card and no sound server, ALSA fills standard error while it looks for one.
bool mayHaveDevice() {
#ifdef Q_OS_LINUX
    const QString runtime = qEnvironmentVariable("XDG_RUNTIME_DIR");
    return QFile::exists("/dev/snd") || QFile::exists(runtime + "/pulse/native") ||
           QFile::exists(runtime + "/pipewire-0") || qEnvironmentVariableIsSet("PULSE_SERVER") ||
           qEnvironmentVariableIsSet("SDL_AUDIODRIVER");
#else
    return true;
#endif
}

} // namespace

Speaker::Speaker() {
    open();
}

void Speaker::open() {
    m_sinceOpening.start();
    // The driver too, since a sound server that has restarted needs a new connection.
    m_hasDriver = mayHaveDevice() && SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    SDL_AudioSpec format{};
    format.freq = soundRate;
    format.format = AUDIO_F32SYS;
    format.channels = 2;
    format.samples = 1024;
    format.userdata = &m_synth;
    format.callback = [](void* synth, Uint8* bytes, int count) {
        static_cast<Synth*>(synth)->render({reinterpret_cast<float*>(bytes), count / sizeof(float)});
    };
    m_device = m_hasDriver ? SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0) : 0;
    if (m_device != 0) {
        SDL_PauseAudioDevice(m_device, 0);
    }
}

Speaker::~Speaker() {
    close();
}

void Speaker::close() const {
    if (m_device != 0) {
        SDL_CloseAudioDevice(m_device);
    }
    if (m_hasDriver) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

void Speaker::play(const Soundscape& soundscape, double volumeShare) {
    constexpr int retryMilliseconds = 2000;
    if ((m_device == 0 || SDL_GetAudioDeviceStatus(m_device) == SDL_AUDIO_STOPPED) &&
        m_sinceOpening.hasExpired(retryMilliseconds)) {
        close();
        open();
    }
    if (m_device != 0) {
        SDL_LockAudioDevice(m_device);
        m_synth.hear(soundscape);
        m_synth.setVolume(volumeShare);
        SDL_UnlockAudioDevice(m_device);
    }
}

} // namespace chicane
