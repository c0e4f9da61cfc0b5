#pragma once

#include "widgets/inspector/field_form.h"

namespace chicane {

/// Shows the fields of what is selected, and follows it while it is dragged.
class Inspector final : public FieldForm {
    Q_OBJECT

public:
    explicit Inspector(Document& document);

    QSize sizeHint() const override { return {268, 330}; }

    /// Shows an entry of a tile set for as long as no object is selected.
    void showArt(const std::optional<ArtRef>& art);

private:
    Fields fieldsFor(const Document& document) const;

    std::optional<ArtRef> m_art;
};

} // namespace chicane
