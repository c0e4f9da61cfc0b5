#pragma once

#include "widgets/painter/paint_settings.h"

#include "widgets/shell/key_bindings.h"
#include <QWidget>

class QAbstractButton;
class QFormLayout;
class QListWidget;

namespace chicane {

/// The tile painter's brush: its tool, colour, height and symmetry, and whether it works from above or on a slice.
class PaintControls final : public QWidget {
    Q_OBJECT

public:
    PaintControls(PaintSettings& settings, KeyBindings keys);

    /// Puts the model's colours in the palette, after the usual ones.
    void showColoursOf(const VoxelModel& model);
    void take(Colour colour, int height);
    /// Takes up the tool that has the key, if one does.
    void pressKey(const QKeyEvent& event);

Q_SIGNALS:
    void changed();

private:
    void addTools(QFormLayout& form);
    void addPresets(QFormLayout& form);
    void addColour(QFormLayout& form);
    void addSlice(QFormLayout& form);
    QWidget* numberBox(const QString& name, int least, int most, int& value);
    QWidget* tickBox(const QString& label, bool& value, const std::function<bool()>& applies = {});
    void chooseColour();
    void refresh();

    KeyBindings m_keys;
    PaintSettings& m_settings;
    QListWidget* m_palette;
    std::vector<Colour> m_colours;
    int m_slice = 0;
    bool m_isSlicing = false;
    std::vector<std::function<void()>> m_showers; ///< Each makes one control show the settings.
};

} // namespace chicane
