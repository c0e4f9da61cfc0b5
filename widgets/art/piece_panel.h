#pragma once

#include "core/edits/kits/kit.h"
#include "widgets/shell/picture_label.h"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QSpinBox;

namespace chicane {

enum class PieceUse : std::uint8_t { Road, Feature, Scenery, Prop, Car, LeftOut };

PieceUse useOf(const KitPiece& piece);
QString shortLabelOf(PieceUse use);
QIcon iconOfPiece(const KitPiece& piece, int pixels);

/// One piece of a kit that is being imported: what was found, and the controls that correct it.
class PiecePanel final : public QWidget {
    Q_OBJECT

public:
    using Change = std::function<void(KitPiece&)>;

    /// `submit` makes a change to each selected piece, perhaps on another thread.
    PiecePanel(const Kit& kit, std::function<void(const Change&)> submit);

    void showPiece(const KitPiece& piece, double brushWeight);

private:
    void changeTile(const std::function<void(TileSpec&, const KitPiece&)>& change);
    QWidget* openingsRow();
    QWidget* cellsRow();

    std::function<void(const Change&)> m_submit;
    bool m_isShowing = false;
    PictureLabel* m_picture;
    QLabel* m_note;
    QFormLayout* m_form;
    QComboBox* m_use;
    QComboBox* m_fit;
    QDoubleSpinBox* m_weight;
    std::array<QCheckBox*, 4> m_openings{};
    std::array<QSpinBox*, 2> m_cells{};
};

} // namespace chicane
