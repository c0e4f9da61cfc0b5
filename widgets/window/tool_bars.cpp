#include "widgets/window/tool_bars.h"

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

void addToolColumn(const EditorParts& parts) {
    QToolBar* bar = addBar(parts, "tools", Qt::LeftToolBarArea);
    bar->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    for (const std::unique_ptr<Tool>& tool : parts.tools.tools()) {
        if (tool->look().key != Qt::Key_unknown) {
            bar->addAction(parts.commands.action(tool->look().id));
        }
    }
    bar->addSeparator();
    bar->addAction(parts.commands.action("drive"));
    bar->addAction(parts.commands.action("export"));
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
            auto* button = new QToolButton;
            button->setObjectName(id + "Button");
            button->setDefaultAction(m_parts.commands.action(id));
            button->setToolButtonStyle(style);
            button->setIconSize({18, 18});
            button->setFocusPolicy(Qt::NoFocus);
            row->addWidget(button);
        }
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
            return parts.tools.current().look().worksOn == category || (parts.tools.isCurrent("select") && isAll);
        };
    };
    OptionsBar bar(parts);
    bar.addGroup("", {"undo", "redo"}, Qt::ToolButtonIconOnly);
    bar.addGroup("", {"turnLeft", "turnRight", "flipAcross", "flipUpDown"}, Qt::ToolButtonIconOnly);
    bar.addGroup("", {"freehand", "line", "rectangle", "fill", "random"}, Qt::ToolButtonTextBesideIcon,
                 [&tools] { return tools.hasBrushInHand(); });
    bar.addGroup("", {"duplicate", "saveStamp"}, Qt::ToolButtonTextOnly,
                 [&tools] { return tools.isCurrent("select"); });
    bar.addGroup("", {"editRoute", "deriveAgain", "reverseRoute", "mainWay", "unlink"}, Qt::ToolButtonTextOnly,
                 isAbout(Category::Waypoint));
    bar.addGroup("", {"beamFollowsRoad", "circle", "smooth", "oneSpeed", "reverseBeam", "split", "join"},
                 Qt::ToolButtonTextOnly, isAbout(Category::Beam));
    bar.addGroup("Place", {"markGrid", "markFinish", "markPrize"}, Qt::ToolButtonTextOnly,
                 [&tools] { return tools.isCurrent("marker"); });
    bar.addStretch();
    bar.addGroup("Snap to", {"snapGrid", "snapRoad", "snapAngle"}, Qt::ToolButtonTextOnly);
    bar.addGroup("", {"search"}, Qt::ToolButtonIconOnly);
}

} // namespace

void addToolBars(const EditorParts& parts) {
    addToolColumn(parts);
    addOptions(parts);
}

} // namespace chicane
