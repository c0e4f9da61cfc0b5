#pragma once

#include "core/edits/objects/row.h"
#include "widgets/tools/place_tool.h"

namespace chicane {

/// What a drag with the object tool lays its objects along.
enum class Laying : std::uint8_t { One, RacingLine, RoadMiddle, Chain, Straight };

/// Places objects of a designer's types, one at a time or in rows, and links them.
class ObjectTool final : public PlaceTool<PlacedObject> {
public:
    using PlaceTool::PlaceTool;

    /// Never null, since some are built in.
    const KnownType* type() const;
    void setType(const std::string& name) { m_type = name; }

    Laying laying = Laying::One;
    RowSpec row;

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;

protected:
    PlacedObject draftFor(const Pointer& pointer) const override;

private:
    /// Nothing for a straight row, which has none until it is dragged.
    Result<std::optional<Guide>> guideFor(const Pointer& pointer) const;

    std::string m_type = "pickup";
};

} // namespace chicane
