#include "widgets/dialogs/landscape_dialog.h"

#include "core/edits/terrain/landscapes.h"
#include "widgets/dialogs/seed_row.h"
#include "widgets/document/wording.h"

#include <QComboBox>
#include <QFormLayout>

namespace chicane {

LandscapeDialog::LandscapeDialog(const Document& document, QWidget* parent)
    : LandDialog(document, "Generate", parent), m_style(new QComboBox), m_seed(new QSpinBox) {
    setWindowTitle("Generate Land");
    m_style->setObjectName("landStyle");
    m_style->addItems(labelsOf<LandStyle>());
    form().insertRow(0, "Land", m_style);
    form().insertRow(1, "Seed", seedRow(m_seed));
    const auto restyle = [this] {
        suggestTheme(themeFor(static_cast<LandStyle>(m_style->currentIndex())));
        refresh();
    };
    connect(m_style, &QComboBox::currentIndexChanged, this, restyle);
    connect(m_seed, &QSpinBox::valueChanged, this, &LandscapeDialog::refresh);
    restyle();
}

LandDialog::Maker LandscapeDialog::maker() const {
    return [style = static_cast<LandStyle>(m_style->currentIndex()), seed = m_seed->value()](const MapSize& size) {
        return landscapeOf(size, style, seed);
    };
}

} // namespace chicane
