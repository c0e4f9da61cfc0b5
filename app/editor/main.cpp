#include "resources/samples.h"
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
    parser.addPositionalArgument("FILE", "Tracks to open; by default, the last one or a sample.", "[FILE...]");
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
    QApplication application(argc, argv);
    const QStringList tracks = trackArguments(application);
    applyTheme(application);
    Profile profile(QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation),
                    QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
    MainWindow window(profile);
    window.show();
    const QString last = profile.recentTracks().value(0);
    for (const QString& track :
         tracks.isEmpty() ? QStringList{QFile::exists(last) ? last : samplePaths().front()} : tracks) {
        window.open(track);
    }
    window.offerRecovery();
    return QApplication::exec();
}
