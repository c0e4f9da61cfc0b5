#include "widgets/window/status_line.h"

#include "widgets/document/wording.h"

#include <QLabel>
#include <QProgressBar>

namespace chicane {

StatusLine::StatusLine(Document& document, ToolBox& tools, const CommandSet& commands)
    : m_document(document),
      m_tools(tools),
      m_commands(commands),
      m_checking(new QProgressBar),
      m_hint(new QLabel),
      m_place(new QLabel) {
    constexpr int newsMilliseconds = 2500;
    constexpr int checkingMilliseconds = 150;
    setSizeGripEnabled(false);
    m_hint->setObjectName("hint");
    m_hint->setTextFormat(Qt::PlainText);
    m_hint->setIndent(6);
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_place->setContentsMargins(6, 0, 6, 0);
    addWidget(m_hint, 1);
    m_checking->setFormat("Checking");
    m_checking->setFixedSize(110, 16);
    addPermanentWidget(m_checking);
    addPermanentWidget(m_place);
    m_checking->hide();
    m_checkingTimer.setInterval(checkingMilliseconds);
    connect(&m_checkingTimer, &QTimer::timeout, this, &StatusLine::showChecking);
    connect(&document, &Document::problemsChanged, &m_checkingTimer, qOverload<>(&QTimer::start));
    connect(&commands, &CommandSet::keysChanged, this, &StatusLine::refresh);

    m_refusalTimer.setSingleShot(true);

    connect(&m_refusalTimer, &QTimer::timeout, this, &StatusLine::dropRefusal);
    connect(&document, &Document::trackChanged, this, &StatusLine::dropRefusal);
    connect(&tools, &ToolBox::currentChanged, this, &StatusLine::dropRefusal);
    connect(&document, &Document::refused, this, &StatusLine::showRefusal);
    connect(&document, &Document::told, this, [this](const QString& news) {
        // After a refusal, nothing has been done.
        if (!m_refusalTimer.isActive()) {
            m_hint->setText(news);
            m_refusalTimer.start(newsMilliseconds);
        }
    });
    connect(&tools, &ToolBox::changed, this, &StatusLine::refresh);
    connect(&document, &Document::shownChanged, this, &StatusLine::refresh);
    refresh();
}

void StatusLine::showRefusal(const QString& reason) {
    QPalette alarmed = palette();
    alarmed.setColor(QPalette::WindowText, QColor(255, 130, 130));
    m_hint->setPalette(alarmed);
    m_hint->setText(m_document.inUnits(reason));
    constexpr int refusalMilliseconds = 6000;
    m_refusalTimer.start(refusalMilliseconds);
}

void StatusLine::showChecking() {
    m_checking->setValue(static_cast<int>(100 * m_document.checkedShare()));
    m_checking->setVisible(m_document.isChecking());
    if (!m_document.isChecking()) {
        m_checkingTimer.stop();
    }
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
        m_hint->setText(m_playing ? "P pauses, Backspace restarts and M mutes. Esc returns to the editor."
                                  : m_document.inUnits(m_commands.withKeys(m_tools.current().hint())));
    }
    const std::optional<Pointer>& pointer = m_tools.pointer();
    const Cell cell = pointer ? pointer->cell() : Cell{};
    const Selection& selection = m_document.shownSelection();
    QStringList facts;
    if (!selection.cells.empty()) {
        facts.push_back(counted(selection.cells.size(), "tile"));
    }
    if (selection.objects.size() > (facts.isEmpty() ? 1 : 0)) {
        facts.push_back(counted(selection.objects.size(), "object"));
    }
    if (pointer) {
        facts.push_back(QString("Cell %1, %2").arg(cell.x).arg(cell.z) +
                        (cell.level > 0 ? QString(", level %1").arg(cell.level) : ""));
    }
    if (const Route& route = *m_document.shown().level.route; !route.empty()) {
        facts.push_back((route.closed ? "Lap length " : "Length ") + m_document.inUnits(lengthText(route.length)));
    }
    m_place->setText(m_playing ? "" : facts.join("  ·  "));
}

} // namespace chicane
