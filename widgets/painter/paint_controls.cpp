#include "widgets/painter/paint_controls.h"

#include "widgets/shell/theme.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QSpinBox>
#include <QToolButton>

#include <bitset>

namespace chicane {
namespace {

struct ToolLabel {
    const char* text;
    const char* icon;
};

/// In the order of PaintTool.
constexpr std::array<ToolLabel, 6> toolLabels{{
    {"Pencil", "freehand"},
    {"Line", "line"},
    {"Rectangle", "rectangle"},
    {"Arc", "arc-road"},
    {"Fill", "fill"},
    {"Pick", "pick"},
}};

struct Preset {
    const char* text;
    std::uint32_t colour;
    int height;
    int width;
};

constexpr std::array<Preset, 4> presets{{
    {"Road", 0x4A4E58, 0, static_cast<int>(roadWidth)},
    {"Marking", 0xF0EEE6, 0, 2},
    {"Pavement", 0xC9C3B4, 1, 6},
    {"Wall", 0xB5533C, 6, 2},
}};

constexpr std::array<std::uint32_t, 12> usualColours{0x4A4E58, 0xC9C3B4, 0xF0EEE6, 0x23252B, 0xB5533C, 0xE0483C,
                                                     0xF2B632, 0x5E9C48, 0x2F6B3A, 0x3C86C8, 0x8A7A68, 0x9A62C4};

QIcon swatchOf(Colour colour) {
    QPixmap swatch(36, 36);
    swatch.fill(qColourOf(colour));
    QIcon icon(swatch);
    QPainter painter(&swatch);
    painter.setPen(QPen(Qt::black, 12, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(swatch.rect());
    painter.setPen(QPen(Qt::white, 8, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(swatch.rect());
    painter.end();
    icon.addPixmap(swatch, QIcon::Selected);
    return icon;
}

QToolButton* buttonNamed(const QString& text) {
    auto* button = new QToolButton;
    button->setObjectName(text);
    button->setText(text);
    button->setFocusPolicy(Qt::NoFocus);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return button;
}

void addHeading(QFormLayout& form, const QString& text) {
    auto* heading = new QLabel(text);
    heading->setProperty("heading", true);
    heading->setContentsMargins(0, 8, 0, 0);
    heading->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    form.addRow(heading);
}

} // namespace

PaintControls::PaintControls(PaintSettings& settings, KeyBindings keys)
    : m_keys(keys), m_settings(settings), m_palette(new QListWidget) {
    setFixedWidth(252);
    setStyleSheet("QToolButton:checked { background: #4a3c1f; color: #ffc85c; border: none; border-radius: 4px; }"
                  "QCheckBox { min-height: 24px; }");
    m_settings.colour = Colour::fromHex(presets[0].colour);
    auto* form = new QFormLayout(this);
    form->setVerticalSpacing(4);
    addTools(*form);
    addHeading(*form, "Brush");
    addPresets(*form);
    form->addRow("Width", numberBox("Width", 1, tileVoxels, m_settings.width));
    const auto isFromAbove = [this] { return !m_settings.slice && !m_settings.erases; };
    QWidget* height = numberBox("Height", -mostPaintedLayers, mostPaintedLayers, m_settings.height);
    height->setToolTip("Above the road surface: 0 is road, and 1 is pavement");
    m_showers.emplace_back([=, this] { height->setEnabled(isFromAbove() && m_settings.paintsHeight); });
    form->addRow(tickBox("Set height", m_settings.paintsHeight, isFromAbove), height);
    QToolButton* colour = buttonNamed("Other…");
    colour->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(colour, &QToolButton::clicked, this, &PaintControls::chooseColour);
    m_showers.emplace_back([this, colour] { colour->setIcon(swatchOf(m_settings.colour)); });
    form->addRow(tickBox("Set colour", m_settings.paintsColour, isFromAbove), colour);
    addColour(*form);
    addSlice(*form);
    addHeading(*form, "Mirror");
    form->addRow(tickBox("East and west", m_settings.symmetry.eastWest));
    form->addRow(tickBox("North and south", m_settings.symmetry.northSouth));
    form->addRow(tickBox("Diagonally", m_settings.symmetry.diagonal));
    refresh();
}

void PaintControls::addTools(QFormLayout& form) {
    auto* grid = new QGridLayout;
    grid->setSpacing(2);
    for (int index = 0; index < std::ssize(toolLabels); ++index) {
        const ToolLabel& label = toolLabels[index];
        const auto tool = static_cast<PaintTool>(index);
        QToolButton* button = buttonNamed(label.text);
        button->setIcon(iconNamed(label.icon));
        button->setIconSize({22, 22});
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setCheckable(true);
        connect(button, &QToolButton::clicked, this, [this, tool] {
            m_settings.tool = tool;
            refresh();
        });
        m_showers.emplace_back([this, button, tool, index] {
            button->setChecked(m_settings.tool == tool);
            button->setToolTip(
                QString("%1 (%2)").arg(button->text(), m_keys.nameOf(KeyBindings::Holder::Painter, index)));
        });
        grid->setColumnStretch(index % 3, 1);
        grid->addWidget(button, index / 3, index % 3);
    }
    form.addRow(grid);
}

void PaintControls::pressKey(const QKeyEvent& event) {
    for (int index = 0; index < std::ssize(toolLabels) && event.modifiers() == Qt::NoModifier; ++index) {
        if (positionOf(event) == m_keys.keyOf(KeyBindings::Holder::Painter, index)) {
            m_settings.tool = static_cast<PaintTool>(index);
            refresh();
        }
    }
}

void PaintControls::addPresets(QFormLayout& form) {
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    for (const Preset& preset : presets) {
        QToolButton* button = buttonNamed(preset.text);
        button->setStyleSheet("font-size: 11px");
        connect(button, &QToolButton::clicked, this, [this, preset] {
            m_settings.width = preset.width;
            m_settings.paintsHeight = true;
            take(Colour::fromHex(preset.colour), preset.height);
        });
        row->addWidget(button);
    }
    form.addRow(row);
}

void PaintControls::addColour(QFormLayout& form) {
    m_palette->setObjectName("colours");
    m_palette->setViewMode(QListView::IconMode);
    m_palette->setMovement(QListView::Static);
    m_palette->setResizeMode(QListView::Adjust);
    m_palette->setIconSize({18, 18});
    m_palette->setGridSize({21, 21});
    m_palette->setFocusPolicy(Qt::NoFocus);
    m_palette->setMinimumHeight(3 * 21 + 4);
    connect(m_palette, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) {
        Colour colour = m_colours[m_palette->row(item)];
        colour.glow = std::max(colour.glow, m_settings.colour.glow);
        take(colour, m_settings.height);
    });
    m_showers.emplace_back([this] {
        const auto chosen = std::ranges::find(m_colours, m_settings.colour);
        m_palette->setCurrentRow(chosen == m_colours.end() ? -1 : static_cast<int>(chosen - m_colours.begin()));
    });
    form.addRow(m_palette);

    auto* glows = new QCheckBox("Glows");
    glows->setFocusPolicy(Qt::NoFocus);
    connect(glows, &QCheckBox::clicked, this, [this](bool on) { m_settings.colour.glow = on ? 255 : 0; });
    m_showers.emplace_back([this, glows] { glows->setChecked(m_settings.colour.glow > 0); });
    form.addRow(glows, tickBox("Erase", m_settings.erases));
}

void PaintControls::addSlice(QFormLayout& form) {
    addHeading(form, "View");
    QWidget* slice = numberBox("Slice", -mostPaintedLayers, mostPaintedLayers, m_slice);
    slice->setToolTip("The height of its top: 0 is the road's own layer");
    m_showers.emplace_back([this, slice] { slice->setEnabled(m_isSlicing); });
    form.addRow(tickBox("One slice", m_isSlicing), slice);
}

QWidget* PaintControls::numberBox(const QString& name, int least, int most, int& value) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    connect(box, &QSpinBox::valueChanged, this, [this, &value](int typed) {
        value = typed;
        refresh();
    });
    m_showers.emplace_back([box, &value] {
        if (box->value() != value) {
            const QSignalBlocker quiet(box);
            box->setValue(value);
        }
    });
    return box;
}

QWidget* PaintControls::tickBox(const QString& label, bool& value, const std::function<bool()>& applies) {
    auto* box = new QCheckBox(label);
    box->setObjectName(label);
    box->setFocusPolicy(Qt::NoFocus);
    connect(box, &QCheckBox::clicked, this, [this, &value](bool on) {
        value = on;
        refresh();
    });
    m_showers.emplace_back([box, &value, applies] {
        box->setChecked(value);
        box->setEnabled(!applies || applies());
    });
    return box;
}

void PaintControls::chooseColour() {
    const QColor chosen = QColorDialog::getColor(qColourOf(m_settings.colour), this, "Brush Colour");
    if (chosen.isValid()) {
        take(Colour::fromHex(chosen.rgb(), m_settings.colour.glow > 0), m_settings.height);
    }
}

void PaintControls::take(Colour colour, int height) {
    m_settings.colour = colour;
    m_settings.height = height;
    m_settings.paintsColour = true;
    m_settings.erases = false;
    refresh();
}

void PaintControls::showColoursOf(const VoxelModel& model) {
    std::bitset<256> used;
    model.forEachFilled([&](const Voxel&, std::uint8_t index) { used[index] = true; });
    m_colours.clear();
    for (const std::uint32_t colour : usualColours) {
        m_colours.push_back(Colour::fromHex(colour));
    }
    for (std::size_t index = 1; index < used.size(); ++index) {
        if (used[index] && std::ranges::count(m_colours, model.palette[index]) == 0) {
            m_colours.push_back(model.palette[index]);
        }
    }
    m_palette->clear();
    for (const Colour& colour : m_colours) {
        auto* item = new QListWidgetItem(swatchOf(colour), {}, m_palette);
        item->setSizeHint(m_palette->gridSize());
        item->setToolTip(qColourOf(colour).name() + (colour.glow > 0 ? ", glowing" : ""));
    }
    refresh();
}

void PaintControls::refresh() {
    m_settings.slice = m_isSlicing ? std::optional(m_slice) : std::nullopt;
    for (const std::function<void()>& show : m_showers) {
        show();
    }
    Q_EMIT changed();
}

} // namespace chicane
