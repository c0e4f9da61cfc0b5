#include "widgets/panels/outliner.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QMouseEvent>
#include <QScrollBar>

namespace chicane {

Outliner::Outliner(Document& document, ToolBox& tools)
    : m_document(document), m_tools(tools), m_model(new OutlineModel(document)) {
    constexpr int iconColumnPixels = 26;
    setObjectName("outliner");
    m_model->setParent(this);
    setModel(m_model);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(16);
    setIconSize({17, 17});
    setSelectionMode(ExtendedSelection);
    setFocusPolicy(Qt::NoFocus);
    setStyleSheet("QTreeView::item { height: 22px; }");
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(iconColumnPixels);
    header()->setDefaultSectionSize(iconColumnPixels);
    header()->setSectionResizeMode(OutlineModel::NameColumn, QHeaderView::Stretch);

    connect(&document, &Document::trackChanged, this, &Outliner::refresh);
    connect(&document, &Document::visibilityChanged, this, &Outliner::refresh);
    connect(&document, &Document::selectionChanged, this, &Outliner::showSelection);
    connect(this, &QTreeView::expanded, this, [this](const QModelIndex& index) {
        if (!m_model->isSearching()) {
            m_expanded.set(OutlineModel::categoryOf(index), true);
        }
        showSelection();
    });
    connect(this, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { m_expanded.set(OutlineModel::categoryOf(index), false); });
    connect(this, &QTreeView::pressed, this, [this] { m_pressSelects = true; });
    connect(this, &QTreeView::doubleClicked, this, [this](const QModelIndex& index) {
        if (const std::optional<ObjectRef> object = m_model->objectAt(index)) {
            visitObject(m_document.track(), *object,
                        [this](const auto& found) { Q_EMIT placeChosen(found.placement().position); });
        }
    });
}

QWidget* Outliner::withSearch() {
    auto* search = new QLineEdit;
    search->setObjectName("outlinerSearch");
    search->setPlaceholderText("Search names, types and values");
    search->setClearButtonEnabled(true);
    search->setFocusPolicy(Qt::ClickFocus);
    connect(search, &QLineEdit::textChanged, this, [this](const QString& words) {
        m_model->setSearch(words);
        refresh();
    });
    connect(search, &QLineEdit::returnPressed, this, [this] {
        selectAll();
        selectRows();
    });
    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(0, 2, 0, 0);
    column->setSpacing(2);
    column->addWidget(search);
    column->addWidget(this, 1);
    return panel;
}

void Outliner::showEvent(QShowEvent* event) {
    QTreeView::showEvent(event);
    refresh();
}

void Outliner::refresh() {
    if (!isVisible()) {
        return;
    }
    const int scrolled = verticalScrollBar()->value();
    m_model->refresh();
    for (const Category category : allCategories) {
        const QModelIndex row = m_model->index(static_cast<int>(category), 0);
        setRowHidden(row.row(), {}, m_model->isSearching() && m_model->rowCount(row) == 0);
        setExpanded(row, m_expanded.has(category) || m_model->isSearching());
    }
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
    showSelection();
}

void Outliner::showSelection() {
    if (!isVisible()) {
        return;
    }
    QItemSelection rows;
    for (const Category category : allCategories) {
        const QModelIndex parent = m_model->index(static_cast<int>(category), 0);
        const int count = isExpanded(parent) && m_document.selection().hasAny(category) ? m_model->rowCount(parent) : 0;
        const auto isSelected = [&](int row) {
            return row < count && m_document.selection().has(*m_model->objectAt(m_model->index(row, 0, parent)));
        };
        for (int row = 0; row < count; ++row) {
            const int first = row;
            while (isSelected(row)) {
                ++row;
            }
            if (row > first) {
                rows.select(m_model->index(first, 0, parent),
                            m_model->index(row - 1, OutlineModel::ColumnCount - 1, parent));
            }
        }
    }
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
}

bool Outliner::isToggle(const QModelIndex& index) const {
    return index.isValid() && index.column() != OutlineModel::NameColumn && !m_model->objectAt(index);
}

void Outliner::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->position().toPoint());
    if (!isToggle(index)) {
        QTreeView::mousePressEvent(event);
        return;
    }
    Visibility visibility = m_document.visibility();
    CategorySet& flags = index.column() == OutlineModel::ShownColumn ? visibility.hidden : visibility.locked;
    flags.set(OutlineModel::categoryOf(index), !flags.has(OutlineModel::categoryOf(index)));
    m_document.setVisibility(visibility);
}

void Outliner::mouseReleaseEvent(QMouseEvent* event) {
    QTreeView::mouseReleaseEvent(event);
    if (std::exchange(m_pressSelects, false)) {
        selectRows();
    }
}

void Outliner::selectRows() {
    Selection chosen;
    CategorySet leftOut;
    for (const Category category : allCategories) {
        const QModelIndex row = m_model->index(static_cast<int>(category), 0);
        const bool isWhole = selectionModel()->isSelected(row);
        leftOut.set(category, !isWhole || m_model->isSearching());
        for (int found = 0; isWhole && m_model->isSearching() && found < m_model->rowCount(row); ++found) {
            chosen.objects.insert(m_model->objectAt(m_model->index(found, 0, row)).value_or(ObjectRef{}));
        }
    }
    for (const QModelIndex& index : selectionModel()->selectedRows()) {
        if (const std::optional<ObjectRef> object = m_model->objectAt(index)) {
            chosen.objects.insert(*object);
        }
    }
    m_tools.reveal(united(chosen, selectionOfAll(m_document.track(), leftOut)));
    showSelection();
}

} // namespace chicane
