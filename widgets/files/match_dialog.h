#pragma once

#include "formats/tiled/tile_matches.h"

#include <QDialog>

class QListWidget;

namespace chicane {

/// Shows each tile of a foreign map beside the one that it will become, and changes `matches` as the designer chooses.
class MatchDialog final : public QDialog {
    Q_OBJECT

public:
    MatchDialog(std::vector<ForeignTile> tiles, const Assets& assets, TileMatches& matches, QWidget* parent);

private:
    void showMatch(int row);
    void change(const std::function<void(const ForeignTile&, TileMatch&)>& edit);

    std::vector<ForeignTile> m_tiles;
    const Assets& m_assets;
    TileMatches& m_matches;
    std::vector<const TileKind*> m_kinds{nullptr}; ///< Beside the list of ours, which begins with bare ground.
    QListWidget* m_theirs;
    QListWidget* m_ours;
};

} // namespace chicane
