#pragma once

#include "widgets/gestures/tool.h"

namespace chicane {

class TeleporterTool final : public Tool {
public:
    explicit TeleporterTool(Document& document) : Tool(document, ToolLook::of(Teleporter::about)) {}

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
    void finish() override;
    bool deleteLast() override { return std::exchange(m_entrance, std::nullopt).has_value(); }
    bool wantsGizmo() const override { return !m_entrance; }

private:
    class GateGesture;

    std::optional<Teleporter::Gate> m_entrance; ///< Until it has an exit, and is in the track.
};

} // namespace chicane
