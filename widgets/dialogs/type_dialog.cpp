#include "widgets/dialogs/type_dialog.h"

#include "widgets/document/wording.h"
#include "widgets/inspector/type_fields.h"
#include "widgets/shell/art_pictures.h"

namespace chicane {

TypeDialog::TypeDialog(Document& document, QWidget* parent)
    : CatalogueDialog(document, {"Type", "Property", "Properties"}, parent) {
    setWindowTitle("Object Types");
}

std::vector<std::string> TypeDialog::names() const {
    std::vector<std::string> all;
    std::ranges::transform(inPaletteOrder(*document().baked().types), std::back_inserter(all), &KnownType::name);
    return all;
}

QIcon TypeDialog::iconOf(const std::string& name) const {
    return thumbnailOf(document().baked().types->at(name), document().assets());
}

QStringList TypeDialog::partLabels() const {
    QStringList labels;
    for (const PropertySpec& property : current().properties) {
        labels.push_back(QString("%1  (%2)").arg(textOf(property.name), textOf(nameOf(property.type))));
    }
    return labels;
}

Fields TypeDialog::entryFields() const {
    return typeFields(document().baked(), current());
}

Fields TypeDialog::partFields(std::size_t part) const {
    return propertySpecFields(document().baked(), current(), part);
}

bool TypeDialog::canRemovePart(std::size_t part) const {
    return part >= propertiesOf(current().effect).size();
}

QString TypeDialog::uses() const {
    return counted(countOfType(document().track(), currentName()), "object") + " of this type";
}

Result<Change> TypeDialog::addition(bool isCopy) const {
    const KnownTypes& types = *document().baked().types;
    TypeSpec type = isCopy ? TypeSpec(current()) : withEffect({{"new-type"}, ObjectIcon::Coin}, ObjectEffect::Pickup);
    type.name = freeName(type.name, [&](const std::string& name) { return types.contains(name); });
    return changeOfType(document().track(), types, {{}, type});
}

Result<Change> TypeDialog::deletion() const {
    return removalOfType(document().baked(), current());
}

QString TypeDialog::lossOnDeletion() const {
    const std::size_t count = countOfType(document().track(), currentName());
    return count == 0 ? QString() : "Its " + counted(count, "object") + " went with it.";
}

Result<Change> TypeDialog::additionOfPart() const {
    TypeChange change{current(), current()};
    change.after.properties.push_back(
        {freeName("value", [&](const std::string& name) { return change.before.findProperty(name) != nullptr; }),
         PropertyType::Integer});
    return changeOfType(document().track(), *document().baked().types, change);
}

Result<Change> TypeDialog::removalOfPart(std::size_t part) const {
    TypeChange change{current(), current()};
    const auto property = change.after.properties.begin() + static_cast<std::ptrdiff_t>(part);
    change.after.unknownOfProperties.erase(property->name);
    change.after.properties.erase(property);
    return changeOfType(document().track(), *document().baked().types, change);
}

} // namespace chicane
