#include "widgets/keys/command_list.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>

namespace chicane {

CommandList::CommandList(const CommandSet& commands, QLineEdit& search, Shows shows)
    : m_commands(commands), m_shows(shows) {
    setObjectName("commands");
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setFocusPolicy(Qt::NoFocus);
    setStyleSheet("QTreeWidget::item { height: 24px; padding: 0 6px; }");
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    for (const CommandSet::Command& command : commands.all()) {
        (new QTreeWidgetItem(this, QStringList{command.title()}))
            ->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    search.setObjectName("search");
    search.setPlaceholderText("Type a part of a command's name");
    search.installEventFilter(this);
    connect(&search, &QLineEdit::textChanged, this, &CommandList::narrow);
    connect(&commands, &CommandSet::keysChanged, this, &CommandList::showKeys);
    showKeys();
    narrow({});
}

const CommandSet::Command* CommandList::current() const {
    return currentItem() == nullptr ? nullptr : &m_commands.all()[indexOfTopLevelItem(currentItem())];
}

void CommandList::showKeys() {
    for (int row = 0; row < topLevelItemCount(); ++row) {
        topLevelItem(row)->setText(
            1, QKeySequence::listToString(m_commands.all()[row].action->shortcuts(), QKeySequence::NativeText));
    }
}

void CommandList::narrow(const QString& search) {
    const QStringList words = search.split(' ', Qt::SkipEmptyParts);
    QTreeWidgetItem* best = nullptr;
    bool bestBeginsSo = false;
    for (int row = 0; row < topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = topLevelItem(row);
        const QAction& action = *m_commands.all()[row].action;
        const QString text = QStringList{item->text(0), item->text(1), action.iconText()}.join(' ');
        const bool matches =
            std::ranges::all_of(words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
        item->setHidden(!matches || (m_shows == Shows::OnlyEnabled && !action.isEnabled()));
        const bool beginsSo = item->text(0).contains("› " + search.simplified(), Qt::CaseInsensitive);
        if (!item->isHidden() && (best == nullptr || (beginsSo && !bestBeginsSo))) {
            best = item;
            bestBeginsSo = beginsSo;
        }
    }
    setCurrentItem(best);
}

bool CommandList::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
        keyPressEvent(static_cast<QKeyEvent*>(event));
        return true;
    }
    return QTreeWidget::eventFilter(watched, event);
}

void CommandList::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (currentItem() == nullptr) {
        QPainter painter(viewport());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(viewport()->rect(), Qt::AlignCenter,
                         m_shows == Shows::All ? "No command has these words"
                                               : "No command that can be used now has these words");
    }
}

} // namespace chicane
