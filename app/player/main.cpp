#include "formats/packs/pack_reader.h"
#include "widgets/play/game_view.h"
#include "widgets/shell/display.h"
#include "widgets/shell/profile.h"
#include "widgets/shell/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QShortcut>
#include <QStandardPaths>

using namespace chicane;

namespace {

constexpr int exitCannotRun = 2;

Result<Programme> programmeOf(const QString& path) {
    return loadPackLevels(path).and_then([&](std::vector<Level> levels) -> Result<Programme> {
        std::erase_if(levels, [](const Level& level) { return !level.grid; });
        if (levels.empty()) {
            return fail("{}: none of its tracks has a start", path.toStdString());
        }
        return Programme{.levels = std::move(levels), .isEmbedded = false};
    });
}

QString packArgument(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationName("chicane-player");
    QCoreApplication::setApplicationVersion(CHICANE_VERSION);
    QCommandLineParser parser;
    parser.setApplicationDescription("Plays a pack that Chicane exported.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("PACK", "A desktop .zip or a Switch .romfs.");
    parser.process(application);
    if (parser.positionalArguments().size() != 1) {
        parser.showHelp(exitCannotRun);
    }
    return parser.positionalArguments().front();
}

int refuse(const std::string& cause) {
    std::fprintf(stderr, "chicane-player: %s\n", cause.c_str());
    return exitCannotRun;
}

} // namespace

int main(int argc, char** argv) try {
    const QString path = packArgument(argc, argv);
    Result<Programme> programme = programmeOf(path);
    if (!programme) {
        return refuse(programme.error().message);
    }
    if (lacksDisplay()) {
        return refuse("there is no display. \"chicane race\" plays a pack without one.");
    }
    SceneRenderer::prepare();
    QApplication application(argc, argv);
    QCoreApplication::setApplicationName("chicane-player");
    applyTheme(application);
    Profile profile(QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation),
                    QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
    const std::unique_ptr<SceneRenderer> renderer =
        SceneRenderer::create(choiceIn<Quality>(profile.settings(), "quality"));
    if (!renderer) {
        return refuse("it needs OpenGL 3.3, which this display does not offer");
    }

    GameView view(std::move(*programme), GameSettings(profile.settings()), *renderer);
    QObject::connect(&view, &GameView::left, &view, &QWidget::close);
    const QShortcut fullScreen(Qt::Key_F11, &view,
                               [&view] { view.setWindowState(view.windowState() ^ Qt::WindowFullScreen); });
    view.setWindowTitle(QFileInfo(path).completeBaseName().replace("[*]", "[*][*]") + " - Chicane");
    view.setMinimumSize(760, 440);
    view.resize(1280, 720);
    view.show();
    return QApplication::exec();
} catch (const std::exception& error) {
    std::fprintf(stderr, "chicane-player: %s\n", error.what());
    return exitCannotRun;
}
