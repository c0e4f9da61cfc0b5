#pragma once

#include "widgets/tools/tool_box.h"

#include <QStatusBar>
#include <QTimer>

class QLabel;

namespace chicane {

/// What the mouse and keys do just now, where the pointer is, and for a while why an edit was refused.
class StatusLine final : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(Document& document, ToolBox& tools);

    void showRefusal(const QString& reason);
    void setPlaying(bool playing);

private:
    void dropRefusal();
    void refresh();

    ToolBox& m_tools;
    QLabel* m_hint;
    QLabel* m_place;
    QTimer m_refusalTimer;
    bool m_playing = false;
};

} // namespace chicane
