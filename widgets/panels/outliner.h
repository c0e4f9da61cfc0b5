#pragma once

#include "widgets/panels/outline_model.h"
#include "widgets/tools/tool_box.h"

#include <QTreeView>

namespace chicane {

/// Lists the objects by kind, and hides and locks each kind. Its selection is the document's.
class Outliner final : public QTreeView {
    Q_OBJECT

public:
    Outliner(Document& document, ToolBox& tools);

    QSize sizeHint() const override { return {272, 200}; }

    /// A panel that holds this under its search box.
    QWidget* withSearch();

Q_SIGNALS:
    void placeChosen(const chicane::Vec3& position);

protected:
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void refresh();
    void showSelection();
    void selectRows();
    bool isToggle(const QModelIndex& index) const;

    Document& m_document;
    ToolBox& m_tools;
    OutlineModel* m_model;
    CategorySet m_expanded;
    bool m_pressSelects = false;
};

} // namespace chicane
