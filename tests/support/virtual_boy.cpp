#include "tests/support/virtual_boy.h"

#include "formats/io/files.h"
#include "tests/support/testing.h"

#include <QtEndian>

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

namespace chicane::test {
namespace {

/// libretro's callbacks take no context.
VirtualBoy*& running() {
    static VirtualBoy* console = nullptr;
    return console;
}

struct GameInfo {
    const char* path;
    const void* data;
    std::size_t size;
    const char* meta;
};

struct Option {
    const char* key;
    const char* value;
};

void ignoreLog(int /*level*/, const char* /*format*/) {}

} // namespace

int WorkRam::valueOf(const std::string& symbol) {
    static const std::map<std::string, long> symbols = [] {
        std::map<std::string, long> all;
        std::ifstream file(CHICANE_ROM_SYMBOLS);
        for (std::string name; file >> name;) {
            file >> all[name];
        }
        return all;
    }();
    return static_cast<int>(symbols.at(symbol));
}

std::int32_t WorkRam::word(const std::string& name, int index) const {
    return qFromLittleEndian<std::int32_t>(m_bytes.constData() + valueOf(name) + 4L * index);
}

template <typename Function>
Function* VirtualBoy::function(const char* name) {
    const QFunctionPointer found = m_core.resolve(name);
    if (found == nullptr) {
        throw std::runtime_error(m_core.errorString().toStdString());
    }
    return reinterpret_cast<Function*>(found);
}

bool VirtualBoy::answer(unsigned question, void* data) {
    enum : std::uint8_t { SystemFolder = 9, PixelFormat = 10, GetOption = 15, Log = 27, SaveFolder = 31 };
    switch (question) {
    case SystemFolder:
    case SaveFolder:
        *static_cast<const char**>(data) = running()->m_folderPath.constData();
        return true;
    case PixelFormat:
        return true;
    case GetOption: {
        auto* option = static_cast<Option*>(data);
        option->value = std::string_view(option->key) == "vb_anaglyph_preset" ? "red & blue" : nullptr;
        return option->value != nullptr;
    }
    case Log:
        *static_cast<decltype(&ignoreLog)*>(data) = ignoreLog;
        return true;
    default:
        return false;
    }
}

VirtualBoy::VirtualBoy(const QByteArray& rom) : m_folderPath(m_folder.path().toUtf8()), m_core(CHICANE_BEETLE_VB) {
    running() = this;
    const auto show = +[](const void* pixels, unsigned width, unsigned height, std::size_t pitch) {
        const QImage frame(static_cast<const uchar*>(pixels), static_cast<int>(width), static_cast<int>(height),
                           static_cast<qsizetype>(pitch), QImage::Format_RGB32);
        if (frame != running()->picture) {
            running()->picture = frame.copy();
            ++running()->picturesShown;
        }
    };
    const auto isHeld = +[](unsigned /*port*/, unsigned /*device*/, unsigned /*index*/, unsigned id) -> std::int16_t {
        return running()->m_held.contains(static_cast<Button>(id)) ? 1 : 0;
    };
    const auto hear = +[](const std::int16_t* samples, std::size_t count) {
        for (std::size_t index = 0; index < count; ++index) {
            running()->sound.push_back(samples[2 * index]);
        }
        return count;
    };
    const auto hand = [this](const char* name, auto* callback) { function<void(decltype(callback))>(name)(callback); };
    hand("retro_set_environment", &answer);
    hand("retro_set_video_refresh", show);
    hand("retro_set_input_poll", +[] {});
    hand("retro_set_input_state", isHeld);
    hand("retro_set_audio_sample_batch", hear);
    function<void()>("retro_init")();

    const QByteArray path = m_folder.filePath("game.vb").toUtf8();
    must(writeFile(path, rom));
    const GameInfo game{path.constData(), rom.constData(), static_cast<std::size_t>(rom.size()), nullptr};
    if (!function<bool(const GameInfo*)>("retro_load_game")(&game)) {
        throw std::runtime_error("the emulator refused the ROM");
    }
}

VirtualBoy::~VirtualBoy() {
    m_core.resolve("retro_unload_game")();
    m_core.resolve("retro_deinit")();
    m_core.unload();
}

void VirtualBoy::run(int frames, const std::set<Button>& held) {
    m_held = held;
    sound.clear();
    for (int frame = 0; frame < frames; ++frame) {
        function<void()>("retro_run")();
    }
}

void VirtualBoy::tap(Button button) {
    run(4, {button});
    run(4);
}

WorkRam VirtualBoy::workRam() {
    constexpr std::size_t stateBytes = std::size_t{2} << 20;
    constexpr qsizetype workRamBytes = 1 << 16;
    const auto serialize = function<bool(void*, std::size_t)>("retro_serialize");
    void* shared = mmap(nullptr, stateBytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    // This version of the emulator gives no pointer to the memory, and saving its state corrupts it.
    const pid_t child = fork();
    if (child == 0) {
        serialize(shared, stateBytes);
        _exit(0);
    }
    waitpid(child, nullptr, 0);
    const QByteArrayView state(static_cast<const char*>(shared), stateBytes);
    const QByteArray label("\4WRAM\0\0\1\0", 9);
    const qsizetype start = state.indexOf(label);
    const QByteArray bytes = start < 0 ? QByteArray{} : state.sliced(start + label.size(), workRamBytes).toByteArray();
    munmap(shared, stateBytes);
    if (bytes.isEmpty()) {
        throw std::runtime_error("the emulator's state has no work RAM");
    }
    return WorkRam(bytes);
}

} // namespace chicane::test
