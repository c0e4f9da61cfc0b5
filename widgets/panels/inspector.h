#pragma once

#include "widgets/panels/inspector_fields.h"

#include <QScrollArea>

namespace chicane {

/// Shows the fields of what is selected, and follows it while it is dragged.
class Inspector final : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Document& document);

    QSize sizeHint() const override { return {268, 330}; }

Q_SIGNALS:
    /// Enter was pressed in a field, so the keyboard can go back to the views.
    void typingDone();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    void rebuild();
    QWidget* makeControl(std::size_t row);
    void showValue(std::size_t row);

    template <typename Control, typename... Value>
    void submit(std::size_t row, const QWidget* source, const Value&... value);

    Document& m_document;
    Fields m_fields;
    std::vector<QWidget*> m_controls;
};

} // namespace chicane
