#pragma once

#include "core/baking/bake.h"
#include "core/edits/tiles/generator.h"

#include "core/edits/roads/track_styles.h"
#include "widgets/document/units.h"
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
    GenerateDialog(std::shared_ptr<const Assets> assets, TrackStyle style, Units units, QWidget* parent);

    const Track& track() const { return m_track; }
    /// If the track has been left with no road, the style of the one that it had. That is empty for a city.
    const std::optional<std::string>& roadToDraw() const { return m_roadToDraw; }

private:
    QLayout* makeForm();
    void regenerate();
    void startEmpty();

    std::shared_ptr<const Assets> m_assets;
    Units m_units;
    Track m_track;
    std::optional<std::string> m_roadToDraw;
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
