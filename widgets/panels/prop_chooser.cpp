#include "widgets/panels/prop_chooser.h"

#include "widgets/document/wording.h"
#include "widgets/shell/art_pictures.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QHBoxLayout>

namespace chicane {
PropChooser::PropChooser(Document& document, ToolBox& tools)
    : m_document(document), m_tool(tools.propTool()), m_models(new QComboBox), m_bodies(new QComboBox) {
    m_models->setObjectName("propModel");
    m_models->setIconSize({20, 20});
    m_models->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_bodies->setObjectName("propBody");
    m_bodies->addItems(labelsOf<PropBody>());
    m_bodies->setToolTip("Cars pass through scenery, stop at a solid, and knock a loose prop about");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 0, 8, 0);
    for (QComboBox* list : {m_models, m_bodies}) {
        // The keys stay with the views, where they work the tools.
        list->setFocusPolicy(Qt::NoFocus);
        row->addWidget(list);
    }
    connect(m_models, &QComboBox::activated, this, [this](int index) {
        m_tool.setModel(m_assets->allProps()[index]->ref);
        refresh();
    });
    connect(m_bodies, &QComboBox::activated, this, [this](int index) { m_tool.setBody(static_cast<PropBody>(index)); });
    connect(&document, &Document::trackChanged, this, &PropChooser::refresh);
    refresh();
}

void PropChooser::refresh() {
    const std::vector<const PropKind*> kinds = m_document.assets().allProps();
    if (std::exchange(m_assets, m_document.baked().assets) != m_document.baked().assets) {
        m_models->clear();
        for (const PropKind* kind : kinds) {
            m_models->addItem(thumbnailOf(*kind->mesh), textOf(kind->label));
        }
    }
    m_models->setCurrentIndex(static_cast<int>(std::ranges::find(kinds, m_tool.model()) - kinds.begin()));
    m_bodies->setCurrentIndex(static_cast<int>(m_tool.body()));
}

} // namespace chicane
