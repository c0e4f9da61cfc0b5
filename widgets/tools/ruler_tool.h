#pragma once

#include "widgets/gestures/tool.h"

namespace chicane {

/// Measures a distance, which can then scale the reference picture. It moves that picture too.
class RulerTool final : public Tool {
public:
    explicit RulerTool(Document& document) : Tool(document, {"ruler", "Ruler", Qt::Key_M, {}, {}, true}) {}

    /// The ends of what was last measured.
    const std::optional<std::array<Vec3, 2>>& span() const { return m_span; }

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
    void finish() override { m_span.reset(); }

private:
    std::optional<std::array<Vec3, 2>> m_span;
};

} // namespace chicane
