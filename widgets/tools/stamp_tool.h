#pragma once

#include "core/edits/objects/stamp.h"
#include "widgets/gestures/tool.h"

namespace chicane {

/// Carries a pasted selection or a stamp under the pointer, until a click puts it down.
class StampTool final : public Tool {
public:
    enum class Use : std::uint8_t { Once, Repeatedly };

    /// `onDone` is called when the tool has nothing more to put down.
    StampTool(Document& document, std::function<void()> onDone)
        : Tool(document, {"stamp", "Stamp", Qt::Key_unknown}), m_onDone(std::move(onDone)) {}

    void carry(Stamp stamp, Use use);

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
    std::optional<Edited> preview(const Pointer& hover) override;
    void finish() override { m_onDone(); }
    bool reorient(Reorientation reorientation) override;
    bool deleteLast() override;

private:
    class PlaceGesture;

    Vec3 offsetFor(const Pointer& pointer) const;
    const Result<Edited>& pastedAt(const Pointer& pointer);

    std::function<void()> m_onDone;
    Stamp m_stamp;
    Box m_bounds;
    int m_lowestLevel = 0; ///< Of its tiles. That one goes on the level that is being worked on.
    Use m_use = Use::Once;
    /// The last paste and what it was made from, since a large one is too slow to repeat for each pixel.
    Result<Edited> m_pasted;
    std::optional<Vec3> m_pastedOffset;
    Track m_pastedInto;
};

} // namespace chicane
