#include "widgets/shell/key_bindings.h"

namespace chicane {
namespace {

using Holder = KeyBindings::Holder;

struct UsualKey {
    const char* label;
    int key;
};

std::vector<UsualKey> usualKeysOf(Holder holder) {
    if (holder == Holder::Painter) {
        return {{"Pencil", Qt::Key_B}, {"Line", Qt::Key_L}, {"Rectangle", Qt::Key_P},
                {"Arc", Qt::Key_A},    {"Fill", Qt::Key_F}, {"Pick", Qt::Key_I}};
    }
    const bool isLeft = holder == Holder::LeftPlayer;
    return {{"Accelerate", isLeft ? Qt::Key_W : Qt::Key_Up},
            {"Brake", isLeft ? Qt::Key_S : Qt::Key_Down},
            {"Left", isLeft ? Qt::Key_A : Qt::Key_Left},
            {"Right", isLeft ? Qt::Key_D : Qt::Key_Right},
            {"Handbrake", isLeft ? Qt::Key_Space : Qt::Key_Period},
            {"Respawn", isLeft ? Qt::Key_R : Qt::Key_L},
            {"Camera", isLeft ? Qt::Key_C : Qt::Key_K},
            {"Horn", isLeft ? Qt::Key_E : Qt::Key_Comma}};
}

QString settingOfPosition(Holder holder, int index) {
    constexpr std::array holders{"left", "right", "painter"};
    return QString("positions/%1%2").arg(holders[static_cast<std::size_t>(holder)], usualKeysOf(holder)[index].label);
}

} // namespace

int positionOf(const QKeyEvent& event) {
    // X11 and Wayland count eight more than the scan codes that Linux and Windows share.
#if defined(Q_OS_LINUX)
    const qint64 code = qint64{event.nativeScanCode()} - 8;
#elif defined(Q_OS_WIN)
    const qint64 code = event.nativeScanCode();
#else
    const qint64 code = 0;
#endif
    constexpr std::array<std::pair<int, std::string_view>, 4> rows{
        {{2, "1234567890-="}, {16, "QWERTYUIOP[]"}, {30, "ASDFGHJKL;'`"}, {43, "\\ZXCVBNM,./"}}};
    for (const auto& [first, keys] : rows) {
        if (code >= first && code < first + std::ssize(keys)) {
            return static_cast<unsigned char>(keys[code - first]);
        }
    }
    return event.key();
}

std::vector<KeyBindings::Binding> KeyBindings::all() {
    std::vector<Binding> bindings;
    for (const Holder holder : {Holder::LeftPlayer, Holder::RightPlayer, Holder::Painter}) {
        for (int index = 0; const UsualKey& usual : usualKeysOf(holder)) {
            bindings.push_back({holder, index++, usual.label});
        }
    }
    return bindings;
}

int KeyBindings::keyOf(Holder holder, int index) const {
    const QKeySequence stored(m_settings->value(settingOfPosition(holder, index)).toString());
    return stored.isEmpty() || stored[0].key() == Qt::Key_unknown ? usualKeysOf(holder)[index].key : stored[0].key();
}

QString KeyBindings::nameOf(Holder holder, int index) const {
    const int key = keyOf(holder, index);
    return key == Qt::Key_Period ? "Full stop" : (key == Qt::Key_Comma ? "Comma" : QKeySequence(key).toString());
}

bool KeyBindings::bind(const Binding& binding, int key) {
    constexpr std::array ofBoth{Qt::Key_Escape, Qt::Key_Tab,  Qt::Key_Shift,  Qt::Key_Control,
                                Qt::Key_Alt,    Qt::Key_Meta, Qt::Key_unknown};
    constexpr std::array ofTheGame{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Backspace, Qt::Key_P,
                                   Qt::Key_Q,      Qt::Key_M,     Qt::Key_V,         Qt::Key_U,
                                   Qt::Key_Minus,  Qt::Key_Plus,  Qt::Key_Equal};
    const bool paints = binding.holder == Holder::Painter;
    if (std::ranges::count(ofBoth, key) > 0 || (key >= Qt::Key_F1 && key <= Qt::Key_F12) ||
        (!paints && std::ranges::count(ofTheGame, key) > 0)) {
        return false;
    }
    const int old = keyOf(binding.holder, binding.index);
    for (const Binding& other : all()) {
        if ((other.holder == Holder::Painter) == paints && keyOf(other.holder, other.index) == key) {
            m_settings->setValue(settingOfPosition(other.holder, other.index), QKeySequence(old).toString());
        }
    }
    m_settings->setValue(settingOfPosition(binding.holder, binding.index), QKeySequence(key).toString());
    return true;
}

} // namespace chicane
