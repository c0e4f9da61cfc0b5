#pragma once

#include "widgets/tools/tool.h"

namespace chicane {

class ForceFieldTool final : public Tool {
public:
    explicit ForceFieldTool(Document& document)
        : Tool(document, {"force-field", "Force Field", Qt::Key_G, Category::ForceField, "Field"}) {}

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
    bool wantsGizmo() const override { return true; }

private:
    /// The field that a click here places: like the selected one, if there is one.
    ForceField fieldFor(const Pointer& pointer) const;
};

class TeleporterTool final : public Tool {
public:
    explicit TeleporterTool(Document& document)
        : Tool(document, {"teleporter", "Teleporter", Qt::Key_H, Category::Teleporter, "Teleport"}) {}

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

class PropTool final : public Tool {
public:
    explicit PropTool(Document& document) : Tool(document, {"prop", "Prop", Qt::Key_K, Category::Prop}) {}

    /// Null if the track's sets have no props.
    const PropKind* model() const;
    PropBody body() const;
    /// What rolls starts out loose, and all else solid.
    void setModel(const TileRef& model);
    void setBody(PropBody body) { m_body = body; }

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
    bool wantsGizmo() const override { return true; }

private:
    TileRef m_model;
    std::optional<PropBody> m_body;
};

} // namespace chicane
