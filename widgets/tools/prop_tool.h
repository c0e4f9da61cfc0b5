#pragma once

#include "widgets/tools/place_tool.h"

namespace chicane {

class PropTool final : public PlaceTool<Prop> {
public:
    using PlaceTool::PlaceTool;

    /// Null if the track's sets have no props.
    const PropKind* model() const;
    PropBody body() const;
    /// What rolls starts out loose, and all else solid.
    void setModel(const TileRef& model);
    void setBody(PropBody body) { m_body = body; }

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;

protected:
    Prop draftFor(const Pointer& pointer) const override;

private:
    TileRef m_model;
    std::optional<PropBody> m_body;
};

} // namespace chicane
