#pragma once

#include "widgets/keys/command_list.h"

#include "widgets/shell/key_bindings.h"
#include <QDialog>

class QKeySequenceEdit;
class QLabel;

namespace chicane {

/// Lists every command with its keys, and changes them at once.
class KeysDialog final : public QDialog {
    Q_OBJECT

public:
    KeysDialog(CommandSet& commands, KeyBindings bindings, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void takeKey();
    void rebind(const QList<QKeySequence>& keys);

    CommandSet& m_commands;
    QLineEdit* m_search;
    CommandList* m_list;
    QKeySequenceEdit* m_key;
    QLabel* m_outcome;
};

} // namespace chicane
