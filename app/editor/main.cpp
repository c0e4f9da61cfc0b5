#include "resources/samples.h"
#include "widgets/shell/display.h"
#include "widgets/window/main_window.h"
#include "widgets/window/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QStandardPaths>

using namespace chicane;

namespace {

QString trackArgument(const QCoreApplication& application) {
    QCoreApplication::setApplicationName("chicane-editor");
    QCoreApplication::setApplicationVersion(CHICANE_VERSION);
    QCommandLineParser parser;
    parser.setApplicationDescription("Designs, drives and exports race tracks.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "A .track file to open; by default, the last one or a sample.", "[FILE]");
    parser.process(application);
    return parser.positionalArguments().value(0);
}

} // namespace

int main(int argc, char** argv) {
    if (lacksDisplay()) {
        trackArgument(QCoreApplication(argc, argv));
        std::fputs("chicane-editor: there is no display. The command line, chicane, works without one.\n", stderr);
        return 2;
    }
    QApplication application(argc, argv);
    const QString track = trackArgument(application);
    applyTheme(application);
    Profile profile(QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation),
                    QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
    Document document;
    ToolBox tools(document);
    MainWindow window(document, tools, profile);
    window.show();
    const QString last = profile.recentTracks().value(0);
    window.files().open(track.isEmpty() ? (QFile::exists(last) ? last : samplePaths().front()) : track);
    window.files().offerRecovery();
    return QApplication::exec();
}
