#pragma once

#include "widgets/shell/command_set.h"

#include <QTreeWidget>

class QLineEdit;

namespace chicane {

/// The commands and their keys, narrowed to those that hold every word of a search field. The arrow keys move through
/// it from that field.
class CommandList final : public QTreeWidget {
    Q_OBJECT

public:
    enum class Shows : std::uint8_t { All, OnlyEnabled };

    CommandList(const CommandSet& commands, QLineEdit& search, Shows shows);

    /// Null if none matches.
    const CommandSet::Command* current() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void showKeys();
    void narrow(const QString& search);

    const CommandSet& m_commands;
    Shows m_shows;
};

} // namespace chicane
