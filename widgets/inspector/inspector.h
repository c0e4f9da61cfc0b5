#pragma once

#include "widgets/document/document.h"
#include "widgets/inspector/field_controls.h"

#include <QScrollArea>

class QFormLayout;

namespace chicane {

/// Shows the fields of what is selected, and follows it while it is dragged.
class Inspector final : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Document& document);

    QSize sizeHint() const override { return {268, 330}; }

    /// Shows an entry of a tile set for as long as no object is selected.
    void showArt(const std::optional<ArtRef>& art);

Q_SIGNALS:
    /// Enter was pressed in a field, so the keyboard can go back to the views.
    void typingDone();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    void rebuild();
    void addRow(QFormLayout& form, std::size_t row);
    void focusNewRow(const Fields& before);
    Submit submitterFor(std::size_t row, const QString& stepName);

    Document& m_document;
    std::optional<ArtRef> m_art;
    Fields m_fields;
    std::vector<FieldControl> m_controls;
    int m_generation = 0; ///< Counts rebuilds, so that a control that is on its way out is ignored.
};

} // namespace chicane
