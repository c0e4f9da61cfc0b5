#pragma once

#include <QByteArray>
#include <QImage>
#include <QLibrary>
#include <QTemporaryDir>

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace chicane::test {

/// The emulated console's work RAM at one moment, read by the names that the program's source gives.
class WorkRam {
public:
    explicit WorkRam(QByteArray bytes) : m_bytes(std::move(bytes)) {}

    std::int32_t word(const std::string& name, int index = 0) const;
    const QByteArray& bytes() const { return m_bytes; }

    static int valueOf(const std::string& symbol);

private:
    QByteArray m_bytes;
};

/// Debian's libretro-beetle-vb with a ROM in it. Only one can be running.
class VirtualBoy {
public:
    /// libretro's numbers.
    enum class Button : std::uint8_t { B = 0, Select = 2, Start = 3, Up = 4, Down = 5, Left = 6, Right = 7, A = 8 };

    static constexpr int framesPerSecond = 50;

    explicit VirtualBoy(const QByteArray& rom);
    ~VirtualBoy();
    VirtualBoy(const VirtualBoy&) = delete;
    VirtualBoy& operator=(const VirtualBoy&) = delete;

    /// The left eye is in its red and the right eye in its blue.
    QImage picture;
    int picturesShown = 0; ///< Frames that differed from the one before.

    std::vector<std::int16_t> sound; ///< Of the left speaker, at 44,100 samples a second, in the last run.

    void run(int frames, const std::set<Button>& held = {});
    void tap(Button button);
    WorkRam workRam();

private:
    template <typename Function>
    Function* function(const char* name);
    static bool answer(unsigned question, void* data);

    QTemporaryDir m_folder;
    QByteArray m_folderPath;
    QLibrary m_core;
    std::set<Button> m_held;
};

} // namespace chicane::test
