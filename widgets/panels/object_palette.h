#pragma once

#include "widgets/tools/tool_box.h"

#include <QWidget>

class QListWidget;

namespace chicane {

class CommandSet;

/// The types that the track can use. A click takes up the tool that places one.
class ObjectPalette final : public QWidget {
    Q_OBJECT

public:
    ObjectPalette(Document& document, ToolBox& tools);

    /// Once the commands exist.
    void addButtons(const CommandSet& commands);

private:
    void refresh();

    Document& m_document;
    ToolBox& m_tools;
    QListWidget* m_list;
    std::shared_ptr<const KnownTypes> m_types; ///< Those that the list was filled from.
};

} // namespace chicane
