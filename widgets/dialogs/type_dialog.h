#pragma once

#include "widgets/dialogs/catalogue_dialog.h"

namespace chicane {

/// The editor of object types.
class TypeDialog final : public CatalogueDialog {
    Q_OBJECT

public:
    TypeDialog(Document& document, QWidget* parent);

private:
    const KnownType& current() const { return document().baked().types->at(currentName()); }

    std::vector<std::string> names() const override;
    QIcon iconOf(const std::string& name) const override;
    QStringList partLabels() const override;
    Fields entryFields() const override;
    Fields partFields(std::size_t part) const override;
    bool isBuiltIn() const override { return current().home == TypeHome::BuiltIn; }
    bool canRemovePart(std::size_t part) const override;
    QString uses() const override;
    Result<Change> addition(bool isCopy) const override;
    Result<Change> deletion() const override;
    QString lossOnDeletion() const override;
    Result<Change> additionOfPart() const override;
    Result<Change> removalOfPart(std::size_t part) const override;
};

} // namespace chicane
