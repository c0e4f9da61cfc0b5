#pragma once

#include "widgets/keys/command_list.h"

#include <QDialog>

namespace chicane {

/// Finds a command by a few letters of its name.
class CommandSearch final : public QDialog {
    Q_OBJECT

public:
    CommandSearch(const CommandSet& commands, QWidget* parent);

    /// Once it has been accepted.
    QAction* chosen() const { return m_list->current()->action; }

private:
    CommandList* m_list;
};

} // namespace chicane
