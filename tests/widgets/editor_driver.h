#pragma once

#include "tests/support/fixtures.h"
#include "widgets/window/main_window.h"

#include <QMessageBox>
#include <QTemporaryDir>

namespace chicane::test {

/// The real window, worked through mouse and key events as a designer would. Places are in world coordinates.
class Editor {
public:
    /// With a profile of its own, unless it is given the folder of one.
    explicit Editor(const QString& profileFolder = {});

    QTemporaryDir ownFolder;
    Profile profile;
    MainWindow window{profile};

    /// These are of the tab that shows.
    Document& document() const { return window.session().document; }
    ToolBox& tools() const { return window.session().tools; }
    TrackPage& page() const { return window.page(); }

    const Track& track() const { return document().track(); }
    PlanView& plan() const { return page().workspace().plan(); }
    Viewport& viewport() const { return page().workspace().viewport(); }
    /// While driving.
    Game& game() const { return page().workspace().gameView()->game(); }
    QString hint() const;
    /// The text of the notice on this topic; empty if none shows.
    QString notice(const QString& topic) const;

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
    void load(const Track& loaded) { document().reset(loaded, {}); }
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// From now on the mouse works in the 3D view, where a place's height counts too, or in the plan again.
    void pointIn3d(bool in3d = true) { m_in3d = in3d; }
    void hover(const Vec3& place);
    void press(const Vec3& place, Qt::KeyboardModifiers modifiers = {});
    /// From now until the button is released.
    void hold(Qt::KeyboardModifiers modifiers) { m_modifiers = modifiers; }
    void release();
    void click(const Vec3& place, Qt::KeyboardModifiers modifiers = {});
    void rightClick(const Vec3& place);
    /// A button of the bar along the top, by its command's id.
    void clickButton(const QString& id);
    /// As from its menu.
    void run(const QString& id);
    void chooseTile(const QString& label, Qt::KeyboardModifiers modifiers = {});
    void drag(const std::vector<Vec3>& path, Qt::KeyboardModifiers modifiers = {});
    /// Files on the window. It waits for the step that they make.
    void drop(const QStringList& paths);
    /// Into the inspector's field of this label, ending with Enter.
    void type(const QString& label, const QString& text);

    /// In the inspector's drop-down list of this label.
    void chooseNext(const QString& label);
    /// In any drop-down list of this name, the first option that has these words.
    void chooseOption(const QString& name, const QString& option) const;
    void pressButton(const QString& name) const;

    /// The 3D view once it has caught up with the track.
    QImage settledPicture() const;

    /// Each of these answers the next dialog that opens.
    void answerFileDialog(const QString& path);
    void answerMessage(const QString& button, QString* text = nullptr);

    void whenDialogOpens(const std::function<bool(QWidget*)>& answer);

private:
    bool m_in3d = false;
    QPoint m_pixel;
    Qt::KeyboardModifiers m_modifiers;
};

inline Vec3 middleOf(int x, int z) {
    return Cell{x, z}.centre();
}

} // namespace chicane::test
