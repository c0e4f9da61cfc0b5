#include "widgets/dialogs/style_dialog.h"

#include "core/edits/roads/style_edits.h"
#include "widgets/document/wording.h"
#include "widgets/inspector/style_fields.h"

namespace chicane {

StyleDialog::StyleDialog(Document& document, QWidget* parent)
    : CatalogueDialog(document, {"Style", "Band", "Bands"}, parent) {
    setWindowTitle("Road Styles");
}

Result<Change> StyleDialog::changeTo(const RoadStyle& style) const {
    return changeOfStyle(document().track(), *document().baked().styles, current(), style);
}

std::vector<std::string> StyleDialog::names() const {
    std::vector<std::string> all;
    std::ranges::transform(*document().baked().styles, std::back_inserter(all),
                           [](const auto& entry) { return entry.first; });
    return all;
}

QIcon StyleDialog::iconOf(const std::string& name) const {
    return QPixmap::fromImage(pictureOf(document().baked().styles->at(name), {44, 44}));
}

QStringList StyleDialog::partLabels() const {
    QStringList labels;
    std::ranges::transform(current().bands, std::back_inserter(labels),
                           [](const RoadBand& band) { return textOf(band.name); });
    return labels;
}

Fields StyleDialog::entryFields() const {
    return styleFields(document().baked(), current());
}

Fields StyleDialog::partFields(std::size_t part) const {
    return bandFields(document().baked(), current(), part);
}

QString StyleDialog::uses() const {
    return counted(countOfStyle(document().track(), currentName()), "road") + " in this style";
}

Result<Change> StyleDialog::addition(bool isCopy) const {
    const KnownStyles& styles = *document().baked().styles;
    RoadStyle style = isCopy ? RoadStyle(current()) : RoadStyle{.name = "new-style", .bands = {{"shoulder"}}};
    style.name = freeName(style.name, [&](const std::string& name) { return styles.contains(name); });
    return changeOfStyle(document().track(), styles, {}, style);
}

Result<Change> StyleDialog::deletion() const {
    return removalOfStyle(document().baked(), current());
}

QString StyleDialog::lossOnDeletion() const {
    const std::size_t count = countOfStyle(document().track(), currentName());
    return count == 0 ? QString() : "The default style has taken its place on " + counted(count, "road") + ".";
}

Result<Change> StyleDialog::additionOfPart() const {
    RoadStyle style = current();
    const auto isTaken = [&](const std::string& name) {
        return std::ranges::count(style.bands, name, &RoadBand::name) > 0;
    };
    style.bands.push_back({.name = freeName("band", isTaken), .height = 4});
    return changeTo(style);
}

Result<Change> StyleDialog::removalOfPart(std::size_t part) const {
    RoadStyle style = current();
    style.bands.erase(style.bands.begin() + static_cast<std::ptrdiff_t>(part));
    return changeTo(style);
}

} // namespace chicane
