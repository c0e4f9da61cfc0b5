#pragma once

#include "widgets/shell/key_bindings.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace chicane {

/// A button for each key that drives or paints. One that is clicked takes the next key that is pressed.
class PositionKeys final : public QWidget {
public:
    explicit PositionKeys(KeyBindings bindings);

    void reset();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showKeys();

    KeyBindings m_bindings;
    std::vector<QPushButton*> m_buttons; ///< In the order of all the bindings.
    QLabel* m_outcome;
};

} // namespace chicane
