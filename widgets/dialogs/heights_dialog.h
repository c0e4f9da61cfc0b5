#pragma once

#include "core/edits/terrain/height_map.h"
#include "widgets/dialogs/land_dialog.h"

class QDoubleSpinBox;
class QSpinBox;

namespace chicane {

/// Imports real heights. A picture of the whole file shows the map's part of it, which a drag moves.
class HeightsDialog final : public LandDialog {
    Q_OBJECT

public:
    HeightsDialog(const Document& document, QString path, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Maker maker() const override;
    MapSize mapSize() const override;

    void load();
    HeightPlacing placing() const;
    /// In the file's samples.
    Vec2 mapExtent() const;
    void paintOverview();

    QString m_path;
    Result<std::shared_ptr<const HeightMap>> m_map;
    QImage m_relief;
    Vec2 m_middle{0}; ///< Of the map, in the file's samples.
    QLabel* m_overview;
    QComboBox* m_encoding;
    QSpinBox* m_cells;
    QDoubleSpinBox* m_spacing;
    QDoubleSpinBox* m_relativeHeight;
    QCheckBox* m_paints;
};

} // namespace chicane
