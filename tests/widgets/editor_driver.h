#pragma once

#include "tests/support/fixtures.h"
#include "widgets/window/main_window.h"

#include <QMessageBox>

namespace chicane::test {

/// The real window, worked through mouse and key events as a designer would. Places are in world coordinates.
class Editor {
public:
    Editor();

    Document document;
    ToolBox tools{document};
    MainWindow window{document, tools};

    const Track& track() const { return document.track(); }
    PlanView& plan() const { return window.workspace().plan(); }
    Viewport& viewport() const { return window.workspace().viewport(); }
    QString hint() const;

    template <typename Widget>
    Widget* find(const QString& name) const {
        const QList<Widget*> all = window.findChildren<Widget*>(name);
        const auto shown = std::ranges::find_if(all, &QWidget::isVisible);
        if (shown == all.end()) {
            throw std::runtime_error("the window shows no " + name.toStdString());
        }
        return *shown;
    }

    /// Opens a track as if from a file.
    void load(const Track& loaded) { document.reset(loaded, {}); }
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void hover(const Vec3& place);
    void press(const Vec3& place, Qt::KeyboardModifiers modifiers = {});
    void release();
    void click(const Vec3& place);
    void drag(const std::vector<Vec3>& path, Qt::KeyboardModifiers modifiers = {});
    /// Into the inspector's field of this label, ending with Enter.
    void type(const QString& label, const QString& text);

    /// The 3D view once it has caught up with the track.
    QImage settledPicture() const;

    /// Each of these answers the next dialog that opens.
    void answerFileDialog(const QString& path);
    void answerMessage(QMessageBox::StandardButton button, QString* text = nullptr);

    void whenDialogOpens(const std::function<bool(QWidget*)>& answer);

private:
    QPoint m_pixel;
    Qt::KeyboardModifiers m_modifiers;
};

inline Vec3 middleOf(int x, int z) {
    return Cell{x, z}.centre();
}

} // namespace chicane::test
