#include "widgets/shell/display.h"
#include "widgets/shell/theme.h"
#include "widgets/window/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QStandardPaths>

using namespace chicane;

namespace {

QStringList trackArguments(const QCoreApplication& application) {
    QCoreApplication::setApplicationName("chicane-editor");
    QCoreApplication::setApplicationVersion(CHICANE_VERSION);
    QCommandLineParser parser;
    parser.setApplicationDescription("Designs, drives and exports race tracks.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "Tracks to open; with none, the start page shows.", "[FILE...]");
    parser.process(application);
    return parser.positionalArguments();
}

} // namespace

int main(int argc, char** argv) {
    if (lacksDisplay()) {
        trackArguments(QCoreApplication(argc, argv));
        std::fputs("chicane-editor: there is no display. The command line, chicane, works without one.\n", stderr);
        return 2;
    }
    SceneRenderer::prepare();
    QApplication application(argc, argv);
    const QStringList tracks = trackArguments(application);
    applyTheme(application);
    Profile profile(QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation),
                    QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
    MainWindow window(profile);
    if (tracks.isEmpty()) {
        window.showStartPage();
    }
    window.show();
    for (const QString& track : tracks) {
        window.open(track);
    }
    window.offerRecovery();
    return QApplication::exec();
}
