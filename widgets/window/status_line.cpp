#include "widgets/window/status_line.h"

#include <QLabel>

namespace chicane {

StatusLine::StatusLine(Document& document, ToolBox& tools) : m_tools(tools), m_hint(new QLabel), m_place(new QLabel) {
    constexpr int refusalMilliseconds = 6000;
    setSizeGripEnabled(false);
    m_hint->setObjectName("hint");
    m_hint->setTextFormat(Qt::PlainText);
    m_hint->setIndent(6);
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_place->setIndent(6);
    addWidget(m_hint, 1);
    addPermanentWidget(m_place);

    m_refusalTimer.setSingleShot(true);
    m_refusalTimer.setInterval(refusalMilliseconds);
    connect(&m_refusalTimer, &QTimer::timeout, this, &StatusLine::dropRefusal);
    connect(&document, &Document::trackChanged, this, &StatusLine::dropRefusal);
    connect(&tools, &ToolBox::currentChanged, this, &StatusLine::dropRefusal);
    connect(&document, &Document::refused, this, &StatusLine::showRefusal);
    connect(&tools, &ToolBox::changed, this, &StatusLine::refresh);
    refresh();
}

void StatusLine::showRefusal(const QString& reason) {
    QPalette alarmed = palette();
    alarmed.setColor(QPalette::WindowText, QColor(255, 130, 130));
    m_hint->setPalette(alarmed);
    m_hint->setText(reason);
    m_refusalTimer.start();
}

void StatusLine::setPlaying(bool playing) {
    m_playing = playing;
    dropRefusal();
}

void StatusLine::dropRefusal() {
    m_refusalTimer.stop();
    m_hint->setPalette(palette());
    refresh();
}

void StatusLine::refresh() {
    if (!m_refusalTimer.isActive()) {
        m_hint->setText(m_playing ? "Arrows or WASD drive, Space is the handbrake, R respawns, Backspace restarts. Esc "
                                    "returns to the editor."
                                  : m_tools.current().hint());
    }
    const std::optional<Pointer>& pointer = m_tools.pointer();
    const Cell cell = pointer ? Cell::under(pointer->ground) : Cell{};
    m_place->setText(pointer && !m_playing ? QString("Cell %1, %2").arg(cell.x).arg(cell.z) : "");
}

} // namespace chicane
