#pragma once

#include "widgets/gestures/tool.h"

namespace chicane {

/// The 3D view's handles on the selection: three arrows that move it and a ring that turns it. A point of a chain has
/// an arrow on its velocity that tilts that, and an object that can pitch and roll has a ring for each. It keeps its
/// size on screen.
class Gizmo {
public:
    enum class Part : std::uint8_t { East, Up, South, Turn, Tilt, Pitch, Roll };

    /// Nothing if nothing is selected.
    static std::optional<Gizmo> of(const Track& track, const Selection& selection, const Eye& eye);

    /// The line along which a part is drawn and can be taken hold of. Empty for one that it lacks.
    std::vector<Vec3> lineOf(Part part) const;
    std::optional<Part> partUnder(const Pointer& pointer) const;
    void mark(Overlay& overlay, std::optional<Part> lit) const;
    std::unique_ptr<Gesture> press(const Document& document, Part part, const Pointer& pointer) const;

private:
    Gizmo(const Vec3& centre, const std::optional<Vec3>& tip, const Eye& eye)
        : m_centre(centre), m_tip(tip), m_eye(eye) {}

    /// The ring lies in this frame's x and z, and a positive angle turns its z towards its x.
    Placement frameOf(Part ring) const;

    Vec3 m_centre;
    std::optional<Vec3> m_tip;                 ///< Of the velocity's handle.
    std::optional<Placement::Angles> m_angles; ///< Of the one selected object, if it can pitch and roll.
    Eye m_eye;
    std::optional<Box> m_spared; ///< The one object that it is on, which it must not hide.
};

} // namespace chicane
