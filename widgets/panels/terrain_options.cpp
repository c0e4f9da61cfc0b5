#include "widgets/panels/terrain_options.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>

namespace chicane {
namespace {

/// The keys stay with the views, where they work the tools.
template <typename Control>
Control* addControl(QHBoxLayout& row, Control* control, const char* name) {
    control->setObjectName(name);
    control->setFocusPolicy(Qt::NoFocus);
    row.addWidget(control);
    return control;
}

void addSurfaceChoice(QHBoxLayout& row, ToolBox& tools) {
    QComboBox* surfaces = addControl(row, new QComboBox, "terrainSurface");
    for (const Surface surface :
         {Surface::Grass, Surface::Dirt, Surface::Sand, Surface::Rock, Surface::Snow, Surface::Ice}) {
        const Colour colour = Theme{}.colourOf(surface);
        QPixmap swatch(14, 14);
        swatch.fill(QColor(colour.red, colour.green, colour.blue));
        surfaces->addItem(swatch, labelOf(surface), static_cast<int>(surface));
    }
    surfaces->setCurrentText(labelOf(tools.terrainTool().brush.surface));
    QObject::connect(surfaces, &QComboBox::currentIndexChanged, surfaces, [&tools, surfaces] {
        tools.terrainTool().brush.surface = static_cast<Surface>(surfaces->currentData().toInt());
    });
    QObject::connect(&tools, &ToolBox::currentChanged, surfaces, [&tools, surfaces] {
        surfaces->setVisible(tools.isCurrent("terrain") && tools.terrainTool().brush.mode == Sculpting::Paint);
    });
}

void addSceneryChoice(QHBoxLayout& row, ToolBox& tools) {
    const QStringList covers = labelsOf<Cover>().mid(1);
    QComboBox* kinds = addControl(row, new QComboBox, "sceneryKind");
    kinds->addItems(covers);
    for (const QString& label : labelsOf<Roadside>()) {
        kinds->addItem(label + " by the road");
    }
    kinds->setMaxVisibleItems(kinds->count());
    QObject::connect(kinds, &QComboBox::currentIndexChanged, kinds, [&tools, count = covers.size()](int index) {
        SceneryTool& tool = tools.sceneryTool();
        tool.row = index < count ? std::nullopt : std::optional(static_cast<Roadside>(index - count));
        tool.brush.cover = index < count ? static_cast<Cover>(index + 1) : tool.brush.cover;
        tools.take("scenery");
    });
    QObject::connect(&tools, &ToolBox::currentChanged, kinds,
                     [&tools, kinds] { kinds->setVisible(tools.isCurrent("scenery")); });
}

} // namespace

TerrainOptions::TerrainOptions(const Document& document, ToolBox& tools) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2, 0, 8, 0);
    addSurfaceChoice(*row, tools);
    addSceneryChoice(*row, tools);

    const auto addSlider = [&](const char* name, const QString& title, double TerrainBrush::* part) {
        constexpr int steps = 100;
        // Size goes by ratios, so that small brushes get their share of the slider.
        const bool isSize = part == &TerrainBrush::radius;
        const double ratios = std::log(brushRadiusRange.most / brushRadiusRange.least);
        QLabel* label = addControl(*row, new QLabel, "");
        label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        label->setFixedWidth(label->fontMetrics().horizontalAdvance(title + (isSize ? " 1000 m" : "")) + 6);
        QSlider* slider = addControl(*row, new QSlider(Qt::Horizontal), name);
        slider->setRange(0, steps);
        slider->setFixedWidth(84);
        const auto show = [=, &document, &tools] {
            const TerrainBrush* brush =
                tools.isCurrent("scenery") && tools.sceneryTool().row ? nullptr : tools.terrainBrush();
            label->setVisible(brush != nullptr);
            slider->setVisible(brush != nullptr);
            if (brush != nullptr) {
                const QSignalBlocker blocker(slider);
                slider->setValue(qRound(
                    steps * (isSize ? std::log(brush->radius / brushRadiusRange.least) / ratios : brush->*part)));
                label->setText(isSize ? title + " " + document.inUnits(lengthText(2 * brush->radius)) : title);
            }
        };
        connect(slider, &QSlider::valueChanged, this, [=, &tools](int value) {
            if (TerrainBrush* brush = tools.terrainBrush()) {
                brush->*part = isSize ? brushRadiusRange.least * std::exp(ratios * value / steps) : 1.0 * value / steps;
                show();
            }
        });
        connect(&tools, &ToolBox::currentChanged, this, show);
    };
    addSlider("brushSize", "Size", &TerrainBrush::radius);
    addSlider("brushStrength", "Strength", &TerrainBrush::strength);
    addSlider("brushFalloff", "Falloff", &TerrainBrush::falloff);
}

} // namespace chicane
