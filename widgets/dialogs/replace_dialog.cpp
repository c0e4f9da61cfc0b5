#include "widgets/dialogs/replace_dialog.h"

#include "widgets/document/wording.h"
#include "widgets/shell/art_pictures.h"
#include "widgets/shell/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace chicane {
namespace {

QComboBox* tileBox(const QString& name) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setIconSize({28, 28});
    return box;
}

} // namespace

ReplaceDialog::ReplaceDialog(const Document& document, const Brush& brush, QWidget* parent)
    : QDialog(parent),
      m_selected(document.selection().cells),
      m_from(tileBox("from")),
      m_to(tileBox("to")),
      m_inSelection(new QCheckBox("Only in the selection")) {
    setWindowTitle("Replace Tiles");
    setMinimumWidth(360);
    const TileMap& tiles = document.track().tiles;
    int greatestLikelihood = 0;
    for (std::size_t kind = 1; kind <= tiles.kinds().size(); ++kind) {
        const TileRef& ref = tiles.kinds()[kind - 1];
        const TileKind* found = document.assets().find(ref);
        if (tiles.countOfKind(kind) == 0 || ref.part.index() > 0) {
            continue;
        }
        m_from->addItem(
            found != nullptr ? thumbnailOf(*found) : iconNamed("error"),
            QString("%1 (%2)").arg(found != nullptr ? textOf(found->label) : "Missing: " + textOf(ref.name),
                                   counted(tiles.countOfKind(kind), ref.part.footprint.isLarge() ? "piece" : "cell")));
        m_used.push_back(ref);
        // What is missing is the likeliest to need replacing, then scenery; a road is the least.
        const bool isSelected = !m_selected.empty() && tiles.at(m_selected.front()) &&
                                tiles.refOf(tiles.at(m_selected.front())).whole() == ref.whole();
        const int likelihood =
            4 * isSelected + 2 * (found == nullptr) + (found != nullptr && found->openings.count() == 0);
        if (likelihood > greatestLikelihood) {
            greatestLikelihood = likelihood;
            m_from->setCurrentIndex(m_from->count() - 1);
        }
    }
    for (const TileKind* kind : document.assets().allTiles()) {
        m_to->addItem(thumbnailOf(*kind), textOf(kind->label));
        m_available.push_back(kind->ref);
        if (!brush.tiles.empty() && brush.tiles.front() == kind->ref) {
            m_to->setCurrentIndex(m_to->count() - 1);
        }
    }
    m_inSelection->setEnabled(!m_selected.empty());
    // One selected tile says what to replace, not where.
    m_inSelection->setChecked(m_selected.size() > 1);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Replace", QDialogButtonBox::AcceptRole)->setEnabled(!m_used.empty() && !m_available.empty());
    auto* form = new QFormLayout(this);
    form->addRow("Replace every", m_from);
    form->addRow("With", m_to);
    form->addRow("", m_inSelection);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

ReplaceDialog::Choice ReplaceDialog::choice() const {
    return {m_used[m_from->currentIndex()], m_available[m_to->currentIndex()],
            m_inSelection->isChecked() ? m_selected : std::vector<Cell>{}};
}

} // namespace chicane
