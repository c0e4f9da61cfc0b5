#pragma once

#include "widgets/dialogs/land_dialog.h"

class QSpinBox;

namespace chicane {

/// Generates hills, mountains and the like.
class LandscapeDialog final : public LandDialog {
    Q_OBJECT

public:
    LandscapeDialog(const Document& document, QWidget* parent);

private:
    Maker maker() const override;

    QComboBox* m_style;
    QSpinBox* m_seed;
};

} // namespace chicane
