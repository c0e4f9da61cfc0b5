#include "formats/io/files.h"
#include "formats/packs/common/pack.h"
#include "widgets/commands/menus.h"
#include "widgets/dialogs/picture_dialog.h"
#include "widgets/shell/choices.h"
#include "widgets/shell/messages.h"

#include <QApplication>
#include <QBuffer>
#include <QFileDialog>

namespace chicane {
namespace {

std::vector<PictureDialog::Source> pictureSourcesOf(const EditorParts& parts) {
    Workspace& workspace = parts.workspace;
    const Document& document = parts.document;
    if (GameView* game = workspace.gameView()) {
        return {{"The race", [game](const QSize& pixels) { return game->photograph(pixels); }}};
    }
    std::vector<PictureDialog::Source> sources{
        {"The plan", [&document](const QSize& pixels) { return planPicture(document.baked(), pixels); }}};
    if (workspace.viewport().hasOpenGl()) {
        // As it is now, since a flight along the route ends when the dialog opens.
        sources.insert(sources.begin(),
                       {"The 3D view", [&workspace, camera = workspace.viewport().camera()](const QSize& pixels) {
                            return workspace.viewport().photograph(camera, pixels);
                        }});
    }
    return sources;
}

Result<> writePicture(const QImage& picture, const QString& path) {
    QByteArray bytes;
    QBuffer buffer(&bytes);
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (picture.isNull()) {
        return fail("{}: the renderer cannot draw a picture of this size", path.toStdString());
    }
    if (!picture.save(&buffer, qPrintable(suffix), suffix == "png" ? -1 : 92)) {
        return fail("{}: a picture's name ends in .png or .jpg", path.toStdString());
    }
    return writeFile(path, bytes);
}

void savePicture(const EditorParts& parts) {
    parts.tools.cancelGesture();
    if (GameView* game = parts.workspace.gameView()) {
        game->game().pause();
    }
    PictureDialog choices(pictureSourcesOf(parts), &parts.window);
    QFileDialog file(&parts.window, "Save a Picture", parts.files.folder(), "Pictures (*.png *.jpg)");
    file.setAcceptMode(QFileDialog::AcceptSave);
    file.setDefaultSuffix("png");
    file.selectFile(Pack{parts.document.name()}.fileStem() + ".png");
    if (choices.exec() != QDialog::Accepted || file.exec() != QDialog::Accepted) {
        return;
    }
    QApplication::setOverrideCursor(Qt::WaitCursor);
    const Result<> saved = writePicture(choices.takePicture(), file.selectedFiles().front());
    QApplication::restoreOverrideCursor();
    if (reportFailure(parts.window, "Cannot Save the Picture", saved)) {
        parts.notices.post("picture", {.text = "Saved " + file.selectedFiles().front()});
    }
}

void takeThumbnail(const EditorParts& parts) {
    const Camera camera = parts.workspace.viewport().camera();
    Track track = parts.document.track();
    track.thumbnail = {glm::round(camera.eye), glm::round(camera.target)};
    if (parts.document.apply("Set the Thumbnail", track)) {
        parts.notices.post("picture", {.text = "The packs' thumbnail is now the middle of this 3D view."});
    }
}

} // namespace

void addPictureCommands(const EditorParts& parts, QMenu* view) {
    CommandSet& commands = parts.commands;
    QSettings& settings = parts.profile.settings();
    commands.add(view, {"savePicture", "Save a Pi&cture…", {Qt::Key_F12}, Scope::Always},
                 [&parts] { savePicture(parts); });
    parts.addEdit(view, {"takeThumbnail", "Use the 3D View as the &Thumbnail"}, [&parts] { takeThumbnail(parts); });

    QMenu* qualities = view->addMenu("&Quality");
    for (const std::optional<Quality> quality :
         {std::optional<Quality>(), {Quality::Low}, {Quality::Medium}, {Quality::High}}) {
        const QString name = quality ? textOf(nameOf(*quality)) : "automatic";
        const auto choose = [&parts, &settings, name, quality] {
            settings.setValue("quality", name);
            parts.workspace.viewport().setQuality(quality);
        };
        commands.addToggle(qualities, {"quality-" + name, quality ? labelOf(*quality) : "Automatic"}, choose,
                           [&settings, quality] { return choiceIn<Quality>(settings, "quality") == quality; });
    }

    QMenu* choices = view->addMenu("Units");
    for (const auto& [each, label] : {std::pair(Units::Metric, "Metres and km/h"),
                                      {Units::Imperial, "Feet and mph"},
                                      {Units::Game, "The Files' u and u/s"}}) {
        const auto choose = [&parts, &settings, units = each] {
            setUnitsIn(settings, units);
            parts.document.setUnits(units);
        };
        commands.addToggle(choices, {"units-" + textOf(nameOf(each)), label}, choose,
                           [&parts, units = each] { return parts.document.units() == units; });
    }
}

} // namespace chicane
