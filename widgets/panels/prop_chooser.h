#pragma once

#include "widgets/tools/tool_box.h"

#include <QWidget>

class QComboBox;

namespace chicane {

/// Which prop the prop tool places, and whether cars meet it.
class PropChooser final : public QWidget {
    Q_OBJECT

public:
    PropChooser(Document& document, ToolBox& tools);

private:
    void refresh();

    Document& m_document;
    PropTool& m_tool;
    QComboBox* m_models;
    QComboBox* m_bodies;
    std::shared_ptr<const Assets> m_assets; ///< Those that the list was filled from.
};

} // namespace chicane
