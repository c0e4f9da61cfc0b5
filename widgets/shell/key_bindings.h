#pragma once

#include <QKeyEvent>
#include <QSettings>

namespace chicane {

/// The key that a US keyboard has in the same place, so that WASD is one shape on every layout.
int positionOf(const QKeyEvent& event);

/// The keys that drive and those of the tile painter. They go by position, and are kept in the user's settings.
class KeyBindings {
public:
    /// Each has keys of its own.
    enum class Holder : std::uint8_t { LeftPlayer, RightPlayer, Painter };
    enum Driving : std::uint8_t { Accelerate, Brake, SteerLeft, SteerRight, Handbrake, Respawn, Camera, Horn };

    struct Binding {
        Holder holder;
        int index; ///< A Driving, or one of the painter's tools.
        QString label;
    };

    explicit KeyBindings(QSettings& settings) : m_settings(&settings) {}

    static std::vector<Binding> all();
    int keyOf(Holder holder, int index) const;
    /// "W", or "Space".
    QString nameOf(Holder holder, int index) const;
    /// Whatever had the key takes this one's old key. Returns false if the key has a job that cannot be moved.
    bool bind(const Binding& binding, int key);
    void reset() { m_settings->remove("positions"); }

private:
    QSettings* m_settings;
};

} // namespace chicane
