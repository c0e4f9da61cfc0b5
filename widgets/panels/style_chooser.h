#pragma once

#include "widgets/tools/tool_box.h"

#include <QComboBox>

namespace chicane {

/// The style of the selected arc roads, and of those that are drawn next.
class StyleChooser final : public QComboBox {
    Q_OBJECT

public:
    StyleChooser(Document& document, ToolBox& tools);

private:
    void refresh();

    Document& m_document;
    ChainTool<ArcRoad>& m_tool;
    std::shared_ptr<const KnownStyles> m_listed;
};

} // namespace chicane
