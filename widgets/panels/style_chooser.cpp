#include "widgets/panels/style_chooser.h"

#include "core/edits/objects/object_edits.h"
#include "core/edits/roads/style_edits.h"
#include "widgets/inspector/style_fields.h"

namespace chicane {

StyleChooser::StyleChooser(Document& document, ToolBox& tools) : m_document(document), m_tool(tools.arcRoadTool()) {
    setObjectName("roadStyle");
    setToolTip("The style of the selected road, and of those that you draw next");
    setMaximumWidth(130);
    setSizeAdjustPolicy(AdjustToContents);
    // The keys stay with the views, where they work the tools.
    setFocusPolicy(Qt::NoFocus);
    connect(this, &QComboBox::activated, this, [this](int index) {
        const std::string style = storedStyleName(itemText(index).toStdString());
        m_tool.setLike({.style = style});
        const Selection selection = pruned(m_document.selection(), m_document.track());
        if (selection.hasAny(Category::ArcRoad)) {
            m_document.apply("Change Style", changeEach<ArcRoad>(m_document.track(), selection.objects,
                                                                 [&](ArcRoad& road) { road.style = style; }));
        }
    });
    connect(&document, &Document::trackChanged, this, &StyleChooser::refresh);
    connect(&document, &Document::selectionChanged, this, &StyleChooser::refresh);
    connect(&tools, &ToolBox::currentChanged, this, &StyleChooser::refresh);
    refresh();
}

void StyleChooser::refresh() {
    const std::shared_ptr<const KnownStyles>& styles = m_document.baked().styles;
    if (std::exchange(m_listed, styles) != styles) {
        clear();
        for (const auto& [name, style] : *styles) {
            addItem(QPixmap::fromImage(pictureOf(style, {32, 32})), textOf(name));
        }
        if (styles->lacksStyleOf(m_tool.like())) {
            m_tool.setLike({});
        }
    }
    const std::vector<const ArcRoad*> selected = m_document.selection().all<ArcRoad>(m_document.track());
    setCurrentText(textOf(styles->of(selected.empty() ? m_tool.like() : *selected.front()).name));
}

} // namespace chicane
