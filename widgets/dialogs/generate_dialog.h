#pragma once

#include "core/baking/bake.h"
#include "core/edits/tiles/generator.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QSlider;
class QSpinBox;

namespace chicane {

/// The generator's settings, beside a plan of the track that they give.
class GenerateDialog final : public QDialog {
    Q_OBJECT

public:
    /// The assets must be those of a new track.
    GenerateDialog(std::shared_ptr<const Assets> assets, QWidget* parent);

    const Track& track() const { return m_track; }

private:
    QLayout* makeForm();
    void regenerate();

    std::shared_ptr<const Assets> m_assets;
    Track m_track;
    QSpinBox* m_seed;
    QComboBox* m_style;
    QComboBox* m_mode;
    QSpinBox* m_length;
    QSlider* m_curviness;
    QSpinBox* m_jumps;
    QLabel* m_preview;
    QLabel* m_summary;
};

} // namespace chicane
