#pragma once

#include "widgets/dialogs/catalogue_dialog.h"

namespace chicane {

/// The editor of road styles.
class StyleDialog final : public CatalogueDialog {
    Q_OBJECT

public:
    StyleDialog(Document& document, QWidget* parent);

private:
    const KnownStyle& current() const { return document().baked().styles->at(currentName()); }
    Result<Change> changeTo(const RoadStyle& style) const;

    std::vector<std::string> names() const override;
    QIcon iconOf(const std::string& name) const override;
    QStringList partLabels() const override;
    Fields entryFields() const override;
    Fields partFields(std::size_t part) const override;
    bool isBuiltIn() const override { return current().home == TypeHome::BuiltIn; }
    QString uses() const override;
    Result<Change> addition(bool isCopy) const override;
    Result<Change> deletion() const override;
    QString lossOnDeletion() const override;
    Result<Change> additionOfPart() const override;
    Result<Change> removalOfPart(std::size_t part) const override;
};

} // namespace chicane
