#include "widgets/panels/object_palette.h"

#include "core/model/typed_values.h"
#include "widgets/shell/art_pictures.h"
#include "widgets/shell/command_set.h"

#include <QAction>
#include <QBoxLayout>
#include <QListWidget>
#include <QToolButton>

namespace chicane {

ObjectPalette::ObjectPalette(Document& document, ToolBox& tools)
    : m_document(document), m_tools(tools), m_list(new QListWidget) {
    m_list->setObjectName("objectPalette");
    m_list->setViewMode(QListView::IconMode);
    m_list->setMovement(QListView::Static);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setIconSize({34, 34});
    m_list->setGridSize({84, 60});
    // The keys stay with the views, where they work the tools.
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setStyleSheet("QListWidget { font-size: 10px; }");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(m_list, 1);
    connect(m_list, &QListWidget::itemClicked, this,
            [this](const QListWidgetItem* item) { m_tools.placeType(item->text().toStdString()); });
    connect(&document, &Document::trackChanged, this, &ObjectPalette::refresh);
    connect(&tools, &ToolBox::currentChanged, this, &ObjectPalette::refresh);
    refresh();
}

void ObjectPalette::addButtons(const CommandSet& commands) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(4, 0, 4, 2);
    for (const QString id : {"newType", "editTypes"}) {
        auto* button = new QToolButton;
        button->setObjectName(id + "Button");
        button->setDefaultAction(commands.action(id));
        button->setFocusPolicy(Qt::NoFocus);
        row->addWidget(button);
    }
    row->addStretch();
    static_cast<QVBoxLayout*>(layout())->addLayout(row);
    connect(m_list, &QListWidget::itemDoubleClicked, commands.action("editTypes"), &QAction::trigger);
}

void ObjectPalette::refresh() {
    if (std::exchange(m_types, m_document.baked().types) != m_document.baked().types) {
        m_list->clear();
        for (const KnownType* type : inPaletteOrder(*m_types)) {
            auto* item = new QListWidgetItem(thumbnailOf(*type, m_document.assets()), textOf(type->name), m_list);
            item->setToolTip(literalTip(textOf(fmt::format("{}: a {}, with the effect \"{}\"", type->name,
                                                           nameOf(type->shape), nameOf(type->effect)))));
            item->setSizeHint(m_list->gridSize() - QSize{1, 2});
        }
    }
    const QString inHand = textOf(m_tools.typeInHand());
    for (int row = 0; row < m_list->count(); ++row) {
        m_list->item(row)->setSelected(m_list->item(row)->text() == inHand);
    }
}

} // namespace chicane
