#include "widgets/art/import_dialog.h"

#include "core/baking/parts/model_fit.h"
#include "widgets/document/wording.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace chicane {
namespace {

struct Offer {
    const char* label;
    std::optional<ArtUse> use;
};

constexpr std::array<Offer, 6> offers{{
    {"Tile", ArtUse{}},
    {"Tile, scaled to 68 x 68", ArtUse{ArtKind::Tile, Fit::Scale}},
    {"Tile, centred at its own size", ArtUse{ArtKind::Tile, Fit::Centre}},
    {"Prop", ArtUse{ArtKind::Prop}},
    {"Car body", ArtUse{ArtKind::Car}},
    {"Leave it out", std::nullopt},
}};

QComboBox* usesFor(const Model& model) {
    auto* box = new QComboBox;
    const bool fitsAlready = isTileWide(model);
    for (int index = 0; index < std::ssize(offers); ++index) {
        const std::optional<ArtUse>& use = offers[index].use;
        if (!use || use->kind != ArtKind::Tile || (use->fit == Fit::None) == fitsAlready) {
            box->addItem(offers[index].label, index);
        }
        if (use == likelyUseOf(model)) {
            box->setCurrentIndex(box->count() - 1);
        }
    }
    return box;
}

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    return label;
}

} // namespace

ImportDialog::ImportDialog(const std::vector<ModelToImport>& models, QWidget* parent) : QDialog(parent) {
    setWindowTitle("Add Models");
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setHorizontalSpacing(16);
    grid->setColumnStretch(1, 1);
    for (const ModelToImport& model : models) {
        const int row = grid->rowCount();
        const QString name = QFileInfo(model.path).fileName();
        grid->addWidget(plainLabel(name), row, 0, Qt::AlignTop);
        if (!model.file) {
            QLabel* cause = plainLabel(textOf(model.file.error().message).remove(model.path + ": "));
            cause->setWordWrap(true);
            cause->setStyleSheet("color: #ff8a8a");
            grid->addWidget(cause, row, 1, 1, 2);
            m_uses.push_back(nullptr);
            continue;
        }
        const Vec3 size = sizeOf(model.file->model);
        grid->itemAtPosition(row, 0)->setAlignment({});
        grid->addWidget(plainLabel(textOf(fmt::format("{:.4g} x {:.4g} x {:.4g}", size.x, size.y, size.z))), row, 1);
        m_uses.push_back(usesFor(model.file->model));
        m_uses.back()->setObjectName(name);
        grid->addWidget(m_uses.back(), row, 2);
    }
    grid->setRowStretch(grid->rowCount(), 1);

    auto* list = new QScrollArea;
    list->setWidget(page);
    list->setWidgetResizable(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Add", QDialogButtonBox::AcceptRole)
        ->setEnabled(std::ranges::count(m_uses, nullptr) < std::ssize(m_uses));
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(new QLabel("A tile is 68 x 68 from above. What should each of these become?"));
    layout->addWidget(list);
    layout->addWidget(buttons);
    resize(580, std::min(620, page->sizeHint().height() + 110));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

std::optional<ArtUse> ImportDialog::useOf(std::size_t model) const {
    return m_uses[model] == nullptr ? std::nullopt : offers[m_uses[model]->currentData().toInt()].use;
}

} // namespace chicane
