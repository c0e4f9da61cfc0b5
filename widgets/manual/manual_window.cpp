#include "widgets/manual/manual_window.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScreen>
#include <QShortcut>
#include <QToolButton>

namespace chicane {
namespace {

QString pageOfItem(const QTreeWidgetItem* item) {
    return item == nullptr ? QString() : item->data(0, Qt::UserRole).toString();
}

} // namespace

std::vector<ManualChapter> chaptersOfManual() {
    const QRegularExpression headingOrRow(R"(\n(?:## (.+)|\| \[(.+?)\]\(([\w-]+\.md)\)))");
    std::vector<ManualChapter> chapters;
    for (const auto& match : headingOrRow.globalMatch(textOfManualPage("README.md"))) {
        if (match.hasCaptured(1)) {
            chapters.push_back({match.captured(1)});
        } else if (!chapters.empty()) {
            chapters.back().pages.push_back({match.captured(2), match.captured(3)});
        }
    }
    return chapters;
}

void ManualWindow::open(QWidget& editor, const QString& page) {
    auto* window = editor.findChild<ManualWindow*>();
    if (window == nullptr) {
        window = new ManualWindow(editor);
    }
    window->show();
    window->raise();
    window->activateWindow();
    window->m_search->clear();
    window->m_page->setSource(QUrl(page));
}

ManualWindow::ManualWindow(QWidget& editor)
    : QWidget(&editor, Qt::Window),
      m_search(new QLineEdit(this)),
      m_contents(new QTreeWidget(this)),
      m_page(new ManualPage(this)) {
    setWindowTitle("Chicane Manual");
    resize(QSize(1100, 820).boundedTo(screen()->availableSize()));

    auto* back = new QToolButton(this);
    back->setObjectName("back");
    back->setArrowType(Qt::LeftArrow);
    back->setToolTip("Go back");
    back->setShortcut(QKeySequence::Back);
    back->setEnabled(false);
    connect(back, &QToolButton::clicked, m_page, &QTextBrowser::backward);
    connect(m_page, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);

    m_search->setPlaceholderText("Search the manual");
    m_search->setClearButtonEnabled(true);
    connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::showOnlyMatches);
    connect(m_search, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
    new QShortcut(QKeySequence::Find, this, m_search, [this] { m_search->setFocus(); });
    new QShortcut(QKeySequence::Close, this, this, &QWidget::close);

    listPages();
    connect(m_contents, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (const QString page = pageOfItem(item); !page.isEmpty()) {
            m_page->setSource(QUrl(page));
            m_page->find(m_search->text());
        }
    });
    connect(m_page, &QTextBrowser::sourceChanged, this, &ManualWindow::markPage);

    auto* bar = new QHBoxLayout;
    bar->addWidget(back);
    bar->addWidget(m_search);
    auto* side = new QWidget(this);
    side->setFixedWidth(fontMetrics().averageCharWidth() * 38);
    auto* column = new QVBoxLayout(side);
    column->addLayout(bar);
    column->addWidget(m_contents);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(side);
    row->addWidget(m_page);
}

void ManualWindow::listPages() {
    m_contents->setHeaderHidden(true);
    m_contents->setRootIsDecorated(false);
    m_contents->setItemsExpandable(false);
    m_contents->setIndentation(10);
    m_contents->setStyleSheet("QTreeView { background: transparent; } QTreeView::item { padding: 2px; }");
    QFont bold = font();
    bold.setBold(true);
    for (const auto& [title, pages] : chaptersOfManual()) {
        auto* chapter = new QTreeWidgetItem(m_contents, {title});
        chapter->setFlags(Qt::ItemIsEnabled);
        chapter->setFont(0, bold);
        for (const ManualChapter::Page& page : pages) {
            (new QTreeWidgetItem(chapter, {page.title}))->setData(0, Qt::UserRole, page.name);
        }
    }
    m_contents->expandAll();
}

void ManualWindow::showOnlyMatches() {
    // Hiding the current row makes another current, which must not turn the page.
    const QSignalBlocker quiet(m_contents);
    for (int index = 0; index < m_contents->topLevelItemCount(); ++index) {
        QTreeWidgetItem* chapter = m_contents->topLevelItem(index);
        bool hasMatch = false;
        for (int row = 0; row < chapter->childCount(); ++row) {
            const QString text = textOfManualPage(pageOfItem(chapter->child(row))).simplified();
            const bool matches = text.contains(m_search->text(), Qt::CaseInsensitive);
            chapter->child(row)->setHidden(!matches);
            hasMatch = hasMatch || matches;
        }
        chapter->setHidden(!hasMatch);
    }
    markPage(m_page->source());
}

void ManualWindow::markPage(const QUrl& page) {
    const QSignalBlocker quiet(m_contents);
    m_contents->setCurrentItem(nullptr);
    for (QTreeWidgetItemIterator next(m_contents); *next != nullptr; ++next) {
        if (pageOfItem(*next) == page.path()) {
            m_contents->setCurrentItem(*next);
        }
    }
}

void ManualWindow::findNext() {
    if (m_page->find(m_search->text())) {
        return;
    }
    std::vector<QTreeWidgetItem*> matches;
    for (QTreeWidgetItemIterator next(m_contents, QTreeWidgetItemIterator::NotHidden); *next != nullptr; ++next) {
        if (!pageOfItem(*next).isEmpty()) {
            matches.push_back(*next);
        }
    }
    if (!matches.empty()) {
        const std::size_t after = std::ranges::find(matches, m_contents->currentItem()) - matches.begin() + 1;
        m_page->setSource(QUrl(pageOfItem(matches[after < matches.size() ? after : 0])));
        m_page->moveCursor(QTextCursor::Start);
        m_page->find(m_search->text());
    }
}

} // namespace chicane
