#include "widgets/files/circuit_import.h"

#include "core/edits/objects/arc_road_edits.h"
#include "formats/circuits/circuit_file.h"
#include "widgets/document/wording.h"
#include "widgets/shell/job.h"
#include "widgets/shell/messages.h"

#include <QFileInfo>
#include <QInputDialog>

namespace chicane {
namespace {

Result<CircuitSurvey> askWhichCircuit(QWidget& window, const CircuitSurveys& circuits) {
    if (circuits.size() == 1) {
        return circuits.front();
    }
    QStringList labels;
    for (const CircuitSurvey& circuit : circuits) {
        labels.push_back(QString("%1. %2").arg(labels.size() + 1).arg(textOf(circuit.name)) +
                         (circuit.otherNames.empty() ? "" : "  (" + textOf(circuit.otherNames.front()) + ")"));
    }
    QInputDialog dialog(&window);
    dialog.setWindowTitle("Import a Circuit");
    dialog.setLabelText(
        QString("The file holds %1. Which is to be imported?").arg(counted(circuits.size(), "circuit")));
    dialog.setOption(QInputDialog::UseListViewForComboBoxItems);
    dialog.setComboBoxItems(labels);
    dialog.setOkButtonText("Import");
    dialog.resize(460, 480);
    if (dialog.exec() != QDialog::Accepted) {
        return cancelled();
    }
    return circuits[std::max<qsizetype>(0, labels.indexOf(dialog.textValue()))];
}

} // namespace

bool importCircuit(Document& document, QWidget& window, Notices& notices, const QString& path) {
    const Result<Track> track =
        runJob("Reading the circuit", [path](Task& task) {
            return unlessCancelled(loadCircuits(path), task);
        }).and_then([&](const CircuitSurveys& circuits) {
              return askWhichCircuit(window, circuits);
          }).and_then([&](const CircuitSurvey& survey) {
            return runJob("Fitting the road", [&](Task& task) {
                return unlessCancelled(within(path.toStdString(), trackFromSurvey(survey)), task);
            });
        });
    if (!reportFailure(window, "Cannot Import the Circuit", track.map([](const Track&) {}))) {
        return false;
    }
    document.reset(*track, {});
    document.history().resetClean();
    const ArcRoad& road = *track->arcRoads.begin();
    const bool isDrawing = path.endsWith(".svg", Qt::CaseInsensitive);
    notices.post("import",
                 {.text = QString("%1 is open as a new track: %2 in %3.%4")
                              .arg(textOf(track->name), document.inUnits(lengthText(lengthOf(road))),
                                   counted(road.points.size(), "point"),
                                   isDrawing ? " A unit of the drawing is a metre; Chain > Scale changes that." : "")});
    return true;
}

} // namespace chicane
