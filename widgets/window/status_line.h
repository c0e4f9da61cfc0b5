#pragma once

#include "widgets/shell/command_set.h"
#include "widgets/tools/tool_box.h"

#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;

namespace chicane {

/// What the mouse and keys do just now, where the pointer is, and for a while why an edit was refused.
class StatusLine final : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(Document& document, ToolBox& tools, const CommandSet& commands);

    void showRefusal(const QString& reason);
    void setPlaying(bool playing);

private:
    void dropRefusal();
    void refresh();

    void showChecking();

    Document& m_document;
    ToolBox& m_tools;
    const CommandSet& m_commands;
    QProgressBar* m_checking;
    QTimer m_checkingTimer;
    QLabel* m_hint;
    QLabel* m_place;
    QTimer m_refusalTimer;
    bool m_playing = false;
};

} // namespace chicane
