#pragma once

#include "core/edits/roads/tile_stunts.h"
#include "widgets/gestures/tool.h"
#include <variant>

namespace chicane {

/// Puts a loop or another piece into a road. The last one keeps two handles until the road is changed otherwise.
class StuntTool final : public Tool {
public:
    explicit StuntTool(Document& document)
        : Tool(document, {"stunt", "Stunts", Qt::Key_L, Category::ArcRoad, "Stunt", true}) {}

    StuntPiece piece() const { return m_piece; }

    void setPiece(StuntPiece piece) { m_piece = piece; }

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;

    void finish() override { m_last.reset(); }

    bool reorient(Reorientation reorientation) override;

    /// Of the last piece, while it can still be sized.
    std::optional<std::array<Vec3, 2>> grips() const {
        return hasLast() ? std::optional(m_last->placed.grips) : std::nullopt;
    }

private:
    class Sizing;

    struct Made {
        std::variant<StuntSite, TileStraight> site;
        StuntSpec spec;
        PlacedStunt placed;
        TileMap tilesAfter; ///< Once it is in the track.

        /// At the same site.
        Result<Made> as(const StuntSpec& other) const;
    };

    bool hasLast() const;
    std::optional<std::size_t> gripUnder(const Pointer& pointer) const;
    /// What a click here would make.
    Result<Made> madeAt(const Pointer& pointer) const;
    Result<Track> trackWith(const Made& made) const;
    void keep(Made made);

    StuntPiece m_piece = StuntPiece::Loop;
    bool m_goesLeft = false;
    std::optional<Made> m_last;
};

} // namespace chicane
