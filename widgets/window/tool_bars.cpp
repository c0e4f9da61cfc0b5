#include "widgets/window/tool_bars.h"

#include "widgets/panels/prop_chooser.h"
#include "widgets/panels/row_options.h"
#include "widgets/panels/style_chooser.h"
#include "widgets/panels/terrain_options.h"

#include "core/edits/tiles/brush_choice.h"
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolBar>
#include <QToolButton>

namespace chicane {
namespace {

QToolBar* addBar(const EditorParts& parts, const QString& name, Qt::ToolBarArea area) {
    auto* bar = new QToolBar;
    bar->setObjectName(name);
    bar->setMovable(false);
    parts.window.addToolBar(area, bar);
    return bar;
}

QToolButton* buttonFor(const EditorParts& parts, const QString& id, Qt::ToolButtonStyle style, int iconPixels) {
    auto* button = new QToolButton;
    button->setObjectName(id + "Button");
    button->setDefaultAction(parts.commands.action(id));
    button->setToolButtonStyle(style);
    button->setIconSize({iconPixels, iconPixels});
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

void addToolColumn(const EditorParts& parts) {
    QToolBar* bar = addBar(parts, "tools", Qt::LeftToolBarArea);
    // Two abreast, so that they all fit a window 720 pixels high.
    const auto addGroup = [&](const QString& task, const QStringList& ids) {
        auto* group = new QWidget;
        auto* grid = new QGridLayout(group);
        grid->setContentsMargins({});
        grid->setSpacing(0);
        if (!task.isEmpty()) {
            grid->addWidget(new QLabel(task), 0, 0, 1, 2);
        }
        for (int index = 0; index < ids.size(); ++index) {
            grid->addWidget(buttonFor(parts, ids[index], Qt::ToolButtonTextUnderIcon, 20), 1 + index / 2, index % 2);
        }
        bar->addWidget(group);
    };
    addGroup("", {"select", "eraser"});
    addGroup("Road", {"road", "arc-road", "tile", "pick", "stunt", "wall"});
    addGroup("Terrain", {"terrain", "scenery"});
    addGroup("Objects", {"prop", "object", "ramp", "beam", "force-field", "teleporter", "path"});
    addGroup("Route", {"waypoint", "marker"});
    bar->addSeparator();
    addGroup("", {"drive", "export"});
}

class OptionsBar {
public:
    explicit OptionsBar(const EditorParts& parts)
        : m_parts(parts), m_bar(addBar(parts, "options", Qt::TopToolBarArea)) {}

    /// With no condition, the group always shows.
    void addGroup(const QString& title, const QStringList& ids, Qt::ToolButtonStyle style,
                  const CommandSet::Condition& suits = {}) {
        auto* group = new QWidget;
        auto* row = new QHBoxLayout(group);
        row->setContentsMargins(6, 0, 8, 0);
        row->setSpacing(2);
        if (!title.isEmpty()) {
            row->addWidget(new QLabel(title + " "));
        }
        for (const QString& id : ids) {
            row->addWidget(buttonFor(m_parts, id, style, 18));
        }
        add(group, suits);
    }

    void addLevel(const CommandSet::Condition& suits) {
        auto* group = new QWidget;
        auto* row = new QHBoxLayout(group);
        row->setContentsMargins(6, 0, 8, 0);
        row->setSpacing(2);
        auto* label = new QLabel;
        label->setObjectName("level");
        label->setAlignment(Qt::AlignCenter);
        label->setFixedWidth(label->fontMetrics().horizontalAdvance("Level 15") + 4);
        row->addWidget(buttonFor(m_parts, "levelDown", Qt::ToolButtonIconOnly, 18));
        row->addWidget(label);
        row->addWidget(buttonFor(m_parts, "levelUp", Qt::ToolButtonIconOnly, 18));
        const auto show = [label, &tools = m_parts.tools] { label->setText(QString("Level %1").arg(tools.level())); };
        QObject::connect(&m_parts.tools, &ToolBox::currentChanged, label, show);
        show();
        add(group, suits);
    }

    void add(QWidget* group, const CommandSet::Condition& suits = {}) {
        QAction* holder = m_bar->addWidget(group);
        if (suits) {
            const auto show = [holder, suits] { holder->setVisible(suits()); };
            QObject::connect(&m_parts.tools, &ToolBox::changed, holder, show);
            show();
        }
    }

    void addStretch() {
        auto* space = new QWidget;
        space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        m_bar->addWidget(space);
    }

private:
    const EditorParts& m_parts;
    QToolBar* m_bar;
};

void addOptions(const EditorParts& parts) {
    const ToolBox& tools = parts.tools;
    // Its own tool is in hand, or nothing else is selected.
    const auto isAbout = [&parts](Category category) {
        return [&parts, category] {
            const Selection& selection = parts.document.selection();
            const bool isAll = selection.cells.empty() && !selection.objects.empty() &&
                               selection.objects.begin()->category == category &&
                               selection.objects.rbegin()->category == category;
            return (parts.tools.current().look().worksOn == category && !parts.tools.isCurrent("stunt")) ||
                   (parts.tools.isCurrent("select") && isAll);
        };
    };
    // These tools need the room, and have no use for turning, levels or snapping.
    const auto isPlainTool = [&tools] { return tools.terrainBrush() == nullptr && !tools.isCurrent("stunt"); };
    OptionsBar bar(parts);
    bar.addGroup("", {"undo", "redo"}, Qt::ToolButtonIconOnly);
    bar.addGroup("", {"turnLeft", "turnRight", "flipAcross", "flipUpDown"}, Qt::ToolButtonIconOnly, isPlainTool);
    bar.addLevel(isPlainTool);
    bar.addGroup("",
                 {"sculptRaise", "sculptLower", "sculptSmooth", "sculptFlatten", "sculptRamp", "sculptNoise",
                  "sculptPaint", "sculptLake"},
                 Qt::ToolButtonTextOnly, [&tools] { return tools.isCurrent("terrain"); });
    bar.add(new TerrainOptions(parts.document, parts.tools), [&tools] { return tools.terrainBrush() != nullptr; });
    QStringList stunts;
    std::ranges::transform(namesOf(StuntPiece{}), std::back_inserter(stunts),
                           [](std::string_view name) { return "stunt-" + textOf(name); });
    bar.addGroup("", stunts, Qt::ToolButtonTextOnly, [&tools] { return tools.isCurrent("stunt"); });
    bar.addGroup("", {"layRoads", "generateLand", "importHeights"}, Qt::ToolButtonTextOnly,
                 [&tools] { return tools.isCurrent("terrain"); });
    bar.addGroup("", {"freehand", "line", "rectangle", "fill", "random"}, Qt::ToolButtonTextBesideIcon,
                 [&tools] { return tools.hasBrushInHand(); });
    for (const auto& [id, cells] : {std::pair("wideCorners", 2), {"widestCorners", 3}}) {
        bar.addGroup("", {id}, Qt::ToolButtonTextOnly, [&parts, least = cells] {
            return parts.tools.isCurrent("road") && widestCornerOf(parts.document.assets()) >= least;
        });
    }
    bar.addGroup("", {"duplicate", "saveStamp"}, Qt::ToolButtonTextOnly,
                 [&tools] { return tools.isCurrent("select"); });
    bar.addGroup("", {"editRoute", "deriveAgain", "reverseRoute", "mainWay", "unlink"}, Qt::ToolButtonTextOnly,
                 isAbout(Category::Waypoint));
    const auto isAboutArc = [isRoad = isAbout(Category::ArcRoad), isWall = isAbout(Category::Wall)] {
        return isRoad() || isWall();
    };
    bar.add(new StyleChooser(parts.document, parts.tools), isAbout(Category::ArcRoad));
    bar.addGroup("", {"sketch"}, Qt::ToolButtonTextOnly, [&tools] { return tools.isCurrent("arc-road"); });
    bar.addGroup("", {"ring"}, Qt::ToolButtonTextOnly, [&tools] { return tools.hasChainToolInHand(); });
    bar.addGroup("", {"beamFollowsRoad"}, Qt::ToolButtonTextOnly, [&tools] { return tools.isCurrent("beam"); });
    bar.addGroup("", {"circle", "smooth", "reverseBeam", "split", "join"}, Qt::ToolButtonTextOnly,
                 [isAboutArc, isBeam = isAbout(Category::Beam), isPath = isAbout(Category::Path)] {
                     return isAboutArc() || isBeam() || isPath();
                 });
    bar.addGroup("", {"oneSpeed", "helixRight", "loop"}, Qt::ToolButtonTextOnly, isAbout(Category::Beam));
    bar.addGroup("", {"bank", "pitLane"}, Qt::ToolButtonTextOnly, isAbout(Category::ArcRoad));
    bar.addGroup("", {"beamAlong"}, Qt::ToolButtonTextOnly,
                 [&tools, isAboutArc] { return isAboutArc() && !tools.isCurrent("arc-road"); });
    bar.addGroup("", {"choosePicture", "scalePicture", "removePicture"}, Qt::ToolButtonTextOnly,
                 [&tools] { return tools.isCurrent("ruler"); });
    bar.add(new PropBodyChooser(parts.tools), [&tools] { return tools.isCurrent("prop"); });
    auto* rows = new RowOptions(parts.document, parts.tools);
    QObject::connect(rows, &RowOptions::typingDone, &parts.workspace, &Workspace::focusView);
    bar.add(rows, [&tools] { return tools.isCurrent("object"); });
    bar.addGroup("Place", {"markGrid", "markFinish", "markPrize"}, Qt::ToolButtonTextOnly,
                 [&tools] { return tools.isCurrent("marker"); });
    bar.addStretch();
    bar.addGroup("Snap to", {"snapGrid", "snapRoad", "snapAngle"}, Qt::ToolButtonTextOnly, isPlainTool);
    bar.addGroup("", {"ruler", "search"}, Qt::ToolButtonIconOnly);
}

} // namespace

void addToolBars(const EditorParts& parts) {
    addToolColumn(parts);
    addOptions(parts);
}

} // namespace chicane
