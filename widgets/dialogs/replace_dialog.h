#pragma once

#include "widgets/document/document.h"
#include "widgets/gestures/brush.h"

#include <QDialog>

class QCheckBox;
class QComboBox;

namespace chicane {

/// Chooses one of the track's tiles, missing ones included, and another to put in its place.
class ReplaceDialog final : public QDialog {
    Q_OBJECT

public:
    struct Choice {
        TileRef from;
        TileRef to;
        std::vector<Cell> cells; ///< Empty for everywhere.
    };

    ReplaceDialog(const Document& document, const Brush& brush, QWidget* parent);

    Choice choice() const;

private:
    std::vector<Cell> m_selected;
    std::vector<TileRef> m_used;
    std::vector<TileRef> m_available;
    QComboBox* m_from;
    QComboBox* m_to;
    QCheckBox* m_inSelection;
};

} // namespace chicane
