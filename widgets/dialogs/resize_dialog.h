#pragma once

#include "core/edits/map_edits.h"

#include <QDialog>

class QButtonGroup;
class QLabel;
class QSpinBox;

namespace chicane {

/// Chooses a new size and the anchor, and says what would be lost.
class ResizeDialog final : public QDialog {
    Q_OBJECT

public:
    ResizeDialog(Track track, QWidget* parent);

    MapSize mapSize() const;
    MapAnchor anchor() const;

private:
    QLayout* makeAnchors();
    void showLoss();

    Track m_track;
    QSpinBox* m_columns;
    QSpinBox* m_rows;
    QButtonGroup* m_anchors;
    QLabel* m_loss;
};

} // namespace chicane
