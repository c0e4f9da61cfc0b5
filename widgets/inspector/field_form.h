#pragma once

#include "widgets/document/document.h"
#include "widgets/inspector/field_controls.h"

#include <QScrollArea>

class QFormLayout;

namespace chicane {

/// Rows of fields, each of whose edits is one step of the history.
class FieldForm : public QScrollArea {
    Q_OBJECT

public:
    FieldForm(Document& document, std::function<Fields()> source);

    /// Asks the source for its fields again.
    void refresh();

Q_SIGNALS:
    /// Enter was pressed in a field, so the keyboard can go back to the views.
    void typingDone();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void rebuild();
    void addRow(QFormLayout& form, std::size_t row);
    void focusNewRow(const Fields& before);
    Submit submitterFor(std::size_t row, const QString& stepName);

    Document& m_document;
    std::function<Fields()> m_source;
    Fields m_fields;
    std::vector<FieldControl> m_controls;
    std::vector<QWidget*> m_resets; ///< Beside the controls; null for a field that has no default.
    int m_generation = 0;           ///< Counts rebuilds, so that a control that is on its way out is ignored.
};

} // namespace chicane
