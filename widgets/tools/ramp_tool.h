#pragma once

#include "widgets/tools/tool.h"

namespace chicane {

class RampTool final : public Tool {
public:
    explicit RampTool(Document& document) : Tool(document, {"ramp", "Ramp", Qt::Key_J, Category::Ramp}) {}

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;

private:
    const Ramp* selectedIn(const Track& track) const;
    /// The ramp that a click here places: it faces along the route nearby.
    Ramp rampFor(const Pointer& pointer) const;
    std::unique_ptr<Gesture> change(const QString& name, const Ramp& ramp,
                                    std::function<void(Ramp&, const Pointer&)> reshape) const;
};

} // namespace chicane
