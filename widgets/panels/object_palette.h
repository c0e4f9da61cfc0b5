#pragma once

#include "widgets/tools/tool_box.h"

#include <QWidget>

class QLineEdit;
class QListWidget;

namespace chicane {

class CommandSet;

/// Pictures of the types and props that the track can use. A click takes up the tool that places one.
class ObjectPalette final : public QWidget {
    Q_OBJECT

public:
    ObjectPalette(Document& document, ToolBox& tools);

    /// Once the commands exist.
    void addButtons(const CommandSet& commands);

Q_SIGNALS:
    /// The keyboard is wanted back in the views.
    void taken();

private:
    void refill();
    void filter();
    void showInHand();
    void take(int row);

    Document& m_document;
    ToolBox& m_tools;
    QListWidget* m_list;
    QLineEdit* m_search;
    // Those that the list was filled from. The props come last.
    std::shared_ptr<const KnownTypes> m_types;
    std::shared_ptr<const Assets> m_assets;
    int m_firstProp = 0;
};

} // namespace chicane
