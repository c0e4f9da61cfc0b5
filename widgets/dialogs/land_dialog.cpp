#include "widgets/dialogs/land_dialog.h"

#include "core/baking/bake.h"
#include "core/edits/map_edits.h"
#include "core/edits/terrain/grading.h"
#include "core/edits/terrain/landscapes.h"
#include "core/model/themes.h"
#include "drawing/plan_painter.h"
#include "drawing/track_marks.h"
#include "widgets/document/wording.h"
#include "widgets/shell/job.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace chicane {

LandDialog::LandDialog(const Document& document, const QString& verb, QWidget* parent)
    : QDialog(parent),
      m_document(document),
      m_columns(new QHBoxLayout(this)),
      m_form(new QFormLayout),
      m_theme(new QComboBox),
      m_laysRoads(new QCheckBox("Lay the arc roads on it")),
      m_preview(new QLabel),
      m_summary(new QLabel) {
    m_theme->setObjectName("theme");
    for (const auto& [name, theme] : themesOf(document.assets())) {
        m_theme->addItem(textOf(name));
    }
    m_theme->setCurrentText(textOf(themeOf(document.track(), document.assets()).spec->name));
    m_laysRoads->setChecked(true);
    m_laysRoads->setToolTip("Otherwise they keep their heights, with tunnels and bridges");
    m_preview->setObjectName("preview");
    m_preview->setFixedSize(previewPixels, previewPixels);
    m_summary->setObjectName("summary");
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    m_summary->setFixedWidth(270);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_accept = buttons->addButton(verb, QDialogButtonBox::AcceptRole);
    m_accept->setObjectName("create");

    m_form->addRow("Theme", m_theme);
    auto* side = new QVBoxLayout;
    side->addLayout(m_form);
    side->addWidget(m_laysRoads);
    side->addSpacing(8);
    side->addWidget(m_summary);
    side->addStretch();
    side->addWidget(buttons);
    m_columns->addWidget(m_preview);
    m_columns->addSpacing(6);
    m_columns->addLayout(side);
    m_laysRoads->setVisible(!document.track().arcRoads.empty());
    m_accept->setDefault(true);
    connect(m_theme, &QComboBox::activated, this, &LandDialog::refresh);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void LandDialog::suggestTheme(std::string_view name) {
    // One that the designer has chosen for the track stays.
    if (m_document.track().theme == defaultThemeName) {
        m_theme->setCurrentText(textOf(name));
    }
}

std::function<Result<Track>(const Track&)> LandDialog::edit() const {
    return [make = maker(), size = mapSize(), theme = m_theme->currentText().toStdString(),
            laysRoads = m_laysRoads->isChecked()](const Track& old) {
        return resizeAndShiftMap(old, size, {})
            .and_then([&](Track track) {
                track.theme = theme;
                return make(size).and_then([&](Terrain terrain) { return replaceTerrain(track, std::move(terrain)); });
            })
            .and_then([&](const Track& track) { return laysRoads ? layRoadsOnGround(track, {}) : track; });
    };
}

void LandDialog::refresh() {
    const Result<Baked> land =
        runJob("Making the land",
               [make = maker(), assets = m_document.baked().assets,
                track = Track{.tiles = TileMap(mapSize()), .theme = m_theme->currentText().toStdString()}](Task& task) {
                   return unlessCancelled(
                       make(track.size())
                           .and_then([&](Terrain terrain) { return replaceTerrain(track, std::move(terrain)); })
                           .map([&](const Track& made) { return bakeQuickly(made, assets); }),
                       task);
               });
    m_accept->setEnabled(land.has_value());
    if (!land) {
        m_preview->clear();
        m_summary->setText(textOf(land.error().message));
        return;
    }
    PlanProjection projection;
    projection.pixels = m_preview->size() * devicePixelRatioF();
    projection.frame(land->level.size.bounds());
    QImage image(projection.pixels.toSize(), QImage::Format_RGB32);
    QPainter painter(&image);
    PlanPainter().paint(painter, *land, projection);
    Overlay route;
    markRoute(route, *m_document.baked().level.route, projection.visible());
    paintOverlay(painter, route, projection);
    painter.end();
    image.setDevicePixelRatio(devicePixelRatioF());
    m_preview->setPixmap(QPixmap::fromImage(image));
    const Ground& ground = land->level.ground;
    const Vec3 size = ground.size.bounds().size();
    m_summary->setText(
        m_document.inUnits(QString("%1 by %2, and %3 from its lowest place to its highest.%4")
                               .arg(lengthText(size.x), lengthText(size.z), lengthText(ground.highest - ground.lowest),
                                    m_document.track().terrain ? "\n\nIt replaces the track's terrain." : "")));
}

} // namespace chicane
