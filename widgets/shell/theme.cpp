#include "widgets/shell/theme.h"

#include "widgets/gestures/tool.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

namespace chicane {

void applyTheme(QApplication& application) {
    QApplication::setStyle("Fusion");
    const QColor window{35, 39, 47};
    const QColor text{222, 227, 236};
    QPalette palette(QColor{50, 55, 66}, window);
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, QColor{112, 119, 133});
    }
    palette.setColor(QPalette::Base, QColor{24, 27, 34});
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::ToolTipBase, window);
    palette.setColor(QPalette::PlaceholderText, QColor{140, 148, 163});
    palette.setColor(QPalette::Highlight, QColor{150, 104, 22});
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, accentColour);
    palette.setColor(QPalette::Disabled, QPalette::Light, window);
    QApplication::setPalette(palette);
    QApplication::setWindowIcon(iconNamed("chicane"));
    application.setStyleSheet(R"(
        QToolBar { border: none; spacing: 2px; padding: 3px; }
        QToolBar QToolButton { border: none; border-radius: 5px; }
        QToolBar#tools { spacing: 0; }
        QToolBar#tools QToolButton { padding: 0; min-width: 50px; font-size: 10px; }
        QToolBar#tools QLabel { color: #8c94a3; font-size: 10px; border-top: 1px solid #363c48; padding-left: 2px; }
        QWidget#startPage QListWidget { background: transparent; }
        QWidget#startPage QListWidget::item { border-radius: 6px; padding: 4px; }
        QWidget#startPage QListWidget::item:hover { background: #323742; }
        QToolBar#options QLabel#level { color: #d9dee8; }
        QToolBar#options { padding: 1px; border-bottom: 1px solid #181b22; }
        QToolBar#options QToolButton { padding: 2px 4px; min-height: 20px; }
        QToolBar#options QLabel { color: #8c94a3; }
        QFrame[notice] { border-radius: 6px; }
        QFrame[notice="news"] { background: #1f4430; border: 1px solid #3f8a5c; }
        QFrame[notice="trouble"] { background: #522629; border: 1px solid #b5555a; }
        QToolBar QToolButton:hover { background: #323742; }
        QToolBar QToolButton:checked { background: #4a3c1f; color: #ffc85c; }
        QDockWidget::title { background: #2b303a; padding: 4px 8px; }
        QMainWindow > QTabBar::tab { padding: 4px 6px; background: #20242c; border-bottom: 2px solid transparent; }
        QMainWindow > QTabBar::tab:hover { background: #323742; }
        QMainWindow > QTabBar::tab:selected { background: #2b303a; border-bottom-color: #ffb020; }
        QListWidget, QTreeView { border: none; }
        QCheckBox::indicator:unchecked { border: 1px solid #707785; background: #181b22; }
        QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
        QStatusBar::item { border: none; }
        QLabel[heading="true"] { color: #ffb020; font-weight: bold; }
    )");
}

bool hasIconNamed(const QString& name) {
    return QFile::exists(":/icons/" + name + ".svg");
}

QIcon iconNamed(const QString& name) {
    QSvgRenderer drawing(":/icons/" + name + ".svg");
    QIcon icon;
    for (const int side : {16, 24, 32, 48, 64}) {
        QPixmap pixmap(side, side);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        drawing.render(&painter);
        painter.end();
        icon.addPixmap(pixmap);
    }
    return icon;
}

} // namespace chicane
