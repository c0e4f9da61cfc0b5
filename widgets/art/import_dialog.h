#pragma once

#include "core/edits/kits/kit.h"

#include <QDialog>

class QDoubleSpinBox;
class QLabel;
class QListWidget;

namespace chicane {

class PiecePanel;

/// Shows every piece of a kit with what was found, and changes the kit as the designer corrects that.
class ImportDialog final : public QDialog {
    Q_OBJECT

public:
    /// With a `setPath`, it offers to save a new set there.
    ImportDialog(Kit& kit, QString setPath, QWidget* parent);

    const QString& setPath() const { return m_setPath; }

private:
    QLayout* gridRow();
    QLayout* pathRow();
    void sortAgain();
    void refill();
    void showPieces();
    void changeSelected(const std::function<void(KitPiece&)>& change);

    Kit& m_kit;
    QString m_setPath;
    std::vector<std::size_t> m_order; ///< The piece in each row: roads first.
    std::vector<double> m_weights;
    QListWidget* m_list;
    PiecePanel* m_panel;
    QLabel* m_summary;
    QDoubleSpinBox* m_cellWidth;
    QPushButton* m_add = nullptr;
};

} // namespace chicane
