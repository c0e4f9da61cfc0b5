#include "widgets/panels/object_palette.h"

#include "core/model/typed_values.h"
#include "widgets/shell/art_pictures.h"
#include "widgets/shell/command_set.h"

#include <QAction>
#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QToolButton>

namespace chicane {

ObjectPalette::ObjectPalette(Document& document, ToolBox& tools)
    : m_document(document), m_tools(tools), m_list(new QListWidget), m_search(new QLineEdit) {
    m_search->setObjectName("objectSearch");
    m_search->setPlaceholderText("Search objects and props");
    m_search->setClearButtonEnabled(true);
    m_list->setObjectName("objectPalette");
    m_list->setViewMode(QListView::IconMode);
    m_list->setMovement(QListView::Static);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setIconSize({40, 40});
    m_list->setGridSize({84, 64});
    // The keys stay with the views, where they work the tools.
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setStyleSheet("QListWidget { font-size: 10px; }");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(m_search);
    column->addWidget(m_list, 1);
    connect(m_list, &QListWidget::clicked, this, [this](const QModelIndex& index) { take(index.row()); });
    connect(m_search, &QLineEdit::textChanged, this, &ObjectPalette::filter);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        for (int row = 0; row < m_list->count(); ++row) {
            if (!m_list->isRowHidden(row)) {
                take(row);
                return;
            }
        }
    });
    connect(&document, &Document::trackChanged, this, &ObjectPalette::refill);
    connect(&tools, &ToolBox::currentChanged, this, &ObjectPalette::showInHand);
    refill();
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
    connect(m_list, &QListWidget::doubleClicked, this,
            [this, edit = commands.action("editTypes")](const QModelIndex& index) {
                if (index.row() < m_firstProp) {
                    edit->trigger();
                }
            });
}

void ObjectPalette::take(int row) {
    if (row < m_firstProp) {
        m_tools.placeType(m_list->item(row)->text().toStdString());
    } else {
        m_tools.propTool().setModel(m_assets->allProps()[row - m_firstProp]->ref);
        m_tools.take("prop");
    }
    showInHand();
    Q_EMIT taken();
}

void ObjectPalette::refill() {
    const Baked& baked = m_document.baked();
    if (m_types == baked.types && m_assets == baked.assets) {
        return;
    }
    m_types = baked.types;
    m_assets = baked.assets;
    m_list->clear();
    const auto add = [this](const QIcon& picture, const std::string& name, const std::string& tip) {
        auto* item = new QListWidgetItem(picture, textOf(name), m_list);
        item->setToolTip(literalTip(textOf(tip)));
        item->setData(Qt::UserRole, textOf(tip));
        item->setSizeHint(m_list->gridSize() - QSize{1, 2});
    };
    for (const KnownType* type : inPaletteOrder(*m_types)) {
        add(thumbnailOf(*type, *m_assets), type->name,
            fmt::format("{}: a {}, with the effect \"{}\"", type->name, nameOf(type->shape), nameOf(type->effect)));
    }
    m_firstProp = m_list->count();
    for (const PropKind* prop : m_assets->allProps()) {
        add(thumbnailOf(*prop->mesh), prop->label, fmt::format("{}: a prop of {}", prop->label, prop->ref.set));
    }
    filter();
    showInHand();
}

void ObjectPalette::filter() {
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    for (int row = 0; row < m_list->count(); ++row) {
        const QString about = m_list->item(row)->data(Qt::UserRole).toString();
        m_list->setRowHidden(row, !std::ranges::all_of(words, [&](const QString& word) {
                                 return about.contains(word, Qt::CaseInsensitive);
                             }));
    }
}

void ObjectPalette::showInHand() {
    const std::vector<const PropKind*> props = m_assets->allProps();
    for (int row = 0; row < m_list->count(); ++row) {
        QListWidgetItem* item = m_list->item(row);
        item->setSelected(row < m_firstProp
                              ? item->text() == textOf(m_tools.typeInHand())
                              : m_tools.isCurrent("prop") && props[row - m_firstProp] == m_tools.propTool().model());
        if (item->isSelected()) {
            m_list->scrollToItem(item);
        }
    }
}

} // namespace chicane
